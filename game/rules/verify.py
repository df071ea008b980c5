"""Whether a replay proves its time."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from game.language import tr
from game.maze.level import Level
from game.maze.maze import Maze
from game.rules.inputs import MAX_TICKS, TURN_TICKS, WAIT, Style
from game.rules.pack_replay import PackReplay
from game.rules.replay import Replay
from game.rules.time_text import show_score

_SLICE = 100_000
"""So many ticks are played at a time, so that a long run never holds all its events at once."""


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
    """A valid replay's verdict holds that replay and its maze."""
    pack_proof: tuple[PackReplay, tuple[Maze, ...]] | None = None
    """A valid pack run's verdict holds this instead of `proof`."""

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
    if fault := _against_the_turns(replay, maze):
        return Verdict(Outcome.UNREADABLE, fault)
    run = replay.start(maze)
    while not run.over and run.tick < give_up:
        run.advance(min(run.tick + _SLICE, give_up))
    if not run.finished:
        if run.caught:
            why = tr("the Minotaur catches it on step {number}", number=run.tick // TURN_TICKS)
        elif maze.by_turns and run.tick < TURN_TICKS * len(replay.inputs):
            why = tr("step {number} cannot be taken", number=run.tick // TURN_TICKS + 1)
        elif maze.level.time_limit:
            why = tr("its inputs do not reach an exit within the time limit")
        else:
            why = tr("its inputs do not reach an exit")
        return Verdict(Outcome.DOES_NOT_FINISH, why)
    if run.tick != replay.ticks:
        claimed, real = (_exactly(one, maze.by_turns) for one in (replay.ticks, run.tick))
        return Verdict(
            Outcome.WRONG_TIME,
            tr("it claims {claimed}, but its inputs take {real}", claimed=claimed, real=real),
        )
    if maze.by_turns and run.tick != TURN_TICKS * len(replay.inputs):
        return Verdict(Outcome.WRONG_TIME, tr("its inputs go on after the exit"))
    return Verdict(Outcome.VALID, proof=(replay, maze))


def _exactly(ticks: int, by_turns: bool) -> str:
    """A claim that is no whole count of steps is written as the time that it is."""
    return show_score(ticks, by_turns and not ticks % TURN_TICKS)


def _against_the_turns(replay: Replay, maze: Maze) -> str:
    if not maze.by_turns:
        waits = any(action == WAIT for _, action in replay.inputs)
        return tr("{unknown} is not an input", unknown=repr(WAIT)) if waits else ""
    on_the_beat = all(one[0] == TURN_TICKS * turn for turn, one in enumerate(replay.inputs))
    if on_the_beat and replay.style is Style.MANUAL:
        return ""
    return tr("by turns, the style is manual and the inputs are stamped 0, 16, 32 and so on")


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
        claimed, real = (_exactly(one, pack.by_turns) for one in (pack.ticks, pack.splits[-1]))
        why = tr("it claims {claimed}, but its runs add up to {real}", claimed=claimed, real=real)
        return Verdict(Outcome.WRONG_TIME, why)
    return Verdict(Outcome.VALID, pack_proof=(pack, tuple(mazes)))
