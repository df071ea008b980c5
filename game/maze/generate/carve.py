"""Depth-first carving. docs/generator.md fixes every choice made here, for good."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import permutations
from typing import Any, NamedTuple

from game.maze.grid import (
    DIRECTIONS,
    OPPOSITE,
    SOLID,
    Direction,
    offsets,
    with_border,
)
from game.maze.level import Level
from game.maze.seeds import stream

ORDERS = list(permutations(DIRECTIONS))
_FAIR_BYTES = 256 - 256 % len(ORDERS)
_TO_ORDER = bytes(value % len(ORDERS) for value in range(256))
_WAY_BACK = bytes.maketrans(bytes([*OPPOSITE, SOLID]), bytes([*OPPOSITE.values(), 0]))
_ONLY = {way: bytes(way) + bytes([way]) + bytes(255 - way) for way in DIRECTIONS}
_MOVES_A_REPORT = 1 << 15
_NO_FLOOR = re.compile(b"\0\0*")
_Grid = list[Any]
"""None for a cell that is still to be carved, and then the direction that entered it."""
_TAKEN = SOLID
"""Marks a cell that no move entered and none may: the border, the outside, a first cell."""


def _draw_orders(seed: str, count: int) -> bytes:
    """Draws, for each move, the number of the order in which it tries the four directions."""
    length = count + count // 8 + 32
    while True:
        orders = stream(seed, "carve", length).translate(_TO_ORDER, bytes(range(_FAIR_BYTES, 256)))
        if len(orders) >= count:
            return orders[:count]
        length *= 2


def _fresh_grid(level: Level) -> tuple[_Grid, int]:
    """Returns the cells within a border, and the place at which carving begins."""
    width = level.width
    floor = with_border(level.floor(), width, 0)
    grid: _Grid = [None] * len(floor)
    for run in _NO_FLOOR.finditer(floor):
        grid[run.start() : run.end()] = [_TAKEN] * len(run[0])
    x, y = level.carving_point()
    start = (y + 1) * (width + 2) + x + 1
    grid[start] = _TAKEN
    return grid, start


def carve(level: Level, report: Callable[[float], None] = lambda _: None) -> bytes:
    """Returns each cell's open sides, in a maze with exactly one path between connected cells."""
    entered, stride = _enter_cells(level, report), level.width + 2
    # One big integer stands in for an array, so that a maze without extras needs no numpy.
    sides = int.from_bytes(entered.translate(_WAY_BACK))
    for way, step in offsets(stride).items():
        onward = int.from_bytes(entered.translate(_ONLY[way]))
        sides += onward << 8 * step if step > 0 else onward >> -8 * step
    grid = sides.to_bytes(len(entered))
    rows = range(stride + 1, len(grid) - stride, stride)
    return b"".join([grid[at : at + level.width] for at in rows])


def _enter_cells(level: Level, report: Callable[[float], None]) -> bytearray:
    """Returns the direction in which the search entered each cell.

    This loop is the game's hottest, so it is unrolled and works on lists, which Python indexes
    fastest. The stack holds the step into each cell, and so allocates no numbers.
    `carving_moves` is the same search written plainly.
    """
    orders = _draw_orders(level.seed or "", level.floor().count(1) - 1)
    grid, cell = _fresh_grid(level)
    table = _order_table(level.width + 2)
    stack: list[int] = []
    island = 0
    for at in range(0, len(orders), _MOVES_A_REPORT):
        report(at / len(orders))
        for order in orders[at : at + _MOVES_A_REPORT]:
            a, way_a, b, way_b, c, way_c, d, way_d = table[order]
            while True:
                if grid[ahead := cell + a] is None:
                    grid[ahead] = way_a
                    stack.append(a)
                elif grid[ahead := cell + b] is None:
                    grid[ahead] = way_b
                    stack.append(b)
                elif grid[ahead := cell + c] is None:
                    grid[ahead] = way_c
                    stack.append(c)
                elif grid[ahead := cell + d] is None:
                    grid[ahead] = way_d
                    stack.append(d)
                elif stack:
                    cell -= stack.pop()
                    continue
                elif cell := (island := _next_island(grid, island)):
                    continue
                else:
                    return bytearray(grid)
                break
            cell = ahead
    stack.clear()
    return bytearray(grid)


@lru_cache(maxsize=8)
def _order_table(stride: int) -> list[tuple[int, ...]]:
    steps = offsets(stride)
    return [tuple(n for way in order for n in (steps[way], int(way))) for order in ORDERS]


def _next_island(grid: _Grid, after: int) -> int:
    """Takes the first cell that the search could not reach, or returns 0 if there is none."""
    try:
        place = grid.index(None, after)
    except ValueError:
        return 0
    grid[place] = _TAKEN
    return place


class Move(NamedTuple):
    """The search leaves `cell` in `direction`, to carve or to backtrack."""

    cell: int
    direction: Direction
    backtrack: bool


def carving_moves(level: Level) -> Iterator[Move]:
    """Yields the search one move at a time, for watching."""
    grid, place = _fresh_grid(level)
    stride = level.width + 2
    steps = offsets(stride)
    orders = _draw_orders(level.seed or "", grid.count(None))
    stack: list[Direction] = []
    carved = island = 0
    while place:
        cell = level.cell((place % stride - 1, place // stride - 1))
        unvisited = [way for way in DIRECTIONS if grid[place + steps[way]] is None]
        if unvisited:
            way = min(unvisited, key=ORDERS[orders[carved]].index)
            carved += 1
            stack.append(way)
        elif stack:
            way = OPPOSITE[stack.pop()]
        else:
            place = island = _next_island(grid, island)
            continue
        yield Move(cell, way, backtrack=not unvisited)
        place += steps[way]
        grid[place] = _TAKEN
