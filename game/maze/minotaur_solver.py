"""One search backward from the finish gives the turns left in every state of a Minotaur's maze.

A *place* is what the runner carries × the count of cells + their cell, and a *state* is a place ×
that count + the Minotaur's cell. A turn is undone in two halves, his and then the runner's, for a
whole frontier at a time. It is dense because a plain loop over millions of states is slow;
`tests/maze/test_minotaur.py` holds it equal to one.
"""

from array import array
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.maze.grid import DOWN, LEFT, RIGHT, UP, offsets
from game.maze.pieces import Terrain
from game.maze.routes import UNREACHED

Numbers = NDArray[np.int64]


def _replies(terrain: Terrain) -> NDArray[np.int16]:
    """Gives his cell after two steps, by the keys held, the runner's cell and his own."""
    size, width = len(terrain.cells), terrain.width
    cells = np.arange(size, dtype=np.int16)
    across, down = (np.sign(part[:, None] - part) for part in (cells % width, cells // width))
    sideways = np.array([LEFT, 0, RIGHT], np.uint8)[across + 1]
    upright = np.array([UP, 0, DOWN], np.uint8)[down + 1]
    layers = []
    for keys in range(terrain.all_keys + 1):
        sides = np.array([terrain.ways(cell, keys) for cell in range(size)], np.uint8)
        once = cells + np.where(sides & sideways, across, (sides & upright > 0) * down * width)
        layers.append(np.take_along_axis(once, once, axis=1))
    return np.array(layers, np.int16)


def _arrivals(terrain: Terrain) -> tuple[Numbers, Numbers]:
    """Gives, for each place, the places that lead to it and the cell that each steps onto.

    Rows are padded with -1.
    """
    size, steps = len(terrain.cells), offsets(terrain.width)
    found: list[list[tuple[int, int]]] = [[] for _ in range((terrain.everything + 1) * size)]
    for place in range(len(found)):
        carried, cell = divmod(place, size)
        if not terrain.is_finish(cell, carried):
            found[place].append((place, cell))
        for way, landing, then in terrain.moves(cell, carried):
            found[then * size + landing].append((place, cell + steps[way]))
    longest = max(map(len, found))
    table = np.array([row + [(-1, -1)] * (longest - len(row)) for row in found])
    return table[..., 0], table[..., 1]


def turns_left(terrain: Terrain) -> Sequence[int]:
    """Gives, for each state, the fewest turns to the finish, or UNREACHED."""
    size, width = len(terrain.cells), terrain.width
    replies, (origins, targets) = _replies(terrain), _arrivals(terrain)
    near = range(-2, 3)
    reach = np.unique([x + y * width for x in near for y in near if abs(x) + abs(y) <= 2])
    table = array("i", [UNREACHED]) * (len(origins) * size)
    left = np.frombuffer(table, np.intc)
    layers = range(terrain.all_cheese, terrain.everything + 1)
    finishes = [carried * size + cell for carried in layers for cell in terrain.exits]
    place, minotaur = np.repeat(finishes, size), np.tile(np.arange(size), len(finishes))
    left[(place * size + minotaur)[place % size != minotaur]] = turns = 0
    while place.size:
        turns += 1
        # The runner came from one of these places, and met him neither there nor on the way.
        origin, his = origins[place], minotaur[:, None]
        is_safe = (origin >= 0) & (origin % size != his) & (targets[place] != his)
        states = (origin * size + his)[is_safe & (place % size != minotaur)[:, None]]
        states = np.unique(states[left[states] == UNREACHED])
        left[states] = turns
        # Before that, he came from a cell within two steps.
        place, minotaur = np.divmod(states, size)
        keys, runner = place // size & terrain.all_keys, place % size
        before = minotaur[:, None] + reach
        reply = replies[keys[:, None], runner[:, None], before.clip(0, size - 1)]
        rows, columns = np.nonzero((before >= 0) & (before < size) & (reply == minotaur[:, None]))
        place, minotaur = place[rows], before[rows, columns]
    return table
