"""The pack that a teacher has set. The class gets a copy with every seed fixed."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct

from game.errors import MazerunError
from game.formats.level.reader import LevelFile
from game.formats.level.strict import StrictLevel, from_strict, to_strict
from game.formats.text.clean import slug
from game.formats.versioned_json import write_stored
from game.language import tr
from game.maze.generate.build import Report
from game.room.facts import ROOM_FORMAT
from game.room.folder import MAX_ROOM_FILE, check_fits, class_folder
from game.store.files import unique_id
from game.store.levels import build_file
from game.store.packs import Listing, Pack, Place

MOST_LEVELS = 100


class SetLevel(Struct, frozen=True):
    name: str
    fingerprint: str
    route_steps: int
    level: StrictLevel


class Work(Struct, frozen=True):
    format: int
    id: str
    name: str
    levels: tuple[SetLevel, ...]


def prepare_work(name: str, listings: Sequence[Listing], report: Report = lambda _: None) -> Work:
    if len(listings) > MOST_LEVELS:
        raise MazerunError(tr("a pack that is set has at most {most} levels", most=MOST_LEVELS))
    levels = []
    for done, listing in enumerate(listings):
        report(done / len(listings))
        file = listing.open()
        check_fits(file.level)
        maze = build_file(file)
        levels.append(
            SetLevel(file.level.name, maze.fingerprint, maze.route_steps, to_strict(maze.level))
        )
    work = Work(ROOM_FORMAT, unique_id(), name, tuple(levels))
    if len(write_stored(work)) > MAX_ROOM_FILE:
        raise MazerunError(tr("this pack is larger than 8 MB; set fewer or smaller levels"))
    return work


def work_path(room: Path, class_id: str, work_id: str) -> Path:
    return class_folder(room, class_id) / f"work-{slug(work_id)}.json"


def work_listings(work: Work, path: Path) -> tuple[Listing, ...]:
    pack = Pack(Place.SET_WORK, (work.name,))
    return tuple(
        Listing(f"{work.id}/{number}", pack, path, partial(_open, one))
        for number, one in enumerate(work.levels)
    )


def _open(level: SetLevel, _: Path) -> LevelFile:
    return LevelFile(from_strict(level.level))
