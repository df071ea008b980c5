"""One change after another miscounts nothing, and leaves no name where it should not be."""

import shutil

import pytest

from game.room.model.facts import PlayMode
from game.room.pupil.identity import Naming
from game.room.teacher import amendments
from tests.room.test_managing import FIRST_SIGHT, with_list
from tests.rooms import (
    class_of,
    exchange,
    hosting,
    joined,
    markbook,
    points,
    pupil_id,
    restarted,
    start,
    wait,
    won_by,
)


def run_under_anas_name(teacher, **plan):
    with_list(teacher, "Ana", "Bo", "Cy")
    (at_anas,) = class_of(teacher, "Ana")
    start(teacher, [at_anas], FIRST_SIGHT, **plan)
    at_anas.race(5)
    teacher.end_round()
    return exchange(teacher, at_anas).results[0]


def absentees(teacher):
    return [row.name for row in markbook(teacher).pupils if row.absent[-1]]


def test_a_pupil_who_was_given_a_run_by_mistake_is_absent_again(teacher):
    run = run_under_anas_name(teacher)
    teacher.amend(amendments.move_run, run.id, pupil_id(teacher, "Bo"))
    assert (absentees(teacher), teacher.view.shown_players) == (["Cy"], ["Ana", "Bo"])
    teacher.undo()
    assert (absentees(teacher), teacher.view.shown_players) == (["Bo", "Cy"], ["Ana"])


def test_a_run_counts_for_one_pupil_however_often_it_is_moved_or_shown_again(host):
    run = run_under_anas_name(host)
    for name in ("Bo", "Cy"):
        host.amend(amendments.move_run, run.id, pupil_id(host, name))
    assert (points(host), absentees(host)) == ({"Ana": 0, "Bo": 0, "Cy": 25}, ["Bo"])
    host.hide_run(run.id, False)
    assert points(host) == {"Ana": 25, "Bo": 0, "Cy": 0}
    host.undo()
    host.undo()
    exchange(host)
    host.close()
    shutil.rmtree(host.home)
    restored = hosting(host.folder)
    assert (points(restored), absentees(restored)) == ({"Ana": 0, "Bo": 25, "Cy": 0}, ["Cy"])
    restored.close()


def test_a_run_that_is_moved_after_a_round_still_counts_for_a_team(teacher):
    run = run_under_anas_name(teacher, mode=PlayMode.TEAMS)
    teacher.amend(amendments.move_run, run.id, pupil_id(teacher, "Bo"))
    assert [(one.home, one.size) for one in exchange(teacher).teams] == [(1, 2), (0, 0)]
    teacher.undo()
    assert [(one.home, one.size) for one in exchange(teacher).teams] == [(1, 1), (0, 0)]


@pytest.mark.parametrize("late", [0, 99])
def test_undoing_another_try_that_was_had_leaves_the_first_time(teacher, late):
    (ana,) = class_of(teacher, "Ana")
    round = start(teacher, [ana], FIRST_SIGHT)
    first = ana.race(50)
    exchange(teacher, ana)
    teacher.amend(amendments.another_try, pupil_id(teacher, "Ana"), round.lesson, round.id)
    exchange(teacher, ana)
    ana.race(late)
    exchange(teacher, ana)
    teacher.undo()
    assert [one.result.ticks for one in exchange(teacher, ana).standings] == [first.ticks]


@pytest.mark.parametrize("comes_back", [with_list, class_of])
def test_a_pupil_whose_adding_was_undone_is_not_hidden_when_they_do_come(teacher, comes_back):
    teacher.amend(amendments.add_pupil, teacher.view.school_class.id, "Di")
    teacher.undo()
    comes_back(teacher, "Di")
    assert points(teacher) == {"Di": 0}


def test_a_maze_keeps_its_maker_through_a_merge(teacher):
    class_of(teacher, "Ben", "Ben Carter")
    start(teacher, [], maker=(ben := pupil_id(teacher, "Ben")))
    teacher.amend(amendments.merge, ben, pupil_id(teacher, "Ben Carter"))
    assert exchange(teacher).maker == "Ben Carter"


def test_the_leaders_run_is_handed_out_without_the_name_that_it_was_made_under(teacher):
    rude, bo = class_of(teacher, "Rudeword", "Bo")
    won_by(teacher, rude, bo)
    teacher.amend(amendments.rename, pupil_id(teacher, "Rudeword"), "Ana")
    exchange(teacher, rude, bo)
    assert b"Rudeword" not in bo.link.fetch(bo.news.bulletin.leader_run)


def test_a_name_that_was_turned_down_does_not_wait_again_after_a_restart(host):
    with_list(host, "Ana")
    class_of(host, "Ana")
    rude = joined(host, "Rudeword")
    host.turn_down("Rudeword")
    exchange(host, rude)
    view = wait(host := restarted(host), 3, rude)
    assert (view.unapproved, rude.naming) == ((), Naming.LEFT_OVER)
    host.close()
    kept = (one.read_bytes().lower() for one in host.home.rglob("*") if one.is_file())
    assert not any(b"rudeword" in data for data in kept)
