"""The two ways in which a level outlasts an edit: `carve_from`, and a drawing in a shape."""

import json
from dataclasses import replace

import pytest

from game.formats.level.codes import write_code
from game.formats.replay_file import read_replay, write_replay
from game.maze.generate.build import build
from game.rules.perfect import perfect_replay
from tests.formats.samples import assert_one_problem, level_of
from tests.mazes import coded

CARVED = "width = 9\nheight = 7\nseed = 'a'\n"
DRAWING = "drawing = '''\n+--+--+\n|S    |\n+--+  +\n|  |E |\n+--+--+\n'''\n"
SHAPE = "shape = '''\n##\n.#\n'''\n"


def test_carve_from_keeps_the_walls_wherever_the_start_is():
    maze = build(level_of(CARVED + "start = [4, 4]\ncarve_from = [0, 0]"))
    assert (maze.cells, maze.start) == (coded("9x7:a").cells, 40)


def test_a_level_that_is_carved_from_elsewhere_has_no_code():
    level = level_of(CARVED + "carve_from = [4, 4]")
    assert build(level).cells == build(level_of(CARVED + "start = [4, 4]")).cells
    assert write_code(level) is None


def test_carving_has_to_begin_on_the_floor():
    assert_one_problem(CARVED + "carve_from = [9, 0]", 4, "carve_from at [9, 0] is outside")
    assert_one_problem("carve_from = [0, 1]\n" + SHAPE, 1, "is not on the floor")


def test_a_shape_beside_a_drawing_takes_away_its_outside_and_leaves_the_maze():
    level = level_of(DRAWING + SHAPE)
    assert level.floor() == b"\1\1\0\1"
    assert build(level).fingerprint == build(level_of(DRAWING)).fingerprint


@pytest.mark.parametrize("rows", ["#.\n##", "###\n.##", "##\n##"])
def test_a_shape_that_does_not_fit_the_drawing_is_refused(rows):
    assert_one_problem(f"{DRAWING}shape = '''\n{rows}\n'''", 1, "does not fit the drawing")


@pytest.mark.parametrize(
    ("text", "format"),
    [
        (CARVED + "start = [4, 4]", 1),
        (CARVED + "cheese = 1", 2),
        (CARVED + "start = [4, 4]\ncarve_from = [0, 0]", 3),
        (DRAWING + SHAPE, 3),
    ],
)
def test_only_a_replay_that_needs_format_3_has_it(text, format):
    replay = perfect_replay(build(replace(level_of(text), name="One")))
    assert json.loads(data := write_replay(replay))["format"] == format
    assert read_replay(data).level == replay.level
