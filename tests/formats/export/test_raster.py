import numpy as np
import pygame
import pytest

from game import build_maze, load_level
from game.formats.export import paper
from game.formats.export.raster import grey_maze
from tests.mazes import coded, drawn

BLOCKS = "#######\n#S..#.#\n###.#.#\n###..E#\n#######\n"


def plainly(maze, size, left, top, width, height):
    picture, wall = pygame.Surface((width, height)), max(1, size // 8)
    picture.fill("white")
    x0, y0 = left - wall // 2, top - wall // 2
    for y, a, b in paper.solid_spans(maze):
        picture.fill((153,) * 3, (left + a * size, top + y * size, (b - a) * size, size))
    for y, a, b in paper.level_walls(maze):
        picture.fill("black", (x0 + a * size, y0 + y * size, (b - a) * size + wall, wall))
    for x, a, b in paper.upright_walls(maze):
        picture.fill("black", (x0 + x * size, y0 + a * size, wall, (b - a) * size + wall))
    return pygame.surfarray.array_red(picture).T


@pytest.mark.parametrize("size", [4, 17, 64])
def test_walls_are_those_of_the_spans(size):
    for maze in (coded("9x7r9:a"), drawn(BLOCKS), build_maze(load_level("the-whale"))):
        sheet = size, 20, 16, maze.width * size + 40, maze.height * size + 50
        assert np.array_equal(grey_maze(maze, *sheet), plainly(maze, *sheet))
