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
    """A claim, until it is verified."""
    runs: tuple[Replay, ...]

    @property
    def splits(self) -> tuple[int, ...]:
        return tuple(accumulate(run.ticks for run in self.runs))

    @property
    def assisted(self) -> bool:
        return any(run.assisted for run in self.runs)

    @property
    def style(self) -> Style:
        return Style.GLIDE if all(run.style is Style.GLIDE for run in self.runs) else Style.MANUAL


def pack_print(mazes: Iterable[Maze]) -> str:
    """What a pack's records belong to: its mazes, in order."""
    fingerprints = ",".join(maze.fingerprint for maze in mazes)
    return hashlib.sha256(f"pack:{fingerprints}".encode()).hexdigest()[:16]


def perfect_total(mazes: Iterable[Maze]) -> int:
    return sum(perfect_ticks(maze.route_steps) for maze in mazes)
