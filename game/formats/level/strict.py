"""A level in strict form, as replays and rooms hold it. It needs none of the forgiving reader."""

from typing import Any

import msgspec

from game.errors import LevelError, MazerunError
from game.formats.drawing.strict import MOST_MARKS, Drawing, read_drawing, read_shape, with_drawing
from game.formats.drawing.writer import drawing_rows, shape_rows, text_of
from game.formats.level.keys import KEYS, PICTURE_KEYS
from game.formats.level.shaped_drawing import in_shape
from game.language import grouped, tr
from game.maze.checks import find_problems
from game.maze.grid import Point
from game.maze.level import DEFAULT_SIDE, MAX_SIDE, Level, placed
from game.maze.piece_kinds import PIECE_KINDS
from game.maze.seeds import clean_seed

MOST_PLACES = 2 * MOST_MARKS
"""More exits and pads than any level file can hold."""
_SIZE = ("width", "height")
_FIELDS: Any = msgspec.defstruct(
    "Fields",
    [
        *(
            (key.name, key.strict, None if key.name in _SIZE else getattr(Level, key.field))
            for key in KEYS.values()
        ),
        *((name, str | None, None) for name in PICTURE_KEYS),
    ],
    frozen=True,
    omit_defaults=True,
)


class StrictLevel(_FIELDS):  # type: ignore[misc]
    """This is a level as a replay stores it, with a field for each key."""


def to_strict(level: Level) -> StrictLevel:
    """Converts the level of a built maze, which has its seed and no shares."""
    fields = {key.name: key.written(getattr(level, key.field)) for key in KEYS.values()}
    if level.layout:
        fields |= dict.fromkeys(_SIZE)
    if level.drawn:
        fields["drawing"] = text_of(drawing_rows(level))
    if level.shape:
        fields["shape"] = text_of(shape_rows(level))
    if len(level.exits) == 1:
        fields["exit"] = level.exits[0]
    return StrictLevel(**fields)


def from_strict(strict: StrictLevel) -> Level:
    values = {kind.key: kind.from_file(getattr(strict, kind.key)) for kind in PIECE_KINDS}
    lists = {kind: placed(values[kind.key]) for kind in PIECE_KINDS}
    pieces = sum(len(kind.points(one)) for kind in lists for one in lists[kind])
    if len(strict.exit) + 2 * len(strict.portals) + pieces > MOST_PLACES:
        raise MazerunError(
            tr("its level has over {most} exits, pads and pieces", most=grouped(MOST_PLACES))
        )
    fields = {key.field: getattr(strict, key.name) for key in KEYS.values()}
    fields |= {key: DEFAULT_SIDE for key in _SIZE if fields[key] is None}
    fields["seed"] = None if strict.seed is None else clean_seed(str(strict.seed))
    fields["exits"] = _exits(strict.exit)
    level = Level(**fields | values)
    if picture := _picture(strict):
        level = with_drawing(level, picture)
    if problems := find_problems(level):
        raise LevelError(problems[:1])
    if level.seed is None and level.needs_seed:
        raise MazerunError(tr("its level has no seed"))
    return level


def _picture(strict: StrictLevel) -> Drawing | None:
    drawing, shape = (
        None if text is None else reader(text.strip("\n").split("\n", 2 * MAX_SIDE + 3))
        for text, reader in ((strict.drawing, read_drawing), (strict.shape, read_shape))
    )
    if not (drawing and shape):
        return drawing or shape
    if both := in_shape(drawing, shape):
        return both
    raise MazerunError(tr("its level has both a shape and a drawing"))


def _exits(value: tuple[int | Point, ...]) -> tuple[Point, ...]:
    match value:
        case (int(x), int(y)):
            return ((x, y),)
    points = tuple(point for point in value if isinstance(point, tuple))
    if len(points) != len(value):
        raise MazerunError(tr("its level's exit is neither [x, y] nor a list of those"))
    return points
