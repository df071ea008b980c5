"""The words of the grid: points, cells and directions."""

from enum import IntEnum
from functools import lru_cache

Point = tuple[int, int]
"""(x, y) from the top-left. Inside a maze a *cell* is one number, y * width + x."""


class Direction(IntEnum):
    """The value is the bit that a cell sets when this side is open."""

    UP = 1
    RIGHT = 2
    DOWN = 4
    LEFT = 8


UP, RIGHT, DOWN, LEFT = DIRECTIONS = tuple(Direction)
OPPOSITE = {UP: DOWN, RIGHT: LEFT, DOWN: UP, LEFT: RIGHT}
VECTOR = {UP: (0, -1), RIGHT: (1, 0), DOWN: (0, 1), LEFT: (-1, 0)}
SOLID = 16
"""In a layout, a cell that is not floor."""


@lru_cache(maxsize=16)
def offsets(width: int) -> dict[Direction, int]:
    """Returns what a step in each direction adds to a cell's number."""
    return {UP: -width, RIGHT: 1, DOWN: width, LEFT: -1}


def with_border(cells: bytes, width: int, value: int) -> bytes:
    """Puts one more cell all round, so that no neighbour needs a range check."""
    edge, rows = bytes([value]), (cells[at : at + width] for at in range(0, len(cells), width))
    # Adding them would copy the cells once more, and no other thread could run meanwhile.
    return b"".join([edge * (width + 3), (edge * 2).join(rows), edge * (width + 3)])


def show(point: Point) -> str:
    """Writes a point as a level file does."""
    return f"[{point[0]}, {point[1]}]"
