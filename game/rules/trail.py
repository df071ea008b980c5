"""What a runner leaves behind and has seen."""

from collections import Counter, deque
from math import isqrt

from game.maze.grid import OPPOSITE
from game.maze.maze import Maze
from game.rules.events import Stepped

_MOST_VISITS = 255


class Yarn:
    """The wool that unrolls behind the runner, and winds back when they retrace their steps."""

    def __init__(self, sides: bytearray) -> None:
        """The yarn writes itself into `sides`, which must begin with a zero for each cell."""
        # To grow, a list of hours of steps would be copied in the middle of a frame.
        self.steps: deque[Stepped] = deque()
        self._doubled: Counter[tuple[int, int]] = Counter()
        """Round a loop, the yarn can lie in one side of a cell more than once."""
        self._wound: deque[Stepped | None] = deque()
        """For each step so far, the one that it wound back."""
        self.sides = sides
        """For each cell, the sum of the sides that the yarn passes through."""
        self.visits = bytearray(len(sides))
        """How often it was unrolled from or into each cell. The count sticks at its most."""

    def clear(self) -> None:
        self.steps, self._wound, self._doubled = deque(), deque(), Counter()
        self.sides[:] = self.visits[:] = bytes(len(self.sides))

    def retraces(self, step: Stepped) -> bool:
        last = self.steps[-1] if self.steps else None
        return last is not None and (last.origin, last.target) == (step.target, step.origin)

    def wind_back(self) -> None:
        self._wound.append(step := self.steps.pop())
        self._lay(step, -1)

    def unroll(self, step: Stepped) -> None:
        self._wound.append(None)
        self.steps.append(step)
        self._lay(step, 1)
        self._visit(step, 1)

    def undo(self) -> None:
        if wound := self._wound.pop():
            self.steps.append(wound)
            self._lay(wound, 1)
        else:
            self._lay(step := self.steps.pop(), -1)
            self._visit(step, -1)

    def _visit(self, step: Stepped, change: int) -> None:
        for cell in (step.origin, step.target):
            self.visits[cell] += change * (self.visits[cell] < _MOST_VISITS)

    def _lay(self, step: Stepped, change: int) -> None:
        for cell, side in ((step.origin, step.direction), (step.target, OPPOSITE[step.direction])):
            if self.sides[cell] & side and (change > 0 or self._doubled[cell, side]):
                self._doubled[cell, side] += change
            else:
                self.sides[cell] ^= side


class Sight:
    """The cells that have been within a runner's sight."""

    def __init__(self, maze: Maze, radius: int) -> None:
        self._maze = maze
        self.radius = radius
        self._reaches = [isqrt(radius * radius - away * away) for away in range(radius + 1)]
        self.seen = bytearray(len(maze.cells))
        self._before: deque[tuple[int, int, bytes]] = deque()
        """Each change: its tick, its place in `seen`, and what stood there."""

    def clear(self) -> None:
        self._before.clear()
        self.seen[:] = bytes(len(self.seen))

    def forget_from(self, tick: int) -> None:
        while self._before and self._before[-1][0] >= tick:
            _, first, old = self._before.pop()
            self.seen[first : first + len(old)] = old

    def reveal(self, cell: int, tick: int = -1) -> list[tuple[int, int, int]]:
        """Sees all round a cell. Returns (y, first x, last x) for each row with something new."""
        width, radius = self._maze.width, self.radius
        x, y = self._maze.point(cell)
        news, reaches, find = [], self._reaches, self.seen.find
        for row in range(max(0, y - radius), min(self._maze.height, y + radius + 1)):
            reach, base = reaches[abs(row - y)], row * width
            end = base + (x + reach + 1 if x + reach < width else width)
            first = find(0, base + x - reach if reach < x else base, end)
            if first >= 0:
                last = self.seen.rfind(0, first, end)
                self._before.append((tick, first, bytes(self.seen[first : last + 1])))
                self.seen[first : last + 1] = b"\1" * (last + 1 - first)
                news.append((row, first - base, last - base))
        return news
