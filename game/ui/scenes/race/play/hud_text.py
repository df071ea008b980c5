"""The bars above the maze get their words here: the splits, the goal and the round."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from game.language import tr
from game.player.classroom.referee import Meaning
from game.player.playing.attempt_series import AttemptSeries
from game.room.model.facts import Round
from game.rules.inputs import TICKS_PER_SECOND
from game.rules.medals import Medal, medal_ticks, next_medal
from game.rules.splits import Gap
from game.rules.time_text import show_score
from game.ui.scenes.common import labels


def split_labels() -> tuple[str, ...]:
    return "¼", "½", "¾", tr("Exit")


class Chip(NamedTuple):
    label: str
    time: int
    gap: Gap | None
    by_turns: bool


def chips_of(
    names: Iterable[str], times: Sequence[int], gaps: Sequence[Gap], by_turns: bool
) -> tuple[Chip, ...]:
    return tuple(map(Chip, names, times, chain(gaps, repeat(None)), repeat(by_turns)))


class HudText(NamedTuple):
    """This holds all that the bars show except the clock, so it seldom changes."""

    secret: bool
    pace: int
    facts: str
    goal: tuple[str, Medal | None]
    prompt: str
    splits: tuple[Chip, ...]
    carried: int
    rival: tuple[str, str] | None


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


def time_left(series: AttemptSeries) -> str:
    seconds = math.ceil((series.attempt.run.limit - series.attempt.ticks) / TICKS_PER_SECOND)
    return tr("{seconds} s left", seconds=seconds) if series.maze.level.time_limit else ""


def hud_text_of(series: AttemptSeries, note: str, prompt: str) -> HudText:
    attempt = series.attempt
    tries = tr("Attempt {number}", number=series.attempts) if series.counts else tr("Practice")
    facts = labels.joined(note, tries)
    if left := time_left(series):
        facts = labels.joined(note, left) if note else labels.joined(left, tries)
    by_turns = series.maze.by_turns
    hidden = series.secret or by_turns
    splits = () if hidden else chips_of(split_labels(), series.splits(), series.gaps(), by_turns)
    rival = None
    if series.rival:
        choice, (replay, _) = series.rival
        rival = labels.rival(choice, replay), show_score(replay.ticks, by_turns)
    run = attempt.run
    return HudText(
        series.secret, run.pace, facts, _goal(series), prompt, splits, run.carried, rival
    )


def _goal(series: AttemptSeries) -> tuple[str, Medal | None]:
    best, attempt, perfect = series.history.best, series.attempt, series.perfect
    by_turns = series.maze.by_turns
    if not series.counts:
        return tr("It makes no record"), None
    if attempt.assisted:
        return tr("With help: no medal"), None
    if medal := next_medal(best.ticks if best else None, attempt.ticks, perfect):
        time = show_score(min(medal_ticks(medal, perfect), attempt.run.limit), by_turns)
        return tr("{medal} at {time}", medal=labels.medal(medal), time=time), medal
    return tr("Best {time}", time=show_score(best.ticks, by_turns)) if best else "", None
