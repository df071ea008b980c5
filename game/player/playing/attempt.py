"""An attempt is one try at a maze. It turns real seconds into ticks and stamped inputs."""

from datetime import UTC, datetime
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from game.maze.grid import DIRECTIONS, Direction
from game.maze.maze import Maze, Move
from game.maze.routes import UNREACHED
from game.rules.events import Event, Stepped, TimedOut
from game.rules.inputs import (
    MAX_INPUTS,
    PAUSE,
    PRESS,
    RELEASE,
    TICKS_PER_SECOND,
    TURN_TICKS,
    Category,
    Input,
    Style,
)
from game.rules.looks import Look
from game.rules.origin import ANYWHERE
from game.rules.replay import Replay
from game.rules.run import Run, rules_for
from game.rules.splits import Splits
from game.store.files import unique_id

COUNTDOWN_SECONDS = 3
HINT_STEPS = 8
_LONG_RUN = 30 * TICKS_PER_SECOND
_ROUNDING = 1e-6
"""This keeps a moment that is exactly on a tick from falling into the tick before."""


def utc_now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class Phase(Enum):
    READY = auto()
    COUNTDOWN = auto()
    RUNNING = auto()
    OVER = auto()


class Checkpoint(NamedTuple):
    run: Run
    splits: Splits


def checkpoint(replay: Replay, maze: Maze, tick: int) -> tuple[Checkpoint, list[Event]]:
    """Returns the checkpoint at a tick, but before the last, and the events up to it."""
    run, splits = replay.start(maze), Splits(maze)
    tick = min(tick, replay.ticks - 1)
    splits.follow(events := run.advance(tick - tick % TURN_TICKS if maze.by_turns else tick))
    return Checkpoint(run, splits), events


class Attempt:
    """With `blind`, the maze appears after a countdown, and a pause does not stop the clock."""

    def __init__(self, maze: Maze, style: Style, blind: bool, now: float) -> None:
        self.blind = blind
        self.phase = Phase.COUNTDOWN if blind else Phase.READY
        self.inputs: list[Input] = []
        self.run = Run(maze, style, self.inputs)
        self.splits = Splits(maze)
        self.events: list[Event] = []
        self.assisted = False
        self.undos = 0
        """This counts the turns that were taken back."""
        self.head_start = 0
        """The clock shows this many ticks when the countdown ends."""
        self.held: list[Direction] = []
        self.time = 0.0
        """The time is in ticks, with the fraction that makes motion smooth."""
        self._zero = now + COUNTDOWN_SECONDS
        self.id = unique_id()
        self._paused = False
        self._stopped_at: float | None = None
        """The clock was stopped at this moment. A pause at first sight leaves it running."""
        self._news: list[Event] = []

    def go_to(self, point: Checkpoint) -> None:
        """Jump to a checkpoint and wait for the first key. Such an attempt makes no replay."""
        self.run, self.splits = point.run.branch(self.inputs), point.splits.branch()
        self.time = float(self.run.tick)

    @property
    def ticks(self) -> int:
        return self.run.tick if self.run.over else int(self.time)

    def countdown(self, now: float) -> float:
        return self._zero - now

    def update(self, now: float) -> list[Event]:
        """Returns the events since the last call."""
        self._catch_up(now)
        news, self._news = self._news, []
        return news

    def press(self, way: Direction, now: float) -> None:
        self._catch_up(now)
        self.held = [*(key for key in self.held if key is not way), way]
        if self.phase is Phase.READY and self.run.tick:
            self._take_over(now)
        elif self.phase is Phase.READY:
            self._try_to_start(now)
        else:
            self._record(PRESS[way])

    def release(self, way: Direction, now: float) -> None:
        self._catch_up(now)
        if way in self.held:
            self.held.remove(way)
            self._record(RELEASE[way])

    def wait(self, now: float) -> None:
        """Let a turn pass, in a maze that goes by turns."""

    def undo(self, now: float) -> bool:
        """Says whether a turn was taken back, which it never is against the clock."""
        return False

    def pause(self, now: float) -> None:
        self._catch_up(now)
        self.held = []
        if not self._paused:
            self._record(PAUSE)
            self._paused = True
            if not (self.blind and self.phase is Phase.RUNNING):
                self._stopped_at = now

    def hold(self, now: float) -> None:
        """Pause and stop the clock even at first sight, as when the teacher calls."""
        self.pause(now)
        if self._stopped_at is None:
            self._stopped_at = now

    def resume(self, now: float) -> None:
        if self._stopped_at is not None:
            if self.phase is Phase.COUNTDOWN:
                self._zero = now + COUNTDOWN_SECONDS
            else:
                self._zero += now - self._stopped_at
        self._paused, self._stopped_at = False, None

    @property
    def clock_runs(self) -> bool:
        return self.phase is Phase.RUNNING and self._stopped_at is None

    def hint(self) -> list[Move]:
        """Returns the next steps of a shortest route, and makes the run assisted."""
        if self.phase not in (Phase.READY, Phase.RUNNING) or self.trapped:
            return []
        self.assisted = True
        run = self.run
        route = run.maze.route(run.next_cell, run.next_carried, run.next_minotaur)
        return list(islice(route, HINT_STEPS))

    @property
    def trapped(self) -> bool:
        run = self.run
        return run.maze.steps_left(run.next_cell, run.next_carried, run.next_minotaur) == UNREACHED

    @property
    def worth_keeping(self) -> bool:
        """Says whether so much is at stake that one stray key should not end the run."""
        at_stake = self.blind or self.ticks > _LONG_RUN
        return self.phase is Phase.RUNNING and at_stake and not self.trapped

    def replay(self, player: str, category: Category, look: Look) -> Replay:
        maze = self.run.maze
        return Replay(
            level=maze.level,
            inputs=tuple(self.inputs),
            ticks=self.ticks,
            player=player,
            category=category,
            style=self.run.style,
            assisted=self.assisted,
            id=self.id,
            date=utc_now(),
            fingerprint=maze.fingerprint,
            origin=ANYWHERE,
            rules=rules_for(maze),
            look=look,
        )

    def _held_from_zero(self) -> list[Input]:
        return [(0, PRESS[way]) for way in self.held]

    def _try_to_start(self, now: float) -> None:
        """The clock starts with the first step, so a press into a wall costs nothing."""
        trial = Run(self.run.maze, self.run.style, self._held_from_zero()).advance(1)
        if any(isinstance(event, Stepped) for event in trial):
            self._zero = now
            self._start()
            self._catch_up(now)
        else:
            self._news += trial

    def _take_over(self, now: float) -> None:
        """Carry on from a checkpoint. A key that the replay held too simply stays held."""
        self.phase, self._zero = Phase.RUNNING, now - self.run.tick / TICKS_PER_SECOND
        for way in DIRECTIONS:
            if self.run.held & way and way not in self.held:
                self._record(RELEASE[way])
        for way in self.held:
            if not self.run.held & way or self.run.style is Style.GLIDE:
                self._record(PRESS[way])
        self._catch_up(now)

    def _start(self) -> None:
        self._news += self.run.advance(self.head_start)
        self._zero -= self.head_start / TICKS_PER_SECOND
        self.inputs += [(self.head_start, action) for _, action in self._held_from_zero()]
        self.phase = Phase.RUNNING

    def _record(self, action: str) -> None:
        if self.phase is Phase.RUNNING:
            self.inputs.append((self.run.tick, action))
            if len(self.inputs) >= MAX_INPUTS:
                self.phase = Phase.OVER
                self._news.append(TimedOut(self.run.tick))

    def _catch_up(self, now: float) -> None:
        if self._stopped_at is not None:
            return
        if self.phase is Phase.COUNTDOWN and now >= self._zero:
            self._start()
        if self.phase is Phase.RUNNING:
            self.time = max(self.time, (now - self._zero) * TICKS_PER_SECOND + _ROUNDING)
            # The tick in progress is played at once, so a new input belongs to the next one.
            self._advance(int(self.time) + 1)
            if self.run.over:
                self.phase = Phase.OVER

    def _advance(self, until: int) -> None:
        events = self.run.advance(until)
        self.splits.follow(events)
        self.events += events
        self._news += events
