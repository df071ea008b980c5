"""One try at a maze. It turns the seconds of a real clock into ticks and stamped inputs."""

from datetime import UTC, datetime
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from game.maze.grid import DIRECTIONS, Direction
from game.maze.maze import Maze
from game.maze.routes import UNREACHED
from game.rules.events import Event, Stepped, TimedOut
from game.rules.inputs import (
    MAX_INPUTS,
    PAUSE,
    PRESS,
    RELEASE,
    TICKS_PER_SECOND,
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
"""Keeps a moment that is exactly on a tick from falling into the tick before."""


def utc_now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class Phase(Enum):
    READY = auto()
    COUNTDOWN = auto()
    RUNNING = auto()
    OVER = auto()


class Checkpoint(NamedTuple):
    """A moment in a replay, to practise from."""

    run: Run
    splits: Splits


def checkpoint(replay: Replay, maze: Maze, tick: int) -> tuple[Checkpoint, list[Event]]:
    """Also all that led up to it. The last tick would leave nothing to practise."""
    run, splits = replay.start(maze), Splits(maze)
    splits.follow(events := run.advance(min(tick, replay.ticks - 1)))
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
        self.held: list[Direction] = []
        self.time = 0.0
        """In ticks, with the fraction that makes motion smooth."""
        self._zero = now + COUNTDOWN_SECONDS
        self.id = unique_id()
        self._paused = False
        self._stopped_at: float | None = None
        """When the clock was stopped. A pause at first sight leaves it running."""
        self._news: list[Event] = []

    def go_to(self, point: Checkpoint) -> None:
        """Wait there, with its pace and its pieces, for the first key. It then makes no replay."""
        self.run, self.splits = point.run.branch(self.inputs), point.splits.branch()
        self.time = float(self.run.tick)

    @property
    def ticks(self) -> int:
        """What the clock shows."""
        return self.run.tick if self.run.over else int(self.time)

    def countdown(self, now: float) -> float:
        return self._zero - now

    def update(self, now: float) -> list[Event]:
        """What has happened since the last call."""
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

    def pause(self, now: float) -> None:
        self._catch_up(now)
        self.held = []
        if not self._paused:
            self._record(PAUSE)
            self._paused = True
            if not (self.blind and self.phase is Phase.RUNNING):
                self._stopped_at = now

    def hold(self, now: float) -> None:
        """A pause that the teacher calls, which stops the clock at first sight too."""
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

    def hint(self) -> list[tuple[int, Direction]]:
        """The next steps of a shortest route. Asking for them makes the run assisted."""
        if self.phase not in (Phase.READY, Phase.RUNNING) or self.trapped:
            return []
        self.assisted = True
        return list(
            islice(self.run.maze.route(self.run.next_cell, self.run.next_carried), HINT_STEPS)
        )

    @property
    def trapped(self) -> bool:
        return self.run.maze.steps_left(self.run.next_cell, self.run.next_carried) == UNREACHED

    @property
    def worth_keeping(self) -> bool:
        """Whether one stray key should not be able to end this run."""
        at_stake = self.blind or self.ticks > _LONG_RUN
        return self.phase is Phase.RUNNING and at_stake and not self.trapped

    def replay(self, player: str, category: Category, look: Look) -> Replay:
        """Once it is finished."""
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
        """A key that the replay held too is simply still held."""
        self.phase, self._zero = Phase.RUNNING, now - self.run.tick / TICKS_PER_SECOND
        for way in DIRECTIONS:
            if self.run.held & way and way not in self.held:
                self._record(RELEASE[way])
        for way in self.held:
            if not self.run.held & way or self.run.style is Style.GLIDE:
                self._record(PRESS[way])
        self._catch_up(now)

    def _start(self) -> None:
        self.inputs += self._held_from_zero()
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
            events = self.run.advance(int(self.time) + 1)
            self.splits.follow(events)
            self.events += events
            self._news += events
            if self.run.over:
                self.phase = Phase.OVER
