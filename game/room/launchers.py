"""The files that a pupil double-clicks to join a room."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from game.store.files import write_file

WINDOWS_LAUNCHER = "Join room.bat"
UNIX_LAUNCHER = "Join room.command" if sys.platform == "darwin" else "Join room.sh"

# The game is looked for beside the room first, because a share's drive letter differs
# from one PC to the next; then where the host has it; then among the installed commands.
_BATCH = """\
@echo off
setlocal DisableDelayedExpansion
chcp 65001 >nul
set "GAME=%~dp0{nearby}"
if not exist "%GAME%" set "GAME={absolute}"
if not exist "%GAME%" goto installed
start "" "%GAME%" {options}-m game --room "%~dp0."
exit /b
:installed
mazerun --room "%~dp0."
if not errorlevel 1 exit /b
echo Start Mazerun yourself, then drop this folder on its window.
pause
"""
# The host's path may be another Python on this PC, so each is asked whether it has the game.
# ~/mazerun is an environment, as in docs/install.md, or a checkout.
_SHELL = """\
#!/bin/sh
room=$(cd "$(dirname "$0")" && pwd)
for python in {absolute} "$HOME/mazerun/bin/python" "$HOME/mazerun/.venv/bin/python"; do
    if "$python" -c 'import game.cli' >/dev/null 2>&1; then
        exec "$python" -m game --room "$room"
    fi
done
if command -v mazerun >/dev/null; then exec mazerun --room "$room"; fi
echo "Mazerun was not found, neither in $HOME/mazerun nor as a command."
echo "Install it there, or start Mazerun yourself and drop this folder on its window."
if [ -t 0 ]; then echo "Press Enter to close."; read -r _; fi
exit 1
"""


def write_launchers(folder: Path) -> None:
    python = Path(_plain(sys.executable))
    windowed = python.with_name("pythonw.exe")
    try:
        nearby = os.path.relpath(windowed, folder)
    except ValueError:
        nearby = windowed.name
    # The portable folder's Python heeds none of a PC's settings and writes nothing into itself.
    options = "-I -B " if sys.flags.isolated else ""
    batch = _BATCH.format(
        nearby=_batch_path(nearby), absolute=_batch_path(str(windowed)), options=options
    )
    _write(folder / WINDOWS_LAUNCHER, batch.replace("\n", "\r\n"))
    if os.name != "nt":
        _write(folder / UNIX_LAUNCHER, _SHELL.format(absolute=shlex.quote(str(python))))
        with suppress(OSError):
            (folder / UNIX_LAUNCHER).chmod(0o755)


def _plain(path: str) -> str:
    """Without Windows' prefix for long paths, which makes one share look like two drives."""
    return path.replace("\\\\?\\UNC\\", "\\\\").removeprefix("\\\\?\\")


def _batch_path(path: str) -> str:
    return path.replace("%", "%%").replace('"', "").replace("/", "\\")


def _write(path: Path, text: str) -> None:
    write_file(path, text.encode(errors="surrogateescape"), make_folders=False)
