"""Rooms of release 1.0, which kept every round in room.json. Each is one class with one lesson."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from game.errors import MazerunError
from game.formats.level.strict import StrictLevel, from_strict, to_strict
from game.formats.text.clean import printable, renewed_key
from game.room.facts import (
    ROOM_FORMAT,
    Lesson,
    Round,
    RoundFile,
    RoundKind,
    SchoolClass,
    describe_round,
    read_fact,
)
from game.room.folder import FIRST_CLASS, FIRST_LESSON, ROOM_FILE, names_in
from game.room.verified_runs import VerifiedRuns
from game.rules.inputs import Category
from game.rules.replay import Replay
from game.store.files import MEGABYTE

_MAX_FILE = 1024 * MEGABYTE
"""That release let the file grow past what it could open again."""


class _Round(Struct):
    id: str
    number: int
    kind: RoundKind
    open: bool
    fingerprint: str
    level: StrictLevel


class _Room(Struct):
    format: int
    rounds: tuple[_Round, ...] = ()
    hidden_names: tuple[str, ...] = ()
    hidden_runs: tuple[str, ...] = ()


class OldRoom(NamedTuple):
    school_class: SchoolClass
    rounds: list[RoundFile]
    guessed: bool = False
    """Whether room.json was lost, and its rounds were worked out from the runs."""

    @property
    def lesson(self) -> Lesson:
        return Lesson(ROOM_FORMAT, FIRST_LESSON, 1, rounds=tuple(one.round for one in self.rounds))


def read_old_room(folder: Path) -> OldRoom | None:
    """None unless its room.json has format 1."""
    if ROOM_FILE not in names_in(folder):
        return None
    room = read_fact(folder / ROOM_FILE, _Room, _MAX_FILE)
    if room.format != 1:
        return None
    hidden_names = tuple(map(renewed_key, room.hidden_names))
    school_class = SchoolClass(
        ROOM_FORMAT, FIRST_CLASS, hidden_names=hidden_names, hidden_runs=room.hidden_runs
    )
    return OldRoom(school_class, list(map(_converted, room.rounds)))


def _converted(old: _Round) -> RoundFile:
    level = old.level
    round = Round(
        old.id,
        old.number,
        old.kind,
        old.fingerprint,
        printable(level.name, 100),
        time_limit=level.time_limit or 0,
        open=old.open,
    )
    if not (level.drawing or level.shape):
        with suppress(MazerunError):
            round = describe_round(round, from_strict(level))
    return RoundFile(ROOM_FORMAT, round, level)


def guess_old_room(folder: Path) -> OldRoom:
    """For a folder with no room.json. A run names its round and holds its level."""
    runs = VerifiedRuns(folder / "runs")
    runs.refresh()
    groups: defaultdict[str, list[Replay]] = defaultdict(list)
    for result in runs.results:
        if result.round:
            groups[result.round].append(replace(result.replay(), fingerprint=result.fingerprint))
    # Pupils' dates only put the rounds in order. No point depends on them.
    ordered = sorted(groups.values(), key=lambda replays: min(one.date for one in replays))
    rounds = [_round_of(replays, number) for number, replays in enumerate(ordered, 1)]
    return OldRoom(SchoolClass(ROOM_FORMAT, FIRST_CLASS), rounds, guessed=bool(rounds))


def _round_of(replays: list[Replay], number: int) -> RoundFile:
    ((fingerprint, _),) = Counter(one.fingerprint for one in replays).most_common(1)
    sample = next(one for one in replays if one.fingerprint == fingerprint)
    blind = 2 * sum(one.category is Category.FIRST_SIGHT for one in replays) > len(replays)
    kind = RoundKind.FIRST_SIGHT if blind else RoundKind.BEST_TIME
    round = describe_round(Round(sample.round, number, kind, fingerprint), sample.level)
    return RoundFile(ROOM_FORMAT, round, to_strict(sample.level))
