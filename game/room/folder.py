"""The layout of a room. All of it may be slow to reach, so none of it is touched in a frame."""

import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from game.errors import MazerunError
from game.formats.level.reader import LevelFile
from game.formats.text.clean import slug
from game.language import grouped, tr
from game.maze.checks import too_many_pieces
from game.maze.level import Level
from game.store.files import MEGABYTE, FileError, cannot_write, is_folder, reason
from game.store.levels import level_paths, open_level
from game.store.packs import Listing, Pack, Place

ROOM_FILE = "room.json"
NEW_ROOM = "Mazerun room"
MAX_ROOM_FILE = 8 * MEGABYTE
MAX_ROOM_CELLS, MAX_ROOM_STATES = 250_000, 1_000_000
PUPILS_PARTS = ("runs", "players", "live")
"""Where pupils write. Each has a subfolder for every lesson but the room's first."""
FIRST_CLASS, FIRST_LESSON = "first-class", "first"
NO_LESSON = "outside"
"""Stands for a lesson's id, for runs by somebody who was in none."""


def first_failure(*steps: Callable[[], None]) -> str:
    """Take every step, though an earlier one fails. Returns the first failure's message."""
    troubles = []
    for step in steps:
        try:
            step()
        except MazerunError as error:
            troubles.append(str(error))
    return next(iter(troubles), "")


def fits_room(level: Level) -> bool:
    return level.width * level.height <= MAX_ROOM_CELLS and level.states <= MAX_ROOM_STATES


def check_fits(level: Level) -> None:
    if level.width * level.height <= MAX_ROOM_CELLS and not fits_room(level):
        raise MazerunError(tr("in a room, {fault}", fault=too_many_pieces(level, MAX_ROOM_STATES)))
    if not fits_room(level):
        most, size = grouped(MAX_ROOM_CELLS), f"{level.width}x{level.height}"
        raise MazerunError(
            tr("a maze in a room has at most {most} cells, not {size}", most=most, size=size)
        )


def part_of(room: Path, part: str, lesson: str) -> Path:
    """A lesson's runs, players or live files. The first's lie where format 1 had them."""
    return room / part if lesson == FIRST_LESSON else room / part / slug(lesson)


def class_folder(room: Path, class_id: str) -> Path:
    # An id is read from files, and must not lead out of the room.
    return room / "classes" / re.sub(r"[\\/:]|^\.+$", "-", class_id)


def run_prefix(round_id: str) -> str:
    """What the names of a round's runs begin with."""
    return slug(round_id, "free") + "_"


def require_folder(folder: Path) -> None:
    if not is_folder(folder):
        raise FileError(tr("the folder {folder} cannot be found", folder=folder))


def names_in(folder: Path, suffix: str = "") -> list[str]:
    return sorted(name_set(folder, suffix))


def name_set(folder: Path, suffix: str = "") -> set[str]:
    """A folder that is not there is empty. Nothing is asked about each entry."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 (making thousands of paths is slow)
    except (FileNotFoundError, NotADirectoryError):
        return set()
    except OSError as error:
        raise FileError(
            tr("{folder} cannot be read ({reason})", folder=folder, reason=reason(error))
        ) from None
    except ValueError:
        raise FileError(tr("that is not a folder's name")) from None
    visible = {name for name in names if name[0] != "."}
    return {name for name in visible if name.lower().endswith(suffix)} if suffix else visible


def is_room(folder: Path) -> bool:
    """A share that is unmounted can leave an empty folder, which is not the room."""
    return not {ROOM_FILE, "classes"}.isdisjoint(names_in(folder))


def looks_like_room(folder: Path) -> bool:
    """Also one that has lost its room.json."""
    return not {ROOM_FILE, "runs"}.isdisjoint(names_in(folder))


def room_at(folder: Path, subfolders: list[Path]) -> Path | None:
    """The room that a folder is, or holds under the usual name."""
    places = [folder, *(one for one in subfolders if one.name == NEW_ROOM)]
    return next(filter(looks_like_room, places), None)


def make_part(room: Path, part: str, lesson: str = FIRST_LESSON) -> Path:
    """Never makes the room itself: a vanished share must not come back as a local folder."""
    folder = part_of(room, part, lesson)
    try:
        if not is_folder(folder):
            (room / part).mkdir(exist_ok=True)
            folder.mkdir(exist_ok=True)
            # Windows hands permissions down by itself, and other systems do not.
            with suppress(OSError):
                shutil.copymode(room / part, folder)
    except OSError as error:
        raise cannot_write(room, error) from None
    return folder


def room_levels(folder: Path) -> tuple[Listing, ...]:
    root = folder / "levels"
    return tuple(
        Listing(
            str(path), Pack(Place.ROOM, path.relative_to(root).parts[:-1]), path, open_room_level
        )
        for path in level_paths(root)
    )


def open_room_level(path: Path) -> LevelFile:
    file = open_level(path, MAX_ROOM_FILE)
    check_fits(file.level)
    return file
