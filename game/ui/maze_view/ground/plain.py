"""A maze in flat colours, where its cells are too small or too many for tiles."""

import re

import pygame
from pygame import Rect

from game.formats.theme_file import Theme
from game.maze.grid import DOWN, LEFT, RIGHT, SOLID, UP
from game.maze.maze import Maze
from game.ui.draw.pen import mix

SMALLEST_WALLS = 2
"""From this cell size up, each wall has pixels of its own, and the size must be whole."""
_SMALLEST_BLURRED, _MOST_BLURRED = 0.8, 50_000
_IS_OPEN = [bytes(bool(cell & side) for cell in range(256)) for side in (15, RIGHT, DOWN)]
OPEN_RIGHT_AND_DOWN, _OPEN_LEFT_AND_UP = (
    bytes(cell & sides == sides for cell in range(256)) for sides in (RIGHT | DOWN, LEFT | UP)
)


def plain_picture(maze: Maze, theme: Theme, cells: Rect, size: float) -> pygame.Surface:
    """Draws the cells `size` pixels across. Centre the result: its outer walls may stand out."""
    if size >= SMALLEST_WALLS:
        return _sharp_picture(maze, theme, cells, int(size))
    if size >= _SMALLEST_BLURRED and cells.width * cells.height <= _MOST_BLURRED:
        return blurred_picture(maze, theme, cells, size)
    return pygame.transform.scale(_shades(maze, theme).subsurface(cells), _pixels(cells, size))


def blurred_picture(maze: Maze, theme: Theme, cells: Rect, size: float) -> pygame.Surface:
    """Draws the cells smoothly at any size, but is too slow for many of them."""
    picture = pygame.Surface(_pixels(cells, size))
    walls = _bitmap(maze, theme, cells).convert(picture)
    lines = walls.subsurface(1, 1, walls.width - 1, walls.height - 1)
    return pygame.transform.smoothscale(lines, picture.size, picture)


def _sharp_picture(maze: Maze, theme: Theme, cells: Rect, size: int) -> pygame.Surface:
    width, height = _pixels(cells.inflate(1, 1), size)
    picture = pygame.transform.scale(_bitmap(maze, theme, cells), (width, height))
    spare = (size + 1) // 2
    return picture.subsurface(spare, spare, width - spare, height - spare)


def _pixels(cells: Rect, size: float) -> list[int]:
    return [max(1, round(side * size)) for side in cells.size]


def _shades(maze: Maze, theme: Theme) -> pygame.Surface:
    """Draws a pixel for each cell, which is darker the more walls it has."""
    if shape := maze.level.shape:
        values, shades = shape, [mix(theme.floor, theme.wall, 0.4)] * 256
        shades[SOLID] = theme.backdrop
    else:
        values = maze.cells
        shades = [mix(theme.wall, theme.floor, (n & 15).bit_count() / 4) for n in range(256)]
    picture = pygame.image.frombuffer(values, (maze.width, maze.height), "P")
    picture.set_palette(shades)
    return picture


def _bitmap(maze: Maze, theme: Theme, cells: Rect) -> pygame.Surface:
    """Draws a pixel for each cell, wall and post. A spare row and column make its size even."""
    width, height, shape = 2 * cells.width + 2, 2 * cells.height + 2, maze.level.shape
    pixels = bytearray(width * height)
    starts = range(cells.top * maze.width + cells.left, cells.bottom * maze.width, maze.width)
    for y, start in enumerate(starts):
        row, at = maze.cells[start : start + cells.width], (2 * y + 2) * width + 2
        for begin, table in zip((at, at + 1, at + width), _IS_OPEN, strict=True):
            pixels[begin : begin + width - 2 : 2] = row.translate(table)
        beyond = maze.cells[start + maze.width + 1 : start + maze.width + 1 + cells.width]
        pixels[at + width + 1 : at + 2 * width - 1 : 2] = _bare_posts(row, beyond)
        if shape:
            _clear_outside(pixels, shape[start : start + cells.width], at - width - 1)
    picture = pygame.image.frombuffer(pixels, (width, height), "P")
    picture.set_palette([theme.wall, theme.floor, theme.backdrop])
    return picture


def _bare_posts(row: bytes, beyond: bytes) -> bytes:
    """Returns 1 for each post that no wall meets, between a cell of the row and one beyond."""
    before = int.from_bytes(row.translate(OPEN_RIGHT_AND_DOWN), "little")
    after = int.from_bytes(beyond.translate(_OPEN_LEFT_AND_UP), "little")
    return (before & after).to_bytes(len(row), "little")


def _clear_outside(pixels: bytearray, row: bytes, top: int) -> None:
    width = 2 * len(row) + 2
    for run in re.finditer(b"[^\0]+", row):
        length = 2 * len(run[0]) + 1
        for line in range(top + 2 * run.start(), top + 3 * width, width):
            pixels[line : line + length] = b"\2" * length
