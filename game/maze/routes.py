"""Shortest routes. A step onto a pad lands on its partner and counts once."""

from array import array
from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from functools import lru_cache
from typing import Final

from game.maze.grid import Direction, offsets

UNREACHED: Final = -1
_LONGEST_LIST = 2**16


@lru_cache(maxsize=16)
def steps_through(width: int) -> list[tuple[int, ...]]:
    """Lists, for each sum of open sides, the steps through them."""
    steps = offsets(width).items()
    return [tuple(step for way, step in steps if sides & way) for sides in range(16)]


def unreached(count: int) -> MutableSequence[int]:
    """Makes a table of distances. A list is quicker to index, but a long one is slow to collect."""
    return [UNREACHED] * count if count <= _LONGEST_LIST else array("i", [UNREACHED]) * count


def flood(cells: bytes, width: int, sources: Iterable[int], pads: dict[int, int]) -> Sequence[int]:
    """Returns breadth-first distances from the sources.

    From the exits, it gives the steps left for a runner who stands on each cell. From the
    start, it gives the steps taken by a runner who has just entered each cell.
    """
    moves = steps_through(width)
    distances = unreached(len(cells))
    frontier = list(sources)
    for cell in frontier:
        distances[cell] = 0
    distance = 0
    while frontier:
        distance += 1
        behind, frontier = frontier, []
        for cell in behind:
            if cell in pads:
                cell = pads[cell]
            for move in moves[cells[cell]]:
                if distances[ahead := cell + move] < 0:
                    distances[ahead] = distance
                    frontier.append(ahead)
    return distances


def descend(
    cells: bytes, width: int, distances: Sequence[int], pads: dict[int, int], cell: int
) -> Iterator[tuple[int, Direction]]:
    """Yields each cell and direction on the way down to a source. Ties go clockwise from up."""
    moves, ways = steps_through(width), {step: way for way, step in offsets(width).items()}
    for left in range(distances[cell] - 1, -1, -1):
        for move in moves[cells[cell]]:
            ahead = cell + move
            if distances[landing := pads.get(ahead, ahead)] == left:
                yield cell, ways[move]
                cell = landing
                break
