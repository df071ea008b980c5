"""Keys and doors, cheese and gates, and where they let a runner go.

What a runner carries is one number: a bit for each key, and above those a bit for each cheese.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from game.maze.grid import OPPOSITE, Direction, Point, offsets
from game.maze.level import Level, placed
from game.maze.piece_kinds import KEY, PIECE_KINDS, Figure, PieceKind


@dataclass(frozen=True)
class Pieces:
    keys: tuple[tuple[int, ...], ...] = ()
    """For each key, its cell and then its doors'."""
    cheese: tuple[int, ...] = ()
    gates: tuple[tuple[int, Direction], ...] = ()
    minotaur: tuple[int, ...] = ()
    """It holds the cell that he starts on, if there is a Minotaur."""

    @classmethod
    def placed_in(cls, level: Level) -> Self:
        kinds = level.pieces.items()
        return cls(
            **{
                kind.key: tuple(kind.in_cells(one, level.cell) for one in placed(ones))
                for kind, ones in kinds
            }
        )

    def of(self, kind: PieceKind) -> tuple[Any, ...]:
        pieces: tuple[Any, ...] = getattr(self, kind.key)
        return pieces

    def in_points(self, kind: PieceKind, point: Callable[[int], Point]) -> list[Any]:
        return [kind.in_points(one, point) for one in self.of(kind)]

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def in_reading_order(self) -> "Pieces":
        tidy = replace(self, keys=tuple((key, *sorted(doors)) for key, *doors in self.keys))
        return Pieces(**{kind.key: tuple(sorted(tidy.of(kind))) for kind in PIECE_KINDS})

    def figures(self) -> dict[int, Figure]:
        """Says what stands on each cell, in the order of drawing: keys and doors come last."""
        kinds = sorted(PIECE_KINDS, key=lambda kind: KEY in kind.parts)
        return {cell: figure for kind in kinds for cell, figure in kind.figures(self.of(kind))}

    def cells(self) -> list[int]:
        return list(self.figures())


class Terrain:
    """This is the one authority on moves. The run, the solver, hints and the checker ask `ways`."""

    def __init__(
        self, cells: bytes, width: int, exits: frozenset[int], pads: dict[int, int], pieces: Pieces
    ) -> None:
        self.cells, self.width, self.exits, self.pads = cells, width, exits, pads
        loose = [*(lock[0] for lock in pieces.keys), *pieces.cheese]
        self.pickups = {cell: 1 << number for number, cell in enumerate(loose)}
        self.doors = {door: number for number, lock in enumerate(pieces.keys) for door in lock[1:]}
        """The number of each door's key."""
        self.gates = dict(pieces.gates)
        self.everything = (1 << len(loose)) - 1
        self.all_keys = (1 << len(pieces.keys)) - 1
        self.all_cheese = self.everything ^ self.all_keys
        self.near_doors = self._with_neighbours(self.doors)
        self.near_gates = self._with_neighbours(self.gates)

    def _with_neighbours(self, cells: Iterable[int]) -> set[int]:
        steps = offsets(self.width).items()
        return {
            *cells,
            *(cell + step for cell in cells for way, step in steps if self.cells[cell] & way),
        }

    def ways(self, cell: int, carried: int) -> int:
        """Returns the sum of the sides through which a runner may leave a cell."""
        sides = self.cells[cell]
        if cell in self.near_gates or cell in self.near_doors:
            sides &= self.gates.get(cell, sides)
            for way, step in offsets(self.width).items():
                if sides & way and not self._admits(cell + step, way, carried):
                    sides ^= way
        return sides

    def _admits(self, cell: int, way: Direction, carried: int) -> bool:
        return self.gates.get(cell) is not OPPOSITE[way] and self.wanted_key(cell, carried) is None

    def wanted_key(self, cell: int, carried: int) -> int | None:
        """Returns the number of the key that a closed door on this cell wants."""
        key = self.doors.get(cell)
        return None if key is None or carried >> key & 1 else key

    def enter(self, cell: int, carried: int) -> tuple[int, int]:
        """Says where a runner who steps onto a cell ends up, and what they then carry."""
        return self.pads.get(cell, cell), carried | self.pickups.get(cell, 0)

    def is_finish(self, cell: int, carried: int) -> bool:
        return cell in self.exits and carried & self.all_cheese == self.all_cheese

    def moves(self, cell: int, carried: int) -> Iterator[tuple[Direction, int, int]]:
        """Gives each way out, clockwise from up, with where it ends and what is then carried."""
        sides = 0 if self.is_finish(cell, carried) else self.ways(cell, carried)
        for way, step in offsets(self.width).items():
            if sides & way:
                yield way, *self.enter(cell + step, carried)
