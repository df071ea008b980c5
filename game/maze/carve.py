"""Depth-first carving. docs/generator.md fixes every choice made here, for good."""

from array import array
from collections.abc import Callable, Iterator
from itertools import permutations
from typing import NamedTuple

import numpy as np

from game.maze.grid import DIRECTIONS, DOWN, LEFT, OPPOSITE, RIGHT, UP, Direction, offsets
from game.maze.level import Level
from game.maze.seeds import stream
from game.maze.walls import Walls

ORDERS = list(permutations(DIRECTIONS))
_FAIR_BYTES = 256 - 256 % len(ORDERS)
_TO_ORDER = bytes(value % len(ORDERS) for value in range(256))
_BATCH = 1 << 15
_TAKEN = 16
"""Marks a cell that no move entered and none may: the border, the outside, a first cell."""


def _draw_orders(seed: str, count: int) -> bytes:
    """For each move, the number of the order in which it tries the four directions."""
    length = count + count // 8 + 32
    while True:
        orders = stream(seed, "carve", length).translate(_TO_ORDER, bytes(range(_FAIR_BYTES, 256)))
        if len(orders) >= count:
            return orders[:count]
        length *= 2


def _fresh_grid(level: Level) -> tuple[bytearray, int]:
    """A grid with a border, so that no move needs a range check, and the start's place in it."""
    floor = level.floor().translate(bytes([_TAKEN, 0]) + bytes(254))
    width, edge = level.width, bytes([_TAKEN])
    rows = (floor[at : at + width] for at in range(0, len(floor), width))
    grid = bytearray(edge * (width + 3) + (edge * 2).join(rows) + edge * (width + 3))
    x, y = level.start_point()
    start = (y + 1) * (width + 2) + x + 1
    grid[start] = _TAKEN
    return grid, start


def carve(level: Level, report: Callable[[float], None] = lambda _: None) -> Walls:
    """A maze with exactly one path between any two connected cells."""
    entered = np.frombuffer(_enter_cells(level, report), np.uint8)
    entered = entered.reshape(level.height + 2, level.width + 2)[1:-1, 1:-1]
    walls = Walls.closed(level.width, level.height)
    walls.right[:, :-1] = (entered[:, 1:] == int(RIGHT)) | (entered[:, :-1] == int(LEFT))
    walls.down[:-1] = (entered[1:] == int(DOWN)) | (entered[:-1] == int(UP))
    return walls


def _enter_cells(level: Level, report: Callable[[float], None]) -> bytearray:
    """The direction in which the search entered each cell.

    This loop is the game's hottest, so it is unrolled and makes no calls of its own.
    `carving_moves` is the same search written plainly.
    """
    grid, cell = _fresh_grid(level)
    steps = offsets(level.width + 2)
    table = [tuple(n for way in order for n in (steps[way], int(way))) for order in ORDERS]
    orders = _draw_orders(level.seed or "", grid.count(0))
    stack = array("i")
    push, pop = stack.append, stack.pop
    island = 0
    for at in range(0, len(orders), _BATCH):
        report(at / len(orders))
        for order in orders[at : at + _BATCH]:
            a, way_a, b, way_b, c, way_c, d, way_d = table[order]
            while True:
                if not grid[ahead := cell + a]:
                    grid[ahead] = way_a
                elif not grid[ahead := cell + b]:
                    grid[ahead] = way_b
                elif not grid[ahead := cell + c]:
                    grid[ahead] = way_c
                elif not grid[ahead := cell + d]:
                    grid[ahead] = way_d
                elif stack:
                    cell = pop()
                    continue
                else:
                    cell = island = grid.find(0, island)
                    if cell < 0:
                        return grid
                    grid[cell] = _TAKEN
                    continue
                break
            push(cell)
            cell = ahead
    return grid


class Move(NamedTuple):
    """The search leaves `cell` in `direction`, to carve or to backtrack."""

    cell: int
    direction: Direction
    backtrack: bool


def carving_moves(level: Level) -> Iterator[Move]:
    """The search one move at a time, for watching."""
    grid, place = _fresh_grid(level)
    stride = level.width + 2
    steps = offsets(stride)
    orders = _draw_orders(level.seed or "", grid.count(0))
    stack: list[Direction] = []
    carved = island = 0
    while place >= 0:
        cell = level.cell((place % stride - 1, place // stride - 1))
        unvisited = [way for way in DIRECTIONS if not grid[place + steps[way]]]
        if unvisited:
            way = min(unvisited, key=ORDERS[orders[carved]].index)
            carved += 1
            stack.append(way)
        elif stack:
            way = OPPOSITE[stack.pop()]
        else:
            place = island = grid.find(0, island)
            grid[place] = _TAKEN
            continue
        yield Move(cell, way, backtrack=not unvisited)
        place += steps[way]
        grid[place] = _TAKEN
