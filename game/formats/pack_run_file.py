"""A pack run's file, which holds a whole replay for each level."""

from collections.abc import Iterable
from typing import Any

import msgspec

from game.errors import MazerunError
from game.formats.replay_file import check_contents, read_replay, write_replay
from game.formats.versioned_json import NewerVersionError, read_stored, write_stored
from game.language import grouped, tr
from game.maze.level import Level
from game.rules.inputs import MAX_TICKS
from game.rules.pack_replay import PackReplay
from game.rules.replay import Replay
from game.rules.run import PLAIN_RULES, RULES

PACK_RUN_FORMAT = 2
MOST_RUNS, MOST_STATES = 1000, 16_000_000
_MOST_TEXT = 200


class _Probe(msgspec.Struct):
    runs: msgspec.Raw = msgspec.Raw()
    level: msgspec.Raw = msgspec.Raw()


_FirstRuns: Any = msgspec.defstruct(
    "FirstRuns",
    [(f"run{number}", msgspec.Raw, msgspec.Raw()) for number in range(MOST_RUNS + 1)],
    array_like=True,
)
"""A list's items up to the first that is too many. Any further ones are skipped, at no cost."""


class _Count(msgspec.Struct):
    runs: _FirstRuns


class _PackRunFile(msgspec.Struct):
    format: int
    pack: str
    player: str
    ticks: int
    runs: list[msgspec.Raw]
    rules: int = PLAIN_RULES
    """The latest rules that any of its runs needs."""


def check_length(levels: Iterable[Level]) -> None:
    """Refuses a pack run that is too long, since all its mazes are held at once."""
    states = [level.states for level in levels]
    if len(states) > MOST_RUNS or sum(states) > MOST_STATES:
        raise _too_long()


def _too_long() -> MazerunError:
    return MazerunError(
        tr(
            "a pack run has at most {levels} levels, and {cells} cells in all",
            levels=grouped(MOST_RUNS),
            cells=grouped(MOST_STATES),
        )
    )


def read_any_run(data: bytes) -> Replay | PackReplay:
    if b'"runs"' not in data:
        return read_replay(data)
    probe = read_stored(data, _Probe, PACK_RUN_FORMAT, RULES)
    if len(probe.level) or not len(probe.runs):
        return read_replay(data)
    if len(getattr(read_stored(data, _Count, PACK_RUN_FORMAT, RULES).runs, f"run{MOST_RUNS}")):
        raise _too_long()
    check_contents(data)
    file = read_stored(data, _PackRunFile, PACK_RUN_FORMAT, RULES)
    if not 0 <= file.ticks <= MOST_RUNS * MAX_TICKS:
        raise MazerunError(tr("its time is not between 0 and 24 hours"))
    runs = tuple(_read_part(number, run) for number, run in enumerate(file.runs, 1))
    check_length(run.level for run in runs)
    return PackReplay(file.pack[:_MOST_TEXT], file.player[:_MOST_TEXT], file.ticks, runs)


def _read_part(number: int, run: msgspec.Raw) -> Replay:
    try:
        return read_replay(bytes(run))
    except MazerunError as error:
        kind = NewerVersionError if isinstance(error, NewerVersionError) else MazerunError
        raise kind(tr("run {number}: {why}", number=number, why=error)) from None


def write_any_run(run: Replay | PackReplay) -> bytes:
    if isinstance(run, Replay):
        return write_replay(run)
    runs = [msgspec.Raw(write_replay(one).strip()) for one in run.runs]
    rules = max((one.rules for one in run.runs), default=PLAIN_RULES)
    return write_stored(_PackRunFile(PACK_RUN_FORMAT, run.pack, run.player, run.ticks, runs, rules))
