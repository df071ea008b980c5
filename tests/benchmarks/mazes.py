"""Building and solving, beside other Python maze libraries and scipy."""

import tracemalloc
from dataclasses import replace
from functools import partial

import labyrinth.maze
import mazelib
import mazewright
import numpy as np
from labyrinth.generate import DepthFirstSearchGenerator
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from game.formats.level.codes import read_code
from game.maze.generate.build import build
from game.maze.generate.lair import best_lair
from game.maze.grid import DOWN, RIGHT
from game.maze.level import Level
from tests.benchmarks.measure import amount, at_most, faster, interleave, timed


def square(side):
    return Level(width=side, height=side, seed="bench")


def with_mazelib(side):
    maze = mazelib.Maze()
    maze.generator = BacktrackingGenerator(side, side)
    maze.generate()


PEERS = {
    "mazelib": with_mazelib,
    "mazewright": lambda side: mazewright.generate(side, side, "backtracker"),
    "labyrinth-py": lambda side: labyrinth.maze.Maze(side, side, DepthFirstSearchGenerator()),
}


def carving():
    peers = dict(PEERS)
    for side, rounds, target in ((50, 31, 10), (300, 5, 15), (1000, 3, 25)):
        works = (partial(peer, side) for peer in peers.values())
        ours, *theirs = interleave(rounds, partial(build, square(side)), *works)
        times = dict(zip(peers, theirs, strict=True))
        best = min(times, key=times.get)
        faster(
            f"Carving {side}x{side}",
            ours,
            f"{best}, the fastest of {len(peers)}",
            times[best],
            target,
        )
        # A peer that is far behind on a middling maze would take minutes on a large one.
        peers = {
            name: peer
            for name, peer in peers.items()
            if side == 50 or times[name] < 2 * times[best]
        }
    large, huge = interleave(5, *(partial(build, square(side)) for side in (1000, 2000)))
    at_most("Carving 2000x2000", huge, "carving 1000x1000", large, 6)
    tracemalloc.start()
    build(square(2000))
    amount("Its peak memory", tracemalloc.get_traced_memory()[1] / 2000**2, "bytes a cell", 12)
    tracemalloc.stop()


def scipy_route(maze):
    cells = np.frombuffer(maze.cells, np.uint8)
    right, down = np.flatnonzero(cells & int(RIGHT)), np.flatnonzero(cells & int(DOWN))
    ends = np.concatenate([right, down]), np.concatenate([right + 1, down + maze.width])
    graph = csr_array((np.ones(len(ends[0])), ends), shape=(len(cells),) * 2)
    _, before = breadth_first_order(graph, maze.start, directed=False)
    route = [len(cells) - 1]
    while route[-1] != maze.start:
        route.append(before[route[-1]])
    return len(route) - 1


def our_route(maze):
    return len(list(replace(maze).route()))


def pieces():
    maze = build(read_code("50x50r40k2c5:bench"))
    plain = build(
        Level(width=500, height=maze.level.states // 500, seed="bench", remove_walls=5120)
    )
    ours, theirs = interleave(9, partial(our_route, maze), partial(our_route, plain))
    at_most("Solving 50x50r40k2c5", ours, "a plain maze of 320,000 cells", theirs, 3)


def minotaur():
    best = build(read_code("15x15r55m1:bench"))
    plain = build(Level(width=225, height=225, seed="bench", remove_walls=225 * 55))
    assert len(plain.cells) == best.level.states
    solving, seeking, theirs = interleave(
        21, partial(our_route, best), partial(best_lair, best), partial(our_route, plain)
    )
    reference = "a plain maze of 50,625 cells"
    at_most("Solving 15x15 with the Minotaur", solving, reference, theirs, 5)
    at_most("Finding his best cell", seeking, reference, theirs, 5)


def main():
    timed(partial(build, square(50)))
    carving()
    maze = build(square(1000))
    assert our_route(maze) == scipy_route(maze)
    ours, theirs = interleave(7, partial(our_route, maze), partial(scipy_route, maze))
    at_most("Shortest route, 1000x1000", ours, "scipy, with its graph", theirs, 3)
    pieces()
    minotaur()
