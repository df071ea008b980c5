"""Where things are kept."""

import os
from pathlib import Path

from game.formats.text.clean import digest

_PACKAGE = Path(__file__).parent.parent


def shipped(name: str) -> Path:
    """Finds `assets` or `levels`: inside the package when installed, beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


def home() -> Path:
    """Returns this user's folder. It may not exist yet, and may not be writable."""
    if chosen := os.environ.get("MAZERUN_HOME"):
        return Path(chosen).absolute()
    import platformdirs

    # On a school network, the roaming folder follows a pupil from one PC to the next.
    return platformdirs.user_data_path("mazerun", appauthor=False, roaming=True)


def user_levels() -> Path:
    return home() / "levels"


def deleted_levels() -> Path:
    return home() / "deleted"


def exports() -> Path:
    """Returns the folder for shared replays, splits and results."""
    return home() / "exports"


def computer_id() -> str:
    """It stands for this log-in on this computer. A roaming folder is the same on many."""
    import socket

    return digest(f"{socket.gethostname()}:{home()}")
