"""Browsing folders, and showing one in the system's file manager."""

import os
import string
import subprocess
import sys
from pathlib import Path

from game.language import tr
from game.store.files import FileError, reason


def subfolders(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            names = [one.name for one in entries if one.name[0] not in ".$" and _is_folder(one)]
    except OSError as error:
        raise FileError(
            tr("{folder} cannot be opened ({reason})", folder=folder, reason=reason(error))
        ) from None
    except ValueError:
        raise FileError(tr("that is not a folder's name")) from None
    return [folder / name for name in sorted(names, key=str.casefold)]


def _is_folder(entry: os.DirEntry[str]) -> bool:
    """The listing knows already, where `files.is_folder` would ask a share about every file."""
    try:
        return entry.is_dir()
    except OSError:
        # A link that cannot be followed must not hide the folders beside it.
        return False


def drives() -> list[Path]:
    """Lists Windows' drives. Asking each one whether it exists could hang on a lost share."""
    if sys.platform != "win32":
        return []
    import ctypes

    present = ctypes.windll.kernel32.GetLogicalDrives()
    return [
        Path(f"{name}:/") for bit, name in enumerate(string.ascii_uppercase) if present >> bit & 1
    ]


def show_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _start(folder)
    except (OSError, subprocess.CalledProcessError):
        raise FileError(
            tr("No file manager could be opened. The folder is {folder}", folder=folder)
        ) from None


def show_page(path: Path) -> None:
    try:
        _start(path)
    except (OSError, subprocess.CalledProcessError):
        raise FileError(tr("No browser could be opened. The file is {path}", path=path)) from None


def _start(path: Path) -> None:
    # The Microsoft Store's Python keeps its files elsewhere than their paths say.
    path = path.resolve()
    if sys.platform == "win32":
        os.startfile(path)
    else:
        opener = "open" if sys.platform == "darwin" else "xdg-open"
        quiet = subprocess.DEVNULL
        subprocess.run([opener, path], stdout=quiet, stderr=quiet, check=True)
