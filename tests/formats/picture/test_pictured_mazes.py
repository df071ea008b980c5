"""A picture of a maze gives its walls and ends, or says what is in doubt."""

import itertools
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from game.maze.editing import walls
from game.maze.generate.build import build
from game.maze.grid import SOLID
from game.maze.level import LayoutKind, Level
from game.ui.maze_view.pictures.png import maze_png
from tests.formats.picture.painting import (
    COLOURS,
    expected,
    painted,
    random_picture,
    read,
    saved,
    scaled,
    smudged_maze,
    walls_and_ends,
    walls_of,
)
from tests.mazes import coded, drawn

APPLE, GAPS = coded("10x10:apple"), [(4, 0), (5, 9)]


def surely(picture):
    level, doubts, _ = read(picture)
    assert not doubts
    return walls_and_ends(level)


@pytest.mark.parametrize("seed", range(40))
def test_any_mixture_of_styles_is_read(seed):
    maze, ends, data = random_picture(seed)
    assert surely(data) == expected(maze, *ends)


@pytest.mark.parametrize("seed", range(200, 220))
def test_a_tiny_or_rough_picture_is_right_or_in_doubt(seed):
    maze, ends, data = random_picture(seed, least_pitch=4, least_quality=10)
    level, doubts, _ = read(data)
    assert doubts or walls_and_ends(level) == expected(maze, *ends)


@pytest.mark.parametrize("colours", COLOURS[:3])
@pytest.mark.parametrize(("margin", "gaps"), [(0, GAPS), (0, []), (8, []), (16, GAPS), (21, [])])
def test_scaled_blocks_are_not_taken_for_their_negative(colours, margin, gaps):
    image = scaled(painted(APPLE, gaps, 8, 8, margin, colours), 0.83)
    level, doubts, _ = read(saved(image, "JPEG"))
    assert (level.floor(), doubts) == ((~walls_of(APPLE, gaps)).tobytes(), ())


@pytest.mark.parametrize(
    "picture",
    [
        lambda: painted(APPLE, GAPS, wall=14, cell=6),
        lambda: painted(APPLE, GAPS).resize((560, 280)),
        lambda: painted(APPLE, GAPS, colours=("#f0d000", "white"), caption="Find your way out!"),
        lambda: ImageOps.expand(painted(APPLE, GAPS, margin=37), 2, "black"),
        lambda: ImageOps.expand(painted(APPLE, GAPS, margin=0), 40, "#333333"),
        lambda: painted(APPLE, GAPS, wall=20, cell=160),
    ],
)
def test_thick_stretched_pale_framed_and_large_mazes_are_read(picture):
    assert surely(picture()) == expected(APPLE, *GAPS)


@pytest.mark.parametrize("angle", [0.7, -4, 12])
def test_a_tilted_photo_in_uneven_light_is_read(angle):
    page = painted(APPLE, GAPS, margin=70, caption="Find your way out!")
    photo = page.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="#654")
    lit = np.asarray(photo) * np.linspace(0.55, 0.95, photo.width)[:, None]
    assert surely(saved(Image.fromarray(lit.astype(np.uint8)), "JPEG")) == expected(APPLE, *GAPS)


@pytest.mark.parametrize(
    ("gaps", "dots", "ends"),
    [
        (GAPS, [((0, 9), "green"), ((9, 0), "red")], [(0, 9), (9, 0)]),
        (GAPS, [((5, 10), "green")], [(5, 9), (4, 0)]),
        (GAPS, [((4, 0), "red")], [(5, 9), (4, 0)]),
        (GAPS[:1], [((3, 3), "green")], [(3, 3), (4, 0)]),
        ([], [((0, 0), "red")], [(9, 9), (0, 0)]),
        ([], [((7, 2), "blue"), ((1, 6), "black")], [(7, 2), (1, 6)]),
        ([(4, 0), (5, 0), (5, 9)], [], GAPS),
        ([], [], [(0, 0), (9, 9)]),
    ],
)
def test_dots_and_gaps_are_the_ends(gaps, dots, ends):
    assert surely(painted(APPLE, gaps, margin=30, dots=dots)) == expected(APPLE, *ends)


def as_exported(maze):
    pairs = sorted(map(sorted, maze.pairs))
    return maze.cells, maze.start, maze.exits, pairs, maze.pieces.in_reading_order()


ISLANDS = Level(
    width=9,
    height=4,
    seed="a",
    layout=walls.shape_layout(
        bytes(map(int, "111100111" + "100100111" + "111100111" + "011000110"))
    ),
    portals=(((3, 0), (8, 0)),),
)


@pytest.mark.parametrize("solution", [False, True])
@pytest.mark.parametrize(
    "make",
    [
        lambda: coded("2x2:a"),
        lambda: coded("3x6r3k4c3g3:32"),
        lambda: coded("22x20r3t6k2c1g3:a"),
        lambda: coded("200x9:a"),
        lambda: build(replace(APPLE.level, start=(6, 8), exits=((2, 1), (9, 4)))),
        lambda: build(walls.cleared(Level(width=12, height=8))),
        lambda: build(ISLANDS),
        lambda: drawn("#######\n#E#S  #\n# ### #\n#     #\n#######"),
    ],
)
def test_the_game_s_own_picture_gives_all_that_is_in_the_maze(make, solution):
    maze = make()
    level, doubts, _ = read(maze_png(maze, solution))
    assert (as_exported(build(level)), doubts) == (as_exported(maze), ())
    assert walls.has_blocks(level) == walls.has_blocks(maze.level)


def test_the_game_s_own_picture_survives_a_messaging_app():
    maze = coded("16x12r3t2k1c1g1:a")
    image = scaled(Image.open(BytesIO(maze_png(maze, solution=True))), 0.47)
    level, doubts, _ = read(saved(image, "JPEG", quality=70))
    assert (as_exported(build(level)), doubts) == (as_exported(maze), ())


def test_symbols_that_hide_walls_are_pointed_out():
    level, doubts, _ = read(maze_png(coded("400x12:a")))
    assert (level.width, level.height) == (400, 12)
    assert "unclear at [0, 0]" in doubts[0]


def test_half_a_wall_is_pointed_out():
    assert read(smudged_maze()).doubts == ("Walls or marks are unclear at [0, 0], [0, 1].",)


def test_three_gaps_leave_the_ends_in_doubt():
    assert "where the start" in read(painted(APPLE, [*GAPS, (0, 5)])).doubts[0]


def test_a_second_maze_is_pointed_out():
    page = Image.new("RGB", (600, 290), "white")
    page.paste(painted(APPLE, GAPS))
    page.paste(painted(coded("10x10:b")), (297, 7))
    assert "more than one" in read(page).doubts[0]


@pytest.mark.parametrize("factor", [0.9, 0.83, 0.78, 0.7])
def test_lines_that_shrinking_dropped_are_pointed_out(factor):
    image = scaled(painted(APPLE, GAPS, wall=1, cell=12), factor, Image.Resampling.NEAREST)
    assert read(image).doubts


def test_a_round_maze_is_not_quietly_a_disc():
    image = Image.new("RGB", (400, 400), "white")
    pen = ImageDraw.Draw(image)
    for ring in range(1, 8):
        box = [200 - 25 * ring] * 2 + [200 + 25 * ring] * 2
        pen.arc(box, 100 * ring, 100 * ring + 335, "black", 3)
    level, doubts, _ = read(image)
    assert level.layout.kind is LayoutKind.SHAPE
    assert "cannot be read" in doubts[0]


@pytest.mark.parametrize("size", ["2x2", "2x3", "3x2", "3x3", "4x2", "4x4", "5x4"])
@pytest.mark.parametrize(("wall", "cell"), [(1, 1), (1, 2), (2, 1), (2, 2), (3, 1), (3, 2), (4, 8)])
def test_a_tiny_maze_that_is_exact_to_the_pixel_gives_its_walls(size, wall, cell):
    for seed, margin, is_open in itertools.product("45", (0, 3), (False, True)):
        maze = coded(f"{size}:{seed}")
        gaps = [(maze.width - 1, 0), (0, maze.height - 1)] if is_open else []
        level, doubts, _ = read(painted(maze, gaps, wall, cell, margin))
        assert doubts == ()
        if wall == cell:
            solid = [sides == SOLID for sides in level.layout.cells]
            assert solid == walls_of(maze, gaps).ravel().tolist()
        else:
            assert level.layout.cells == maze.cells
            assert not gaps or [level.start, *level.exits] == gaps
