"""Rules 2."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats.replay_file import read_replay, write_replay
from game.maze.generate.build import build
from game.rules.events import FoundCheese, FoundKey, Locked, Stepped
from game.rules.inputs import Style
from game.rules.losses import find_losses
from game.rules.perfect import perfect_replay, perfect_ticks, ticks_for
from game.rules.run import Run
from game.rules.splits import Splits
from game.rules.verify import judge
from tests.maze.plain_pieces import Board
from tests.mazes import coded, drawn
from tests.strategies import inputs, random_puzzles


def corridor(row):
    return drawn("\n".join(["#" * (len(row) + 2), f"#{row}#", "#" * (len(row) + 2)]))


def played(maze, keys, style=Style.MANUAL):
    run = Run(maze, style, keys)
    return run, run.advance(3000)


@given(random_puzzles())
def test_the_bot_reaches_the_perfect_time_and_loses_none(level):
    maze = build(level)
    replay = read_replay(write_replay(perfect_replay(maze)))
    assert judge(replay, build(replay.level)).ticks == ticks_for(len(Board(maze).route()))
    assert not find_losses(maze, Style.MANUAL, played(maze, replay.inputs)[1])


@given(random_puzzles(), inputs(), st.sampled_from(Style), st.integers(0, 40))
def test_no_input_makes_a_forbidden_step_or_beats_the_perfect_time(level, noise, style, kept):
    maze = build(level)
    best = perfect_replay(maze).inputs[:kept]
    begin = best[-1][0] if best else 0
    run, events = played(maze, [*best, *((begin + tick, key) for tick, key in noise)], style)
    plain, state = Board(maze), (maze.start, frozenset())
    for step in (event for event in events if isinstance(event, Stepped)):
        state = dict(plain.moves(state))[step.target]
    assert run.finished == plain.done(state) or run.step
    assert not run.finished or run.tick >= perfect_ticks(maze)


@pytest.mark.parametrize("style", Style)
def test_a_door_stops_the_runner_and_says_which_key_it_wants(style):
    maze = corridor("klS L KE")
    run, events = played(maze, [(0, "+right")], style)
    assert maze.point(run.cell) == (4, 1)
    assert [event for event in events if isinstance(event, Locked)] == [Locked(run.cell + 1, 1)]


def test_glide_stops_at_a_pick_up():
    maze = corridor("S k c K E")
    run, events = played(maze, [(0, "+right")], Style.GLIDE)
    assert (maze.point(run.cell), FoundKey(run.cell, 0) in events) == ((3, 1), True)


def test_an_exit_is_floor_until_the_cheese_is_collected():
    maze = corridor("S E c")
    run, events = played(maze, [(0, "+right")])
    assert (run.finished, FoundCheese(run.cell, 0) in events) == (False, True)
    assert played(maze, [(0, "+right"), (200, "+left")])[0].finished


def test_splits_follow_the_distance_left_with_what_is_held():
    maze = corridor("k   SK E")
    splits = Splits(maze)
    splits.follow(played(maze, perfect_replay(maze).inputs)[1])
    assert splits.reached(999) == tuple(map(ticks_for, (3, 6, 9, 11)))


@pytest.mark.parametrize(("code", "version"), [("8x6:a", 1), ("8x6k1c2:a", 2)])
def test_only_a_replay_with_pieces_has_the_new_versions(code, version):
    file = json.loads(write_replay(perfect_replay(coded(code))))
    assert (file["format"], file["rules"]) == (version, version)


def test_claiming_the_old_rules_does_not_switch_the_pieces_off():
    maze = coded("8x6k1c2:a")
    cheat = replace(perfect_replay(coded("8x6:a")), level=maze.level, fingerprint=maze.fingerprint)
    replay = read_replay(write_replay(cheat))
    assert not judge(replay, build(replay.level)).valid
