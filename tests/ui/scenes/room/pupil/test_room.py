import os
import threading
import time
from pathlib import Path

import pytest

from game.player.classroom.referee import Access, Meaning
from game.player.playing.attempt import Phase
from game.room.model.facts import RoundKind
from game.room.model.messages import Line
from game.room.teacher.set_work import prepare_work
from game.rules.inputs import Category
from game.store.levels.finding import find_levels
from game.ui.scenes.common.loading import wait_for
from tests.mazes import finished
from tests.pupils import MAZE, join, start, until
from tests.rooms import markbook, open_round, seat, wait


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


def test_a_hung_folder_holds_up_no_frame_and_is_never_touched_by_one(game, host, home, monkeypatch):
    join(game, host)
    start(game, host, RoundKind.BEST_TIME)
    back, callers, listdir = threading.Event(), set(), os.listdir

    def hanging(path):
        if Path(path).is_relative_to(host.folder):
            callers.add(threading.current_thread())
            back.wait(30)
        return listdir(path)

    monkeypatch.setattr(os, "listdir", hanging)
    game.app.classroom.hand_in(finished(MAZE))
    game.until(lambda: callers)
    game.click("Race")
    game.run_maze()
    assert (game.screen, len(list(home.rglob("*.letter")))) == ("Finish", 2)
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
    assert game.app.classroom.place == host.folder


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


def test_a_run_begun_out_of_sight_of_the_room_is_practice_and_the_pupil_is_told(game, host):
    join(game, host)
    start(game, host, RoundKind.BEST_TIME)
    host.close()
    game.until(lambda: not game.app.classroom.hosted)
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
        game.app.classroom.pupil.heard.append(Line("Bo", round, "a", tick=1))
        return [ghost.name for ghost in game.play_scene.classmates()]

    seat(host, "Bo")
    join(game, host)
    start(game, host, kind)
    game.click("Race")
    game.wait(3.1)
    assert classmates() == ([] if kind is RoundKind.FIRST_SIGHT else ["Bo"])
    game.run_maze()
    assert classmates() == ["Bo"]
    game.tap("r", "esc")
    game.click("More")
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
    until(game, host, lambda: host.sync().present)
    if not named:
        game.click("Yes, keep")
    until(game, host, lambda: "Play Our pack" in game.words)
    game.tap("enter")
    until(game, host, lambda: "1 of 8 finished" in game.words)
    game.tap("enter")
    game.tap(next(game.series.maze.route())[1].name.lower())
    until(game, host, lambda: [len(row.levels_done) for row in markbook(host).pupils] == [2])
    assert markbook(host).pupils[0].finished == 1


def test_levels_opens_at_the_set_work_with_the_map_behind_it(game, host):
    host.set_work(prepare_work("Our pack", find_levels()[2:4]))
    host.sync()
    game.drop(host.folder)
    game.type("Ana")
    game.tap("enter")
    until(game, host, lambda: "Play Our pack" in game.words)
    game.tap("esc")
    game.click("Levels")
    until(game, host, lambda: "0 of 2 finished" in game.words)
    game.tap("esc")
    until(game, host, lambda: "Continue" in game.words)
    game.click("Our pack")
    assert "0 of 2 finished" in game.words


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
    until(game, host, lambda: game.app.classroom.note.home)
    game.click("Menu")
    host.hide_run(host.sync().results[0].id, True)
    until(game, host, lambda: not game.app.classroom.note.home)
    assert game.app.referee.access() is Access.ONE_TRY
    take_the_one_try(game, host)
    assert game.app.referee.access() is Access.TRY_UNDER_WAY
    game.run_maze()
    until(game, host, lambda: host.sync().standings)
    assert host.sync().standings[0].result.attempt == game.series.finish.replay.id


@pytest.mark.parametrize("host_heard", [True, False])
def test_a_pupil_who_closed_the_window_at_first_sight_goes_on_with_the_clock_running(
    game, host, host_heard, monkeypatch
):
    join(game, host)
    start(game, host, RoundKind.FIRST_SIGHT)
    wait(host, 3)
    with monkeypatch.context() as patch:
        if not host_heard:
            patch.setattr(game.app.classroom.pupil.link, "say", lambda _: None)
        take_the_one_try(game, host)
        until(game, host, lambda: not host_heard or game.app.classroom.note.attempt)
        game.app.pop_to(game.app.scenes[0])
        game.app.leave_room()
    wait(host, 10)
    game.drop(host.folder)
    game.tap("enter")
    until(game, host, lambda: "its clock is running" in game.words)
    take_the_one_try(game, host)
    assert 700 <= game.series.attempt.head_start < 1500
    game.run_maze()
    until(game, host, lambda: host.sync().standings)
    assert host.sync().ranks[0].ticks == game.series.finish.replay.ticks > 700


def test_a_pupil_who_presses_race_before_the_host_has_answered_waits_for_it(game, host):
    round = open_round(host, maze=MAZE)
    game.drop(host.folder)
    game.type("Ana")
    game.tap("enter")
    game.until(lambda: game.app.referee.access() is Access.JOINING)
    game.click("Race")
    assert "letting you in" in game.words
    until(game, host, lambda: game.screen == "Play")
    game.run_maze()
    assert game.series.finish.replay.round == round.id


def test_make_a_maze_is_in_the_lobby_in_a_round_too_unless_the_teacher_turns_it_off(game, host):
    join(game, host)
    start(game, host, RoundKind.BEST_TIME)
    assert "Make a maze" in game.words
    host.change_class(no_making=True)
    until(game, host, lambda: "Make a maze" not in game.words)
