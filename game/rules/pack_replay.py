"""A run through a whole pack, as data."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from game.maze.maze import Maze
from game.rules.inputs import Style
from game.rules.perfect import perfect_ticks
from game.rules.replay import Replay


@dataclass(frozen=True)
class PackReplay:
    pack: str
    player: str
    ticks: int
    """The total time, which is only a claim until the pack run is verified."""
    runs: tuple[Replay, ...]

    @property
    def splits(self) -> tuple[int, ...]:
        return tuple(accumulate(run.ticks for run in self.runs))

    @property
    def by_turns(self) -> bool:
        """Says whether the total is in steps. Among timed levels, a step counts as its ticks."""
        return all(run.level.by_turns for run in self.runs)

    @property
    def assisted(self) -> bool:
        return any(run.assisted for run in self.runs)

    @property
    def style(self) -> Style:
        timed = {run.style for run in self.runs if not run.by_turns}
        return Style.GLIDE if timed == {Style.GLIDE} else Style.MANUAL


def pack_fingerprint(mazes: Iterable[Maze]) -> str:
    """Identifies a pack by its mazes in their order. Its records are filed under this."""
    fingerprints = ",".join(maze.fingerprint for maze in mazes)
    return hashlib.sha256(f"pack:{fingerprints}".encode()).hexdigest()[:16]


def perfect_total(mazes: Iterable[Maze]) -> int:
    return sum(perfect_ticks(maze) for maze in mazes)
