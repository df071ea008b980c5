import os
import threading
import time

import pytest

from game.player.attempt import Phase
from game.player.referee import Access, Meaning
from game.room.facts import RoundKind
from game.room.folder import FIRST_LESSON
from game.room.live_lines import Line
from game.room.markbook import read_markbook
from game.room.set_work import prepare_work
from game.rules.inputs import Category
from game.store.levels import find_levels
from game.ui.scenes.common.loading import wait_for
from tests.mazes import finished
from tests.pupils import MAZE, join, start, until
from tests.rooms import put


def test_a_pupil_joins_is_offered_the_round_races_and_sees_the_place(game, host):
    join(game, host)
    assert game.app.speaker.muted
    game.tap("esc")
    start(game, host, RoundKind.FIRST_SIGHT)
    assert "Round 1 has started" in game.words
    game.tap("enter")
    assert game.series.attempt.phase is Phase.COUNTDOWN
    game.wait(3.1)
    game.run_maze()
    until(game, host, lambda: "you are 1st of 1" in game.words)
    first = game.series.finish.replay
    assert first.category is Category.FIRST_SIGHT
    game.click("Race the leader")
    assert [ghost.name for ghost in game.series.ghosts] == ["Ana"]
    game.run_maze()
    until(game, host, lambda: len(host.sync().results) == 2)
    assert [one.result.ticks for one in host.sync().standings] == [first.ticks]


def test_an_offer_waits_for_the_end_of_a_run(game, host):
    join(game, host)
    game.play("6x5:own")
    game.tap(next(game.series.maze.route())[1].name.lower())
    start(game, host, RoundKind.BEST_TIME)
    assert game.screen == "Play"
    assert "Round 1 has started" in game.notices
    game.tap("r")
    assert game.screen == "Dialog"


def test_a_run_counts_for_the_round_that_was_open_when_it_began(game, host):
    join(game, host)
    start(game, host, RoundKind.BEST_TIME)
    game.click("Race")
    game.tap(next(MAZE.route())[1].name.lower())
    host.end_round()
    host.sync()
    until(game, host, lambda: not game.app.classroom.round.open)
    while not (run := game.series.attempt.run).over:
        game.tap(*[way.name.lower() for _, way in MAZE.route(run.cell)][: not run.step])
        game.wait(0.05)
    until(game, host, lambda: host.sync().standings)
    game.tap("r")
    game.run_maze()
    assert game.series.finish.replay.round == ""


def test_a_hung_folder_holds_up_no_frame_and_is_never_touched_by_one(game, host, monkeypatch):
    join(game, host)
    start(game, host, RoundKind.BEST_TIME)
    back, callers, listdir = threading.Event(), set(), os.listdir

    def hanging(*args):
        callers.add(threading.current_thread())
        back.wait(30)
        return listdir(*args)

    monkeypatch.setattr(os, "listdir", hanging)
    game.app.classroom.pupil.outbox.add(finished(MAZE), FIRST_LESSON)
    game.until(lambda: callers)
    game.click("Race")
    game.run_maze()
    assert (game.screen, game.app.classroom.pupil.outbox.count()) == ("Finish", 2)
    assert threading.main_thread() not in callers
    back.set()
    until(game, host, lambda: host.sync().standings)


def test_the_folder_browser_leads_into_a_room(game, host, tmp_path):
    game.click("Classroom")
    game.click("Join a room")
    game.click("Type a path")
    game.type(str(tmp_path))
    game.tap("enter")
    assert "There is no room here" in game.words
    game.click("room")
    game.click("Join this room")
    assert game.app.classroom.folder == host.folder


def test_a_maze_that_lay_open_does_not_use_up_the_one_try(game, host):
    join(game, host)
    game.play("6x5:class")
    start(game, host, RoundKind.FIRST_SIGHT)
    game.click("Later")
    game.tap(next(MAZE.route())[1].name.lower())
    assert game.series.round == ""
    game.tap("r")
    assert (game.series.attempt.phase, game.series.category) == (Phase.COUNTDOWN, Category.SET_SEED)


def test_an_offer_that_has_outlived_its_round_is_called_practice(game, host):
    join(game, host)
    game.tap("esc")
    start(game, host, RoundKind.FIRST_SIGHT)
    host.end_round()
    host.sync()
    until(game, host, lambda: not game.app.classroom.round.open)
    game.click("Race")
    assert "does not count" in game.notices


def test_the_screen_says_whether_a_run_counts_and_a_hint_in_a_round_asks_twice(game, host):
    join(game, host)
    game.play("6x5:own")
    game.tap(next(game.series.maze.route())[1].name.lower())
    start(game, host, RoundKind.BEST_TIME)
    assert game.series.meaning is Meaning.OPEN_ELSEWHERE
    game.tap("esc")
    game.click("Join round 1")
    game.tap(next(MAZE.route())[1].name.lower(), "h")
    assert (game.series.meaning, game.series.attempt.assisted) == (Meaning.COUNTS, False)
    game.tap("h")
    assert game.series.attempt.assisted
    host.end_round()
    host.sync()
    until(game, host, lambda: not game.app.classroom.round.open)
    game.tap("r")
    assert game.series.meaning is Meaning.PRACTICE


def test_a_pupil_is_not_offered_to_host_inside_a_room(game, host):
    join(game, host)
    assert (game.screen, "Host" in game.words) == ("Lobby", False)


def test_eyes_up_stops_a_first_sight_clock_and_costs_no_try(game, host):
    join(game, host)
    start(game, host, RoundKind.FIRST_SIGHT)
    game.click("Race")
    game.wait(3.5)
    host.call_eyes_up(True)
    until(game, host, lambda: game.screen == "EyesUp")
    ticks = game.series.attempt.ticks
    game.tap("esc", "enter", "r")
    game.wait(5)
    host.call_eyes_up(False)
    until(game, host, lambda: game.screen == "Pause")
    game.wait(5)
    game.tap("esc")
    assert game.series.attempt.ticks - ticks < 5
    game.run_maze()
    until(game, host, lambda: host.sync().standings)
    assert (
        host.sync().ranks[0].ticks == game.series.finish.replay.ticks < finished(MAZE).ticks + 100
    )


def test_eyes_up_lets_work_that_is_waited_for_finish(game, host):
    join(game, host)
    ready, done = threading.Event(), []
    wait_for(game.app, "Sending", lambda _: ready.wait(20), done.append)
    host.call_eyes_up(True)
    for _ in range(1000):
        host.sync()
        time.sleep(0.01)
        game.app.frame(game.clock.now())
        if game.app.classroom.eyes_up:
            break
    assert game.app.classroom.eyes_up
    ready.set()
    until(game, host, lambda: game.screen == "EyesUp")
    assert done == [True]


def test_a_host_that_stops_during_eyes_up_holds_nobody(game, host):
    join(game, host)
    host.call_eyes_up(True)
    until(game, host, lambda: game.screen == "EyesUp")
    host.close()
    game.until(lambda: game.screen == "Lobby")


def test_a_run_begun_out_of_sight_of_the_room_is_practice_and_the_pupil_is_told(
    game, host, monkeypatch
):
    join(game, host)
    start(game, host, RoundKind.BEST_TIME)
    listener = game.app.classroom.pupil.listener
    monkeypatch.setattr(listener, "listen", lambda: None)
    time.sleep(0.1)
    listener._seen_at -= 16
    game.click("Race")
    assert "only practice" in game.words
    game.click("Practise")
    assert "only practice" in game.scene._prompt()
    game.run_maze()
    assert game.series.finish.replay.round == ""


def test_pupils_are_told_that_a_round_is_over_and_offered_it_again_if_it_reopens(game, host):
    join(game, host)
    game.tap("esc")
    start(game, host, RoundKind.BEST_TIME)
    game.click("Later")
    host.end_round()
    until(game, host, lambda: "The round is over" in game.notices)
    host.reopen_round()
    until(game, host, lambda: "Round 1 has started" in game.words)


@pytest.mark.parametrize("kind", RoundKind)
def test_classmates_show_at_first_sight_only_after_the_finish_and_can_be_switched_off(
    game, host, kind
):
    def classmates():
        round = game.app.classroom.round.id
        game.app.classroom.pupil.heard.append(Line(1, "Bo", round, "a", tick=1))
        return [ghost.name for ghost in game.play_scene.classmates()]

    join(game, host)
    start(game, host, kind)
    game.click("Race")
    game.wait(3.1)
    assert classmates() == ([] if kind is RoundKind.FIRST_SIGHT else ["Bo"])
    game.run_maze()
    assert classmates() == ["Bo"]
    game.tap("r", "esc")
    game.click("Classmates")
    assert classmates() == []


@pytest.mark.parametrize("named", [True, False])
def test_set_work_is_offered_and_what_was_finished_before_counts(game, host, named):
    pack = [one for one in find_levels() if one.pack == find_levels()[0].pack]
    game.app.choose_player("Ana" if named else "")
    game.drop(pack[0].path)
    game.run_maze()
    host.set_work(prepare_work("Our pack", pack))
    host.sync()
    game.drop(host.folder)
    game.type("Ana")
    game.tap("enter")
    until(game, host, lambda: host.sync().players)
    if not named:
        game.click("Yes, keep")
    until(game, host, lambda: "Play Our pack" in game.words)
    game.tap("enter")
    until(game, host, lambda: "1 of 8 finished" in game.words)
    game.tap("enter")
    game.tap(next(game.series.maze.route())[1].name.lower())
    until(game, host, lambda: [len(row.marks) for row in read_markbook(host.folder).pupils] == [2])
    assert read_markbook(host.folder).pupils[0].finished == 1


def take_the_one_try(game, host):
    game.click("Race")
    assert game.series.attempt.phase is Phase.COUNTDOWN
    game.wait(3.1)
    assert game.series.meaning is Meaning.COUNTS


def test_hiding_a_run_gives_the_names_owner_one_try_on_the_same_log_in(game, host):
    join(game, host)
    start(game, host, RoundKind.FIRST_SIGHT)
    take_the_one_try(game, host)
    game.run_maze()
    until(game, host, lambda: game.app.classroom.is_home("Ana"))
    game.click("Menu")
    host.hide_run(host.sync().results[0].key, True)
    until(game, host, lambda: not game.app.classroom.is_home("Ana"))
    assert game.app.referee.access() is Access.ONE_TRY
    take_the_one_try(game, host)
    assert game.app.referee.access() is Access.TRIED
    game.run_maze()
    until(game, host, lambda: host.sync().standings)
    assert host.sync().standings[0].result.replay().id == game.series.finish.replay.id


def test_hiding_a_run_from_elsewhere_does_not_give_back_a_try_that_was_given_up(game, host):
    join(game, host)
    start(game, host, RoundKind.FIRST_SIGHT)
    take_the_one_try(game, host)
    put(host, "Ana", 0, MAZE, round=game.series.round, id="elsewhere")
    until(game, host, lambda: game.app.classroom.is_home("Ana"))
    host.hide_run(host.sync().results[0].key, True)
    until(game, host, lambda: not game.app.classroom.is_home("Ana"))
    assert game.app.referee.access() is Access.TRIED
