"""A whole maze in one picture: for thumbnails, the minimap and the finish."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import pygame
from pygame import Rect

from game.formats.theme_file import Colour, Theme
from game.maze.grid import DOWN, RIGHT
from game.maze.level import LayoutKind
from game.maze.maze import Maze
from game.ui.draw import sprites
from game.ui.draw.pen import Spot, mix
from game.ui.maze_view.chunks import Chunks
from game.ui.maze_view.marks import changing_marks, fixed_marks

_SMALLEST_TILE = 3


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
    maze: Maze, theme: Theme, room: tuple[int, int], largest: int = 1000, pieces: bool = True
) -> Overview:
    """As large as fits in `room` pixels. Without `pieces`, it has nothing that a run changes."""
    size = min(room[0] / (maze.width + 1), room[1] / (maze.height + 1), largest)
    size = int(size) if size >= _SMALLEST_TILE else size
    surface = pygame.Surface(
        [max(1, round((side + 1) * size)) for side in (maze.width, maze.height)]
    )
    if size >= _SMALLEST_TILE:
        chunks = Chunks(maze.level, maze.cells, fixed_marks(maze), theme)
        chunks.set_look(int(size), theme)
        chunks.paint(surface, Rect(0, 0, maze.width + 1, maze.height + 1), (0, 0))
    elif size >= 0.8:
        pygame.transform.smoothscale(_bitmap(maze, theme).convert(surface), surface.size, surface)
    else:
        surface.fill(mix(theme.floor, theme.wall, 0.4))
    picture = Overview(maze, surface, size)
    # In tiny cells they are larger than life, so that they can be told.
    stamp_size = max(round(size), min(round(3 * size), min(surface.size) // 22), 4)
    for cell, mark in changing_marks(maze).items() if pieces else ():
        picture.stamp(mark.picture(stamp_size, theme), cell)
    return picture


def _bitmap(maze: Maze, theme: Theme) -> pygame.Surface:
    """A pixel for each cell, wall and post."""
    width = 2 * maze.width + 1
    tables = [bytes(bool(cell & side) for cell in range(256)) for side in (15, RIGHT, DOWN)]
    pixels = bytearray(width * (2 * maze.height + 1))
    for y in range(maze.height):
        row, at = maze.cells[y * maze.width : (y + 1) * maze.width], (2 * y + 1) * width + 1
        for begin, table in zip((at, at + 1, at + width), tables, strict=True):
            pixels[begin : begin + width - 2 : 2] = row.translate(table)
    if maze.level.layout and maze.level.layout.kind is LayoutKind.SHAPE:
        _clear_outside(pixels, maze.level.layout.cells, maze.width)
    picture = pygame.image.frombytes(bytes(pixels), (width, 2 * maze.height + 1), "P")
    picture.set_palette([theme.wall, theme.floor, theme.backdrop])
    return picture


def _clear_outside(pixels: bytearray, layout: bytes, cells_across: int) -> None:
    width = 2 * cells_across + 1
    for y, at in enumerate(range(0, len(layout), cells_across)):
        for run in re.finditer(b"[^\0]+", layout[at : at + cells_across]):
            begin, length = 2 * run.start(), 2 * len(run[0]) + 1
            for line in range(2 * y * width + begin, (2 * y + 3) * width, width):
                pixels[line : line + length] = b"\2" * length
