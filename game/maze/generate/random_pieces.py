"""Random keys, cheese and gates. docs/generator.md fixes every choice made here, for good."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from game.maze import solver
from game.maze.generate.extras import shuffled
from game.maze.generate.loops import loop_closers
from game.maze.generate.walls import Mask, Numbers, Walls
from game.maze.grid import DIRECTIONS, DOWN, LEFT, RIGHT, UP
from game.maze.level import asked, placed
from game.maze.maze import Maze
from game.maze.pieces import Terrain
from game.maze.routes import UNREACHED, flood

_TRIES = 6


class Placer:
    """A placer adds pieces to a maze that has a route, and keeps it so."""

    def __init__(self, maze: Maze, report: Callable[[], None]) -> None:
        self.maze, self._report = maze, report
        self._size = len(maze.cells)
        self._sides = np.frombuffer(maze.cells, np.uint8)
        self._open_sides = np.array([n.bit_count() for n in range(16)])[self._sides]
        # Only gates placed by hand can make a trap, and the level may have one of its own.
        self._fear_traps = bool(maze.pieces.gates) and not self._has_trap(maze)

    def _has_trap(self, maze: Maze) -> bool:
        return solver.find_trap(maze.terrain, maze.start, maze.distances) is not None

    def _accept(self, maze: Maze) -> bool:
        self._report()
        if maze.pieces.gates and (
            maze.route_steps == UNREACHED or (self._fear_traps and self._has_trap(maze))
        ):
            return False
        self.maze = maze
        return True

    def _with(self, **pieces: object) -> Maze:
        return replace(self.maze, pieces=replace(self.maze.pieces, **pieces))  # type: ignore[arg-type]

    def _mask(self, cells: Iterable[int]) -> Mask:
        mask = np.zeros(self._size, np.bool_)
        mask[list(cells)] = True
        return mask

    def _free(self) -> Mask:
        maze = self.maze
        beside_pads = (
            maze.beside(pad, way)
            for pad in maze.pads
            for way in DIRECTIONS
            if maze.cells[pad] & way
        )
        lair = map(maze.level.cell, placed(maze.level.minotaur))
        return ~self._mask(
            [maze.start, *maze.exits, *maze.pads, *beside_pads, *maze.pieces.cells(), *lair]
        )

    def _reached(self, terrain: Terrain) -> Mask:
        self._report()
        taken = solver.steps_taken(terrain, self.maze.start)
        return np.frombuffer(solver.cells_reached(terrain, taken), np.bool_)

    def _distances(self, sources: Iterable[int]) -> Numbers:
        maze = self.maze
        return np.asarray(flood(maze.cells, maze.width, sources, maze.pads), np.int64)

    def _in_order(self, cells: Mask, stage: str, *preferences: Mask) -> list[int]:
        """Shuffles, and returns the first few. The earlier a preference, the more it counts."""
        order = shuffled(np.flatnonzero(cells), self.maze.level, stage)
        for preferred in reversed(preferences):
            order = np.concatenate([order[preferred[order]], order[~preferred[order]]])
        return list(order[:_TRIES].tolist())

    def add_keys(self, count: int) -> None:
        route = [cell for cell, _ in self.maze.route()]
        on_route, away = self._mask(route), self._distances(dict.fromkeys(route))
        earlier = self._mask([])
        for number in range(count):
            first, last = (len(route) * (number + part) // (count + 1) for part in (1, 2))
            preferences = (
                self._mask(route[first:last]),
                self._mask(route[last:]),
                self._open_sides == 2,
            )
            doors = self._in_order(on_route & self._free(), f"doors{number}", *preferences)
            # The last free cell of the route leaves the most room for a key.
            free = self._free()
            doors += [cell for cell in route if free[cell]][-1:]
            for door, before in self._by_detour(doors):
                places = before & free & ~on_route
                if not places.any():
                    continue
                far = away * 2 >= away[places].max()
                key = self._in_order(places, f"keys{number}", ~earlier, self._open_sides == 1, far)[
                    0
                ]
                if self._accept(self._with(keys=(*self.maze.pieces.keys, (key, door)))):
                    earlier = before
                    break

    def _by_detour(self, doors: list[int]) -> Iterator[tuple[int, Mask]]:
        """The hardest to go round come first, each with what can be reached before it."""
        maze, passable = self.maze, []
        for door in dict.fromkeys(doors):
            self._report()
            without = maze.walled_off(door)
            if without.route_steps == UNREACHED:
                yield door, self._reached(without.terrain)
            else:
                passable.append((without.route_steps, door, without.terrain))
        for _, door, terrain in sorted(passable, key=lambda entry: -entry[0]):
            yield door, self._reached(terrain)

    def add_cheese(self, count: int) -> None:
        reached = self._reached(self.maze.terrain)
        for number in range(count):
            maze, places = self.maze, reached & self._free()
            if not places.any():
                return
            apart = self._distances([maze.start, *sorted(maze.exits), *maze.pieces.cheese])
            far = apart * 4 >= apart[places].max() * 3
            for cell in self._in_order(places, f"cheese{number}", far, self._open_sides == 1):
                if self._accept(self._with(cheese=(*maze.pieces.cheese, cell))):
                    break

    def add_gates(self, count: int) -> None:
        """Each points through a passage of a loop that holds no door, exit, pad or other gate.

        So whoever passes one can always come round again, whatever they carry.
        """
        maze = self.maze
        straight = (self._sides == UP | DOWN) | (self._sides == LEFT | RIGHT)
        cells = np.flatnonzero(straight & self._free() & self._reached(maze.terrain))
        choices = shuffled(
            np.stack([2 * cells, 2 * cells + 1], axis=1).ravel(), maze.level, "gates"
        )
        cell, onward = choices >> 1, (choices & 1).astype(np.bool_)
        upright = self._sides[cell] == UP | DOWN
        edges = 2 * (cell - np.where(onward, 0, np.where(upright, maze.width, 1))) + upright
        plain = ~self._mask([*maze.exits, *maze.pads, *maze.terrain.doors])
        walls = Walls.from_cells(maze.cells, maze.width)
        walls.edges &= Walls.between(plain.reshape(-1, maze.width)).edges
        usable = np.flatnonzero(walls.edges[edges])
        known, first = np.unique(edges[usable], return_index=True)
        chosen = usable[first[np.searchsorted(known, loop_closers(walls, edges[usable], count))]]
        ways = ((LEFT, RIGHT), (UP, DOWN))
        gates = ((int(cell[at]), ways[int(upright[at])][int(onward[at])]) for at in chosen)
        self.maze = self._with(gates=tuple(gates))


def add_random_pieces(maze: Maze, report: Callable[[], None]) -> Maze:
    placer, level = Placer(maze, report), maze.level
    for add, pieces in (
        (placer.add_keys, level.keys),
        (placer.add_cheese, level.cheese),
        (placer.add_gates, level.gates),
    ):
        if count := asked(pieces):
            add(count)
    return placer.maze
