"""A level: everything that is needed to build a maze."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from game.maze.grid import SOLID, Point
from game.maze.piece_kinds import PIECE_KINDS, Gate, Lock, PieceKind

MIN_SIDE, DEFAULT_SIDE, MAX_SIDE = 2, 50, 2000
MAX_SIGHT = 2 * MAX_SIDE
MAX_SECONDS = 24 * 60 * 60
MAX_STATES = 4_000_000

Pair = tuple[Point, Point]
T = TypeVar("T")


def placed(pieces: int | tuple[T, ...]) -> tuple[T, ...]:
    """Returns those that are placed by hand. A count stands for random ones."""
    return () if isinstance(pieces, int) else pieces


def asked(pieces: int | tuple[object, ...]) -> int:
    """Returns how many are to be placed at random."""
    return pieces if isinstance(pieces, int) else 0


def how_many(pieces: int | tuple[object, ...]) -> int:
    return pieces if isinstance(pieces, int) else len(pieces)


class Share(NamedTuple):
    """A share is a fraction of the walls or passages that stand at that stage."""

    parts: int
    whole: int = 100


Amount = int | Share


class LayoutKind(Enum):
    SHAPE = auto()
    LINES = auto()
    BLOCKS = auto()


@dataclass(frozen=True)
class Layout:
    """A layout is what an author drew: a byte for each cell, holding its open sides or SOLID."""

    kind: LayoutKind
    cells: bytes = field(repr=False)


_IS_FLOOR = bytes(value != SOLID for value in range(256))
_ONLY_SOLID = bytes(value & SOLID for value in range(256))
_TWO_FLOORS = re.compile(b"[^%c]%c*+[^%c]" % (SOLID, SOLID, SOLID))


@lru_cache(maxsize=2)
def _floor_of(cells: bytes) -> bytes:
    """Reading and building a level ask for it several times."""
    return cells.translate(_IS_FLOOR)


@lru_cache(maxsize=2)
def _shape_round(cells: bytes) -> bytes | None:
    return cells.translate(_ONLY_SOLID) if SOLID in cells else None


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
    carve_from: Point | None = None
    minotaur: int | tuple[Point, ...] = 0
    turns: bool = False

    @property
    def by_turns(self) -> bool:
        """Says whether it has no clock, and is scored in steps."""
        return self.turns or bool(self.minotaur)

    @property
    def pieces(self) -> dict[PieceKind, int | tuple[Any, ...]]:
        return {kind: getattr(self, kind.key) for kind in PIECE_KINDS}

    @property
    def has_pieces(self) -> bool:
        return any(self.pieces.values())

    @property
    def pickups(self) -> int:
        return sum(how_many(ones) for kind, ones in self.pieces.items() if kind.carried)

    @property
    def states(self) -> int:
        """Counts the positions, each with all that a runner may hold."""
        return self.positions * (1 << self.pickups)

    @property
    def positions(self) -> int:
        """Counts the ways in which a runner and any Minotaur can stand."""
        cells = self.width * self.height
        return cells * cells if self.minotaur else cells

    def with_pieces(self, change: Callable[[PieceKind, tuple[Any, ...]], Iterable[Any]]) -> "Level":
        """Changes each kind's pieces that are placed by hand. If it has none, its count stays."""
        changes: dict[str, Any] = {
            kind.key: tuple(change(kind, placed(ones))) or asked(ones)
            for kind, ones in self.pieces.items()
        }
        return replace(self, **changes)

    def without_pieces(self) -> "Level":
        none: dict[str, Any] = {kind.key: 0 for kind in PIECE_KINDS}
        return replace(self, **none)

    def pad_points(self) -> set[Point]:
        """Returns the points of the pads that are placed by hand."""
        return {pad for pair in self.portals for pad in pair}

    def piece_points(self) -> list[Point]:
        """Lists the points of the pieces that are placed by hand."""
        kinds = self.pieces.items()
        return [point for kind, ones in kinds for one in placed(ones) for point in kind.points(one)]

    @property
    def drawn(self) -> bool:
        """Says whether the author drew the walls, so that nothing is carved."""
        return self.layout is not None and self.layout.kind is not LayoutKind.SHAPE

    @property
    def shape(self) -> bytes | None:
        """Gives SOLID for each cell outside the level's shape and 0 within, if it has a shape."""
        if self.layout is None or self.layout.kind is LayoutKind.BLOCKS:
            return None
        return _shape_round(self.layout.cells) if self.drawn else self.layout.cells

    @property
    def needs_seed(self) -> bool:
        pieces = any(map(asked, replace(self, minotaur=0).pieces.values()))
        return (
            not self.drawn or pieces or bool(self.remove_walls or self.add_walls or self.teleports)
        )

    def floor(self) -> bytes:
        """Returns 1 for each cell that can be walked on, else 0."""
        if self.layout is None:
            return b"\1" * (self.width * self.height)
        return _floor_of(self.layout.cells)

    def is_floor(self, cell: int) -> bool:
        return self.layout is None or self.layout.cells[cell] != SOLID

    @property
    def has_room(self) -> bool:
        """Says whether there is room for a start and an exit."""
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

    def carving_point(self) -> Point:
        """Returns the cell at which carving begins."""
        return self.carve_from or self.start_point()

    def exit_points(self) -> tuple[Point, ...]:
        return self.exits or (self.point(self._ends_of_floor()[1]),)
