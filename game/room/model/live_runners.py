"""Live runners: ghosts whose inputs grow, each on a clock of its own."""

from collections import deque
from collections.abc import Container, Iterable
from enum import Enum, auto
from math import inf

from game.formats.text.clean import clean_name, name_key
from game.maze.maze import Maze
from game.maze.routes import UNREACHED
from game.room.model.messages import Line
from game.rules.inputs import TICKS_PER_SECOND, Input, Style
from game.rules.run import Run

PROJECTOR_DELAY, CLASSMATE_DELAY = 0.6, 0.9
_PROMPT_DELAY = 0.15
MOST_RUNNERS = 64
FADE_SECONDS = 3.0
_STUCK_SECONDS, _THINKING_SECONDS = 8.0, 60.0
_MOST_INPUTS = 100_000
_MOST_TICKS_A_FRAME = 1000
"""So that catching up, or a line that claims a day's run, holds up no frame."""
_CATCH_UP = 1.25


class RunnerState(Enum):
    NOT_STARTED = auto()
    RUNNING = auto()
    STUCK = auto()
    HOME = auto()
    GONE = auto()

    @property
    def racing(self) -> bool:
        return self in (RunnerState.RUNNING, RunnerState.STUCK)


class _Attempt:
    def __init__(self, attempt_id: str, maze: Maze, style: Style) -> None:
        self.id = attempt_id
        self.inputs: list[Input] = []
        self.run = Run(maze, style, self.inputs)
        self.reached = 0
        self.time = 0.0
        self._paused = self._prompt = False
        self.nearest = maze.route_steps
        # The sender's tick less ours, for recent lines. The quickest of them tells its clock best.
        self.leads: deque[float] = deque(maxlen=6)

    def extend(self, line: Line, now: float) -> None:
        """A line after a gap, or one that rewrites the past, is skipped."""
        fresh = line.inputs[len(self.inputs) - line.first :]
        earliest = max(self.reached, self.inputs[-1][0] if self.inputs else 0)
        follows = line.first <= len(self.inputs) < _MOST_INPUTS and line.tick >= self.reached
        if follows and not (fresh and fresh[0][0] < earliest):
            # After a pause, what was known of the sender's clock no longer holds.
            if self._paused and line.tick > self.reached:
                self.leads.clear()
            self._paused = line.tick == self.reached
            if not self._paused:
                self.leads.append(line.tick - now * TICKS_PER_SECOND)
            self.inputs += fresh
            self.reached, self._prompt = line.tick, line.prompt

    def play(self, now: float, seconds: float, delay: float) -> bool:
        """Returns whether it came nearer to the exit than ever."""
        delay = _PROMPT_DELAY if self._prompt else delay
        due = (now - delay) * TICKS_PER_SECOND + max(self.leads, default=-inf)
        # A little behind, it hurries. Far behind, it jumps.
        hurry = seconds * TICKS_PER_SECOND * _CATCH_UP
        most = hurry if due - self.time < hurry + TICKS_PER_SECOND / 5 else _MOST_TICKS_A_FRAME
        self.time = max(self.time, min(due, self.time + most, self.reached))
        if not self.run.advance(min(int(self.time) + 1, self.reached)):
            return False
        before, self.nearest = self.nearest, min(self.nearest, self.steps_left)
        return self.nearest < before

    @property
    def steps_left(self) -> int:
        left = self.run.steps_left
        return self.nearest if left == UNREACHED else left

    @property
    def played_out(self) -> bool:
        return self.time >= self.reached or self.run.over


class LiveRunner:
    def __init__(self, name: str) -> None:
        self.name = name
        self.heard_at = self.raced_at = self._gained_at = -inf
        self.attempts: deque[_Attempt] = deque(maxlen=4)
        """The one on show, and any that the pupil has begun since."""

    def hear(self, line: Line, maze: Maze, now: float) -> None:
        attempt = next((one for one in self.attempts if one.id == line.attempt), None)
        if not attempt and line.first == 0:
            self.attempts.append(attempt := _Attempt(line.attempt, maze, line.style))
            self._gained_at = now
        if attempt:
            attempt.extend(line, now)
            self.raced_at = now

    def play(self, now: float, seconds: float, delay: float) -> None:
        if len(self.attempts) > 1 and self.attempts[0].played_out:
            self.attempts.popleft()
        if self.attempts and self.attempts[0].play(now, seconds, delay):
            self._gained_at = now

    def status(self, now: float) -> RunnerState:
        attempt = self.attempts[0] if self.attempts else None
        if attempt and attempt.run.finished:
            return RunnerState.HOME
        if now - self.heard_at > FADE_SECONDS:
            return RunnerState.GONE
        # It is there but sends no ticks, so the run was given up.
        if not attempt or (attempt.played_out and self.heard_at - self.raced_at > 1.5):
            return RunnerState.NOT_STARTED
        patience = _THINKING_SECONDS if attempt.run.maze.by_turns else _STUCK_SECONDS
        return RunnerState.STUCK if now - self._gained_at > patience else RunnerState.RUNNING

    @property
    def share(self) -> float:
        """How much of the way it has come."""
        if not self.attempts:
            return 0.0
        attempt = self.attempts[0]
        left, maze = float(attempt.steps_left), attempt.run.maze
        step = attempt.run.step
        ahead = maze.steps_left(step.landing, step.carried, step.minotaur) if step else UNREACHED
        if step and ahead != UNREACHED:
            done = max(0.0, attempt.time - step.tick) / step.ticks
            left += (ahead - left) * done
        return min(max(1 - left / maze.route_steps, 0.0), 1.0)


class LiveRace:
    """The runners of one round."""

    def __init__(self, round_id: str, maze: Maze, delay: float) -> None:
        self.round_id, self.maze, self._delay = round_id, maze, delay
        self.runners: dict[str, LiveRunner] = {}
        """By the key of their name."""
        self._played_at: float | None = None

    def hear(self, lines: Iterable[Line], now: float) -> None:
        for line in lines:
            runner = self._runner(line.player, now)
            if runner:
                runner.heard_at = now
                if line.attempt and line.round == self.round_id:
                    runner.hear(line, self.maze, now)

    def _runner(self, name: str, now: float) -> LiveRunner | None:
        key = name_key(name)
        if key not in self.runners:
            if len(self.runners) >= MOST_RUNNERS:
                quietest = min(self.runners, key=lambda key: self.runners[key].heard_at)
                if now - self.runners[quietest].heard_at <= FADE_SECONDS:
                    return None
                del self.runners[quietest]
            self.runners[key] = LiveRunner(clean_name(name))
        return self.runners[key]

    def keep_only(self, keys: Container[str]) -> None:
        """Let go of the runners whose names the teacher has hidden."""
        self.runners = {key: one for key, one in self.runners.items() if key in keys}

    def play(self, now: float) -> None:
        seconds, self._played_at = now - (self._played_at or now), now
        for runner in self.runners.values():
            runner.play(now, seconds, self._delay)
