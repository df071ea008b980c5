"""A whole maze in one picture: for thumbnails, the projector and the finish."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import pygame
from pygame import Rect

from game.formats.theme_file import Colour, Theme
from game.maze.grid import DOWN, RIGHT
from game.maze.level import LayoutKind
from game.maze.maze import Maze
from game.rules.trail import Sight
from game.ui.draw import sprites
from game.ui.draw.pen import Spot, mix
from game.ui.maze_view.marks import changing_marks, fixed_marks
from game.ui.maze_view.tile_map import TileMap

_SMALLEST_TILE, _SMALLEST_WALLS = 3, 0.8
_WIDEST_SIGHT = 300
_IS_OPEN = [bytes(bool(cell & side) for cell in range(256)) for side in (15, RIGHT, DOWN)]


class Overview(NamedTuple):
    maze: Maze
    surface: pygame.Surface
    size: float
    """Of a cell, in pixels."""

    def place(self, spot: Spot) -> Spot:
        return (spot[0] + 1) * self.size, (spot[1] + 1) * self.size

    def spot(self, cell: int) -> Spot:
        return self.place(self.maze.point(cell))

    def trace(
        self, legs: Iterable[list[int]], colour: Colour, width: int, shift: float = 0
    ) -> None:
        for leg in legs:
            points = [(x + shift, y + shift) for x, y in map(self.spot, leg)]
            pygame.draw.lines(self.surface, colour, False, points, width)
            if width > 2:
                joint = sprites.dot(width, colour)
                self.surface.fblits(
                    [
                        (
                            joint,
                            (x - width // 2 + (1 - width % 2), y - width // 2 + (1 - width % 2)),
                        )
                        for x, y in points
                    ]
                )

    def stamp(self, picture: pygame.Surface, cell: int) -> None:
        rect = picture.get_rect(center=self.spot(cell))
        self.surface.blit(picture, rect.clamp(self.surface.get_rect()))


def overview(
    maze: Maze,
    theme: Theme,
    room: tuple[int, int],
    largest: int = 1000,
    dark: bool = False,
) -> Overview:
    """As large as fits in `room` pixels. If `dark`, it shows only what the start does."""
    sight = Sight(maze, min(maze.level.sight, _WIDEST_SIGHT)) if dark and maze.level.sight else None
    if sight:
        sight.look(maze.start)
    size = min(room[0] / (maze.width + 1), room[1] / (maze.height + 1), largest)
    size = int(size) if size >= _SMALLEST_TILE else size
    surface = pygame.Surface(
        [max(1, round((side + 1) * size)) for side in (maze.width, maze.height)]
    )
    if size >= _SMALLEST_TILE:
        tiles = TileMap(maze.level, maze.cells, fixed_marks(maze), theme)
        tiles.size, tiles.seen = int(size), sight.seen if sight else None
        tiles.paint(surface, tiles.world, (0, 0))
    elif not sight:
        surface.fill(theme.wall)
        plain = plain_picture(maze, theme, Rect(0, 0, maze.width, maze.height), size)
        surface.blit(plain, plain.get_rect(center=surface.get_rect().center))
    picture = Overview(maze, surface, size)
    # In tiny cells they are larger than life, so that they can be told.
    stamp_size = max(round(size), min(round(3 * size), min(surface.size) // 22), 4)
    for cell, mark in changing_marks(maze).items():
        if not sight or sight.seen[cell]:
            picture.stamp(mark.picture(stamp_size, theme), cell)
    return picture


def plain_picture(maze: Maze, theme: Theme, cells: Rect, size: float) -> pygame.Surface:
    """Some of the cells, each `size` pixels across, where that is too small for tiles."""
    picture = pygame.Surface([max(1, round(side * size)) for side in cells.size])
    if size >= _SMALLEST_WALLS:
        walls = _bitmap(maze, theme, cells).convert(picture)
        pygame.transform.smoothscale(walls, picture.size, picture)
    else:
        picture.fill(mix(theme.floor, theme.wall, 0.4))
    return picture


def _bitmap(maze: Maze, theme: Theme, cells: Rect) -> pygame.Surface:
    """A pixel for each cell, wall and post."""
    width, layout = 2 * cells.width + 1, maze.level.layout
    pixels = bytearray(width * (2 * cells.height + 1))
    starts = range(cells.top * maze.width + cells.left, cells.bottom * maze.width, maze.width)
    for y, start in enumerate(starts):
        row, at = maze.cells[start : start + cells.width], (2 * y + 1) * width + 1
        for begin, table in zip((at, at + 1, at + width), _IS_OPEN, strict=True):
            pixels[begin : begin + width - 2 : 2] = row.translate(table)
        if layout and layout.kind is LayoutKind.SHAPE:
            _clear_outside(pixels, layout.cells[start : start + cells.width], 2 * y * width)
    picture = pygame.image.frombytes(bytes(pixels), (width, 2 * cells.height + 1), "P")
    picture.set_palette([theme.wall, theme.floor, theme.backdrop])
    return picture


def _clear_outside(pixels: bytearray, row: bytes, top: int) -> None:
    width = 2 * len(row) + 1
    for run in re.finditer(b"[^\0]+", row):
        length = 2 * len(run[0]) + 1
        for line in range(top + 2 * run.start(), top + 3 * width, width):
            pixels[line : line + length] = b"\2" * length
