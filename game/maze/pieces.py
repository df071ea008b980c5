"""Keys and doors, cheese and gates, and where they let a runner go.

What a runner carries is one number: a bit for each key, and above those a bit for each cheese.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from game.maze.grid import OPPOSITE, Direction, offsets
from game.maze.level import Level, placed


@dataclass(frozen=True)
class Pieces:
    keys: tuple[tuple[int, ...], ...] = ()
    """For each key, its cell and then its doors'."""
    cheese: tuple[int, ...] = ()
    gates: tuple[tuple[int, Direction], ...] = ()

    @classmethod
    def placed_in(cls, level: Level) -> Self:
        return cls(
            tuple(tuple(map(level.cell, lock)) for lock in placed(level.keys)),
            tuple(map(level.cell, placed(level.cheese))),
            tuple(
                (level.cell((x, y)), Direction[way.upper()]) for x, y, way in placed(level.gates)
            ),
        )

    def __bool__(self) -> bool:
        return bool(self.keys or self.cheese or self.gates)

    def in_reading_order(self) -> "Pieces":
        locks = sorted((key, *sorted(doors)) for key, *doors in self.keys)
        return Pieces(tuple(locks), tuple(sorted(self.cheese)), tuple(sorted(self.gates)))

    def cells(self) -> list[int]:
        return [*(cell for lock in self.keys for cell in lock), *self.cheese, *dict(self.gates)]


class Terrain:
    """The one authority on moves. The run, the solver, hints and the checker all ask `ways`."""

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
        """The sum of the sides through which a runner may leave a cell."""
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
        """The number of the key that a closed door on this cell wants."""
        key = self.doors.get(cell)
        return None if key is None or carried >> key & 1 else key

    def enter(self, cell: int, carried: int) -> tuple[int, int]:
        """Where a runner who steps onto a cell ends up, and what they then carry."""
        return self.pads.get(cell, cell), carried | self.pickups.get(cell, 0)

    def is_finish(self, cell: int, carried: int) -> bool:
        return cell in self.exits and carried & self.all_cheese == self.all_cheese

    def moves(self, cell: int, carried: int) -> Iterator[tuple[Direction, int, int]]:
        """Each way out, with where it ends and what is then carried. Up, right, down, left."""
        sides = 0 if self.is_finish(cell, carried) else self.ways(cell, carried)
        for way, step in offsets(self.width).items():
            if sides & way:
                yield way, *self.enter(cell + step, carried)
