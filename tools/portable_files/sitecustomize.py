"""Runs whenever the portable folder's Python starts, whichever launcher started it.

The game reports its own errors once it is loaded. This covers a game that cannot be loaded, so it
must use nothing from the game.
"""

import os
import sys

# Many PCs run one copy at once, and it may be read-only.
sys.dont_write_bytecode = True


def log(text: str) -> str | None:
    """Adds to the game's own log, and returns where that is."""
    import tempfile
    import time
    from contextlib import suppress
    from pathlib import Path

    roaming = os.environ.get("APPDATA")
    home = os.environ.get("MAZERUN_HOME") or (roaming and Path(roaming, "mazerun"))
    for folder in (home, None):
        with suppress(OSError):
            path = Path(folder or tempfile.gettempdir(), "mazerun-errors.log")
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8", errors="replace") as file:
                print(time.strftime("%Y-%m-%d %H:%M Mazerun"), text, sep="\n", file=file)
            return str(path)
    return None


def explain(error: Exception) -> str:
    import traceback

    where = log("".join(traceback.format_exception(error)))
    return (
        f"Mazerun cannot start: {type(error).__name__}: {error}\n\n"
        "Some of its files are missing or damaged. Extract the whole zip again."
        + (f"\n\nThe details are in {where}" if where else "")
    )


def load_game() -> None:
    """Without a console, Python would give up on `-m game` in silence."""
    from importlib import import_module
    from importlib.util import find_spec

    import_module("game.cli.main")
    if not find_spec("game.__main__"):
        raise ModuleNotFoundError("No module named 'game.__main__'")


if sys.platform == "win32" and sys.executable.lower().endswith("pythonw.exe"):
    # A handle inherited from a launcher's closed console would swallow the game's messages.
    sys.stderr = None
    try:
        load_game()
    except Exception as error:
        message = explain(error)
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, message, "Mazerun", 0x10)
        os._exit(1)
