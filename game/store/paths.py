"""Where things are kept."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def shipped(name: str) -> Path:
    """`assets` or `levels`: inside the package when installed, beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


def home() -> Path:
    """This user's folder. It may not exist yet, and may not be writable."""
    if chosen := os.environ.get("MAZERUN_HOME"):
        return Path(chosen).absolute()
    import platformdirs

    # On a school network, the roaming folder follows a pupil from one PC to the next.
    return platformdirs.user_data_path("mazerun", appauthor=False, roaming=True)


def user_levels() -> Path:
    return home() / "levels"


def exports() -> Path:
    """Shared replays, splits and results."""
    return home() / "exports"
