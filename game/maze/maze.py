"""A finished maze."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from game.errors import Problem
from game.maze import solver
from game.maze.grid import DIRECTIONS, OPPOSITE, Direction, Point, offsets
from game.maze.level import Level
from game.maze.minotaur import chase, is_caught
from game.maze.pieces import Pieces, Terrain
from game.maze.routes import descend, flood

Move = tuple[int, Direction | None]
"""A move is a cell and the way out of it. A wait has no way."""


def partners(pairs: Iterable[tuple[int, int]]) -> dict[int, int]:
    """Returns where each pad leads."""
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

    @property
    def by_turns(self) -> bool:
        return self.level.by_turns

    @property
    def minotaur(self) -> int | None:
        """Gives the cell that he starts on."""
        return self.pieces.minotaur[0] if self.pieces.minotaur else None

    def beside(self, cell: int, direction: Direction | None) -> int:
        """With no direction, as in a wait, it is the cell itself."""
        return cell + offsets(self.width)[direction] if direction else cell

    @cached_property
    def pads(self) -> dict[int, int]:
        return partners(self.pairs)

    @cached_property
    def terrain(self) -> Terrain:
        return Terrain(self.cells, self.width, self.exits, self.pads, self.pieces)

    @cached_property
    def distances(self) -> Sequence[int]:
        """Gives the steps from each state to the finish. Without pieces, a state is a cell."""
        if self.pieces.minotaur:
            # It loads numpy, which takes as long as opening the window does.
            from game.maze.minotaur_solver import turns_left

            return turns_left(self.terrain)
        if self.pieces:
            return solver.steps_left(self.terrain)
        return flood(self.cells, self.width, self.exits, self.pads)

    def steps_left(self, cell: int, carried: int, minotaur: int | None = None) -> int:
        """Waits count as steps. A Minotaur is where he starts, unless his cell is given."""
        place = carried * (size := len(self.cells)) + cell
        for start in self.pieces.minotaur:
            return self.distances[place * size + (start if minotaur is None else minotaur)]
        return self.distances[place]

    @property
    def route_steps(self) -> int:
        return self.steps_left(self.start, 0)

    def walled_off(self, cell: int) -> Self:
        """Returns the maze with walls all round one cell."""
        cells = bytearray(self.cells)
        cells[cell] = 0
        for way in DIRECTIONS:
            if self.cells[cell] & way:
                cells[self.beside(cell, way)] ^= OPPOSITE[way]
        return replace(self, cells=bytes(cells))

    def solved(self) -> Self:
        """Work out now what is otherwise found on first use, so that no frame has to."""
        _ = self.distances, self.fingerprint, self.wall_print, self.carving_print
        return self

    def route(
        self, cell: int | None = None, carried: int = 0, minotaur: int | None = None
    ) -> Iterator[Move]:
        """Gives the moves of a shortest route, by default from the start."""
        origin = self.start if cell is None else cell
        if self.pieces:
            return ((cell, way) for cell, _, way in self.route_states(origin, carried, minotaur))
        return descend(self.cells, self.width, self.distances, self.pads, origin)

    def route_states(
        self, cell: int, carried: int = 0, minotaur: int | None = None
    ) -> Iterator[tuple[int, int, Direction | None]]:
        """Does as `route` does, and adds what is carried before each step."""
        minotaur = self.minotaur if minotaur is None else minotaur
        for left in range(self.steps_left(cell, carried, minotaur) - 1, -1, -1):
            turns = self.safe_turns(cell, carried, minotaur)
            way, *ahead, minotaur = next(one for one in turns if self.steps_left(*one[1:]) == left)
            yield cell, carried, way
            cell, carried = ahead

    def safe_turns(
        self, cell: int, carried: int, minotaur: int | None
    ) -> Iterator[tuple[Direction | None, int, int, int | None]]:
        """Yields each way that is not caught at once, with the cell, the load and the Minotaur."""
        moves = self.terrain.moves(cell, carried)
        if minotaur is None:
            yield from ((*move, None) for move in moves)
            return
        for way, landing, then in (*moves, (None, cell, carried)):
            target = self.beside(cell, way)
            his = chase(self.terrain, minotaur, target, landing, then)
            if not is_caught(target, landing, his):
                yield way, landing, then, his[-1]

    @cached_property
    def fingerprint(self) -> str:
        """Names all that affects play, and nothing else."""
        numbers = [self.width, self.height, self.level.sight or 0, self.start, len(self.exits)]
        numbers += sorted(self.exits)
        numbers += [len(self.pairs), *(pad for pair in self.pairs for pad in pair)]
        if pieces := replace(self.pieces, minotaur=()).in_reading_order():
            numbers += [len(pieces.keys), *(n for lock in pieces.keys for n in (len(lock), *lock))]
            numbers += [len(pieces.cheese), *pieces.cheese]
            numbers += [len(pieces.gates), *(int(n) for gate in pieces.gates for n in gate)]
        header = ",".join(map(str, numbers)) + ":"
        if self.by_turns:
            header += f"turns,{-1 if self.minotaur is None else self.minotaur}:"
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
        first = level.cell(level.carving_point())
        recipe = f"{level.width}x{level.height}:{first}:{level.seed}:".encode()
        return hashlib.sha256(recipe + (level.layout.cells if level.layout else b"")).hexdigest()[
            :16
        ]

    def legs(self, steps: Iterable[Move]) -> list[list[int]]:
        """Lists the cells that some moves pass, split at each teleport. A wait repeats one."""
        legs: list[list[int]] = []
        for cell, way in steps:
            if not legs or legs[-1][-1] != cell:
                legs.append([cell])
            legs[-1].append(self.beside(cell, way))
        return legs
