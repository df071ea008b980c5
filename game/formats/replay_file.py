"""Replay files. They hold their level in strict form, so none depends on the forgiving reader."""

from typing import Any

import msgspec
from msgspec import structs

from game.errors import MazerunError
from game.formats.input_list import read_inputs, too_many_inputs, write_inputs
from game.formats.level.strict import MOST_PLACES, StrictLevel, from_strict, to_strict
from game.formats.versioned_json import read_stored, write_stored
from game.language import tr
from game.memory import warm_memory
from game.rules.inputs import MAX_INPUTS, MAX_TICKS, Category, Style
from game.rules.looks import USUAL_LOOK, read_look
from game.rules.origin import ANYWHERE, Origin
from game.rules.replay import Replay
from game.rules.run import PLAIN_RULES, RULES

REPLAY_FORMAT = 2
"""Only a replay with pieces needs it. Any other is still written in format 1."""
_MOST_TEXT = 200


class _ReplayFile(msgspec.Struct, kw_only=True, omit_defaults=True):
    format: int
    rules: int
    id: str | None = None
    date: str | None = None
    fingerprint: str | None = None
    round: str | int | None = None
    origin: Any = None
    runner: Any = None
    level: StrictLevel
    player: str
    category: Category
    style: Style
    assisted: bool
    ticks: int
    inputs: msgspec.Raw


def read_replay(data: bytes) -> Replay:
    # Every input opens a bracket, so far too many show before any is decoded.
    if data.count(b"[") > MAX_INPUTS + 2 * MOST_PLACES:
        raise too_many_inputs()
    file = read_stored(data, _ReplayFile, REPLAY_FORMAT, RULES)
    if file.rules < 1:
        raise MazerunError(tr("there are no rules {rules}", rules=file.rules))
    if not 0 <= file.ticks <= MAX_TICKS:
        raise MazerunError(tr("its time is not between 0 and 24 hours"))
    inputs = read_inputs(file.inputs)
    if file.rules == PLAIN_RULES:
        file.level = structs.replace(file.level, keys=0, cheese=0, gates=0)
    return Replay(
        level=from_strict(file.level),
        inputs=inputs,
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
        look=read_look(file.runner) or USUAL_LOOK,
    )


def _origin(field: Any) -> Origin | None:
    """A later release may know more origins, and another program may mean something else."""
    try:
        return msgspec.convert(field, Origin | None)
    except msgspec.ValidationError:
        return ANYWHERE


def write_replay(replay: Replay) -> bytes:
    level, inputs = to_strict(replay.level), write_inputs(replay.inputs)
    # Encoding copies them, and so does ending the line.
    warm_memory(2 * (len(level.drawing or level.shape or "") + len(inputs)))
    return write_stored(
        _ReplayFile(
            format=1 if replay.rules == PLAIN_RULES else REPLAY_FORMAT,
            rules=replay.rules,
            origin=replay.origin,
            runner=None if replay.look == USUAL_LOOK else str(replay.look),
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
            inputs=inputs,
        )
    )
