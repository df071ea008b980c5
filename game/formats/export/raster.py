"""A maze's walls as pixels. A picture can have 70 million of them."""

import numpy as np
from numpy.typing import NDArray

from game.formats.export import paper
from game.maze.maze import Maze

Pixels = NDArray[np.uint8]
_BLACK, _SOLID, _WHITE = 0, 153, 255


def grey_maze(maze: Maze, size: int, left: int, top: int, width: int, height: int) -> Pixels:
    """Returns rows of grey values, in which a cell is `size` pixels wide."""
    pixels = np.full((height, width), _WHITE, np.uint8)
    cells = pixels[top:, left:]
    for y, a, b in paper.solid_spans(maze):
        cells[y * size : (y + 1) * size, a * size : b * size] = _SOLID
    wall = max(1, size // 8)
    walls = pixels[top - wall // 2 :, left - wall // 2 :]
    _draw_walls(walls, list(paper.level_flags(maze)), size, wall)
    _draw_walls(walls.T, list(paper.upright_flags(maze)), size, wall)
    return pixels


def _draw_walls(pixels: Pixels, lines: list[bytes], size: int, wall: int) -> None:
    for index, flags in enumerate(lines):
        inked = np.frombuffer(flags, bool).repeat(size)
        # The second stroke covers the corner at each wall's far end.
        for left in (0, wall):
            strip = pixels[index * size : index * size + wall, left : left + len(inked)]
            np.copyto(strip, _BLACK, where=inked)
