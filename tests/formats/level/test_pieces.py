"""Pieces survive every form that a level takes."""

import json
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from game.formats.drawing.writer import maze_text
from game.formats.export.maze_json import maze_json
from game.formats.export.svg import maze_svg
from game.formats.level.writer import write_level
from game.maze.generate.build import build
from tests.formats.samples import file_of
from tests.mazes import drawn
from tests.strategies import placed_puzzles, random_puzzles

BLOCKS = "#########\n#k S K>E#\n#c#######\n#########"


@given(st.one_of(placed_puzzles(), random_puzzles()))
def test_a_level_file_reads_back_equal(level):
    level = replace(level, name="Puzzle")
    assert file_of(write_level(level), "a.toml").level == level


@given(random_puzzles(), st.booleans())
def test_a_text_export_loads_back_as_the_same_maze(level, solution):
    maze = build(level)
    assert drawn(maze_text(maze, solution)).fingerprint == maze.fingerprint


def test_json_has_them_in_the_levels_shapes():
    fields = json.loads(maze_json(drawn(BLOCKS), solution=True))
    assert fields["keys"] == [[[1, 1], [5, 1]]]
    assert (fields["cheese"], fields["gates"]) == ([[1, 2]], [[6, 1, "right"]])
    assert [1, 2] in fields["solution"]


def test_paper_has_a_legend_only_where_there_are_pieces():
    assert "cheese" in maze_svg(drawn(BLOCKS), False).lower()
    assert "cheese" not in maze_svg(drawn("#####\n#S E#\n#####"), False).lower()
