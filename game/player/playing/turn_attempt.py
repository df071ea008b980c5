"""An attempt at a maze that goes by turns, in which seconds only pace the picture."""

from collections import deque

from game.maze.grid import Direction
from game.maze.maze import Maze, Move
from game.player.playing.attempt import Attempt, Checkpoint, Phase
from game.rules.events import Bumped, Locked
from game.rules.inputs import PRESS, TURN_TICKS, WAIT, Style

_STEP_SECONDS = 0.14
_LONG_RUN = 20 * TURN_TICKS


def turn_seconds(maze: Maze) -> float:
    """Returns how long a turn is shown for: the runner's step, and then any Minotaur's two."""
    return _STEP_SECONDS * (1 if maze.minotaur is None else 3)


class TurnAttempt(Attempt):
    """Each press is one turn, and waits for those before it. Being caught does not end it.

    There is no countdown, so a `blind` attempt has begun as soon as its maze is shown.
    """

    def __init__(self, maze: Maze, blind: bool, now: float) -> None:
        super().__init__(maze, Style.MANUAL, blind, now)
        self.phase = Phase.RUNNING if blind else Phase.READY
        self._queue: deque[Direction | None] = deque()
        self._before: list[tuple[Checkpoint, int]] = []
        """It holds how things stood before each turn, and how many events there had been."""
        self._updated = now

    @property
    def ticks(self) -> int:
        """A turn counts as soon as it begins."""
        return self.run.step.tick + TURN_TICKS if self.run.step else self.run.tick

    @property
    def clock_runs(self) -> bool:
        return False

    @property
    def trapped(self) -> bool:
        """A turn is shown to its end before the player is told that it was a mistake."""
        return self.run.step is None and super().trapped

    @property
    def worth_keeping(self) -> bool:
        return self.phase is Phase.RUNNING and (self.blind or self.ticks > _LONG_RUN)

    def press(self, way: Direction, now: float) -> None:
        self.held = [*(key for key in self.held if key is not way), way]
        self._ask(way, now)

    def wait(self, now: float) -> None:
        self._ask(None, now)

    def undo(self, now: float) -> bool:
        """Take back the turn that was asked for last, and say whether there was one."""
        self._hurry()
        if self.phase is not Phase.RUNNING or not self._before:
            return False
        (self.run, self.splits), events = self._before.pop()
        del self.inputs[-1], self.events[events:]
        self.time = float(self.run.tick)
        self.undos += 1
        return True

    def hint(self) -> list[Move]:
        self._hurry()
        return super().hint()

    def _record(self, action: str) -> None:
        """A release or a pause is no turn, so it leaves no input."""

    def _ask(self, way: Direction | None, now: float) -> None:
        self._catch_up(now)
        self._queue.append(way)
        self._catch_up(now)

    def _catch_up(self, now: float) -> None:
        seconds, self._updated = max(0.0, now - self._updated), now
        # The picture speeds up for a player who is ahead of it.
        self._play(seconds * TURN_TICKS * (1 + len(self._queue)) / turn_seconds(self.run.maze))

    def _hurry(self) -> None:
        self._play(TURN_TICKS * (2 + len(self._queue)))

    def _play(self, ticks: float) -> None:
        """Show so many more ticks of the turns that were asked for, and never an idle one."""
        while not self.run.over and (self.run.step or self._queue):
            if not (step := self.run.step):
                self._begin_turn(self._queue.popleft())
                continue
            end = step.tick + TURN_TICKS
            self.time, ticks = min(self.time + ticks, end), self.time + ticks - end
            self._advance(int(self.time))
            if ticks < 0:
                return
        self._queue.clear()
        if self.run.over and not self.run.caught:
            self.phase = Phase.OVER

    def _begin_turn(self, way: Direction | None) -> None:
        run, maze = self.run, self.run.maze
        if way and not maze.terrain.ways(run.cell, run.carried) & way:
            self._news.append(Bumped(run.cell, way))
            if maze.cells[run.cell] & way:
                door = maze.beside(run.cell, way)
                if (key := maze.terrain.wanted_key(door, run.carried)) is not None:
                    self._news.append(Locked(door, key))
            return
        self._before.append((Checkpoint(run.branch(), self.splits.branch()), len(self.events)))
        self.inputs.append((run.tick, PRESS[way] if way else WAIT))
        self.phase = Phase.RUNNING
        self._advance(run.tick + 1)


def attempt_at(maze: Maze, style: Style, blind: bool, now: float) -> Attempt:
    return TurnAttempt(maze, blind, now) if maze.by_turns else Attempt(maze, style, blind, now)
