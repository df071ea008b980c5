"""A mixed class over every link: approved names, small things put right, fair points and teams."""

import json
import zipfile
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import verify_replay
from game.cli.main import main
from game.room.book.markbook_file import save_markbook
from game.room.book.records import Records
from game.room.model.facts import POINTS, PlayMode, RoundKind
from game.room.model.teams import deal
from game.room.pupil.identity import Naming
from game.room.teacher import amendments
from game.room.teacher.sent_levels import all_sent_in
from game.room.teacher.set_work import prepare_work
from game.store.levels.finding import build_file, find_levels
from tests.rooms import (
    MAZE,
    Desk,
    carried_on,
    class_of,
    exchange,
    joined,
    markbook,
    needs_letterbox,
    next_lesson,
    places,
    points,
    pupil_id,
    restarted,
    start,
    wait,
    won_by,
)

FIRST_SIGHT = RoundKind.FIRST_SIGHT


def with_list(teacher, *names):
    teacher.set_class_list(class_id := teacher.view.school_class.id, names)
    return class_id


# Names


@pytest.mark.parametrize("has_list", [True, False])
def test_a_typed_name_reaches_nobody_until_the_teacher_lets_it_in(teacher, has_list):
    (ana,) = class_of(teacher, "Ana")
    with_list(teacher, "Ana") if has_list else teacher.change_class(approves_names=True)
    late, rude = joined(teacher, "Latecomer"), joined(teacher, "Rudeword")
    view = exchange(teacher, ana, late, rude)
    assert (view.unapproved, view.shown_players) == (("Latecomer", "Rudeword"), ["Ana"])
    assert (late.naming, late.is_left_out) == (Naming.UNAPPROVED, True)
    teacher.amend(amendments.add_pupil, view.school_class.id, "Latecomer")
    teacher.turn_down("Rudeword")
    view = exchange(teacher, ana, late, rude)
    assert (view.unapproved, view.shown_players) == ((), ["Ana", "Latecomer"])
    assert (late.naming, rude.naming) == (Naming.JOINED, Naming.LEFT_OVER)
    assert "Rudeword" not in f"{ana.news} {list(teacher.heard)} {teacher.book.facts()}"


@needs_letterbox
def test_set_work_under_an_unknown_name_waits_and_can_go_to_a_listed_pupil(teacher):
    class_id = with_list(teacher, "Ben Carter")
    teacher.set_work(prepare_work("Ours", find_levels()[:1]))
    teacher.close()
    (ben := Desk(teacher)).give_name("Benny")
    ben.turn()
    ben.finish(maze=build_file(ben.news.work_levels[0].open()))
    ben.turn()
    view = exchange(teacher := carried_on(teacher.again()), other := Desk(teacher))
    assert (view.unapproved, points(teacher)) == (("Benny",), {"Ben Carter": 0})
    assert "Benny" not in repr(other.news)
    teacher.amend(amendments.take_for, class_id, "Benny", pupil_id(teacher, "Ben Carter"))
    assert (exchange(teacher).unapproved, points(teacher)) == ((), {"Ben Carter": 5})


def test_a_waiting_name_that_is_a_listed_pupils_joins_as_that_pupil(teacher):
    class_id = with_list(teacher, "Ben Carter")
    ben = joined(teacher, "Ben")
    teacher.amend(amendments.take_for, class_id, "Ben", pupil_id(teacher, "Ben Carter"))
    exchange(teacher, ben)
    assert (ben.naming, ben.news.note.name) == (Naming.TAKEN, "Ben Carter")
    ben.give_name("Ben", same_pupil=True)
    assert (exchange(teacher, ben).shown_players, ben.label) == (["Ben Carter"], "Ben Carter")


def test_the_class_shows_who_is_here_who_has_gone_and_who_is_absent(teacher):
    with_list(teacher, "Ana", "Bo", "Cy")
    ana, _ = class_of(teacher, "Ana", "Bo")
    view = wait(teacher, 8, ana)
    assert [(one.name, one in view.present, one.id in view.here) for one in view.members] == [
        ("Ana", True, True),
        ("Bo", True, False),
        ("Cy", False, False),
    ]


# Putting things right


def test_a_pupil_whose_name_is_put_right_keeps_their_runner(teacher):
    pupils = class_of(teacher, "Oilver")
    before = exchange(teacher, *pupils).look_of("Oilver")
    teacher.amend(amendments.rename, pupil_id(teacher, "Oilver"), "Oliver")
    assert exchange(teacher, *pupils).look_of("Oliver") == before


def test_a_renamed_pupil_races_on_and_the_old_name_is_shown_to_nobody(teacher):
    rude, bo = class_of(teacher, "Rudeword", "Bo")
    won_by(teacher, rude, bo)
    teacher.amend(amendments.rename, pupil_id(teacher, "Rudeword"), "Ana")
    won_by(teacher, rude, bo)
    assert (points(teacher), rude.label) == ({"Ana": 50, "Bo": 44}, "Ana")
    assert (bo.fetch_leader().player, "Rudeword" in repr(bo.news)) == ("Ana", False)
    teacher.undo()
    assert points(teacher) == {"Bo": 44, "Rudeword": 50}


def test_two_pupils_are_merged_over_all_lessons_and_parted_again(teacher):
    won_by(teacher, *class_of(teacher, "Ben Carter", "Cy"))
    next_lesson(teacher)
    won_by(teacher, *(pupils := class_of(teacher, "Ben")))
    apart = points(teacher)
    teacher.amend(amendments.merge, pupil_id(teacher, "Ben"), pupil_id(teacher, "Ben Carter"))
    assert points(teacher) == {"Ben Carter": 50, "Cy": 22}
    assert exchange(teacher, *pupils).shown_players == ["Ben Carter"] == [pupils[0].label]
    teacher.undo()
    assert (points(teacher), exchange(teacher, *pupils).shown_players) == (apart, ["Ben"])
    won_by(teacher, *pupils)
    teacher.amend(amendments.merge, pupil_id(teacher, "Ben"), pupil_id(teacher, "Ben Carter"))
    won_by(teacher, *pupils)
    teacher = restarted(teacher)
    assert points(teacher) == {"Ben Carter": 100, "Cy": 22}
    teacher.delete(pupil_id(teacher, "Ben Carter"))
    assert (points(teacher), "Ben" in repr(teacher.book.facts())) == ({"Cy": 25}, False)


def test_a_new_list_with_a_merged_name_on_it_loses_no_pupil(teacher):
    class_of(teacher, "Ben", "Ben Carter")
    teacher.amend(amendments.merge, pupil_id(teacher, "Ben"), pupil_id(teacher, "Ben Carter"))
    with_list(teacher, "Ben", "Ben Carter")
    assert list(points(teacher)) == ["Ben", "Ben Carter"]


def test_a_run_is_moved_to_its_owner_and_the_name_gets_its_try_back(teacher):
    with_list(teacher, "Ana", "Bo")
    (at_anas,) = class_of(teacher, "Ana")
    round = start(teacher, [at_anas], FIRST_SIGHT)
    at_anas.race(5)
    (run,) = exchange(teacher, at_anas).results
    teacher.amend(amendments.move_run, run.id, pupil_id(teacher, "Bo"))
    (moved,) = exchange(teacher, at_anas).standings
    assert (points(teacher), at_anas.own_try(round)) == ({"Ana": 0, "Bo": 25}, None)
    assert verify_replay(teacher.book.path_of(moved.result)).proof[0].player == "Bo"
    teacher.undo()
    exchange(teacher, at_anas)
    assert (points(teacher), at_anas.note.home) == ({"Ana": 25, "Bo": 0}, True)


@pytest.mark.parametrize(("late", "order"), [(0, "AB"), (99, "BA"), (None, "BA")])
def test_another_try_can_only_help(teacher, late, order):
    a, b = class_of(teacher, "A", "B")
    round = start(teacher, [a, b], FIRST_SIGHT)
    first, _ = a.race(50), b.race(20)
    exchange(teacher, a, b)
    teacher.amend(amendments.another_try, pupil_id(teacher, "A"), round.lesson, round.id)
    exchange(teacher, a)
    assert (a.own_try(round), a.note.home) == (None, False)
    teacher.undo() if late is None else a.race(late)
    view = exchange(teacher, a)
    assert ("".join(one.player for one in view.standings), a.note.home) == (order, True)
    assert max(one.result.ticks for one in view.standings) <= first.ticks


def test_adding_a_late_comer_can_be_undone(teacher):
    teacher.amend(amendments.add_pupil, teacher.view.school_class.id, "Di")
    assert points(teacher) == {"Di": 0}
    teacher.undo()
    assert (points(teacher), teacher.sync().members) == ({}, [])


# Points


def test_finishing_earns_at_least_half_of_winning():
    assert 2 * min(POINTS) >= max(POINTS) and list(POINTS) == sorted(POINTS, reverse=True)


@pytest.mark.parametrize("kind", RoundKind)
def test_a_hint_costs_the_rank_and_keeps_the_points_for_finishing(teacher, kind):
    ana, bo = class_of(teacher, "Ana", "Bo")
    start(teacher, [ana, bo], kind)
    ana.race(0, assisted=True)
    bo.race(50)
    view = exchange(teacher, ana, bo)
    assert (places(view.standings), points(teacher)) == ([(1, "Bo")], {"Ana": 13, "Bo": 25})
    assert (ana.note.rank.rank, ana.note.rank.points) == (0, 13)


def test_a_round_keeps_the_table_that_it_was_raced_under(teacher, monkeypatch):
    pupils = class_of(teacher, "Ana", "Bo")
    won_by(teacher, *pupils)
    monkeypatch.setattr("game.room.teacher.commands.POINTS", (1000, 900))
    won_by(teacher, *pupils)
    assert points(restarted(teacher)) == {"Ana": 1025, "Bo": 922}


def two_lessons_of_set_work(teacher):
    """Ana finishes a level before it is set, and Bo is absent from the second lesson."""
    with_list(teacher, "Ana", "Bo", "Cy")
    first, second = (build_file(one.open()) for one in find_levels()[:2])
    teacher.set_work(prepare_work("One", find_levels()[:1]))
    ana, bo = class_of(teacher, "Ana", "Bo")
    for pupil, maze, hinted in ((ana, first, False), (ana, second, False), (bo, first, True)):
        pupil.finish(maze=maze, assisted=hinted)
    exchange(teacher, ana, bo)
    next_lesson(teacher)
    teacher.set_work(prepare_work("Two", find_levels()[:2]))
    exchange(teacher, ana)
    ana.finish(maze=first)
    return exchange(teacher, ana)


def test_each_set_level_earns_points_once(teacher):
    assert list(two_lessons_of_set_work(teacher).totals) == [(1, "Ana", 5)]
    assert [(row.name, row.lesson_points, row.absent) for row in markbook(teacher).pupils] == [
        ("Ana", (5, 5), (False, False)),
        ("Bo", (5, 0), (False, True)),
        ("Cy", (0, 0), (True, True)),
    ]
    assert list(exchange(restarted(teacher)).totals) == [(1, "Ana", 5)]


def test_the_markbook_shows_absences_and_all_set_work(host, capsys):
    two_lessons_of_set_work(host)
    with zipfile.ZipFile(save_markbook(markbook(host))) as book:
        strings = ElementTree.fromstring(book.read("xl/sharedStrings.xml"))
        sheet = ElementTree.fromstring(book.read("xl/worksheets/sheet1.xml"))
    words = ["".join(one.itertext()) for one in strings]
    head, _, bo, cy = (
        [words[int(cell[0].text)] if cell.get("t") == "s" else float(cell[0].text) for cell in row]
        for row in sheet.iterfind(".//{*}row")
    )
    assert [one.partition(":")[0] for one in head[5:]] == ["One", "Two"]
    assert (bo, cy) == (["Bo", 5, 1, 5, "absent", "with a hint"], ["Cy", 0, 0, "absent", "absent"])
    main(["markbook", str(host.folder), "--format", "json"])
    row = json.loads(capsys.readouterr().out)[1]
    assert (row["lesson_points"], row["absent"]) == ([5, 0], [False, True])
    assert [one["state"] for one in row["set_work"]] == ["hinted", "not begun"]


# Ways to play


@given(st.integers(0, 64), st.integers(2, 6))
def test_teams_are_even_in_size_and_in_strength(pupils, teams):
    dealt = deal(map(str, range(pupils)), teams, {})
    sizes = [Counter(dealt.values())[team] for team in range(teams)]
    assert (len(dealt), max(sizes) - min(sizes) <= 1) == (pupils, True)
    if pupils % (2 * teams) == 0:
        assert len({sum(int(one) for one in dealt if dealt[one] == at) for at in range(teams)}) == 1


def test_every_members_finish_counts_and_a_smaller_team_loses_nothing_by_it(teacher):
    pupils = a, b, c = class_of(teacher, *"ABC")
    team_of = {pupil_id(teacher, name): team for name, team in zip("ABC", (0, 1, 1), strict=True)}
    round = start(teacher, pupils, mode=PlayMode.TEAMS, team_of=team_of)
    a.race(5)
    b.race(0)
    assert [one[:3] for one in exchange(teacher, *pupils).teams] == [(1, 0, 22), (2, 1, 12.5)]
    c.race(900, assisted=True)
    assert [one[1:] for one in exchange(teacher, *pupils).teams] == [(0, 22, 1, 1), (1, 19, 2, 2)]
    (late,) = class_of(teacher, "D")
    assert [one.note.team for one in (a, c, late)] == [0, 1, 0]
    teacher.amend(amendments.change_team, pupil_id(teacher, "B"), round.lesson, round.id, 0)
    exchange(teacher, b)
    assert (b.note.team, [one.size for one in b.news.bulletin.teams]) == (0, [3, 1])


@pytest.mark.parametrize(("kind", "goal"), [(FIRST_SIGHT, (2, 4)), (RoundKind.BEST_TIME, (3, 10))])
def test_finishes_fill_the_classs_goal_and_nobody_is_ranked(teacher, kind, goal):
    pupils = a, b, *_ = class_of(teacher, *"ABCDE")
    start(teacher, pupils, kind, mode=PlayMode.GOAL)
    a.race(0)
    a.race(1)
    b.race(500, assisted=True)
    view = exchange(teacher, *pupils)
    assert (view.goal, view.ranks, a.news.bulletin.ranks, a.note.rank.rank) == (goal, [], (), 0)
    assert a.note.rank.points == b.note.rank.points == 20


def test_a_lesson_has_no_leaders_until_a_round_is_ranked(teacher):
    pupils = ana, bo = class_of(teacher, "Ana", "Bo")
    start(teacher, pupils, FIRST_SIGHT, mode=PlayMode.GOAL)
    ana.race(0)
    bo.race(1)
    view = exchange(teacher, *pupils)
    assert (view.totals, ana.news.bulletin.totals, ana.note.total) == ((), (), (0, "Ana", 20))
    won_by(teacher, ana, bo)
    view = exchange(teacher, *pupils)
    assert (view.totals[0], ana.note.total.rank) == ((1, "Ana", 45), 1)


def test_with_no_rankings_each_pupil_sees_only_their_own_progress(teacher):
    ana, bo = class_of(teacher, "Ana", "Bo")
    won_by(teacher, ana, bo)
    teacher.change_class(no_rankings=True)
    for _ in range(2):
        view, bulletin = exchange(teacher, ana, bo), bo.news.bulletin
        assert (view.ranks, view.totals, bo.classmates(MAZE, 0)) == ([], (), None)
        assert (bulletin.ranks, bulletin.totals, bulletin.leader_run, bulletin.goal) == (
            (),
            (),
            "",
            None,
        )
        assert (bo.note.rank.rank, bo.note.total.rank, bool(bo.note.rank.ticks)) == (0, 0, True)
        won_by(teacher, ana, bo)
    assert points(teacher) == {"Ana": 65, "Bo": 62}


def test_a_pupils_maze_is_raced_under_the_name_that_its_maker_has_now(teacher):
    rude, bo = class_of(teacher, "Rudeword", "Bo")
    rude.send_level(replace(MAZE.level, name="Mine"))
    exchange(teacher, rude)
    teacher.amend(amendments.rename, pupil_id(teacher, "Rudeword"), "Ana")
    ((sent, maker),) = all_sent_in(Records(teacher.book), teacher.sync().school_class.id).items()
    start(teacher, [bo], maze=build_file(sent.open()), maker=maker)
    assert (sent.open().level.author, teacher.view.maker, bo.news.bulletin.maker) == ("Ana",) * 3
    assert "Rudeword" not in repr(bo.news)


def test_a_pupil_who_makes_name_after_name_up_has_to_wait(teacher):
    joker = joined(teacher, "Name 0")
    for number in range(1, 12):
        joker.give_name(f"Name {number}")
        view = exchange(teacher, joker)
    assert (len(view.present), view.unapproved) == (10, ("Name 11",))
