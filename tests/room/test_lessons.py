"""One suite of lessons, over every link."""

from dataclasses import replace

import pytest

from game.errors import MazerunError
from game.maze.generate.build import build
from game.room.book.records import Records
from game.room.model.facts import RoundKind
from game.room.model.markbook import LevelProgress
from game.room.model.messages import LessonPhase
from game.room.model.standings import leaders
from game.room.pupil.identity import Known, Naming
from game.room.teacher.commands import RoundPlan
from game.room.teacher.sent_levels import all_sent_in
from game.room.teacher.set_work import prepare_work
from game.rules.inputs import Category
from game.store.levels.finding import build_file, find_levels, listing_of
from tests.mazes import coded, finished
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
    open_round,
    places,
    points,
    pupil_id,
    restarted,
    start,
    wait,
    won_by,
)


def test_points_add_up_and_ties_share_a_rank(teacher):
    zoe, formula, bo = class_of(teacher, "Zoë", "=1+1", "Bo")
    won_by(teacher, zoe, formula)
    start(teacher, [zoe, formula, bo])
    for pupil, late in ((formula, 9), (formula, 0), (bo, 0), (zoe, 5)):
        pupil.race(late)
    zoe.race(0, assisted=True)
    view = exchange(teacher, zoe, formula, bo)
    assert places(view.standings) == [(1, "=1+1"), (1, "Bo"), (3, "Zoë")]
    assert list(view.totals) == [(1, "=1+1", 47), (2, "Zoë", 45), (3, "Bo", 25)]


def test_a_pupil_learns_the_leaders_and_their_own_points_and_nobody_elses(teacher):
    pupils = class_of(teacher, *"ABCDEF")
    won_by(teacher, *pupils)
    last, bulletin = pupils[-1], pupils[0].news.bulletin
    assert [one.player for one in (*bulletin.ranks, *bulletin.totals)] == [*"ABCABC"]
    assert (last.note.rank.rank, last.note.total.points, bulletin.finishers) == (0, 17, 6)
    assert last.fetch_leader().player == "A"


@pytest.mark.parametrize("pupils", range(2, 65))
def test_the_projector_never_has_a_place_for_the_last(pupils):
    assert 1 <= leaders(pupils) < pupils


def test_a_new_lesson_starts_at_round_1_with_no_points_and_the_markbook_keeps_them(teacher):
    ana, bo = class_of(teacher, "Ana", "Bo")
    won_by(teacher, ana, bo)
    view = next_lesson(teacher)
    assert (view.lesson_number, view.rounds, view.totals, view.present) == (2, (), (), ())
    assert next_lesson(teacher).lesson_number == 2
    exchange(teacher, bo)
    assert won_by(teacher, bo).round.number == 1
    assert points(teacher) == {"Ana": 25, "Bo": 47}


def test_each_class_keeps_its_own_list_and_its_own_namesakes(teacher):
    teacher.set_class_list(teacher.view.school_class.id, ("Ana", "Sam"))
    ana, sam = class_of(teacher, "Ana", "Sam")
    teacher.hide_pupil(pupil_id(teacher, "Sam"), True)
    won_by(teacher, sam, ana)
    assert ana.news.bulletin.listed == ana.news.bulletin.pupils == ("Ana",)
    assert next_lesson(teacher, "5a").pupils == []
    won_by(teacher, *class_of(teacher, "Sam"))
    assert (points(teacher, "4b"), points(teacher)) == ({"Ana": 25}, {"Sam": 25})


def test_a_run_counts_for_its_own_round_however_late_it_arrives(teacher):
    (ana,) = class_of(teacher, "Ana")
    start(teacher, [ana])
    begun = ana.begin()
    start(teacher, [ana])
    next_lesson(teacher, "5a")
    exchange(teacher, ana)
    ana.finish(begun)
    exchange(teacher, ana)
    assert [places(one) for _, one in markbook(teacher, "4b").rounds[0]] == [[(1, "Ana")], []]
    assert points(teacher) == {}


def test_a_run_on_another_maze_or_without_the_time_limit_does_not_count(teacher):
    (ana,) = class_of(teacher, "Ana")
    start(teacher, [ana], maze=build(replace(MAZE.level, time_limit=10)))
    ana.race(2000)
    ana.race(0, coded("2x2:a"))
    view = exchange(teacher, ana)
    assert (len(view.results), view.standings) == (2, [])


def test_a_run_that_proves_nothing_is_named_and_is_not_sent_again(teacher):
    (ana,) = class_of(teacher, "Ana")
    ana.addressed(replace(finished(MAZE, player="Ana"), ticks=5))()
    view = exchange(teacher, ana)
    assert (view.results, ["wrong time" in why for why in view.skipped.values()]) == ((), [True])
    assert not list(ana.home.rglob("*.letter"))


def test_a_round_refuses_a_maze_that_is_too_large(teacher):
    with pytest.raises(MazerunError, match="250,000"):
        teacher.start_round(coded("501x500:a"), RoundPlan(RoundKind.BEST_TIME))


def test_the_teacher_hides_a_name_or_a_run_and_shows_it_again(teacher):
    pupils = rude, ana, bo = class_of(teacher, "Rude", "Ana", "Bo")
    start(teacher, pupils)
    for pupil, late in ((rude, 0), (ana, 1), (ana, 9), (bo, 5)):
        pupil.race(late)
    teacher.hide_run(exchange(teacher, *pupils).standings[1].result.id, True)
    teacher.hide_pupil(pupil_id(teacher, "Rude"), True)
    view = exchange(teacher, bo)
    assert (places(view.standings), view.shown_players) == ([(1, "Bo"), (2, "Ana")], ["Ana", "Bo"])
    assert "rude" not in repr(bo.news.bulletin).lower()
    teacher.hide_pupil(pupil_id(teacher, "Rude"), False)
    assert places(teacher.sync().standings)[0] == (1, "Rude")


# One try


def test_the_first_try_that_the_host_hears_of_is_the_one_that_counts(teacher):
    ana, bo = class_of(teacher, "Ana", "Bo")
    round = start(teacher, [ana, bo], RoundKind.FIRST_SIGHT)
    assert (round.code, ana.news.bulletin.round.code) == ("8x6:a", "")
    ana.race(90, category=Category.FIRST_SIGHT)
    bo.race(40)
    exchange(teacher, ana, bo)
    other = joined(teacher, "Ana", ana.home)
    other.game.own_try = lambda _: None
    for late, assisted in ((0, False), (500, True)):
        other.race(late, assisted=assisted)
    view = exchange(teacher, other)
    assert [(one.player, one.had_seen) for one in view.standings] == [("Bo", True), ("Ana", False)]
    assert len(view.results) == 4


@pytest.mark.parametrize("hinted", [False, True])
def test_a_try_that_was_left_is_taken_up_again_and_keeps_its_clock_and_its_hint(teacher, hinted):
    (ana,) = class_of(teacher, "Ana")
    round = start(teacher, [ana], RoundKind.FIRST_SIGHT)
    wait(teacher, 5, ana)
    attempt, _ = ana.begin()
    ana.show(attempt, finished(MAZE).start(MAZE), hinted)
    exchange(teacher, ana)
    wait(teacher, 20)
    back = joined(teacher, "Ana", ana.home)
    own = back.own_try(round)
    assert (own.attempt, back.reader.elapsed - own.began) == (attempt, 20)
    back.race(2000)
    view = exchange(teacher, back)
    assert (view.home, len(view.standings), len(view.hinted)) == ({"ana"}, not hinted, hinted)


def test_hiding_a_first_sight_run_makes_way_for_another_try(teacher):
    (ana,) = class_of(teacher, "Ana")
    round = start(teacher, [ana], RoundKind.FIRST_SIGHT)
    ana.race(500)
    teacher.hide_run(exchange(teacher, ana).results[0].id, True)
    exchange(teacher, ana)
    assert (ana.own_try(round), ana.note.home) == (None, False)
    second = ana.race(3)
    assert [one.result.ticks for one in exchange(teacher, ana).standings] == [second.ticks]


# Names


def test_a_name_stays_with_its_computer_for_as_long_as_that_is_heard(teacher):
    first, second = joined(teacher, "Sam"), joined(teacher, "sam")
    assert (first.naming, second.naming) == (Naming.JOINED, Naming.TAKEN)
    second.give_name("sam", same_pupil=True)
    wait(teacher, 10, first, second)
    assert second.naming is Naming.IN_USE
    assert wait(teacher, 7, second).shown_players == ["Sam"]
    assert second.naming is Naming.JOINED


def test_of_two_who_take_a_name_at_the_same_moment_exactly_one_is_asked(teacher):
    pupils = joined(teacher, ""), joined(teacher, "")
    for pupil in pupils:
        pupil.give_name("Sam")
    exchange(teacher, *pupils)
    assert {pupil.naming for pupil in pupils} == {Naming.JOINED, Naming.TAKEN}


def test_a_game_that_was_not_let_in_under_a_name_cannot_race_under_it(teacher):
    (ana,) = class_of(teacher, "Ana")
    start(teacher, [ana], RoundKind.FIRST_SIGHT)
    rival = joined(teacher, "Ana")
    rival.game.identity = ana.identity
    rival.race(900, assisted=True)
    exchange(teacher, rival)
    ana.race(0)
    assert places(exchange(teacher, ana, rival).standings) == [(1, "Ana")]


def test_a_game_left_open_does_not_bring_its_name_into_the_next_class(teacher):
    (pupil,) = class_of(teacher, "Ana")
    next_lesson(teacher, "5a")
    exchange(teacher, pupil)
    pupil.finish()
    assert (exchange(teacher, pupil).pupils, pupil.naming) == ([], Naming.LEFT_OVER)
    pupil.give_name("Cy")
    assert exchange(teacher, pupil).shown_players == ["Cy"]


@pytest.mark.parametrize("state", ["open", "over", "closed"])
def test_a_pupil_of_the_next_class_takes_no_part_in_the_last_ones_lesson(teacher, state):
    won_by(teacher, *class_of(teacher, "Ana"))
    open_round(teacher)
    if state == "over":
        teacher.end_lesson()
    elif state == "closed":
        teacher.close()
        teacher = teacher.again()
    early = joined(teacher, "Cy")
    assert early.naming is (Naming.WHICH_CLASS if state == "open" else Naming.WAITING)
    if state == "open":
        early.say_if_in_class(False)
    early.finish()
    exchange(teacher, early)
    next_lesson(teacher, "5a")
    exchange(teacher, early)
    assert (points(teacher, "4b"), points(teacher)) == ({"Ana": 25}, {"Cy": 0})


def test_a_name_that_this_log_in_knows_from_another_class_is_asked_about(teacher):
    teacher.set_class_list(teacher.view.school_class.id, ("Sam",))
    sam = Desk(teacher)
    sam.game.known = lambda _: Known.ELSEWHERE
    sam.give_name("Sam")
    assert (exchange(teacher, sam).present, sam.naming) == ((), Naming.WHICH_CLASS)
    sam.say_if_in_class(True)
    assert exchange(teacher, sam).shown_players == ["Sam"]


# Set work


def test_set_work_reaches_pupils_and_their_progress_reaches_the_markbook(teacher, tmp_path):
    (tmp_path / "a.toml").write_text("width = 5\nheight = 4")
    teacher.set_work(prepare_work("Ours", [listing_of(tmp_path / "a.toml")] * 4))
    pupil = joined(teacher, "Ana")
    mazes = [build_file(listing.open()) for listing in pupil.news.work_levels]
    assert len({listing.origin for listing in pupil.news.work_levels}) == 4
    for maze in mazes[:3]:
        pupil.tell_of_beginning("Ana", maze.fingerprint)
    pupil.finish(maze=mazes[1], assisted=True)
    for late, assisted in ((90, False), (0, True), (40, False)):
        pupil.finish(late=late, maze=mazes[2], assisted=assisted)
    exchange(teacher, pupil)
    book = markbook(teacher)
    marks = [book.pupils[0].levels_done.get(level.fingerprint) for level in book.works[-1].levels]
    assert marks == [
        LevelProgress(),
        LevelProgress(hinted=True),
        LevelProgress(finished(mazes[2], 40).ticks),
        None,
    ]
    assert book.pupils[0].finished == 2


@pytest.mark.parametrize(
    ("known", "is_set", "credited"),
    [
        (Known.NOT_AT_ALL, True, True),
        (Known.NOT_AT_ALL, False, False),
        (Known.HERE, False, True),
        (Known.ELSEWHERE, True, False),
    ],
)
@needs_letterbox
def test_while_nobody_hosts_a_run_goes_to_the_class_unless_it_may_be_a_namesakes(
    teacher, known, is_set, credited
):
    teacher.set_work(prepare_work("Ours", find_levels()[:1]))
    won_by(teacher, *class_of(teacher, "Ana"))
    teacher.close()
    absent = Desk(teacher)
    absent.game.known = lambda _: known
    absent.give_name("Cy")
    absent.turn()
    absent.finish(maze=build_file(absent.news.work_levels[0].open()) if is_set else MAZE)
    absent.turn()
    next_lesson(teacher := teacher.again(), "5a")
    exchange(teacher)
    finished_by = {row.name: row.finished for row in markbook(teacher, "4b").pupils}
    assert (finished_by, points(teacher)) == ({"Ana": 1} | ({"Cy": 1} if credited else {}), {})


def test_a_level_that_is_sent_again_takes_the_place_of_the_first(teacher):
    (ana,) = class_of(teacher, "Ana")
    for name, file in (("One", "a"), ("Two", "b"), ("Better", "a")):
        ana.send_level(replace(MAZE.level, name=name), file)
    exchange(teacher, ana)
    sent = [one.open().level for one in all_sent_in(Records(teacher.book), ana.identity.class_id)]
    assert {(one.name, one.author) for one in sent} == {("Better", "Ana"), ("Two", "Ana")}


# Time


def test_a_round_ends_at_its_limit_not_counting_eyes_up_and_can_be_reopened(teacher, clock):
    open_round(teacher, seconds=60)
    for eyes_up, seconds in ((True, 500), (False, 62)):
        teacher.call_eyes_up(eyes_up)
        teacher.sync()
        clock.now += seconds
        assert teacher.sync().open_round
    clock.now += 1
    assert not teacher.sync().open_round
    teacher.reopen_round()
    teacher.sync()
    clock.now += 500
    assert teacher.sync().open_round


@needs_letterbox
def test_a_host_that_is_killed_carries_on_with_its_round_and_its_clock(teacher, clock):
    (ana,) = class_of(teacher, "Ana")
    start(teacher, [ana], seconds=60)
    ana.race()
    before = wait(teacher, 23, ana)
    teacher.kill()
    clock.now += 100
    ana.turn()
    late = Desk(teacher, ana.home)
    late.turn()
    assert [(one.reader.hosted, one.reader.seconds_left <= 40) for one in (ana, late)] == [
        (False, True)
    ] * 2
    after = wait(teacher := teacher.again(), 0, ana)
    assert (after.phase, after.open_round, after.ranks) == (
        LessonPhase.ON,
        before.round,
        before.ranks,
    )
    assert (ana.reader.seconds_left, ana.naming) == (40, Naming.JOINED)


def test_a_run_that_ends_while_the_host_is_down_arrives_when_it_is_back(teacher):
    (ana,) = class_of(teacher, "Ana")
    start(teacher, [ana], RoundKind.FIRST_SIGHT)
    begun = ana.begin()
    teacher.kill()
    ana.finish(begun)
    ana.turn()
    assert places(exchange(carried_on(teacher.again()), ana).standings) == [(1, "Ana")]


# Deleting for good


def test_a_deleted_pupil_is_not_brought_back_by_their_open_game_or_their_letters(teacher):
    ana, bo = class_of(teacher, "Ana", "Bo")
    won_by(teacher, ana, bo)
    start(teacher, [ana, bo])
    begun = ana.begin()
    teacher.delete(pupil_id(teacher, "Ana"))
    ana.finish(begun)
    wait(teacher, 2, ana, bo)
    assert (points(teacher), ana.naming) == ({"Bo": 25}, Naming.LEFT_OVER)
    teacher = restarted(teacher)
    assert wait(teacher, 2, ana, bo).shown_players == ["Bo"]
    ana.give_name("Ana")
    ana.say_if_in_class(True)
    exchange(teacher, ana)
    assert points(teacher) == {"Ana": 0, "Bo": 25}


def test_deleting_the_class_that_is_on_leaves_the_others_and_asks_for_one(teacher):
    won_by(teacher, *class_of(teacher, "Ana"))
    doomed = next_lesson(teacher, "5a").school_class.id
    won_by(teacher, *class_of(teacher, "Bo"))
    teacher.delete(doomed)
    view = teacher.sync()
    assert ([one.name for one in view.classes], view.phase) == (["4b"], LessonPhase.CHOOSING)
    assert points(teacher) == {"Ana": 25}
    teacher.delete(view.school_class.id)
    assert ([one.name for one in teacher.sync().classes], points(teacher)) == ([""], {})
