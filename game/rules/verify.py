"""Whether a replay proves its time."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from game.language import tr
from game.maze.level import Level
from game.maze.maze import Maze
from game.rules.inputs import MAX_TICKS
from game.rules.pack_replay import PackReplay
from game.rules.replay import Replay
from game.rules.time_text import show_time

_SLICE = 100_000
"""Ticks played at a time, so that a day-long run never holds all its events at once."""


class Outcome(StrEnum):
    VALID = "valid"
    UNREADABLE = "unreadable"
    NEWER_VERSION = "newer version"
    DIFFERENT_MAZE = "different maze"
    DOES_NOT_FINISH = "does not finish"
    WRONG_TIME = "wrong time"

    @property
    def label(self) -> str:
        return {
            Outcome.VALID: tr("valid"),
            Outcome.UNREADABLE: tr("unreadable"),
            Outcome.NEWER_VERSION: tr("newer version"),
            Outcome.DIFFERENT_MAZE: tr("different maze"),
            Outcome.DOES_NOT_FINISH: tr("does not finish"),
            Outcome.WRONG_TIME: tr("wrong time"),
        }[self]


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    reason: str = ""
    proof: tuple[Replay, Maze] | None = None
    """The replay and its maze, when it is valid."""
    pack_proof: tuple[PackReplay, tuple[Maze, ...]] | None = None
    """In its place, for a pack run."""

    @property
    def valid(self) -> bool:
        return self.outcome is Outcome.VALID

    @property
    def ticks(self) -> int | None:
        proof = self.proof or self.pack_proof
        return proof[0].ticks if proof else None

    @property
    def error(self) -> str | None:
        return None if self.valid else f"{self.outcome.label}: {self.reason}"


def judge(replay: Replay, maze: Maze, give_up: int = MAX_TICKS) -> Verdict:
    """Play a replay, in the maze built from its level, until it ends or the tick `give_up`."""
    if replay.fingerprint and replay.fingerprint != maze.fingerprint:
        return Verdict(Outcome.DIFFERENT_MAZE, tr("its level is not the maze that it was run on"))
    run = replay.start(maze)
    while not run.over and run.tick < give_up:
        run.advance(min(run.tick + _SLICE, give_up))
    if not run.finished:
        if maze.level.time_limit:
            why = tr("its inputs do not reach an exit within the time limit")
        else:
            why = tr("its inputs do not reach an exit")
        return Verdict(Outcome.DOES_NOT_FINISH, why)
    if run.tick != replay.ticks:
        claimed, real = show_time(replay.ticks), show_time(run.tick)
        return Verdict(
            Outcome.WRONG_TIME,
            tr("it claims {claimed}, but its inputs take {real}", claimed=claimed, real=real),
        )
    return Verdict(Outcome.VALID, proof=(replay, maze))


def judge_pack(pack: PackReplay, builder: Callable[[Level], Maze]) -> Verdict:
    if not pack.runs:
        return Verdict(Outcome.UNREADABLE, tr("it has no runs"))
    mazes = []
    for number, run in enumerate(pack.runs, 1):
        mazes.append(maze := builder(run.level))
        if not (verdict := judge(run, maze)).valid:
            return Verdict(
                verdict.outcome, tr("run {number}: {why}", number=number, why=verdict.reason)
            )
    if pack.ticks != pack.splits[-1]:
        claimed, real = show_time(pack.ticks), show_time(pack.splits[-1])
        why = tr("it claims {claimed}, but its runs add up to {real}", claimed=claimed, real=real)
        return Verdict(Outcome.WRONG_TIME, why)
    return Verdict(Outcome.VALID, pack_proof=(pack, tuple(mazes)))
