"""A level: everything that is needed to build a maze."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar

from game.maze.grid import SOLID, Point

MIN_SIDE, DEFAULT_SIDE, MAX_SIDE = 2, 50, 2000
MAX_SIGHT = 2 * MAX_SIDE
MAX_SECONDS = 24 * 60 * 60

MAX_KEYS, MAX_CHEESE, MAX_STATES = 4, 8, 4_000_000

Pair = tuple[Point, Point]
Lock = tuple[Point, ...]
"""A key's cell, and then its doors'."""
Way = Literal["up", "right", "down", "left"]
Gate = tuple[int, int, Way]
PIECE_KEYS = ("keys", "cheese", "gates")
T = TypeVar("T")


def placed(pieces: int | tuple[T, ...]) -> tuple[T, ...]:
    """Those placed by hand. A count stands for random ones."""
    return () if isinstance(pieces, int) else pieces


def asked(pieces: int | tuple[object, ...]) -> int:
    """How many are to be placed at random."""
    return pieces if isinstance(pieces, int) else 0


def how_many(pieces: int | tuple[object, ...]) -> int:
    return pieces if isinstance(pieces, int) else len(pieces)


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
_TWO_FLOORS = re.compile(b"[^%c]%c*+[^%c]" % (SOLID, SOLID, SOLID))


@lru_cache(maxsize=2)
def _floor_of(cells: bytes) -> bytes:
    """Reading and building a level ask for it several times."""
    return cells.translate(_IS_FLOOR)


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
    keys: int | tuple[Lock, ...] = 0
    cheese: int | tuple[Point, ...] = 0
    gates: int | tuple[Gate, ...] = 0

    @property
    def has_pieces(self) -> bool:
        return bool(self.keys or self.cheese or self.gates)

    @property
    def states(self) -> int:
        """In how many ways a runner can stand somewhere and hold something."""
        return self.width * self.height * (1 << how_many(self.keys) + how_many(self.cheese))

    def without_pieces(self) -> "Level":
        return replace(self, keys=0, cheese=0, gates=0)

    def piece_points(self) -> list[Point]:
        """Of those placed by hand."""
        locks = (point for lock in placed(self.keys) for point in lock)
        return [*locks, *placed(self.cheese), *((x, y) for x, y, _ in placed(self.gates))]

    @property
    def drawn(self) -> bool:
        """Whether the author drew the walls, so that nothing is carved."""
        return self.layout is not None and self.layout.kind is not LayoutKind.SHAPE

    @property
    def shape(self) -> bytes | None:
        """If it is carved inside a shape: SOLID for each cell outside that, else 0."""
        return self.layout.cells if self.layout and not self.drawn else None

    @property
    def needs_seed(self) -> bool:
        pieces = any(map(asked, (self.keys, self.cheese, self.gates)))
        return (
            not self.drawn or pieces or bool(self.remove_walls or self.add_walls or self.teleports)
        )

    def floor(self) -> bytes:
        """1 for each cell that can be walked on, else 0."""
        if self.layout is None:
            return b"\1" * (self.width * self.height)
        return _floor_of(self.layout.cells)

    def is_floor(self, cell: int) -> bool:
        return self.layout is None or self.layout.cells[cell] != SOLID

    @property
    def has_room(self) -> bool:
        """For a start and an exit."""
        if self.layout and self.drawn:
            # Its floor begins near the top, so this spares each stroke a copy of all the cells.
            return bool(_TWO_FLOORS.search(self.layout.cells))
        first, last = self._ends_of_floor()
        return first != last

    def _ends_of_floor(self) -> tuple[int, int]:
        if self.layout is None:
            return 0, self.width * self.height - 1
        cells, floor = (self.floor(), 1) if self.drawn else (self.layout.cells, 0)
        return cells.find(floor), cells.rfind(floor)

    def cell(self, point: Point) -> int:
        return point[1] * self.width + point[0]

    def point(self, cell: int) -> Point:
        return cell % self.width, cell // self.width

    def start_point(self) -> Point:
        return self.start or self.point(self._ends_of_floor()[0])

    def exit_points(self) -> tuple[Point, ...]:
        return self.exits or (self.point(self._ends_of_floor()[1]),)
