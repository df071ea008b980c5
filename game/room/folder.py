"""This is the layout of a room. It may be slow to reach, so none of it is touched in a frame."""

import os
import shutil
import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from game.errors import MazerunError
from game.formats.level.reader import LevelFile
from game.language import tr
from game.room.model.handouts import MAX_ROOM_FILE, check_file_fits
from game.store.files import FileError, cannot_write, free_path, is_folder, is_read_only, reason
from game.store.levels.finding import level_paths, open_level
from game.store.levels.packs import Listing, Pack, Place

ROOM_FILE = "room.json"
FROM_TEACHER, TO_TEACHER, SEALED, LEVELS = "from-teacher", "to-teacher", "sealed", "levels"
NEW_ROOM = "Mazerun room"
FIRST_CLASS, FIRST_LESSON, NO_LESSON = "first-class", "first", "outside"
"""These are ids in a room that has no book."""


def first_failure(*steps: Callable[[], None]) -> str:
    """Take every step, though an earlier one fails. Returns the first failure's message."""
    troubles = []
    for step in steps:
        try:
            step()
        except MazerunError as error:
            troubles.append(str(error))
    return next(iter(troubles), "")


def require_folder(folder: Path) -> None:
    if not is_folder(folder):
        raise not_found(folder)


def names_in(folder: Path, suffix: str = "") -> list[str]:
    """A folder that is not there is empty. Nothing is asked about each entry."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 (making thousands of paths is slow)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise FileError(
            tr("{folder} cannot be read ({reason})", folder=folder, reason=reason(error))
        ) from None
    except ValueError:
        raise FileError(tr("that is not a folder's name")) from None
    return sorted(name for name in names if name[0] != "." and name.lower().endswith(suffix))


def has_book(folder: Path) -> bool:
    """Returns whether a folder shows any sign of having been hosted with a book."""
    return not {FROM_TEACHER, TO_TEACHER, SEALED}.isdisjoint(names_in(folder))


def looks_like_room(folder: Path) -> bool:
    """This is also true of one that has lost its room.json, and of a plain folder of runs."""
    return not {ROOM_FILE, "runs", FROM_TEACHER, SEALED}.isdisjoint(names_in(folder))


def not_answering() -> str:
    return tr("the folder is not answering")


def not_found(room: Path) -> FileError:
    return FileError(tr("the folder {folder} cannot be found", folder=room))


def room_at(folder: Path, subfolders: list[Path]) -> Path | None:
    """The room that a folder is, or holds under the usual name."""
    places = [folder, *(one for one in subfolders if one.name == NEW_ROOM)]
    return next(filter(looks_like_room, places), None)


def make_part(folder: Path) -> Path:
    """It never makes the room itself: a vanished share must not come back as a local folder."""
    try:
        if not is_folder(folder):
            _move_aside(folder, stat.S_ISDIR)
            folder.mkdir(exist_ok=True)
            # Windows hands permissions down by itself, and other systems do not.
            with suppress(OSError):
                shutil.copymode(folder.parent, folder)
    except OSError as error:
        raise cannot_write(folder.parent, error) from None
    return folder


def make_way(path: Path) -> Path:
    """Clear the place of one of the host's files, if it holds a folder or a read-only file."""
    _move_aside(path, stat.S_ISREG)
    if is_read_only(path):
        remove(path)
    return path


def _move_aside(path: Path, belongs: Callable[[int], bool]) -> None:
    with suppress(OSError):
        if not belongs(path.stat().st_mode):
            path.rename(free_path(path.parent, f"{path.name}-in-the-way"))


def remove(path: Path) -> None:
    """A file that somebody holds open on Windows stays until the next time."""
    with suppress(OSError):
        if os.name == "nt":
            # There a read-only file cannot be removed.
            path.chmod(stat.S_IWRITE)
        path.unlink()


def room_levels(folder: Path) -> tuple[Listing, ...]:
    root = folder / LEVELS
    return tuple(
        Listing(
            str(path), Pack(Place.ROOM, path.relative_to(root).parts[:-1]), path, open_room_level
        )
        for path in level_paths(root)
    )


def open_room_level(path: Path) -> LevelFile:
    file = open_level(path, MAX_ROOM_FILE)
    check_file_fits(file)
    return file
