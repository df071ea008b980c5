"""What an edit must leave alone: the walls, the shape, and all that a smaller size hid."""

import itertools
import math
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest import mock

import pytest

from game.errors import LevelError
from game.formats.level.codes import read_code
from game.formats.level.strict import from_strict, to_strict
from game.maze import piece_kinds
from game.maze.editing import walls
from game.maze.editing.strokes import TOOLS, Tool
from game.maze.editing.survey import survey
from game.maze.level import Level
from game.player.draft import Draft
from game.store.levels.drafts import Original, original_of, save_edited
from game.store.levels.finding import listing_of, open_level
from tests.formats.samples import BLOCKS, LINES, level_of
from tests.maze.test_editing import cells, stroke

HEART = "shape = '''\n.##..##.\n########\n########\n.######.\n..####..\n...##...\n'''\n"
RING = "shape = '''\n.......\n.#####.\n.##.###\n.#####.\n.......\n'''\n"
FILES = {
    "plain.toml": "width = 8\nheight = 6\n",
    "extras.toml": "width = 8\nheight = 6\nremove_walls = '9%'\nadd_walls = 7\nteleports = 1\n",
    "heart.toml": HEART,
    "loops.toml": "seed = 'a'  # lucky\nremove_walls = 4\n" + HEART,
    "puzzle.toml": "remove_walls = 4\nadd_walls = 6\nteleports = 1\nkeys = 1\ncheese = 2\n" + HEART,
    "ring.toml": "cheese = 1\n" + RING,
    "marked.toml": "shape = '''\n-#S##1-\n#k#K###\n-1#c#E-\n'''\n",
    "gaps.txt": "+  +--+--+\n|        |\n+--+--+  +\n|        |\n+--+  +--+\n",
    "lines.txt": LINES,
    "blocks.txt": BLOCKS,
    "knocked.toml": f"remove_walls = 1\ndrawing = '''\n{BLOCKS}'''\n",
    "open.toml": "drawing = '''\n#S#####\n#.....#\n#.###..\n#...#E#\n#######\n'''\n",
}
KEEP_THE_WALLS = [tool for tool in TOOLS if tool not in (Tool.WALL, Tool.ERASER, Tool.SHAPE)]
FIELD = walls.cleared(Level("Field", width=12, height=8))


def draft_of(level):
    return Draft(level, Original(), mock.Mock(), seed="shown")


def shown(level):
    return survey(level).maze


def scribble(chance, level, tools):
    """A random stroke, which begins on the start one time in five. A refused one does nothing."""
    spots = [
        (chance.uniform(-1, level.width), chance.uniform(-1, level.height))
        for _ in range(chance.randint(1, 3))
    ]
    spots[0] = level.start_point() if chance.random() < 0.2 else spots[0]
    tool = chance.choice(tools)
    with suppress(LevelError):
        return tool, stroke(level, tool, *spots, another=chance.random() < 0.3)
    return tool, level


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", FILES)
def test_after_any_strokes_the_maze_on_screen_is_saved_and_a_shape_is_a_shape(name, seed, tmp_path):
    (path := tmp_path / name).write_text(FILES[name])
    chance, original = Random(f"{name}{seed}"), original_of(listing_of(path))
    draft = draft_of(open_level(path).level)
    for _ in range(25):
        original = save_edited(before := draft.level, original)
        saved = open_level(Path(original.path)).level
        assert (shown(saved).fingerprint, saved.shape) == (shown(before).fingerprint, before.shape)
        assert saved.seed or not saved.needs_seed
        replayed = from_strict(to_strict(shown(saved).level))
        assert (cells(replayed), replayed.shape) == (cells(before), before.shape)
        if chance.random() < 0.1:
            with suppress(LevelError):
                draft.resize(before.width + chance.randint(-1, 1), before.height + 1)
            continue
        tool, after = scribble(chance, before, [*TOOLS, *KEEP_THE_WALLS[:2]])
        assert tool is Tool.SHAPE or after.shape == before.shape
        assert tool not in KEEP_THE_WALLS or cells(after) == cells(before)
        draft.change(after)


def test_the_start_moves_alone_and_a_carved_level_keeps_its_seed():
    level = level_of("seed = 'a'\nremove_walls = 3\n" + HEART)
    moved = stroke(stroke(level, Tool.START, (4, 3)), Tool.START, (2, 2))
    assert moved == replace(level, start=(2, 2), carve_from=(1, 0))
    assert shown(moved).carving_print == shown(level).carving_print
    assert stroke(moved, Tool.START, (1, 0)) == replace(level, start=(1, 0))


def test_a_shape_whose_walls_were_changed_can_be_painted_and_carved_again():
    level = level_of("seed = 'a'\n" + HEART)
    opened = stroke(level, Tool.ERASER, (-1, 2), (8, 2), (8, 3), (-1, 3))
    assert (opened.drawn, opened.shape) == (True, level.shape)
    assert [bool(sides) for sides in cells(opened)] == list(map(bool, level.floor()))
    assert walls.carved(opened, "a").layout == level.layout
    assert stroke(opened, Tool.SHAPE, (0, 4)).floor() == stroke(level, Tool.SHAPE, (0, 4)).floor()


def furnished(name, chance):
    level = draft_of(level_of(FILES[name])).level
    for _ in range(chance.randrange(12)):
        level = scribble(chance, level, TOOLS[:-1])[1]
    return level


@pytest.mark.parametrize("name", [name for name in FILES if name.endswith(".toml")])
def test_any_sizes_and_then_the_first_again_give_the_first_level(name):
    chance = Random(name)
    for _ in range(15):
        draft = draft_of(first := furnished(name, chance))
        for _ in range(3):
            with suppress(LevelError):
                draft.resize(chance.randint(2, 11), chance.randint(2, 9))
        draft.change(replace(draft.level, sight=3))
        draft.resize(first.width, first.height)
        assert draft.level == replace(first, sight=3)


@pytest.mark.parametrize("name", [name for name in FILES if name.endswith(".toml")])
def test_strokes_on_a_smaller_level_survive_its_growing_and_shrinking_again(name):
    chance = Random(name)
    for _ in range(15):
        draft = draft_of(first := furnished(name, chance))
        try:
            draft.resize(first.width - 1, first.height - 1)
        except LevelError as error:
            # A shape that was painted only along the far edge has nothing left.
            assert "no room to walk" in error.brief
            continue
        for _ in range(3):
            draft.change(scribble(chance, draft.level, TOOLS)[1])
        edited = draft.level
        draft.resize(first.width, first.height)
        draft.resize(edited.width, edited.height)
        assert draft.level.layout == edited.layout
        assert set(edited.piece_points()) <= set(draft.level.piece_points())
        assert set(edited.portals) <= set(draft.level.portals)


def test_what_was_cut_off_comes_back_beside_what_was_drawn_meanwhile():
    def later(level):
        level = stroke(stroke(level, Tool.WALL, (0.5, 0.5), (3.5, 0.5)), piece_kinds.CHEESE, (2, 2))
        return stroke(level, piece_kinds.DOOR, (4, 4))

    level = stroke(FIELD, Tool.WALL, (8.5, 2.5), (11.5, 2.5), (10.5, 2.5), (10.5, 5.5))
    for tool, cell in (
        (piece_kinds.KEY, (1, 5)),
        (piece_kinds.DOOR, (11, 1)),
        (piece_kinds.CHEESE, (11, 4)),
    ):
        level = stroke(level, tool, cell)
    draft = draft_of(level)
    draft.resize(11, 8)
    draft.change(later(draft.level))
    draft.resize(12, 8)
    assert shown(draft.level).fingerprint == shown(later(level)).fingerprint


def test_nothing_comes_back_to_a_level_that_was_cleared():
    draft = draft_of(stroke(FIELD, Tool.WALL, (8.5, 2.5), (11.5, 2.5)))
    draft.resize(11, 8)
    draft.begin_afresh(walls.cleared(draft.level))
    draft.resize(12, 8)
    assert draft.level == FIELD


def wobbly(chance, corners, most):
    """The spots of a hand that goes from corner to corner, straying up to `most` to each side."""
    yield corners[0]
    for (x, y), (far_x, far_y) in itertools.pairwise(corners):
        length, pace = math.dist((x, y), (far_x, far_y)), chance.uniform(1, 3)
        dx, dy = (far_x - x) / length, (far_y - y) / length
        for along in (n / 5 for n in range(1, round(5 * length))):
            # Over half a cell beyond a corner is nearer to the next dot, and rightly reaches it.
            care = min(1, (length - along) / 1.5, 1 if (x, y) == corners[0] else along / 2)
            aside = most * care * math.sin(pace * along)
            yield x + dx * along - dy * aside, y + dy * along + dx * aside
        yield far_x, far_y


@pytest.mark.parametrize(
    "corners",
    [
        [(0.5, 2.5), (10.5, 2.5)],
        [(4.5, 7.5), (4.5, -0.5)],
        [(9.5, 1.5), (2.5, 1.5), (2.5, 5.5), (8.5, 5.5)],
    ],
)
def test_a_wobbly_drag_draws_what_a_steady_one_does(corners):
    chance, steady = Random(1), stroke(FIELD, Tool.WALL, *corners)
    for _ in range(20):
        assert stroke(FIELD, Tool.WALL, *wobbly(chance, corners, 0.65)) == steady


def test_a_drag_through_the_middle_of_the_cells_keeps_to_one_side():
    spots = [(0.5 + n / 2, 2.9 + 0.2 * (n % 2)) for n in range(19)]
    assert stroke(FIELD, Tool.WALL, *spots) == stroke(FIELD, Tool.WALL, (0.5, 2.5), (9.5, 2.5))


def test_a_wobbly_drag_sets_one_row_of_blocks():
    floor = bytes(0 < x < 11 and 0 < y < 7 for y in range(8) for x in range(12))
    hall = replace(FIELD, layout=walls.block_layout(floor, 12), start=(1, 1), exits=((10, 6),))
    walled = stroke(hall, Tool.WALL, *wobbly(Random(1), [(2, 3), (9, 3)], 0.65))
    assert [at for at in range(96) if walled.floor()[at] != floor[at]] == list(range(38, 46))


def test_a_step_of_one_cell_that_is_meant_is_drawn():
    corners = [(0.5, 2.5), (3.5, 2.5), (3.5, 3.5), (4.5, 3.5), (4.5, 2.5)]
    one_by_one = FIELD
    for ends in itertools.pairwise(corners):
        one_by_one = stroke(one_by_one, Tool.WALL, *ends)
    assert stroke(FIELD, Tool.WALL, *corners) == one_by_one
    assert sum(map(int.bit_count, cells(FIELD))) - sum(map(int.bit_count, cells(one_by_one))) == 12


def test_a_drag_that_stops_short_of_the_next_dot_draws_that_wall():
    whole = stroke(FIELD, Tool.WALL, (2.5, 2.5), (3.5, 2.5))
    assert stroke(FIELD, Tool.WALL, (2.5, 2.55), (3.1, 2.45)) == whole != FIELD


def test_a_slanting_drag_still_parts_the_maze():
    assert not survey(stroke(FIELD, Tool.WALL, (-1, 6), (12, 1))).route


def test_a_draft_gives_a_level_the_seed_that_is_shown():
    draft = draft_of(read_code("9x7"))
    assert (draft.level.seed, draft.unsaved) == ("shown", False)
