import io

import numpy as np
import pygame
import pytest

from game import build_maze, load_level
from game.formats.export import paper
from game.formats.export.raster import grey_maze, write_png
from tests.mazes import coded, drawn

BLOCKS = "#######\n#S..#.#\n###.#.#\n###..E#\n#######\n"


def plainly(maze, size, margin, width, height):
    picture, wall = pygame.Surface((width, height)), max(1, size // 8)
    picture.fill("white")
    edge = margin - wall // 2
    for y, a, b in paper.solid_spans(maze):
        picture.fill((153,) * 3, (margin + a * size, margin + y * size, (b - a) * size, size))
    for y, a, b in paper.level_walls(maze):
        picture.fill("black", (edge + a * size, edge + y * size, (b - a) * size + wall, wall))
    for x, a, b in paper.upright_walls(maze):
        picture.fill("black", (edge + x * size, edge + a * size, wall, (b - a) * size + wall))
    return pygame.surfarray.array_red(picture).T


@pytest.mark.parametrize("size", [4, 17, 64])
def test_walls_are_those_of_the_spans(size):
    for maze in (coded("9x7r9:a"), drawn(BLOCKS), build_maze(load_level("the-whale"))):
        sheet = size, 16, maze.width * size + 40, maze.height * size + 50
        assert np.array_equal(grey_maze(maze, *sheet), plainly(maze, *sheet))


@pytest.mark.parametrize("grey", [False, True])
def test_a_png_reads_back_as_its_bands(grey):
    pixels = np.random.default_rng(1).integers(0, 256, (11, 7, 1 if grey else 3), np.uint8)
    pixels = np.broadcast_to(pixels, (11, 7, 3))
    data = write_png([pixels[:5], pixels[5:6], pixels[6:]], 7, 11, grey)
    assert pygame.image.tobytes(pygame.image.load(io.BytesIO(data)), "RGB") == pixels.tobytes()
