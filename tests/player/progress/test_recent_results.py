"""Records that are right, and how a runner is doing."""

from datetime import date
from math import inf

import pytest

from game.player.playing.maze_source import daily_source, preset_source
from game.player.progress.recent_results import average_of_five, best_average_of_five, streak
from game.rules.inputs import Category
from game.rules.perfect import perfect_replay
from game.rules.presets import MEDIUM
from game.rules.splits import segments
from tests.computer import Computer, press, run_perfectly
from tests.mazes import coded
from tests.tour import clumsy


@pytest.mark.parametrize(
    ("times", "average"),
    [
        ([1, 2, 3, 4], None),
        ([99, 5, 1, 3, 4, 2], 3),
        ([5, 1, 3, 4, None], 4),
        ([1, 2, 3, None, None], inf),
    ],
)
def test_an_average_drops_the_best_and_the_worst(times, average):
    assert average_of_five(times) == average


def test_a_streak_survives_until_today_is_over():
    days = {"2026-12-20", "2026-12-30", "2026-12-31", "2027-01-01"}
    assert [streak(days, date(2027, 1, day)) for day in (1, 2, 3)] == [3, 3, 0]


def test_the_dailys_first_try_is_its_result_and_takes_no_preset_record():
    computer, source = Computer(), daily_source("2026-12-25")
    series = computer.series(source.make(print), True, source.origin)
    first = run_perfectly(series, 13).replay.ticks
    series.restart(2000)
    assert run_perfectly(series, 2000).replay.ticks < first
    computer.jobs.flush()
    for records in (computer.progress.records, Computer().progress.records):
        assert records.daily_result("2026-12-25").ticks == first
        assert not records.on_board(MEDIUM.id, Category.FIRST_SIGHT).runs


def test_a_daily_that_was_given_up_has_no_result():
    computer, source = Computer(), daily_source("2026-12-25")
    series = computer.series(source.make(print), True, source.origin)
    series.update(4)
    series.restart(5)
    run_perfectly(series, 5)
    assert computer.progress.records.daily_result("2026-12-25") is None


@pytest.mark.parametrize(
    ("code", "player"), [("20x15r1:pear2", "Ana"), ("20x15:pear2", "Bo"), ("20x15s3k1:pear2", "")]
)
def test_a_carving_that_anybody_here_has_seen_is_not_first_sight(code, player):
    (before := Computer(player)).series(coded(code))
    before.jobs.flush()
    assert Computer("Ana").series(coded("20x15:pear2"), True).category is Category.SET_SEED


def test_a_typed_seed_never_counts_for_a_preset():
    computer, maze = Computer(), MEDIUM.find_maze(f"wise-owl-{n}" for n in range(10, 99))
    assert run_perfectly(computer.series(maze, True), 3).replay.category is Category.FIRST_SIGHT
    assert not computer.progress.records.on_board(MEDIUM.id, Category.FIRST_SIGHT).runs


def test_a_preset_maze_that_is_left_even_by_a_crash_has_no_time():
    computer, source = Computer(), preset_source(MEDIUM)
    run_perfectly(computer.series(source.make(print), True, source.origin), 3)
    computer.series(source.make(print), True, source.origin).update(4)
    # A countdown has shown nothing.
    computer.series(source.make(print), True, source.origin).update(1)
    computer.jobs.flush()
    tries = Computer().progress.tries_on_board(MEDIUM.id, Category.FIRST_SIGHT)
    assert sorted(bool(one.ticks) for one in tries) == [False, True]


@pytest.mark.parametrize("hint", [False, True])
def test_a_best_segment_outlives_a_restart_unless_it_had_a_hint(hint):
    computer, maze = Computer(), coded("9x7:a")
    press(series := computer.series(maze), clumsy(maze).inputs)
    series.update(100)
    slow = tuple(segments(series.splits()))
    series.restart(200)
    if hint:
        series.attempt.hint()
    inputs = perfect_replay(maze).inputs
    press(series, inputs[: len(inputs) // 2], 200)
    quick = series.splits()[0]
    series.restart(300)
    computer.jobs.flush()
    for golds in (series.golds, Computer().series(maze).golds):
        assert (golds[0], golds[3]) == (slow[0] if hint else quick, slow[3])


@pytest.mark.parametrize(
    ("times", "best"),
    [
        ([1, 2, 3, 4], None),
        ([90, 10, 20, 30, 40, 50, 99, 99], 30),
        ([10, None, 20, 30, 40], 30),
        ([10, None, 10, None, 10, 10], None),
        ([10, None, None, 10, 40, 40, 40], 40),
    ],
)
def test_the_best_average_is_of_five_in_a_row(times, best):
    assert best_average_of_five(times) == best
