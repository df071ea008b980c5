from game.player.maze_source import quick_source
from game.player.series import State
from game.rules.inputs import Category
from game.store.runs import load_records
from tests.computer import Computer, press, run_perfectly
from tests.mazes import coded
from tests.tour import clumsy

MAZE = coded("6x5:a")


def test_an_attempt_is_counted_once_and_its_run_is_kept_once():
    computer = Computer("Ana")
    series = computer.series(MAZE)
    assert (series.state, series.attempts) == (State.NOT_BEGUN, 1)
    run_perfectly(series)
    series.update(2000)
    computer.jobs.flush()
    assert (series.state, series.attempts, len(load_records()[0])) == (State.KEPT, 1, 1)
    series.restart(2000)
    assert (series.state, series.attempts, series.finish) == (State.NOT_BEGUN, 2, None)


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
