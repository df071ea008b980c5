"""Picture files, as a paint program saves them."""

import pygame
import pytest

from game.errors import MazerunError
from game.maze.generate.build import build
from game.store.levels.pictures import open_picture
from tests.formats.picture.painting import likeliest

ROWS = ["# #####", "#   # #", "# # # #", "# #   #", "##### #"]


def read(tmp_path, picture, name="a.png"):
    pygame.image.save(picture, tmp_path / name)
    reading = likeliest(open_picture(tmp_path / name, "s"))
    assert not reading.doubts
    return reading.level


def paper(size, colour="white"):
    picture = pygame.Surface(size, pygame.SRCALPHA)
    picture.fill(colour)
    return picture


def pixel_maze(wall, cell, margin):
    def at(index):
        return margin + (index + 1) // 2 * wall + index // 2 * cell

    picture = paper((at(7) + margin, at(5) + margin))
    for y, row in enumerate(ROWS):
        for x in (x for x, char in enumerate(row) if char == "#"):
            picture.fill("black", (at(x), at(y), at(x + 1) - at(x), at(y + 1) - at(y)))
    return picture


@pytest.mark.parametrize(("scale", "margin"), [(1, 0), (10, 0), (7, 13)])
def test_a_pixel_maze_becomes_its_walls_at_any_scale(tmp_path, scale, margin):
    maze = build(read(tmp_path, pixel_maze(scale, scale, margin)))
    assert maze.level.floor() == bytes(char == " " for row in ROWS for char in row)
    assert (maze.point(maze.start), maze.route_steps) == ((1, 0), 8)


def test_thin_walls_become_lines(tmp_path):
    maze = build(read(tmp_path, pixel_maze(2, 14, 5)))
    assert (maze.width, maze.height, maze.route_steps) == (3, 2, 3)


@pytest.mark.parametrize(
    ("ground", "ink", "outline", "name"),
    [
        ("white", "black", 0, "a.png"),
        ("white", "yellow", 3, "a.bmp"),
        ("black", "white", 0, "a.jpg"),
        ((0, 0, 0, 0), "red", 0, "a.png"),
    ],
)
def test_a_blob_becomes_a_shape_however_it_was_painted(tmp_path, ground, ink, outline, name):
    picture = paper((800, 600), ground)
    pygame.draw.ellipse(picture, ink, (100, 100, 400, 200), outline)
    level = read(tmp_path, picture, name)
    assert (level.width, level.drawn) == (32, False)
    assert level.floor().count(1) == pytest.approx(3.14 * 16 * 8, rel=0.1)
    assert build(level).route_steps > 20


def test_a_solid_shape_keeps_its_hole(tmp_path):
    picture = paper((300, 300))
    pygame.draw.circle(picture, "blue", (150, 150), 120, 70)
    level = read(tmp_path, picture)
    assert not level.floor()[level.cell((16, 16))]


@pytest.mark.parametrize("gap", range(5, 26))
def test_a_thin_upright_stroke_with_a_gap_keeps_both_its_parts_and_is_bridged(tmp_path, gap):
    picture = paper((40, 360))
    picture.fill("red", (15, 20, 10, 320))
    picture.fill("white", (15, 20 + 10 * gap, 10, 20))
    level = read(tmp_path, picture)
    assert level.height >= 32
    assert build(level).route_steps >= 31


def test_a_blank_or_broken_picture_says_so(tmp_path):
    with pytest.raises(MazerunError, match="blank"):
        read(tmp_path, paper((50, 50)))
    (tmp_path / "b.png").write_bytes(b"GIF8")
    with pytest.raises(MazerunError, match=r"b\.png: it is damaged"):
        open_picture(tmp_path / "b.png", "s")
