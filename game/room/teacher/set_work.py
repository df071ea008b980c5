"""A pack is set as work. The class gets a copy with every seed fixed."""

from collections.abc import Sequence
from typing import NamedTuple

from game.errors import MazerunError
from game.formats.level.strict import to_strict
from game.formats.versioned_json import write_stored
from game.language import tr
from game.maze.generate.build import Report
from game.room.model.facts import ROOM_FORMAT, SetLevel, Work
from game.room.model.handouts import MAX_ROOM_FILE, Handout, check_file_fits
from game.store.files import unique_id
from game.store.levels.finding import build_file
from game.store.levels.packs import Listing

MOST_LEVELS = 100


class PreparedWork(NamedTuple):
    work: Work
    file: bytes


def prepare_work(
    name: str, listings: Sequence[Listing], report: Report = lambda _: None
) -> PreparedWork:
    if len(listings) > MOST_LEVELS:
        raise MazerunError(tr("a pack that is set has at most {most} levels", most=MOST_LEVELS))
    summaries, levels = [], []
    for done, listing in enumerate(listings):
        report(done / len(listings))
        file = listing.open()
        check_file_fits(file)
        maze = build_file(file)
        summaries.append(
            SetLevel(file.level.name, maze.fingerprint, maze.route_steps, maze.by_turns)
        )
        levels.append(to_strict(maze.level))
    data = write_stored(Handout(ROOM_FORMAT, tuple(levels)))
    if len(data) > MAX_ROOM_FILE:
        raise MazerunError(tr("this pack is larger than 8 MB; set fewer or smaller levels"))
    return PreparedWork(Work(id=unique_id(), name=name, levels=tuple(summaries)), data)
