import random

import pytest

from game.maze import sides
from game.maze.grid import SOLID, VECTOR


def cell_by_cell(floor, width):
    points = {(at % width, at // width) for at, is_floor in enumerate(floor) if is_floor}
    return bytes(
        sum(way for way, (dx, dy) in VECTOR.items() if (x + dx, y + dy) in points)
        if (x, y) in points
        else SOLID
        for y in range(len(floor) // width)
        for x in range(width)
    )


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (9, 1), (2, 2), (13, 7), (301, 230)])
def test_blocks_are_open_towards_each_neighbour_that_is_floor(size):
    width, height = size
    floor = bytes(random.Random(width).choices([0, 1], [1, 3], k=width * height))
    assert sides.block_cells(floor, width) == cell_by_cell(floor, width)
