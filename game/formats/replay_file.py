"""Replay files. They hold their level in strict form, so none depends on the forgiving reader."""

from operator import itemgetter

import msgspec

from game.errors import LevelError, MazerunError
from game.formats.drawing.strict import MOST_MARKS, read_drawing, read_shape, with_drawing
from game.formats.drawing.writer import layout_text
from game.formats.versioned_json import read_stored, write_stored
from game.language import grouped, tr
from game.maze.checks import find_problems
from game.maze.grid import Point
from game.maze.level import DEFAULT_SIDE, MAX_SIDE, Level, Pair
from game.maze.seeds import clean_seed
from game.rules.inputs import ACTIONS, MAX_INPUTS, MAX_TICKS, Category, Input, Style
from game.rules.replay import Replay
from game.rules.run import RULES

REPLAY_FORMAT = 1
_MOST_TEXT = 200
_MOST_PLACES = 2 * MOST_MARKS
"""More exits and pads than any level file can hold."""
_PLAIN_KEYS = (
    *("name", "author", "description", "width", "height", "remove_walls", "add_walls"),
    *("teleports", "portals", "start", "sight", "time_limit", "theme"),
)


class StrictLevel(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str = ""
    author: str = ""
    description: str = ""
    width: int | None = None
    height: int | None = None
    seed: str | int | None = None
    remove_walls: int = 0
    add_walls: int = 0
    teleports: int = 0
    portals: tuple[Pair, ...] = ()
    start: Point | None = None
    exit: tuple[int | Point, ...] = ()
    sight: int | None = None
    time_limit: int | None = None
    theme: str | None = None
    shape: str | None = None
    drawing: str | None = None


class _ReplayFile(msgspec.Struct, kw_only=True, omit_defaults=True):
    format: int
    rules: int
    id: str | None = None
    date: str | None = None
    fingerprint: str | None = None
    round: str | int | None = None
    level: StrictLevel
    player: str
    category: Category
    style: Style
    assisted: bool
    ticks: int
    inputs: tuple[Input, ...]


def to_strict(level: Level) -> StrictLevel:
    """For the level of a built maze, which has its seed and no shares."""
    fields = {key: getattr(level, key) for key in _PLAIN_KEYS}
    if level.layout:
        picture = layout_text(level)
        fields |= {"drawing" if level.drawn else "shape": picture, "width": None, "height": None}
    exits = level.exits[0] if len(level.exits) == 1 else level.exits
    return StrictLevel(**fields, seed=level.seed, exit=exits)


def from_strict(strict: StrictLevel) -> Level:
    if len(strict.exit) + 2 * len(strict.portals) > _MOST_PLACES:
        raise MazerunError(
            tr("its level has over {most_places} exits and pads", most_places=grouped(_MOST_PLACES))
        )
    fields = {key: getattr(strict, key) for key in _PLAIN_KEYS}
    fields |= {key: DEFAULT_SIDE for key in ("width", "height") if fields[key] is None}
    seed = None if strict.seed is None else clean_seed(str(strict.seed))
    level = Level(**fields, seed=seed, exits=_exits(strict.exit))
    if strict.drawing is not None and strict.shape is not None:
        raise MazerunError(tr("its level has both a shape and a drawing"))
    for text, reader in ((strict.drawing, read_drawing), (strict.shape, read_shape)):
        if text is not None:
            rows = text.strip("\n").split("\n", 2 * MAX_SIDE + 3)
            level = with_drawing(level, reader(rows))
    if problems := find_problems(level):
        raise LevelError(problems[:1])
    if level.seed is None and level.needs_seed:
        raise MazerunError(tr("its level has no seed"))
    return level


def _exits(value: tuple[int | Point, ...]) -> tuple[Point, ...]:
    match value:
        case (int(x), int(y)):
            return ((x, y),)
    points = tuple(point for point in value if isinstance(point, tuple))
    if len(points) != len(value):
        raise MazerunError(tr("its level's exit is neither [x, y] nor a list of those"))
    return points


def read_replay(data: bytes) -> Replay:
    # Every input opens a bracket, so far too many show before any is decoded.
    if data.count(b"[") > MAX_INPUTS + 2 * _MOST_PLACES:
        raise MazerunError(tr("it has over {max_inputs} inputs", max_inputs=grouped(MAX_INPUTS)))
    file = read_stored(data, _ReplayFile, REPLAY_FORMAT, RULES)
    if file.rules < 1:
        raise MazerunError(tr("there are no rules {rules}", rules=file.rules))
    if not 0 <= file.ticks <= MAX_TICKS:
        raise MazerunError(tr("its time is not between 0 and 24 hours"))
    _check_inputs(file.inputs)
    return Replay(
        level=from_strict(file.level),
        inputs=file.inputs,
        ticks=file.ticks,
        player=file.player[:_MOST_TEXT],
        category=file.category,
        style=file.style,
        assisted=file.assisted,
        id=(file.id or "")[:_MOST_TEXT],
        date=(file.date or "")[:_MOST_TEXT],
        fingerprint=file.fingerprint or "",
        round="" if file.round is None else str(file.round)[:_MOST_TEXT],
    )


def _check_inputs(inputs: tuple[Input, ...]) -> None:
    if len(inputs) > MAX_INPUTS:
        raise MazerunError(tr("it has over {max_inputs} inputs", max_inputs=grouped(MAX_INPUTS)))
    if unknown := set(map(itemgetter(1), inputs)) - ACTIONS:
        raise MazerunError(tr("{unknown} is not an input", unknown=repr(min(unknown)[:20])))
    stamps = list(map(itemgetter(0), inputs))
    if stamps != sorted(stamps):
        raise MazerunError(tr("its inputs are out of order"))
    if stamps and not (stamps[0] >= 0 and stamps[-1] <= MAX_TICKS):
        raise MazerunError(tr("an input's stamp is not between 0 and 24 hours"))


def write_replay(replay: Replay) -> bytes:
    return write_stored(
        _ReplayFile(
            format=REPLAY_FORMAT,
            rules=RULES,
            id=replay.id or None,
            date=replay.date or None,
            fingerprint=replay.fingerprint or None,
            round=replay.round or None,
            level=to_strict(replay.level),
            player=replay.player,
            category=replay.category,
            style=replay.style,
            assisted=replay.assisted,
            ticks=replay.ticks,
            inputs=replay.inputs,
        )
    )
