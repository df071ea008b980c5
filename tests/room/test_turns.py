"""A round whose maze goes by turns is won in the fewest steps."""

from dataclasses import replace

import pytest

from game.room.book import markbook_file
from game.room.model.facts import RoundKind
from game.room.model.live_runners import LiveRace, RunnerState
from game.rules.inputs import Style
from game.rules.perfect import perfect_replay
from game.rules.run import Run
from game.ui.scenes.room.tables import rank_row
from tests.mazes import coded
from tests.rooms import class_of, exchange, markbook, points, start, wait

MAZE = coded("9x9r20m1:apple")
BEST = perfect_replay(MAZE)


def with_waits(count):
    """The Minotaur is stuck just before the last step, so waiting there is safe."""
    *actions, last = (action for _, action in BEST.inputs)
    return tuple((16 * turn, one) for turn, one in enumerate([*actions, *["wait"] * count, last]))


def hand_in(pupil, waits, begun=None):
    (attempt, round), inputs = begun or pupil.begin(), with_waits(waits)
    about = {"id": attempt, "round": round, "player": pupil.identity.player}
    pupil.addressed(replace(BEST, inputs=inputs, ticks=16 * len(inputs), **about))()


@pytest.mark.parametrize("kind", RoundKind)
def test_the_fewest_steps_win_however_long_they_took(teacher, kind):
    quick, slow, tied = pupils = class_of(teacher, "Quick", "Slow", "Tied")
    start(teacher, pupils, kind, maze=MAZE)
    hand_in(quick, 1)
    wait(teacher, 30, *pupils)
    hand_in(slow, 0)
    hand_in(tied, 0)
    view = exchange(teacher, *pupils)
    assert points(teacher) == {"Quick": 20, "Slow": 25, "Tied": 25}
    assert rank_row(view.ranks[0]).score.rstrip("*") == f"{MAZE.route_steps} steps"
    first = dict(zip(*markbook_file._rounds(markbook(teacher))[:2], strict=True))
    assert (first["Seconds"], first["Steps"]) == (None, MAZE.route_steps)


def test_no_code_run_or_step_gives_the_answer_away_until_the_round_is_over(teacher):
    ana, bo = pupils = class_of(teacher, "Ana", "Bo")
    start(teacher, pupils, maze=MAZE)
    (run := BEST.start(MAZE)).advance(64)
    ana.show((begun := ana.begin())[0], run, hinted=False)
    hand_in(ana, 0, begun)
    exchange(teacher, *pupils)
    bulletin = bo.news.bulletin
    assert (bulletin.round.code, bulletin.leader_run, bo.link.classmates()) == ("", "", [])
    assert any(line.inputs for line in teacher.heard)
    teacher.end_round()
    exchange(teacher, *pupils)
    assert bo.fetch_leader().inputs == BEST.inputs


def test_a_hint_costs_the_rank_of_later_attempts_too(teacher):
    ana, bo = pupils = class_of(teacher, "Ana", "Bo")
    start(teacher, pupils, maze=MAZE)
    hand_in(bo, 2)
    for pupil in pupils:
        pupil.show(pupil.begin()[0], BEST.start(MAZE), hinted=True)
        hand_in(pupil, 0)
    view = exchange(teacher, ana, bo)
    assert points(teacher) == {"Ana": 13, "Bo": 25}
    assert view.ranks[0].ticks == BEST.ticks + 32


def test_the_projector_follows_an_undo_and_lets_a_pupil_think(teacher):
    (ana,) = class_of(teacher, "Ana")
    race, now = LiveRace(start(teacher, [ana], maze=MAZE).id, MAZE, 0), 0
    attempt, _ = ana.begin()
    for turns in (5, 2, 3):
        (run := Run(MAZE, Style.MANUAL, list(BEST.inputs[:turns]))).advance(16 * turns)
        for _ in range(15):
            ana.show(attempt, run, hinted=False)
            exchange(teacher, ana)
            race.hear(teacher.heard, now := now + 1)
            teacher.heard.clear()
            race.play(now)
        runner = race.runners["ana"]
        assert (runner.attempts[0].run.cell, runner.status(now)) == (run.cell, RunnerState.RUNNING)
