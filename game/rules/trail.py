"""What a runner leaves behind and has seen."""

import re
from collections.abc import Iterator
from math import isqrt

from game.maze.grid import OPPOSITE
from game.maze.maze import Maze
from game.rules.events import Stepped


class Thread:
    """Unrolls behind the runner and winds back when they retrace."""

    def __init__(self) -> None:
        self._steps: list[Stepped] = []
        self._uses: dict[int, int] = {}
        self._wound: list[Stepped | None] = []
        """For each step so far, the one that it wound back."""
        self.sides: dict[int, int] = {}
        """For each cell on the thread, the sum of the sides that it passes through."""

    def retraces(self, step: Stepped) -> bool:
        last = self._steps[-1] if self._steps else None
        return last is not None and (last.origin, last.target) == (step.target, step.origin)

    def wind_back(self) -> None:
        self._wound.append(step := self._steps.pop())
        self._lay(step, -1)

    def unroll(self, step: Stepped) -> None:
        self._wound.append(None)
        self._steps.append(step)
        self._lay(step, 1)

    def undo(self) -> None:
        if wound := self._wound.pop():
            self._steps.append(wound)
        self._lay(wound or self._steps.pop(), 1 if wound else -1)

    def _lay(self, step: Stepped, change: int) -> None:
        # Round a loop the thread can lie in one passage twice, so its uses are counted.
        for cell, side in ((step.origin, step.direction), (step.target, OPPOSITE[step.direction])):
            uses = self._uses[cell << 4 | side] = self._uses.get(cell << 4 | side, 0) + change
            sides = self.sides.get(cell, 0)
            self.sides[cell] = sides | side if uses else sides & ~side


class Sight:
    """The cells that have been within a runner's sight."""

    def __init__(self, maze: Maze, radius: int) -> None:
        self._maze = maze
        self.radius = radius
        self.seen = bytearray(len(maze.cells))
        self._before: list[tuple[int, int, bytes]] = []
        """Each change: its tick, its place in `seen`, and what stood there."""

    def forget_from(self, tick: int) -> None:
        while self._before and self._before[-1][0] >= tick:
            _, first, old = self._before.pop()
            self.seen[first : first + len(old)] = old

    def look(self, cell: int, tick: int = -1) -> list[tuple[int, int, int]]:
        """Look round. Returns (y, first x, last x) for each row in which something is new."""
        width, radius = self._maze.width, self.radius
        x, y = self._maze.point(cell)
        news = []
        for row in range(max(0, y - radius), min(self._maze.height, y + radius + 1)):
            reach = isqrt(radius * radius - (row - y) ** 2)
            base = row * width
            begin, end = base + max(0, x - reach), base + min(width, x + reach + 1)
            first = self.seen.find(0, begin, end)
            if first >= 0:
                last = self.seen.rfind(0, begin, end)
                self._before.append((tick, first, bytes(self.seen[first : last + 1])))
                self.seen[first : last + 1] = b"\1" * (last + 1 - first)
                news.append((row, first - base, last - base))
        return news

    def rows(self) -> Iterator[tuple[int, int, int]]:
        """(y, first x, last x) for each stretch that has been seen."""
        width = self._maze.width
        for y in range(self._maze.height):
            for run in re.finditer(b"\1+", self.seen[y * width : (y + 1) * width]):
                yield y, run.start(), run.end() - 1
