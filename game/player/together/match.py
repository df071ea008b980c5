"""In a match, two to four players at one computer race each other to three wins."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import Enum

from game.maze.level import Level
from game.maze.maze import Maze
from game.player.playing.attempt import Attempt, Phase
from game.player.progress.tracker import Progress
from game.rules.events import Event
from game.rules.inputs import TICKS_PER_SECOND, Category, Style
from game.rules.looks import Look
from game.rules.replay import Replay

FEWEST_RACERS, MOST_RACERS, WINS_NEEDED = 2, 4, 3
GRACE_SECONDS = 20
"""The others may run on for this long once the first is home."""


class MazeSize(Enum):
    SMALL = 11, 6
    MEDIUM = 17, 9
    LARGE = 26, 14


@dataclass(eq=False)
class Racer:
    station: Hashable
    """This stands for the racer's keys or gamepad."""
    look: Look
    name: str = ""
    style: Style = Style.MANUAL
    wins: int = 0


def race_level(size: MazeSize, number: int) -> Level:
    """Returns a match's nth level: a plain maze first, then one kind of piece after another."""
    (width, height), kind = size.value, (number - 1) % 5
    return Level(
        width=width,
        height=height,
        remove_walls=width // 2 if kind else 0,
        cheese=3 if kind == 1 else 2 if kind == 4 else 0,
        keys=int(kind in (2, 4)),
        teleports=2 if kind == 3 else 0,
    )


def champion(racers: Sequence[Racer]) -> Racer | None:
    """Returns the match's winner, if any. Two who reach three wins together play on."""
    first, second, *_ = sorted(racers, key=lambda racer: -racer.wins)
    return first if first.wins >= WINS_NEEDED and first.wins > second.wins else None


class MatchRace:
    """A race is one maze of a match. Each racer has their own attempt, and their own pieces."""

    def __init__(self, maze: Maze, racers: Sequence[Racer], progress: Progress, now: float) -> None:
        self.maze, self._progress = maze, progress
        self.attempts = {racer: Attempt(maze, racer.style, True, now) for racer in racers}
        self.replays: dict[Racer, Replay] = {}
        self.winners: list[Racer] = []
        self._category = Category.FIRST_SIGHT
        progress.see(maze)

    @property
    def counting_down(self) -> bool:
        return any(attempt.phase is Phase.COUNTDOWN for attempt in self.attempts.values())

    @property
    def ticks(self) -> int:
        return max(attempt.ticks for attempt in self.attempts.values())

    @property
    def grace(self) -> int | None:
        """Returns the ticks that the others have left, once there is a winner."""
        if not self.winners:
            return None
        return self.replays[self.winners[0]].ticks + GRACE_SECONDS * TICKS_PER_SECOND - self.ticks

    @property
    def over(self) -> bool:
        all_done = all(attempt.phase is Phase.OVER for attempt in self.attempts.values())
        return all_done or (self.grace is not None and self.grace <= 0)

    def update(self, now: float) -> dict[Racer, list[Event]]:
        events = {racer: attempt.update(now) for racer, attempt in self.attempts.items()}
        for racer, attempt in self.attempts.items():
            if attempt.run.finished and racer not in self.replays:
                replay = self.replays[racer] = attempt.replay(
                    racer.name, self._category, racer.look
                )
                self._progress.keep(replay, self.maze, attempt.splits.reached(replay.ticks))
        if self.replays and not self.winners:
            best = min(replay.ticks for replay in self.replays.values())
            self.winners = [racer for racer, replay in self.replays.items() if replay.ticks == best]
            for racer in self.winners:
                racer.wins += 1
        return events

    def pause(self, now: float) -> None:
        """Stop everybody's clock. A race that has begun then no longer counts as first sight."""
        for attempt in self.attempts.values():
            attempt.hold(now)
        if not self.counting_down:
            self._category = Category.SET_SEED

    def resume(self, now: float) -> None:
        for attempt in self.attempts.values():
            attempt.resume(now)
