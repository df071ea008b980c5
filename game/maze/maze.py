"""A finished maze."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from game.errors import Problem
from game.maze import solver
from game.maze.grid import Direction, Point, offsets
from game.maze.level import Level
from game.maze.pieces import Pieces, Terrain
from game.maze.routes import descend, flood


def partners(pairs: Iterable[tuple[int, int]]) -> dict[int, int]:
    """Where each pad leads."""
    return {pad: other for a, b in pairs for pad, other in ((a, b), (b, a))}


@dataclass(frozen=True, eq=False)
class Maze:
    level: Level
    """What builds this very maze again: it has its seed, and counts in place of shares."""
    cells: bytes = field(repr=False)
    """For each cell, the sum of its open sides."""
    start: int
    exits: frozenset[int]
    pairs: tuple[tuple[int, int], ...]
    shortfalls: tuple[Problem, ...] = ()
    """The extras that did not fit."""
    pieces: Pieces = field(default_factory=Pieces)

    @property
    def width(self) -> int:
        return self.level.width

    @property
    def height(self) -> int:
        return self.level.height

    def point(self, cell: int) -> Point:
        return self.level.point(cell)

    def beside(self, cell: int, direction: Direction) -> int:
        return cell + offsets(self.width)[direction]

    @cached_property
    def pads(self) -> dict[int, int]:
        return partners(self.pairs)

    @cached_property
    def terrain(self) -> Terrain:
        return Terrain(self.cells, self.width, self.exits, self.pads, self.pieces)

    @cached_property
    def distances(self) -> Sequence[int]:
        """The steps from each state to the finish. Without pieces, a state is just a cell."""
        if self.pieces:
            return solver.steps_left(self.terrain)
        return flood(self.cells, self.width, self.exits, self.pads)

    def steps_left(self, cell: int, carried: int) -> int:
        return self.distances[carried * len(self.cells) + cell]

    @property
    def route_steps(self) -> int:
        return self.distances[self.start]

    def solved(self) -> Self:
        """Work out now what is otherwise found on first use, so that no frame has to."""
        _ = self.distances, self.fingerprint, self.wall_print, self.carving_print
        return self

    def route(self, cell: int | None = None, carried: int = 0) -> Iterator[tuple[int, Direction]]:
        """Each cell and direction of a shortest route, from the start unless told otherwise."""
        origin = self.start if cell is None else cell
        if self.pieces:
            return ((cell, way) for cell, _, way in self.route_states(origin, carried))
        return descend(self.cells, self.width, self.distances, self.pads, origin)

    def route_states(self, cell: int, carried: int = 0) -> Iterator[tuple[int, int, Direction]]:
        """As `route`, with what is carried before each step."""
        for left in range(self.steps_left(cell, carried) - 1, -1, -1):
            moves = self.terrain.moves(cell, carried)
            way, *ahead = next(move for move in moves if self.steps_left(*move[1:]) == left)
            yield cell, carried, Direction(way)
            cell, carried = ahead

    @cached_property
    def fingerprint(self) -> str:
        """Names all that affects play, and nothing else."""
        numbers = [self.width, self.height, self.level.sight or 0, self.start, len(self.exits)]
        numbers += sorted(self.exits)
        numbers += [len(self.pairs), *(pad for pair in self.pairs for pad in pair)]
        if pieces := self.pieces.in_reading_order():
            numbers += [len(pieces.keys), *(n for lock in pieces.keys for n in (len(lock), *lock))]
            numbers += [len(pieces.cheese), *pieces.cheese]
            numbers += [len(pieces.gates), *(int(n) for gate in pieces.gates for n in gate)]
        header = ",".join(map(str, numbers)) + ":"
        return hashlib.sha256(header.encode() + self.cells).hexdigest()[:16]

    @cached_property
    def wall_print(self) -> str:
        """Names the walls alone. Whoever has seen them knows this maze in the dark too."""
        return hashlib.sha256(b"%d:" % self.width + self.cells).hexdigest()[:16]

    @cached_property
    def carving_print(self) -> str:
        """Names the carving alone. Whoever knows it knows this maze with other extras too."""
        level = self.level
        if level.drawn:
            return self.wall_print
        recipe = f"{level.width}x{level.height}:{self.start}:{level.seed}:".encode()
        return hashlib.sha256(recipe + (level.layout.cells if level.layout else b"")).hexdigest()[
            :16
        ]

    def legs(self, steps: Iterable[tuple[int, Direction]]) -> list[list[int]]:
        """The cells that some steps pass through, as one list for each walk between teleports."""
        legs: list[list[int]] = []
        for cell, way in steps:
            if not legs or legs[-1][-1] != cell:
                legs.append([cell])
            legs[-1].append(self.beside(cell, way))
        return legs
