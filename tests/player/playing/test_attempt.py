import pytest

from game.maze.grid import RIGHT, UP
from game.player.playing.attempt import Attempt, Phase
from game.rules.events import Bumped, Finished
from game.rules.inputs import Style
from tests.mazes import drawn

MAZE = drawn("##############\n#S          E#\n##############")


def started(blind=False):
    attempt = Attempt(MAZE, Style.MANUAL, blind, now=-3 if blind else -60)
    attempt.press(RIGHT, 0)
    return attempt


def test_the_first_step_starts_the_clock_and_a_wall_does_not():
    attempt = Attempt(MAZE, Style.MANUAL, False, 0)
    attempt.press(UP, 5)
    assert (attempt.phase, attempt.update(6)) == (Phase.READY, [Bumped(MAZE.start, UP)])
    attempt.press(RIGHT, 10)
    attempt.update(10.5)
    assert (attempt.phase, attempt.ticks) == (Phase.RUNNING, 50)


def test_a_blind_attempt_starts_by_itself_after_its_countdown():
    attempt = Attempt(MAZE, Style.MANUAL, True, 0)
    attempt.update(2.9)
    assert attempt.phase is Phase.COUNTDOWN
    attempt.update(4)
    assert (attempt.phase, attempt.ticks) == (Phase.RUNNING, 100)


def test_a_pause_in_the_countdown_begins_it_again():
    attempt = Attempt(MAZE, Style.MANUAL, True, 0)
    attempt.pause(2)
    attempt.resume(10)
    assert attempt.countdown(10) == 3


@pytest.mark.parametrize(("blind", "ticks"), [(False, 30), (True, 530)])
def test_a_pause_is_an_input_and_stops_the_clock_unless_blind(blind, ticks):
    attempt = started(blind)
    attempt.pause(0.2)
    attempt.resume(5.2)
    attempt.update(5.3)
    assert (attempt.ticks, attempt.inputs[-1]) == (ticks, (21, "pause"))


def test_the_clock_stops_at_the_exit():
    attempt = started()
    assert attempt.update(60)[-1] == Finished(121)
    assert (attempt.phase, attempt.ticks) == (Phase.OVER, 121)


def test_a_hint_gives_eight_steps_and_makes_the_run_assisted():
    attempt = started()
    assert [way for _, way in attempt.hint()] == [RIGHT] * 8
    assert attempt.assisted


def test_there_is_no_hint_while_the_maze_is_hidden_or_after_the_finish():
    counting, over = Attempt(MAZE, Style.MANUAL, True, 0), started()
    over.update(60)
    assert [(one.hint(), one.assisted) for one in (counting, over)] == [([], False)] * 2
