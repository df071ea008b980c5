"""The walls of a maze while it is being built."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from game.maze.grid import DOWN, LEFT, RIGHT, UP

Mask = NDArray[np.bool_]
Numbers = NDArray[np.intp]


class Walls:
    """These say which edges are passages. Edge 2c is right of cell c, and 2c + 1 is below it."""

    def __init__(self, open_sides: Mask) -> None:
        self.height, self.width = open_sides.shape[:2]
        self.edges = open_sides.reshape(-1)
        self.right = open_sides[:, :, 0]
        self.down = open_sides[:, :, 1]

    @classmethod
    def closed(cls, width: int, height: int) -> Walls:
        return cls(np.zeros((height, width, 2), np.bool_))

    @classmethod
    def from_cells(cls, cells: bytes, width: int) -> Walls:
        sides = np.frombuffer(cells, np.uint8).reshape(-1, width)
        return cls(np.stack([sides & int(RIGHT) != 0, sides & int(DOWN) != 0], axis=2))

    @classmethod
    def between(cls, chosen: Mask) -> Walls:
        """Opens every edge whose two cells are among the chosen."""
        walls = cls.closed(chosen.shape[1], chosen.shape[0])
        walls.right[:, :-1] = chosen[:, :-1] & chosen[:, 1:]
        walls.down[:-1] = chosen[:-1] & chosen[1:]
        return walls

    def cells(self) -> bytes:
        """Returns a byte for each cell: the sum of its open sides."""
        right, down = self.right.view(np.uint8), self.down.view(np.uint8)
        sides = right * np.uint8(RIGHT)
        sides += down * np.uint8(DOWN)
        sides[:, 1:] += right[:, :-1] * np.uint8(LEFT)
        sides[1:] += down[:-1] * np.uint8(UP)
        return sides.tobytes()

    def edge(self, cell: int, neighbour: int) -> int:
        return 2 * min(cell, neighbour) + (abs(cell - neighbour) != 1)
