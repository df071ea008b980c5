"""Small pictures of mazes, for menus."""

from dataclasses import replace
from functools import lru_cache

import pygame
from pygame import FRect

from game.formats.theme_file import Theme
from game.maze.generate.build import build
from game.maze.level import Level, how_many
from game.maze.maze import Maze
from game.maze.pieces import Pieces
from game.ui.draw.canvas import Canvas
from game.ui.maze_view.pictures.overview import overview


@lru_cache(maxsize=48)
def thumbnail(maze: Maze, theme: Theme, room: tuple[int, int]) -> pygame.Surface:
    """The thumbnail of a dark maze shows only what is seen from its start."""
    return overview(maze, theme, room, dark=True).surface


@lru_cache(maxsize=16)
def _sample(level: Level) -> Maze:
    # Extras would load numpy, which no menu should wait for.
    bare = build(replace(level.without_pieces(), remove_walls=0))
    cells = range(level.width + 3, len(bare.cells), len(bare.cells) // 5 + 3)
    return replace(bare, pieces=Pieces(cheese=tuple(cells[: how_many(level.cheese)])))


def draw_sample(level: Level, canvas: Canvas, box: FRect) -> None:
    picture = thumbnail(_sample(level), canvas.theme, canvas.pixels(box).size)
    canvas.panel(box, canvas.theme.backdrop, 6)
    canvas.sprite(picture, box.center)
