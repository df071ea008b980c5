"""Searches over states. The state of a runner on a cell is carried × the count of cells + cell.

A gate makes a move one-way, so the search from the exits follows the ways *into* each state.
Both searches ask `Terrain.ways` once for each cell near a piece, and then run on plain tables.
"""

from collections.abc import Callable, Sequence

from game.maze.grid import OPPOSITE, offsets
from game.maze.pieces import Terrain
from game.maze.routes import UNREACHED, steps_through, unreached

Sides = Callable[[int, int], int]


def _table(terrain: Terrain, sides: Sides) -> bytearray:
    """Returns a sum of sides for each state. Only keys make a difference to it."""
    base = bytearray(terrain.cells)
    for cell in terrain.near_gates:
        base[cell] = sides(cell, terrain.all_keys)
    table = bytearray()
    for keys in range(terrain.all_keys + 1):
        for cell in terrain.near_doors:
            base[cell] = sides(cell, keys)
        table += base
    return table * ((terrain.everything + 1) // (terrain.all_keys + 1))


def _finishes(terrain: Terrain) -> list[int]:
    size, layers = len(terrain.cells), range(terrain.all_cheese, terrain.everything + 1)
    return [carried * size + cell for carried in layers for cell in terrain.exits]


def steps_left(terrain: Terrain) -> Sequence[int]:
    """Gives, for each state, the steps to the finish."""
    size, steps = len(terrain.cells), offsets(terrain.width).items()

    def ways_in(cell: int, carried: int) -> int:
        sides = ((way, cell + step) for way, step in steps if terrain.cells[cell] & way)
        return sum(way for way, other in sides if terrain.ways(other, carried) & OPPOSITE[way])

    # What a runner in each of these states has just stepped onto, and with what.
    entered: dict[int, tuple[int, ...]] = {}
    for carried in range(terrain.everything + 1):
        base = carried * size
        entered |= {base + pad: (base + other,) for pad, other in terrain.pads.items()}
        for cell, bit in terrain.pickups.items():
            entered[base + cell] = (base + cell, base - bit * size + cell) if carried & bit else ()
    return _search(_table(terrain, ways_in), terrain.width, _finishes(terrain), entered)


def steps_taken(terrain: Terrain, start: int) -> Sequence[int]:
    """Gives, for each cell and what was carried onto it, the steps from the start."""
    size, table = len(terrain.cells), _table(terrain, terrain.ways)
    landings: dict[int, tuple[int, ...]] = dict.fromkeys(_finishes(terrain), ())
    for carried in range(terrain.everything + 1):
        for cell in (*terrain.pads, *terrain.pickups):
            landing, then = terrain.enter(cell, carried)
            landings[carried * size + cell] = (then * size + landing,)
    return _search(table, terrain.width, [start], landings)


def _search(
    table: bytearray, width: int, sources: list[int], jumps: dict[int, tuple[int, ...]]
) -> Sequence[int]:
    """Floods, but goes on from a state in `jumps` by way of those that it names."""
    moves, distances = steps_through(width), unreached(len(table))
    for state in sources:
        distances[state] = 0
    frontier, distance = sources, 0
    while frontier:
        distance += 1
        if not jumps.keys().isdisjoint(frontier):
            frontier = [other for state in frontier for other in jumps.get(state, (state,))]
        behind, frontier = frontier, []
        for state in behind:
            for move in moves[table[state]]:
                if distances[ahead := state + move] < 0:
                    distances[ahead] = distance
                    frontier.append(ahead)
    return distances


def cells_reached(terrain: Terrain, taken: Sequence[int]) -> bytes:
    """Returns 1 for each cell that a runner can step onto, given `steps_taken`."""
    size, flags, reached = len(terrain.cells), bytes(steps != UNREACHED for steps in taken), 0
    for base in range(0, len(flags), size):
        reached |= int.from_bytes(flags[base : base + size])
    return reached.to_bytes(size)


def find_trap(terrain: Terrain, start: int, left: Sequence[int]) -> int | None:
    """Finds the nearest cell on which a runner can find that there is no way on."""
    if not terrain.gates:
        return None
    size, taken = len(terrain.cells), steps_taken(terrain, start)
    traps = []
    for state in (state for state, steps in enumerate(taken) if steps != UNREACHED):
        cell, carried = terrain.enter(state % size, state // size)
        if left[carried * size + cell] == UNREACHED:
            traps.append((taken[state], cell))
    return min(traps)[1] if traps else None
