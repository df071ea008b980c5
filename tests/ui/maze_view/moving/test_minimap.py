import pygame
import pytest

from game.rules.perfect import perfect_replay
from game.ui.draw.pen import BLACK


def painted(game, code):
    """After a while of running: the cells that the minimap has painted, and their picture."""
    game.play(code)
    game.perform(perfect_replay(game.series.maze).inputs[:300])
    game.wait(1.5)
    minimap = game.scene.view._minimap
    return minimap._walls[1], minimap._picture


def test_a_maze_of_150_cells_a_side_is_shown_whole(game):
    assert painted(game, "150x150:a")[0] == pygame.Rect(0, 0, 150, 150)


@pytest.mark.parametrize("code", ["151x151:a", "900x400:a"])
def test_beyond_that_every_wall_round_the_runner_can_be_told(game, code):
    cells, picture = painted(game, code)
    maze, theme = game.series.maze, game.scene.theme
    assert cells.collidepoint(maze.point(game.series.attempt.run.cell))
    assert cells.width < 151 and picture.width >= 2 * cells.width
    colours = [tuple(picture.get_at((x, picture.height - 3)))[:3] for x in range(picture.width)]
    lightness = sorted(map(sum, colours))
    assert lightness[-1] - lightness[0] > (sum(theme.floor) - sum(theme.wall)) / 2


def test_in_the_dark_it_shows_what_has_been_seen_and_nothing_else(game):
    cells, picture = painted(game, "400x400s3:a")
    seen, size = game.scene.view._chunks.seen, picture.width // cells.width
    for y in range(cells.height):
        for x in range(cells.width):
            is_black = picture.get_at((x * size, y * size))[:3] == BLACK
            assert is_black != seen[(cells.top + y) * 400 + cells.left + x]
