"""Replay files. They hold their level in strict form, so none depends on the forgiving reader."""

import msgspec
from msgspec import structs

from game.errors import MazerunError
from game.formats.level.strict import MOST_PLACES, StrictLevel, from_strict, to_strict
from game.formats.versioned_json import check_values, decode_json, read_stored, write_stored
from game.language import grouped, tr
from game.maze.piece_kinds import PIECE_KEYS
from game.rules.inputs import ACTIONS, MAX_INPUTS, MAX_TICKS, Category, Input, Style
from game.rules.looks import USUAL_LOOK, Look, read_look
from game.rules.origin import ANYWHERE, Origin
from game.rules.replay import Replay
from game.rules.run import PLAIN_RULES, RULES, TURN_RULES

REPLAY_FORMAT = 3
"""The latest. A replay is written in the earliest format that can hold it."""
_MOST_TEXT = 200
_NULL = msgspec.Raw(b"null")


class _ReplayFile(msgspec.Struct, kw_only=True, omit_defaults=True):
    format: int
    rules: int
    id: str | None = None
    date: str | None = None
    fingerprint: str | None = None
    round: str | int | None = None
    origin: msgspec.Raw = _NULL
    runner: msgspec.Raw = _NULL
    level: StrictLevel
    player: str
    category: Category
    style: Style
    assisted: bool
    ticks: int
    inputs: tuple[Input, ...]


def check_contents(data: bytes) -> None:
    """Refuse a replay or a pack run that holds too much, before any of it is decoded."""
    # Every input opens a bracket.
    if data.count(b"[") > MAX_INPUTS + 2 * MOST_PLACES:
        raise _too_many_inputs()
    check_values(data)


def read_replay(data: bytes) -> Replay:
    check_contents(data)
    file = read_stored(data, _ReplayFile, REPLAY_FORMAT, RULES)
    if file.rules < 1:
        raise MazerunError(tr("there are no rules {rules}", rules=file.rules))
    if not 0 <= file.ticks <= MAX_TICKS:
        raise MazerunError(tr("its time is not between 0 and 24 hours"))
    _check_inputs(file.inputs)
    # An earlier release ignored the keys that it did not know.
    if file.rules < TURN_RULES:
        file.level = structs.replace(file.level, minotaur=0, turns=False)
    if file.rules == PLAIN_RULES:
        file.level = structs.replace(file.level, **dict.fromkeys(PIECE_KEYS, 0))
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
        origin=_origin(file.origin),
        rules=file.rules,
        look=_look(file.runner),
    )


def _too_many_inputs() -> MazerunError:
    return MazerunError(tr("it has over {max_inputs} inputs", max_inputs=grouped(MAX_INPUTS)))


def _check_inputs(inputs: tuple[Input, ...]) -> None:
    if unknown := {action for _, action in inputs} - ACTIONS:
        raise MazerunError(tr("{unknown} is not an input", unknown=repr(min(unknown)[:20])))
    stamps = [stamp for stamp, _ in inputs]
    if stamps != sorted(stamps):
        raise MazerunError(tr("its inputs are out of order"))
    if stamps and not (stamps[0] >= 0 and stamps[-1] <= MAX_TICKS):
        raise MazerunError(tr("an input's stamp is not between 0 and 24 hours"))
    if len(inputs) > MAX_INPUTS:
        raise _too_many_inputs()


def _origin(field: msgspec.Raw) -> Origin | None:
    """A later release may know more origins, and another program may mean something else."""
    try:
        return None if field == _NULL else decode_json(bytes(field), Origin)
    except MazerunError:
        return ANYWHERE


def _look(field: msgspec.Raw) -> Look:
    try:
        return read_look(decode_json(bytes(field), str)) or USUAL_LOOK
    except MazerunError:
        return USUAL_LOOK


def _raw(value: Origin | str | None) -> msgspec.Raw:
    return _NULL if value is None else msgspec.Raw(msgspec.json.encode(value))


def _format_for(level: StrictLevel, rules: int) -> int:
    if rules == TURN_RULES or level.carve_from or (level.drawing and level.shape):
        return REPLAY_FORMAT
    return 1 if rules == PLAIN_RULES else 2


def write_replay(replay: Replay) -> bytes:
    level = to_strict(replay.level)
    return write_stored(
        _ReplayFile(
            format=_format_for(level, replay.rules),
            rules=replay.rules,
            origin=_raw(replay.origin),
            runner=_raw(None if replay.look == USUAL_LOOK else str(replay.look)),
            id=replay.id or None,
            date=replay.date or None,
            fingerprint=replay.fingerprint or None,
            round=replay.round or None,
            level=level,
            player=replay.player,
            category=replay.category,
            style=replay.style,
            assisted=replay.assisted,
            ticks=replay.ticks,
            inputs=replay.inputs,
        )
    )
