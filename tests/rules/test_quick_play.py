from dataclasses import replace

import pytest

from game.formats.level.codes import read_code, write_code
from game.maze.generate.build import build
from game.maze.grid import DIRECTIONS
from game.rules.origin import Origin, OriginKind
from game.rules.quick_play import stage_level, stage_maze
from game.store.progress.old_origins import infer_origin
from tests.mazes import coded

THINGS = ("remove_walls", "teleports", "keys", "cheese", "minotaur", "sight", "gates")


def things_in(stage):
    return frozenset(name for name in THINGS if getattr(stage_level(stage), name))


def can_leave_without(maze, door):
    seen, todo = {maze.start, door}, [maze.start]
    while todo:
        cell = todo.pop()
        near = (maze.beside(cell, way) for way in DIRECTIONS if maze.cells[cell] & way)
        new = {maze.pads.get(one, one) for one in near} - seen
        seen |= new
        todo += new - maze.exits
    return bool(seen & maze.exits) and seen >= {*maze.pieces.cheese, *dict(maze.pieces.keys)}


def test_one_new_thing_comes_at_a_time_and_all_by_the_tenth_stage():
    met = set()
    for stage in range(1, 11):
        assert len(things_in(stage) - met) == (stage > 3)
        met |= things_in(stage)
    assert met == set(THINGS)


def test_the_size_levels_off_and_the_variety_does_not():
    late = range(10**6, 10**6 + 20)
    assert max(stage_level(stage).width for stage in (*range(1, 200), *late)) == 28
    assert set().union(*map(things_in, late)) == set(THINGS)
    assert all(things_in(stage) != things_in(stage + 1) for stage in late)


@pytest.mark.parametrize("stage", range(1, 46))
def test_a_stage_soon_gives_a_maze_whose_doors_and_minotaur_matter(stage):
    maze = stage_maze(stage, (f"{stage}-{number}" for number in range(60)))
    assert build(read_code(write_code(maze.level))).fingerprint == maze.fingerprint
    assert len(maze.pieces.keys) == maze.level.keys
    assert not any(can_leave_without(maze, door) for _, door in maze.pieces.keys)
    if maze.level.minotaur:
        assert maze.route_steps > build(replace(maze.level, minotaur=0)).route_steps


def test_a_seed_whose_door_can_be_walked_round_is_passed_over():
    stage = next(one for one in range(1, 40) if things_in(one) >= {"remove_walls", "keys"})
    mazes = (build(replace(stage_level(stage), seed=str(seed))) for seed in range(2000))
    poor = next(m for m in mazes if any(can_leave_without(m, door) for _, door in m.pieces.keys))
    with pytest.raises(StopIteration):
        stage_maze(stage, [poor.level.seed])


def test_a_stage_of_the_first_release_is_still_known():
    maze = build(replace(coded("16x10r4t2:a").level, name="Quick play 6"))
    assert infer_origin(maze) == Origin(OriginKind.QUICK_PLAY, "6")
