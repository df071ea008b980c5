"""The open sides of all cells at once.

Big integers stand in for arrays, so that reading and editing levels does not load numpy.
"""

from collections.abc import Callable
from operator import and_, or_

from game.maze.grid import DOWN, LEFT, RIGHT, SOLID, UP

_SOLID_UNLESS = bytes([SOLID]) + bytes(255)


def open_sides(right: bytes, down: bytes, width: int) -> bytes:
    """Sums each cell's sides, given a 1 for each that is open to the right, and downward."""
    left, up = b"\0" + right[:-1], bytes(width) + down[:-width]
    return _combined(_as_sides, right, down, left, up)


def _as_sides(right: int, down: int, left: int, up: int) -> int:
    return right * RIGHT | down * DOWN | left * LEFT | up * UP


def passages(floor: bytes, width: int) -> bytes:
    """Returns the open sides of each cell, if no wall stands between two that are floor."""
    inner = (b"\1" * (width - 1) + b"\0") * (len(floor) // width)
    right = _combined(lambda a, b, c: a & b & c, floor, floor[1:] + b"\0", inner)
    down = _combined(and_, floor, floor[width:] + bytes(width))
    return open_sides(right, down, width)


def solid_cells(floor: bytes) -> bytes:
    return floor.translate(_SOLID_UNLESS)


def block_cells(floor: bytes, width: int) -> bytes:
    """Returns the cells of a maze whose only walls are the cells that are not floor."""
    return merged(passages(floor, width), solid_cells(floor))


def merged(first: bytes, second: bytes) -> bytes:
    """Returns each cell with the bits that it has in either."""
    return _combined(or_, first, second)


def _combined(combine: Callable[..., int], *layers: bytes) -> bytes:
    return combine(*map(int.from_bytes, layers)).to_bytes(len(layers[0]))
