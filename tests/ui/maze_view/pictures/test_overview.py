from dataclasses import replace

import pygame
import pytest

from game.formats.level.codes import read_code
from game.maze.generate.build import build
from game.maze.grid import DIRECTIONS, SOLID, VECTOR
from game.maze.level import Layout, LayoutKind
from game.rules.trail import Sight
from game.store.assets.themes import shipped_themes
from game.ui.maze_view.ground.plain import plain_picture
from game.ui.maze_view.ground.props import fixed_props
from game.ui.maze_view.ground.tile_map import TileMap
from game.ui.maze_view.pictures.overview import overview
from tests.mazes import coded

THEME = shipped_themes()["hedge"]


@pytest.mark.parametrize("size", [2, 3, 4, 7, 8])
def test_a_plain_picture_has_each_wall_and_gap_in_its_place(size):
    maze, cells = coded("12x9r10:a"), pygame.Rect(0, 0, 12, 9)
    picture, wall = plain_picture(maze, THEME, cells, size), size // 2
    assert picture.size == (12 * size + wall, 9 * size + wall)
    for cell, sides in enumerate(maze.cells):
        left, top = (along * size + wall for along in maze.point(cell))
        floor = pygame.Rect(left, top, size - wall, size - wall)
        for way in DIRECTIONS:
            edge = {-1: -1, 0: 0, 1: floor.width}
            pixel = picture.get_at(floor.move([edge[part] for part in VECTOR[way]]).topleft)
            assert pixel[:3] == (THEME.floor if sides & way else THEME.wall)
        assert picture.get_at(floor.move(-1, -1).bottomright)[:3] == THEME.floor


def test_a_post_stands_only_where_a_wall_meets_it():
    picture = plain_picture(coded("12x9r50:a"), THEME, pygame.Rect(0, 0, 12, 9), 2)

    def is_wall(x, y):
        return picture.get_at((x, y))[:3] == THEME.wall

    posts = [(x, y) for x in range(2, 24, 2) for y in range(2, 18, 2)]
    met = [any(is_wall(x + dx, y + dy) for dx, dy in VECTOR.values()) for x, y in posts]
    assert [is_wall(*post) for post in posts] == met
    assert set(met) == {True, False}


@pytest.mark.parametrize("room", [60, 150, 250, 500])
def test_a_large_shape_shows_its_hole_at_any_scale(game, room):
    cells = bytes(SOLID * (30 <= n % 100 < 70 and 30 <= n // 100 < 70) for n in range(10_000))
    maze = build(replace(read_code("100x100:a"), layout=Layout(LayoutKind.SHAPE, cells)))
    picture = overview(maze, THEME, (room, room))

    def is_backdrop(*spot):
        colour = picture.surface.get_at(picture.place(spot))[:3]
        return all(abs(a - b) < 4 for a, b in zip(colour, THEME.backdrop, strict=True))

    assert is_backdrop(33, 33) and is_backdrop(66, 66)
    assert not is_backdrop(26, 50) and not is_backdrop(50, 73)


@pytest.mark.parametrize("room", [150, 250, 500])
def test_a_large_shape_has_no_frame_round_its_outside(game, room):
    cells = bytes(SOLID * (n % 100 < 30 and n // 100 < 30) for n in range(10_000))
    maze = build(
        replace(read_code("100x100:a"), layout=Layout(LayoutKind.SHAPE, cells), start=(50, 50))
    )
    assert overview(maze, THEME, (room, room)).surface.get_at((0, 0))[:3] == THEME.backdrop


@pytest.mark.parametrize("start", [(0, 0), (9, 7)])
def test_a_dark_preview_lacks_nothing_that_the_start_shows(game, start):
    maze = build(replace(read_code("20x15s3:a"), start=start))
    picture = overview(maze, THEME, (420, 320), dark=True)
    sight, tiles = Sight(maze, 3), TileMap(maze.level, maze.cells, fixed_props(maze), THEME)
    sight.reveal(maze.start)
    tiles.size, tiles.seen = picture.size, sight.seen
    whole = pygame.Surface(picture.surface.size)
    tiles.paint(whole, tiles.world, (0, 0))
    assert pygame.image.tobytes(picture.surface, "RGB") == pygame.image.tobytes(whole, "RGB")
