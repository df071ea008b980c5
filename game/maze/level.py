"""A level: everything that is needed to build a maze."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from game.maze.grid import SOLID, Point

MIN_SIDE, DEFAULT_SIDE, MAX_SIDE = 2, 50, 2000
MAX_SIGHT = 2 * MAX_SIDE
MAX_SECONDS = 24 * 60 * 60

Pair = tuple[Point, Point]


class Share(NamedTuple):
    """A fraction of the walls or passages that stand at that stage."""

    parts: int
    whole: int = 100


Amount = int | Share


class LayoutKind(Enum):
    SHAPE = auto()
    LINES = auto()
    BLOCKS = auto()


@dataclass(frozen=True)
class Layout:
    """What an author drew: a byte for each cell, holding its open sides or SOLID."""

    kind: LayoutKind
    cells: bytes = field(repr=False)


_IS_FLOOR = bytes(value != SOLID for value in range(256))


@dataclass(frozen=True)
class Level:
    name: str = ""
    author: str = ""
    description: str = ""
    width: int = DEFAULT_SIDE
    height: int = DEFAULT_SIDE
    seed: str | None = None
    remove_walls: Amount = 0
    add_walls: Amount = 0
    teleports: int = 0
    portals: tuple[Pair, ...] = ()
    start: Point | None = None
    exits: tuple[Point, ...] = ()
    sight: int | None = None
    time_limit: int | None = None
    theme: str | None = None
    layout: Layout | None = None

    @property
    def drawn(self) -> bool:
        """Whether the author drew the walls, so that nothing is carved."""
        return self.layout is not None and self.layout.kind is not LayoutKind.SHAPE

    @property
    def needs_seed(self) -> bool:
        return not self.drawn or bool(self.remove_walls or self.add_walls or self.teleports)

    def floor(self) -> bytes:
        """1 for each cell that can be walked on, else 0."""
        if self.layout is None:
            return b"\1" * (self.width * self.height)
        return self.layout.cells.translate(_IS_FLOOR)

    def cell(self, point: Point) -> int:
        return point[1] * self.width + point[0]

    def point(self, cell: int) -> Point:
        return cell % self.width, cell // self.width

    def start_point(self) -> Point:
        return self.start or self.point(self.floor().find(1) if self.layout else 0)

    def exit_points(self) -> tuple[Point, ...]:
        if self.exits:
            return self.exits
        return (self.point(self.floor().rfind(1) if self.layout else self.width * self.height - 1),)
