"""A launcher is a file that a pupil double-clicks to join a room.

It never lies in the room, where any pupil could make it run anything under a classmate's log-in.
"""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from game.errors import MazerunError
from game.formats.text.clean import slug
from game.language import tr
from game.room.book.database import Book
from game.room.folder import NEW_ROOM, names_in, remove
from game.store import paths
from game.store.files import stamp_at, write_file

_WINDOWS = ".bat"
_UNIX = ".command" if sys.platform == "darwin" else ".sh"
_LAUNCHER = "launcher"

# The game and the room are looked for beside the launcher first, because a share's drive letter
# differs from one PC to the next; then where the host has them.
_BATCH = """\
@echo off
setlocal DisableDelayedExpansion
chcp 65001 >nul
set "ROOM=%~dp0{room_nearby}"
if not exist "%ROOM%" set "ROOM={room}"
set "GAME=%~dp0{nearby}"
if not exist "%GAME%" set "GAME={absolute}"
if not exist "%GAME%" goto installed
start "" "%GAME%" {options}-m game --room "%ROOM%"
exit /b
:installed
mazerun --room "%ROOM%"
if not errorlevel 1 exit /b
echo Start Mazerun yourself, then drop the room's folder on its window.
pause
"""
# The host's path may be another Python on this PC, so each is asked whether it has the game.
# ~/mazerun is an environment, as in docs/install.md, or a checkout.
_SHELL = """\
#!/bin/sh
room=$(cd "$(dirname "$0")" && cd {room_nearby} 2>/dev/null && pwd) || room={room}
for python in {absolute} "$HOME/mazerun/bin/python" "$HOME/mazerun/.venv/bin/python"; do
    if "$python" -c 'import game.cli' >/dev/null 2>&1; then
        exec "$python" -m game --room "$room"
    fi
done
if command -v mazerun >/dev/null; then exec mazerun --room "$room"; fi
echo "Mazerun was not found, neither in $HOME/mazerun nor as a command."
echo "Install it there, or start Mazerun yourself and drop the room's folder on its window."
if [ -t 0 ]; then echo "Press Enter to close."; read -r _; fi
exit 1
"""


def write_launchers(room: Path, folder: Path) -> Path:
    """Returns the launcher's path without its ending, which Windows hides."""
    if folder.resolve().is_relative_to(room.resolve()):
        raise MazerunError(
            tr("Pupils could change a launcher there. Pick a folder that they can only read.")
        )
    python = Path(_plain(sys.executable))
    windowed = python.with_name("pythonw.exe")
    stem = "Join " + slug(room.parent.name if room.name == NEW_ROOM else room.name, "room")
    batch = _BATCH.format(
        nearby=_batch_path(_relative(windowed, folder)),
        absolute=_batch_path(str(windowed)),
        room_nearby=_batch_path(_relative(room, folder)),
        room=_batch_path(_plain(str(room))),
        # The portable folder's Python heeds none of a PC's settings and writes nothing into itself.
        options="-I -B " if sys.flags.isolated else "",
    )
    _write(folder / f"{stem}{_WINDOWS}", batch.replace("\n", "\r\n"))
    if os.name != "nt":
        script = _SHELL.format(
            absolute=shlex.quote(str(python)),
            room_nearby=shlex.quote(f"./{_relative(room, folder)}"),
            room=shlex.quote(str(room)),
        )
        _write(folder / f"{stem}{_UNIX}", script)
        with suppress(OSError):
            (folder / f"{stem}{_UNIX}").chmod(0o755)
    return folder / stem


def save_launchers(room: Path, folder: Path, book: Book) -> Path:
    path = write_launchers(room, folder)
    book.keep_memo(_LAUNCHER, str(path))
    return path


def place_launchers(room: Path, book: Book) -> Path | None:
    """Returns the room's launcher. Beside a portable game, one is made if there is none."""
    if (kept := book.memo(_LAUNCHER)) and stamp_at(Path(f"{kept}{_WINDOWS}")):
        return Path(kept)
    portable = paths.shipped("levels").parent
    if not stamp_at(portable / "Play.bat"):
        return None
    if room.resolve() == (portable / "room").resolve():
        return portable / "Play"
    return save_launchers(room, portable, book)


def remove_launchers(room: Path) -> bool:
    """Returns whether there were any."""
    endings = _WINDOWS, ".cmd", ".sh", ".command", ".lnk"
    found = [name for name in names_in(room) if name.lower().startswith("join ")]
    found = [name for name in found if name.lower().endswith(endings)]
    for name in found:
        remove(room / name)
    return bool(found)


def _relative(path: Path, folder: Path) -> str:
    """On another drive there is none, and this leads nowhere."""
    try:
        return os.path.relpath(_plain(str(path)), _plain(str(folder)))
    except ValueError:
        return "elsewhere"


def _plain(path: str) -> str:
    """Without Windows' prefix for long paths, which makes one share look like two drives."""
    return path.replace("\\\\?\\UNC\\", "\\\\").removeprefix("\\\\?\\")


def _batch_path(path: str) -> str:
    return path.replace("%", "%%").replace('"', "").replace("/", "\\")


def _write(path: Path, text: str) -> None:
    write_file(path, text.encode(errors="surrogateescape"), make_folders=False)
