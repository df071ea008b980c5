from dataclasses import replace

import pytest
from hypothesis import given, settings

from game.errors import MazerunError
from game.formats.level.codes import read_code, write_code
from game.maze.generate.build import build
from tests.maze.plain_pieces import Board
from tests.mazes import coded
from tests.strategies import random_puzzles


@settings(max_examples=150)
@given(random_puzzles())
def test_the_pieces_are_where_the_manual_puts_them(level):
    plain, pieces = Board(build(level.without_pieces())), build(level).pieces
    plain.add(level.keys, level.cheese, level.gates)
    assert (pieces.keys, pieces.cheese) == (tuple(plain.keys), tuple(plain.cheese))
    assert dict(pieces.gates) == plain.gates


@given(random_puzzles())
def test_they_leave_a_route_and_no_trap_and_move_no_wall_or_pad(level):
    maze, bare = build(level), build(level.without_pieces())
    assert (maze.cells, maze.pairs) == (bare.cells, bare.pairs)
    assert len(Board(maze).route()) == maze.route_steps
    assert not Board(maze).traps()
    cells = [maze.start, *maze.exits, *maze.pads, *maze.pieces.cells()]
    assert len(set(cells)) == len(cells)


@given(random_puzzles())
def test_a_door_is_on_the_way_and_its_key_is_off_it(level):
    way = {cell for cell, _ in build(level.without_pieces()).route()}
    for key, door in build(replace(level, keys=3)).pieces.keys:
        assert (key in way, door in way) == (False, True)


def test_a_maze_with_room_gets_all_that_it_asks_for_and_another_says_what_fitted():
    pieces = coded("20x15r10k2c5g3:apple").pieces
    assert (len(pieces.keys), len(pieces.cheese), len(pieces.gates)) == (2, 5, 3)
    assert [one.message for one in coded("9x9g2:apple").shortfalls] == [
        "gates asks for 2, but only 0 fit in this maze"
    ]


def test_a_code_is_read_in_any_order_and_written_in_one():
    assert write_code(read_code("20x15G3c5K2s4r10:apple")) == "20x15r10s4k2c5g3:apple"


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("9x9k5", "0 to 4"),
        ("9x9c9", "0 to 8"),
        ("2000x2000k1", "at most 0 in all"),
        ("500x500k2c3", "at most 4 in all"),
    ],
)
def test_past_a_limit_the_code_itself_is_refused(code, words):
    with pytest.raises(MazerunError, match=words):
        read_code(code)
