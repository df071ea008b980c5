"""What there is to say about a run as it goes: splits, the goal, the round."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from game.language import tr
from game.player.referee import Meaning
from game.player.series import Series
from game.room.facts import Round
from game.rules.inputs import TICKS_PER_SECOND
from game.rules.medals import Medal, medal_ticks, next_medal
from game.rules.splits import Gap
from game.rules.time_text import show_time
from game.ui.scenes.common import labels


def split_labels() -> tuple[str, ...]:
    return "¼", "½", "¾", tr("Exit")


class Chip(NamedTuple):
    """A split that has been reached."""

    label: str
    time: int
    gap: Gap | None


def chips_of(names: Iterable[str], times: Sequence[int], gaps: Sequence[Gap]) -> tuple[Chip, ...]:
    return tuple(map(Chip, names, times, chain(gaps, repeat(None))))


class Status(NamedTuple):
    """All that the bars above the maze show, except the clock. It seldom changes."""

    secret: bool
    pace: int
    facts: str
    goal: tuple[str, Medal | None]
    prompt: str
    splits: tuple[Chip, ...]
    carried: int
    rival: tuple[str, int] | None


def round_note(meaning: Meaning, round: Round, seconds_left: float) -> str:
    number = round.number
    if meaning is Meaning.COUNTS and round.open and round.seconds:
        left = labels.minutes(math.ceil(min(seconds_left, round.seconds)))
        return tr("Round ends in {time}", time=left)
    return {
        Meaning.NOTHING: "",
        Meaning.COUNTS: tr("Round {number}", number=number),
        Meaning.PRACTICE: tr("Practice"),
        Meaning.OUT_OF_SIGHT: tr("Practice"),
        Meaning.OPEN_ELSEWHERE: tr("Round {number} is open", number=number),
    }[meaning]


def time_left(series: Series) -> str:
    seconds = math.ceil((series.attempt.run.limit - series.attempt.ticks) / TICKS_PER_SECOND)
    return tr("{seconds} s left", seconds=seconds) if series.maze.level.time_limit else ""


def status_of(series: Series, note: str, prompt: str) -> Status:
    attempt = series.attempt
    tries = tr("Attempt {number}", number=series.attempts) if series.counts else tr("Practice")
    facts = labels.joined(note, tries)
    if left := time_left(series):
        facts = labels.joined(note, left) if note else labels.joined(left, tries)
    splits = () if series.secret else chips_of(split_labels(), series.splits(), series.gaps())
    rival = None
    if series.rival:
        choice, (replay, _) = series.rival
        rival = labels.rival(choice, replay), replay.ticks
    run = attempt.run
    return Status(series.secret, run.pace, facts, _goal(series), prompt, splits, run.carried, rival)


def _goal(series: Series) -> tuple[str, Medal | None]:
    """The next medal's time, or else the time to beat."""
    best, attempt, perfect = series.history.best, series.attempt, series.perfect
    if not series.counts:
        return tr("It makes no record"), None
    if attempt.assisted:
        return tr("With help: no medal"), None
    if medal := next_medal(best.ticks if best else None, attempt.ticks, perfect):
        time = show_time(min(medal_ticks(medal, perfect), attempt.run.limit))
        return tr("{medal} at {time}", medal=labels.medal(medal), time=time), medal
    return tr("Best {time}", time=show_time(best.ticks)) if best else "", None
