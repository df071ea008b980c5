"""Shortest routes. A step onto a pad lands on its partner and counts once."""

from array import array
from collections.abc import Iterable, Iterator, Sequence

from game.maze.grid import Direction, offsets

UNREACHED = -1


def flood(cells: bytes, width: int, sources: Iterable[int], pads: dict[int, int]) -> Sequence[int]:
    """Breadth-first distances from the sources.

    From the exits, it gives the steps left for a runner who stands on each cell. From the
    start, it gives the steps taken by a runner who has just entered each cell.
    """
    steps = offsets(width)
    moves = [tuple(step for way, step in steps.items() if sides & way) for sides in range(16)]
    distances = array("i", [UNREACHED]) * len(cells)
    seen = bytearray(len(cells))
    frontier = list(sources)
    for cell in frontier:
        distances[cell], seen[cell] = 0, True
    distance = 0
    while frontier:
        distance += 1
        behind, frontier = frontier, []
        for cell in behind:
            if cell in pads:
                cell = pads[cell]
            for move in moves[cells[cell]]:
                if not seen[ahead := cell + move]:
                    seen[ahead] = True
                    distances[ahead] = distance
                    frontier.append(ahead)
    return distances


def descend(
    cells: bytes, width: int, distances: Sequence[int], pads: dict[int, int], cell: int
) -> Iterator[tuple[int, Direction]]:
    """Each cell and direction on the way down to a source. Ties go up, right, down, left."""
    steps = offsets(width).items()
    for left in range(distances[cell] - 1, -1, -1):
        for way, step in steps:
            if (
                cells[cell] & way
                and distances[landing := pads.get(cell + step, cell + step)] == left
            ):
                yield cell, way
                cell = landing
                break
