"""Editing, without a window."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.errors import LevelError
from game.formats.level.rewriter import rewrite_level
from game.formats.level.writer import write_level
from game.maze import piece_kinds
from game.maze.editing import things, walls
from game.maze.editing.fitting import is_fixed
from game.maze.editing.strokes import TOOLS, Stroke, Tool, brush_at
from game.maze.editing.survey import sketch, survey
from game.maze.generate.pace import Pace, with_pace
from game.maze.grid import DOWN
from game.maze.level import Level, how_many
from game.player.draft import Draft
from game.store.levels.drafts import Original
from tests.formats.samples import BLOCKS, LINES, file_of
from tests.mazes import coded
from tests.strategies import bare_levels, levels, random_puzzles

BLANK = walls.cleared(Level("Blank", width=5, height=4))


def stroke(level, tool, *spots, another=False):
    pen = Stroke(tool, level, survey(level).maze, spots[0], "s", another)
    for spot in spots:
        pen.drag(spot)
    pen.release()
    return pen.level


def cells(level):
    return survey(level).maze.cells


spots = st.tuples(*[st.integers(-4, 36).map(lambda n: n / 4)] * 2)
edits = st.one_of(
    *[
        st.tuples(
            st.sampled_from(TOOLS), st.lists(spots, min_size=1, max_size=3), st.booleans()
        ).map(lambda drawn: lambda level: stroke(level, drawn[0], *drawn[1], another=drawn[2]))
    ]
    * 2,
    st.tuples(st.integers(1, 10), st.integers(1, 10)).map(
        lambda size: lambda level: walls.resized(level, *size)
    ),
    st.sampled_from(
        [
            walls.cleared,
            lambda level: things.with_best_lair(level, survey(level).maze),
            lambda level: walls.carved(level, "new"),
            lambda level: replace(level, author='"#\\'),
        ]
    ),
)
starts = st.one_of(
    levels(),
    random_puzzles(),
    st.builds(with_pace, bare_levels(6), st.sampled_from([Pace.TURNS, Pace.MINOTAUR])),
    st.sampled_from([BLANK, *(file_of(text, "a.txt").level for text in (BLOCKS, LINES))]),
)


@settings(max_examples=200)
@given(starts, st.lists(edits, min_size=1, max_size=12))
def test_any_edits_save_and_load_back_equal_and_undo_to_the_start(first, steps):
    first = replace(first, name="Edited")
    draft = Draft(first, Original(), mock.Mock())
    text = write_level(first)
    for step in steps:
        with suppress(LevelError):
            draft.change(step(draft.level))
        assert how_many(draft.level.minotaur) <= 1
        text = rewrite_level(draft.level, text, "a.toml")
        assert file_of(text, "a.toml").level == draft.level
    last = draft.level
    if is_fixed(last):
        assert sketch(last).maze.fingerprint == survey(last).maze.fingerprint
    while draft.can_undo:
        draft.undo()
    assert (draft.level, draft.unsaved) == (first, False)
    while draft.can_redo:
        draft.redo()
    assert draft.level == last


def test_a_wall_follows_the_drag_from_dot_to_dot_and_the_eraser_opens_it():
    walled = stroke(BLANK, Tool.WALL, (1.4, -0.6), (1.7, 3.6))
    found = survey(walled)
    assert (found.route, found.reached) == (None, b"\1\1\0\0\0" * 4)
    assert found.problems[0].cell == (4, 3)
    opened = stroke(walled, Tool.ERASER, (1, 2), (2, 2))
    assert [at for at in range(20) if cells(opened)[at] != cells(walled)[at]] == [11, 12]


def test_a_click_sets_the_nearest_wall_and_never_opens_the_border():
    assert not cells(stroke(BLANK, Tool.WALL, (2.1, 1.4)))[7] & DOWN
    assert stroke(BLANK, Tool.ERASER, (0, 2), (-1, 2)) == BLANK


@pytest.mark.parametrize("code", ["9x7:a", "9x7r5a3t1k1c1g1:a"])
@pytest.mark.parametrize(
    "tool", [Tool.START, Tool.EXIT, piece_kinds.CHEESE, piece_kinds.GATE, piece_kinds.KEY]
)
def test_placing_a_thing_keeps_the_walls_and_everything_else(code, tool):
    before = coded(code)
    free = next(
        cell for cell in range(20, 63) if cell not in (*before.pads, *before.pieces.cells())
    )
    after = survey(stroke(before.level, tool, before.point(free))).maze
    assert (after.cells, after.pairs) == (before.cells, before.pairs)
    assert set(before.pieces.cells()) <= set(after.pieces.cells())
    assert free in (after.start, *after.exits, *after.pieces.cells())


def test_things_are_dragged_turned_and_erased():
    level = stroke(
        stroke(stroke(BLANK, piece_kinds.KEY, (1, 1)), piece_kinds.KEY, (1, 2)),
        piece_kinds.DOOR,
        (3, 1),
    )
    level = stroke(stroke(level, piece_kinds.GATE, (2, 2)), piece_kinds.GATE, (2, 2))
    assert (level.keys, level.gates) == ((((1, 1),), ((1, 2), (3, 1))), ((2, 2, "down"),))
    level = stroke(stroke(level, piece_kinds.DOOR, (3, 1)), piece_kinds.CHEESE, (3, 1), (3, 2))
    assert level.keys == (((1, 1), (3, 2)), ((1, 2),))
    assert stroke(level, Tool.ERASER, (1, 1)).keys == (((1, 2),),)


@pytest.mark.parametrize(
    ("tool", "spots", "words"),
    [
        (piece_kinds.DOOR, [(1, 1)], "a key first"),
        (Tool.PADS, [(1, 1), (2, 1)], "move them apart"),
        (piece_kinds.CHEESE, [(0, 0), (4, 3)], "both at"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(tool, spots, words):
    with pytest.raises(LevelError, match=words):
        stroke(BLANK, tool, *spots)


def test_a_painted_shape_is_carved():
    level = stroke(BLANK, Tool.SHAPE, (0, 0), (2, 0))
    assert level.floor() == b"\1\1\1\1\0" * 2 + bytes(10)
    assert survey(level).route


def test_growing_and_shrinking_again_keeps_the_walls():
    level = stroke(BLANK, Tool.WALL, (1.5, -0.5), (1.5, 2.5), (3.5, 2.5))
    assert walls.resized(walls.resized(level, 9, 9), 5, 4) == level


@st.composite
def floors(draw):
    """Of 6 by 5 cells, with a start and an exit in the top left corner."""
    return b"\1\1" + bytes(draw(st.lists(st.booleans(), min_size=28, max_size=28)))


def laid_out(layout):
    return Level(width=6, height=5, layout=layout, start=(0, 0), exits=((1, 0),))


@given(floors(), st.sets(st.tuples(st.integers(1, 4), st.integers(1, 3))), st.booleans())
def test_blocks_are_mended_as_if_drawn_afresh(floor, points, standing):
    edited = walls.with_blocks(laid_out(walls.block_layout(floor, 6)), points, standing)
    floor = bytes(not standing if (n % 6, n // 6) in points else floor[n] for n in range(30))
    assert edited.layout == walls.block_layout(floor, 6)


@given(floors(), st.integers(3, 8), st.integers(2, 8))
def test_resizing_cuts_a_shape_and_gives_cut_blocks_a_border(floor, width, height):
    def cut(across, down):
        points = product(range(height), range(width))
        return bytes(
            x < min(across, 6) and y < min(down, 5) and floor[6 * y + x] for y, x in points
        )

    shape = walls.resized(laid_out(walls.shape_layout(floor)), width, height)
    assert shape.layout == walls.shape_layout(cut(width, height))
    blocks = walls.resized(laid_out(walls.block_layout(floor, 6)), width, height)
    assert blocks.layout == walls.block_layout(
        cut(width - (width < 6), height - (height < 5)), width
    )


@given(st.lists(st.booleans(), min_size=4, max_size=4).map(bytes))
def test_there_is_room_from_two_floor_cells_up(floor):
    for layout in walls.block_layout(floor, 2), walls.shape_layout(floor):
        assert Level(width=2, height=2, layout=layout).has_room == (sum(floor) >= 2)


def test_the_brush_stops_at_every_edge():
    assert stroke(BLANK, Tool.SHAPE, (4, 2), (5, 4)).floor() == bytes(14) + b"\1\0\0\0\0\1"
    assert stroke(BLANK, Tool.SHAPE, (-1, 0)).floor() == b"\1\0\0\0\0\1" + bytes(14)


@pytest.mark.parametrize("size", [(3, 3), (3, 9), (9, 2), (5, 7), (8, 4)])
def test_resizing_moves_the_outer_wall_and_no_other(size):
    wall = (1.5, -0.5), (1.5, 0.5), (-0.5, 0.5)
    drawn_later = stroke(walls.cleared(Level("Blank", "", "", *size)), Tool.WALL, *wall)
    assert walls.resized(stroke(BLANK, Tool.WALL, *wall), *size) == drawn_later


def test_what_the_editor_draws_is_read_back_without_a_warning():
    moved = stroke(stroke(BLANK, Tool.EXIT, (4, 1)), Tool.START, (3, 3))
    for level in (BLANK, walls.resized(BLANK, 8, 8), walls.resized(moved, 3, 3)):
        assert file_of(rewrite_level(level, "", "a.toml"), "a.toml").notes == ()
    assert walls.resized(BLANK, 8, 8).exits == ((7, 7),)
    assert walls.resized(moved, 8, 8).exits == ((4, 1),)


@given(st.sampled_from([Tool.WALL, Tool.ERASER]), st.lists(spots, min_size=2, max_size=5))
def test_a_fast_mouse_draws_what_a_slow_one_does(tool, path):
    maze = coded("9x9:a")
    pen = Stroke(tool, maze.level, maze, path[0], "s")
    pen.drag(*path)
    pen.release()
    assert cells(pen.level) == cells(stroke(maze.level, tool, *path))


@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (0, -1), (1, 1), (-1, -1)])
def test_a_brush_covers_all_that_it_passes_over_up_to_the_edge(dx, dy):
    maze, way = coded("48x56:a"), [(20 + dx * n, 20 + dy * n) for n in range(45)]
    pen = Stroke(Tool.SHAPE, maze.level, maze, way[0], "s")
    pen.drag(way[9], way[-1])
    covered = {point for at in way for point in product(*brush_at(maze.level, at))}
    assert pen.level.floor() == bytes((x, y) in covered for y in range(56) for x in range(48))
