"""Handouts are the mazes that a host gives its pupils, and what may be one."""

from msgspec import Struct

from game.errors import LevelError, MazerunError
from game.formats.level.codes import write_code
from game.formats.level.reader import LevelFile
from game.formats.level.strict import StrictLevel, from_strict
from game.formats.text.clean import printable
from game.formats.versioned_json import read_stored
from game.language import grouped, tr
from game.maze.checks import too_large_for, too_many_pieces
from game.maze.generate.build import Report, build
from game.maze.level import Level
from game.maze.maze import Maze
from game.room.model.facts import ROOM_FORMAT

MAX_ROOM_FILE = 8 * 1024 * 1024
MAX_ROOM_CELLS, MAX_ROOM_STATES = 250_000, 1_000_000


class Handout(Struct, frozen=True):
    """A handout holds the level of a round, or the levels of set work."""

    format: int
    levels: tuple[StrictLevel, ...]

    def maze(self, fingerprint: str, report: Report = lambda _: None) -> Maze:
        level = from_strict(self.levels[0])
        check_fits(level)
        maze = build(level, report)
        if maze.fingerprint != fingerprint:
            raise MazerunError(tr("this round's maze has been altered; ask for a new round"))
        return maze


def read_handout(data: bytes) -> Handout:
    return read_stored(data, Handout, ROOM_FORMAT)


def about_level(level: Level) -> dict[str, str | int]:
    """Returns the fields by which a round describes its level."""
    return {
        "name": printable(level.name, 100),
        "size": f"{level.width}x{level.height}",
        "code": write_code(level) or "",
        "time_limit": level.time_limit or 0,
        "turns": level.by_turns,
    }


def fits_room(level: Level) -> bool:
    return level.width * level.height <= MAX_ROOM_CELLS and level.states <= MAX_ROOM_STATES


def check_file_fits(file: LevelFile) -> None:
    """Does as `check_fits` does, and names the line of a piece that is one too many."""
    level = file.level
    if level.width * level.height <= MAX_ROOM_CELLS and not fits_room(level):
        problem = too_large_for(level, MAX_ROOM_STATES)
        problem = problem._replace(message=tr("in a room, {fault}", fault=problem.message))
        raise LevelError(file.locate([problem]), file.source)
    check_fits(level)


def check_fits(level: Level) -> None:
    if level.width * level.height <= MAX_ROOM_CELLS and not fits_room(level):
        raise MazerunError(tr("in a room, {fault}", fault=too_many_pieces(level, MAX_ROOM_STATES)))
    if not fits_room(level):
        most, size = grouped(MAX_ROOM_CELLS), f"{level.width}x{level.height}"
        raise MazerunError(
            tr("a maze in a room has at most {most} cells, not {size}", most=most, size=size)
        )
