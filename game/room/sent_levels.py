"""Levels that pupils send to the class. They lie among the runs, where pupils may write."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from game.errors import MazerunError
from game.formats.level.rewriter import rewrite_level
from game.formats.text.clean import digest, name_key, slug
from game.language import tr
from game.maze.level import Level
from game.room.facts import SchoolClass
from game.room.folder import (
    MAX_ROOM_FILE,
    ROOM_FILE,
    check_fits,
    is_room,
    make_part,
    names_in,
    open_room_level,
    part_of,
)
from game.room.register import Register
from game.room.seat import Seat
from game.store.files import read_file, write_file
from game.store.levels import build_file
from game.store.packs import Listing, Pack, Place

_PREFIX, _SUFFIX = "level-", ".toml"


def _mark(player: str) -> str:
    return f"{_PREFIX}{digest(name_key(player))}-"


def send_level(room: Path, seat: Seat, level: Level, saved_as: str = "") -> None:
    """Sending from the same file again replaces it. Names will not do: most are "My maze"."""
    check_fits(level)
    if not is_room(room):
        raise MazerunError(tr("{file} is missing from {folder}", file=ROOM_FILE, folder=room))
    data = rewrite_level(replace(level, author=seat.player), "", _SUFFIX).encode()
    name = f"{_mark(seat.player)}{digest(seat.id + (saved_as or level.name))}{_SUFFIX}"
    write_file(make_part(room, "runs", seat.lesson) / name, data, make_folders=False)


def sent_among(names: Iterable[str], school_class: SchoolClass) -> list[str]:
    hidden = tuple(map(_mark, school_class.hidden_names))
    return [
        name
        for name in names
        if name.startswith(_PREFIX) and name.endswith(_SUFFIX) and not name.startswith(hidden)
    ]


def all_sent_in(room: Path, school_class: SchoolClass) -> list[Listing]:
    """The latest lesson's first."""
    lessons = reversed(Register(room).lessons(school_class.id))
    return [
        Listing(str(folder / name), Pack(Place.SENT), folder / name, open_room_level)
        for folder in (part_of(room, "runs", lesson.id) for lesson in lessons)
        for name in sent_among(names_in(folder, _SUFFIX), school_class)
    ]


def add_to_room(room: Path, listing: Listing) -> None:
    """Adding one twice makes no second copy."""
    level, data = listing.open().level, read_file(listing.path, MAX_ROOM_FILE)
    build_file(listing.open())
    name = f"{slug(level.name, 'level')}-{digest(data.hex())[:6]}{_SUFFIX}"
    write_file(make_part(room, "levels") / name, data, make_folders=False)
