"""Splits: the times at which 3/4, 1/2 and 1/4 of the route were left, and the finish."""

from collections.abc import Iterable, Sequence
from copy import copy
from enum import Enum, auto
from itertools import pairwise, zip_longest
from typing import NamedTuple

from game.maze.maze import Maze
from game.maze.routes import UNREACHED
from game.rules.events import Event, Stepped
from game.rules.replay import Replay

SPLIT_NAMES = ("Quarter", "Half", "Three quarters", "Exit")


class Splits:
    """Notes the split times of one run as it is fed that run's events."""

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._thresholds = [maze.route_steps * left // 4 for left in (3, 2, 1, 0)]
        self._times: list[int] = []

    def follow(self, events: Iterable[Event]) -> None:
        for step in events:
            if isinstance(step, Stepped):
                left = self._maze.steps_left(step.landing, step.carried, step.minotaur)
                while self._thresholds and UNREACHED < left <= self._thresholds[0]:
                    del self._thresholds[0]
                    self._times.append(step.tick + step.ticks)

    def branch(self) -> "Splits":
        other = copy(self)
        other._thresholds, other._times = list(self._thresholds), list(self._times)
        return other

    def reached(self, tick: int) -> tuple[int, ...]:
        return tuple(time for time in self._times if time <= tick)


def splits_of(replay: Replay, maze: Maze) -> tuple[int, ...]:
    splits, run = Splits(maze), replay.start(maze)
    while not run.over and run.tick < replay.ticks:
        splits.follow(run.advance(run.tick + 10_000))
    return splits.reached(replay.ticks)


def best_segments(tries: Iterable[Sequence[int]]) -> tuple[int, ...]:
    """Finds the best time for each segment in the splits of attempts, finished or not."""
    columns = zip_longest(*map(segments, tries))
    return tuple(min(time for time in column if time is not None) for column in columns)


def turning_point(splits: Sequence[int], rival: Sequence[int]) -> int:
    """Returns the index of the segment in which the winner gained most."""
    sign = 1 if splits[-1] <= rival[-1] else -1
    gains = [
        sign * (theirs - ours)
        for ours, theirs in zip(segments(splits), segments(rival), strict=True)
    ]
    return gains.index(max(gains))


def segments(splits: Sequence[int]) -> list[int]:
    return [end - begin for begin, end in pairwise([0, *splits])]


class Trend(Enum):
    BEST_SEGMENT = auto()
    AHEAD_GAINING = auto()
    AHEAD_LOSING = auto()
    BEHIND_GAINING = auto()
    BEHIND_LOSING = auto()


class Gap(NamedTuple):
    ticks: int
    trend: Trend


def compare(splits: Sequence[int], rival: Sequence[int], golds: Sequence[int]) -> list[Gap]:
    """Gives the gain or loss at each split so far, classed as LiveSplit does."""
    gaps, before = [], 0
    for index, (ours, theirs) in enumerate(zip(splits, rival, strict=False)):
        gap = ours - theirs
        if index < len(golds) and ours - (splits[index - 1] if index else 0) < golds[index]:
            trend = Trend.BEST_SEGMENT
        elif gap <= 0:
            trend = Trend.AHEAD_LOSING if gap > before else Trend.AHEAD_GAINING
        else:
            trend = Trend.BEHIND_GAINING if gap < before else Trend.BEHIND_LOSING
        gaps.append(Gap(gap, trend))
        before = gap
    return gaps
