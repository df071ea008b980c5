import pytest

from game.player.playing.attempt_series import RecordState
from game.player.playing.maze_source import preset_source, quick_source
from game.player.progress.tracker import Progress
from game.rules.inputs import Category
from game.rules.presets import MEDIUM
from game.rules.splits import segments
from game.store.progress.runs import load_records
from tests.computer import Computer, press, run_perfectly
from tests.mazes import coded
from tests.tour import clumsy

MAZE = coded("6x5:a")


def test_an_attempt_is_counted_once_and_its_run_is_kept_once():
    computer = Computer("Ana")
    series = computer.series(MAZE)
    assert (series.state, series.attempts) == (RecordState.NOT_BEGUN, 1)
    run_perfectly(series)
    series.update(2000)
    computer.jobs.flush()
    assert (series.state, series.attempts, len(load_records()[0])) == (RecordState.KEPT, 1, 1)
    series.restart(2000)
    assert (series.state, series.attempts, series.finish) == (RecordState.NOT_BEGUN, 2, None)


def test_a_maze_is_first_sight_until_it_has_been_shown():
    series = Computer().series(MAZE, first_sight=True)
    series.restart(1)
    assert (series.category, series.secret) == (Category.FIRST_SIGHT, True)
    series.update(5)
    series.restart(5)
    assert (series.category, series.secret) == (Category.SET_SEED, False)


def test_the_best_run_of_an_earlier_day_becomes_the_ghost_once_it_is_read():
    yesterday = Computer()
    best = run_perfectly(yesterday.series(MAZE)).replay
    yesterday.jobs.flush()
    today = Computer()
    series = today.series(MAZE)
    today.jobs.settle(10)
    series.update(1)
    assert [ghost.run.inputs for ghost in series.ghosts] == [best.inputs]


def test_a_quicker_run_is_a_record_but_not_with_a_hint():
    series = Computer().series(MAZE)
    press(series, clumsy(MAZE).inputs)
    series.update(100)
    series.restart(200)
    series.attempt.hint()
    assert not run_perfectly(series, 200).is_record
    series.restart(2000)
    assert run_perfectly(series, 2000).is_record


def test_a_run_says_where_it_came_from():
    computer = Computer()
    source = quick_source(computer.progress)
    run_perfectly(computer.series(source.make(print), origin=source.origin))
    computer.jobs.flush()
    assert Computer().progress.quick_stage() == 2


def test_beating_the_first_sight_time_is_a_record():
    series = Computer().series(MAZE, first_sight=True)
    first = run_perfectly(series, 13)
    series.restart(2000)
    second = run_perfectly(series, 2000)
    assert (first.is_record, second.is_record) == (False, True)
    assert second.old_record == first.replay.ticks


def test_a_run_that_is_slower_than_the_first_sight_time_is_no_record():
    series = Computer().series(MAZE, first_sight=True)
    first = run_perfectly(series, 3)
    series.restart(2000)
    press(series, clumsy(MAZE).inputs, 2000)
    series.update(3000)
    assert (series.finish.is_record, series.finish.old_record) == (False, first.replay.ticks)


def test_a_presets_sum_of_best_draws_on_all_the_mazes_that_share_its_record():
    computer, origin = Computer(), preset_source(MEDIUM).origin
    mazes = (MEDIUM.find_maze(f"{name}-{n}" for n in range(999)) for name in "ab")
    quick, slow = (computer.series(maze, True, origin) for maze in mazes)
    record = run_perfectly(quick, 3).replay.ticks
    finish = run_perfectly(slow, 60)
    assert finish.old_record == record < finish.replay.ticks
    pairs = zip(segments(quick.splits()), segments(slow.splits()), strict=True)
    assert finish.sum_of_best == sum(map(min, pairs)) <= record


@pytest.mark.parametrize("code", ["2x2:a", "6x5:a", "7x5r4t1k1c1g1:e", "9x7r9c3:b"])
def test_the_sum_of_best_of_one_run_is_its_time_and_a_hint_adds_nothing(code):
    series = Computer().series(coded(code), first_sight=True)
    first = run_perfectly(series, 5)
    series.restart(2000)
    series.attempt.hint()
    assert first.sum_of_best == run_perfectly(series, 2000).sum_of_best == first.replay.ticks


def test_a_run_that_ends_before_the_records_are_read_is_judged_by_them_once_they_are():
    computer = Computer()
    slow = computer.series(MAZE)
    press(slow, clumsy(MAZE).inputs)
    slow.update(100)
    computer.jobs.flush()
    computer.progress = Progress(lambda: "", computer.jobs, computer.notices)
    series = computer.series(MAZE)
    finish = run_perfectly(series)
    computer.jobs.flush()
    computer.progress.load()
    computer.jobs.settle(60)
    assert (finish.is_record, finish.is_first) == (True, False)
    assert (finish.old_record, len(series.history.runs)) == (slow.finish.replay.ticks, 2)
