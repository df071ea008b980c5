"""The editor's picture of the maze."""

from random import Random

import pygame
import pytest

from game.formats.level.codes import read_code
from game.maze.editing.survey import survey
from game.ui.draw.canvas import Canvas
from game.ui.maze_view.ground.chunks import _HEIGHT, _WIDTH
from game.ui.scenes.editor.board import Board
from game.ui.scenes.editor.tiling import Tiling

VIEW = pygame.Rect(0, 0, 400, 300)


@pytest.mark.parametrize("size", [5, 16, 43])
def test_tiles_mended_only_where_they_are_pictured_look_like_fresh_ones(game, size):
    def shown(tiling, found, origin):
        picture = pygame.Surface(VIEW.size)
        tiling.of(found, size, game.scene.theme).draw(picture, VIEW, origin)
        return pygame.image.tobytes(picture, "RGB")

    chance, tiling, found = Random(size), Tiling(), survey(read_code("120x90:a"))
    for _ in range(25):
        route = bytearray(found.route)
        for cell in chance.sample(range(len(route)), 4 * size + 80):
            route[cell] ^= 15
        found = found._replace(route=route)
        origin = -chance.randrange(3) * _WIDTH, -chance.randrange(3) * _HEIGHT
        assert shown(tiling, found, origin) == shown(Tiling(), found, origin)


@pytest.mark.parametrize("steps", range(0, 10, 2))
def test_the_tint_lies_on_the_cells_that_can_be_reached(game, steps):
    def shown(reached):
        board = Board(found._replace(reached=reached))
        board.frame(VIEW, 1)
        board.zoom(steps, (150, 100))
        board.draw(canvas := Canvas(pygame.Surface(VIEW.size), game.scene.theme))
        return board, canvas.surface

    found = survey(read_code("300x200:a"))
    block = pygame.Rect(147, 98, 6, 4)
    board, tinted = shown(bytes(block.collidepoint(x, y) for y in range(200) for x in range(300)))
    same = pygame.mask.from_threshold(tinted, "black", (1, 1, 1), shown(None)[1])
    same.invert()
    (area,) = same.get_bounding_rects()
    corners = (
        *board.viewpoint.to_screen((146.5, 97.5)),
        *board.viewpoint.to_screen((152.5, 101.5)),
    )
    assert (*area.topleft, *area.bottomright) == pytest.approx(corners, abs=1.5)
    assert same.count() == area.width * area.height


@pytest.mark.parametrize("width", range(100, 150, 7))
def test_each_step_of_zoom_changes_the_size(width):
    board = Board(survey(read_code("100x2:a")))
    board.frame(pygame.Rect(0, 0, width, 100), 1)
    sizes = []
    for step in [1] * 7 + [-1] * 7:
        sizes.append(board.size)
        board.zoom(step, (0, 0))
    assert sizes[:8] == sorted(set(sizes[:8]))
    assert sizes[7:12] == sorted(set(sizes[7:12]), reverse=True)
