from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import LevelError
from game.maze.generate import loops
from game.maze.generate.build import build
from game.maze.grid import DIRECTIONS, OPPOSITE
from game.maze.level import Level, Share
from game.maze.routes import UNREACHED, flood
from tests.maze.plain import Plain
from tests.mazes import coded, drawn
from tests.strategies import coded_levels, levels


def passages(maze):
    return sum(sides.bit_count() for sides in maze.cells) // 2


def landings(maze, cell):
    ahead = (maze.beside(cell, way) for way in DIRECTIONS if maze.cells[cell] & way)
    return [maze.pads.get(cell, cell) for cell in ahead]


@given(coded_levels(8))
def test_the_generator_does_what_its_page_says(level):
    maze = build(level)
    extras = level.remove_walls, level.add_walls, level.teleports
    plain = Plain(level.width, level.height, level.seed, *extras)
    assert maze.cells == plain.cells()
    assert [list(pair) for pair in maze.pairs] == sorted(plain.pairs)


def test_closing_loops_in_batches_changes_nothing(monkeypatch):
    monkeypatch.setattr(loops, "_BATCH", 7)
    assert coded("12x11r60a55:a").cells == Plain(12, 11, "a", 60, 55).cells()


@given(coded_levels(14))
def test_the_extras_change_exactly_the_counts_asked(level):
    maze = build(level)
    short = {problem.key for problem in maze.shortfalls}
    left = len(maze.cells) - 1 + level.remove_walls - level.add_walls
    assert "remove_walls" not in short
    assert passages(maze) == (maze.route_steps if "add_walls" in short else left)
    assert (len(maze.pairs) == level.teleports) != ("teleports" in short)


@given(coded_levels(14))
def test_while_there_are_loops_a_new_wall_cuts_nothing_off(level):
    maze = build(replace(level, add_walls=min(level.add_walls, level.remove_walls)))
    assert UNREACHED not in flood(maze.cells, maze.width, [0], {})


@given(levels())
def test_wherever_the_runner_gets_to_an_exit_can_still_be_reached(level):
    maze = build(level)
    steps, frontier, seen, found = 0, {maze.start}, set(), None
    while frontier:
        assert all(maze.distances[cell] != UNREACHED for cell in frontier)
        found = steps if found is None and frontier & maze.exits else found
        seen |= frontier
        frontier = {n for cell in frontier - maze.exits for n in landings(maze, cell)} - seen
        steps += 1
    assert maze.route_steps == found


@given(levels())
def test_no_pad_can_trap_the_runner(level):
    maze = build(level)
    assert len(maze.pads) == 2 * len(maze.pairs)
    for pad in maze.pads:
        ways = [way for way in DIRECTIONS if maze.cells[pad] & way]
        assert ways
        assert pad not in {maze.start, *maze.exits}
        assert all(maze.beside(pad, way) not in maze.pads for way in ways)


@given(levels())
def test_walls_have_two_sides_and_the_border_stays(level):
    maze = build(level)
    for cell, sides in enumerate(maze.cells):
        for way in (way for way in DIRECTIONS if sides & way):
            other = maze.beside(cell, way)
            (x, y), (ox, oy) = maze.point(cell), maze.point(other)
            assert abs(x - ox) + abs(y - oy) == 1
            assert other >= 0
            assert maze.cells[other] & OPPOSITE[way]


@given(levels(), st.sets(st.sampled_from(["remove_walls", "add_walls"])), st.integers(0, 100))
def test_a_mazes_own_level_builds_it_again(level, shared, percent):
    maze = build(replace(level, **dict.fromkeys(shared, Share(percent))))
    assert build(maze.level).fingerprint == maze.fingerprint


def test_teleports_leave_the_walls_as_they_were():
    assert coded("20x15r9a4t3:a").cells == coded("20x15r9a4:a").cells


def test_a_share_rounds_down_and_is_of_what_stands_at_that_stage():
    maze = build(Level(width=10, height=10, seed="a", remove_walls=Share(10), add_walls=Share(5)))
    assert (maze.level.remove_walls, maze.level.add_walls) == (8, 5)  # of 81, then of 107


def test_in_a_block_drawing_removing_a_wall_knocks_out_a_block():
    picture = "#######\n#S#E  #\n# ### #\n#     #\n#######"
    assert drawn(picture).route_steps == 10
    assert drawn(picture, seed="a", remove_walls=Share(100)).route_steps == 2


def test_pads_side_by_side_are_refused_before_carving_could_join_them():
    with pytest.raises(LevelError, match="could trap the runner"):
        build(Level(width=5, height=5, seed="a", portals=(((1, 1), (1, 2)),)))


def test_the_fingerprint_follows_play_and_nothing_else():
    level = Level(width=9, height=9, seed="a")
    same = replace(level, name="Other", theme="neon", time_limit=60)
    changes = {"sight": 3}, {"remove_walls": 1}, {"teleports": 1}, {"exits": ((0, 8),)}
    assert build(same).fingerprint == build(level).fingerprint
    for change in changes:
        assert build(replace(level, **change)).fingerprint != build(level).fingerprint
