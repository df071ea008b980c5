"""Who is playing, on a shared log-in and in a class."""

import pygame
import pytest

from game.player.classroom.referee import Meaning
from game.player.playing.attempt import Phase
from game.room.model.facts import RoundKind
from game.room.pupil.identity import Known
from game.room.teacher import amendments
from game.rules.inputs import Category
from game.store import paths
from game.store.levels.packs import Pack, Place
from tests.computer import Computer
from tests.driver import key_event
from tests.mazes import coded
from tests.pupils import MAZE, join, start, until
from tests.rooms import Desk, exchange, joined, next_lesson, open_round, wait


def test_changing_player_takes_two_keys_and_each_has_their_own_records(game):
    for name in ("Ana", "Bo", "Ana"):
        game.app.choose_player(name)
    game.play("3x3:a")
    game.run_maze()
    game.tap("esc", "p", "2")
    assert (game.app.player, game.app.progress.records.boards) == ("Bo", {})
    game.tap("p", "1")
    assert len(game.app.progress.records.boards) == 1


def test_the_roster_fills_the_name_picker_and_the_rooms_levels_are_a_pack(game, host):
    host.set_class_list(host.sync().school_class.id, ("Zoë", "山田"))
    (host.folder / "levels" / "ours.toml").write_text("width = 7\nheight = 3")
    host.sync()
    game.drop(host.folder / "room.json")
    until(game, host, lambda: "山田" in game.words)
    game.click("山田")
    game.tap("esc")
    assert game.app.settings.room == str(host.folder)
    game.click("Levels")
    until(game, host, lambda: len(game.scene.packs()) > 2)
    game.scene.choose(game.scene.packs()[Pack(Place.ROOM)][0])
    game.settle()
    assert game.series.maze.width == 7


def test_the_next_pupil_on_a_log_in_is_asked_their_name_and_whether_they_are_ready(game, host):
    game.app.choose_player("Bo")
    join(game, host)
    start(game, host, RoundKind.FIRST_SIGHT)
    game.click("Race")
    game.wait(3.1)
    game.tap("esc", "r")
    assert game.screen == "Pause"
    game.tap("esc")
    game.run_maze()
    game.tap("p")
    game.click("Bo")
    game.wait(5)
    assert "Ready, Bo?" in game.words
    game.tap("enter")
    until(game, host, lambda: game.screen == "Play")
    # The try counts, with the mark of one whose maze has been on this screen.
    assert (game.series.attempt.phase, game.series.meaning) == (Phase.COUNTDOWN, Meaning.COUNTS)
    assert game.series.category is Category.SET_SEED


def test_a_next_pupil_who_is_not_ready_leaves_the_last_one_s_maze_and_keeps_the_try(game, host):
    game.app.choose_player("Bo")
    join(game, host)
    start(game, host, RoundKind.FIRST_SIGHT)
    game.click("Race")
    game.wait(3.1)
    game.run_maze()
    play = game.app.scenes[-2]
    game.tap("p")
    game.click("Bo")
    game.tap("esc")
    assert play not in game.app.scenes
    game.click("Race")
    until(game, host, lambda: game.screen == "Play")
    assert (game.series.attempt.phase, game.series.meaning) == (Phase.COUNTDOWN, Meaning.COUNTS)
    assert game.series.player == "Bo" and not game.series.history.runs


def test_a_name_that_has_had_its_try_on_another_computer_cannot_spoil_it(game, host):
    join(game, host)
    start(game, host, RoundKind.FIRST_SIGHT)
    wait(host, 1)
    elsewhere = Desk(host, paths.home())
    elsewhere.give_name("Ana")
    exchange(host, elsewhere)
    elsewhere.race(0, MAZE)
    exchange(host, elsewhere)
    until(game, host, lambda: "You have had your try" in game.words)
    game.click("Practise")
    assert game.series.meaning is Meaning.PRACTICE


def test_typing_at_the_list_of_names_types(game):
    game.tap("p")
    game.send(key_event("m"), pygame.Event(pygame.TEXTINPUT, text="M"), key_event("m", False))
    game.type("ax")
    game.tap("enter")
    assert (game.app.player, game.app.settings.muted, game.screen) == ("Max", False, "Title")


@pytest.mark.parametrize("same", [False, True])
def test_a_name_that_another_computer_has_is_asked_about(game, host, same):
    joined(host, "Sam")
    game.drop(host.folder)
    until(game, host, lambda: "Sam" in game.words)
    game.type("sam")
    game.tap("enter")
    assert "Are you the same Sam?" in game.words
    game.click("Yes" if same else "No")
    if not same:
        game.type("B")
        game.tap("enter")
    else:
        until(game, host, lambda: "playing on another computer" in game.words)
        game.click("Wait")

    def the_other_is_gone():
        host.time.now += 0.1
        return game.app.classroom.note

    until(game, host, the_other_is_gone)
    assert (game.screen, host.sync().shown_players) == (
        "Lobby",
        ["Sam"] if same else ["Sam", "Sam B"],
    )


def test_a_name_from_the_command_line_is_asked_about_before_it_can_race(game, host):
    joined(host, "Sam")
    open_round(host, maze=MAZE)
    game.app.join(host.folder)
    game.app.choose_player("sam")
    until(game, host, lambda: "Are you the same" in game.words)
    assert game.app.referee.before(MAZE, False) is Meaning.PRACTICE


def test_the_next_class_is_asked_its_names_and_is_not_shown_the_last_ones(game, host):
    join(game, host)
    until(game, host, lambda: game.app.settings.classes)
    next_lesson(host, "5a")
    until(game, host, lambda: game.screen == "Players")
    assert "Ana" not in game.words
    game.tap("esc")
    start(game, host, RoundKind.FIRST_SIGHT)
    game.click("Race")
    assert (game.screen, host.sync().present) == ("Players", ())


@pytest.mark.parametrize(("answer", "mazes"), [("Yes", 1), ("No", 0)])
def test_progress_made_with_no_name_is_offered_to_the_name_that_is_chosen(game, answer, mazes):
    game.play("3x3:a")
    game.run_maze()
    game.tap("esc", "p")
    game.type("Ana")
    game.tap("enter")
    game.click(answer)
    for progress in (game.app.progress, Computer("Ana").progress):
        assert (len(progress.records.mazes), progress.nameless_mazes) == (mazes, 1 - mazes)
        assert progress.attempts(coded("3x3:a").fingerprint) == mazes


@pytest.mark.parametrize(("answer", "present"), [("Yes", ["Cy"]), ("No", [])])
def test_a_name_that_is_not_on_the_list_is_asked_if_it_is_in_the_class(game, host, answer, present):
    host.set_class_list(next_lesson(host, "4b").school_class.id, ("Ana",))
    host.change_class(approves_names=False)
    open_round(host, maze=MAZE)
    game.drop(host.folder)
    until(game, host, lambda: "Who is playing in 4b?" in game.words)
    game.type("Cy")
    game.tap("enter")
    until(game, host, lambda: "Are you in 4b?" in game.words)
    game.click(answer)
    until(game, host, lambda: game.app.classroom.note or not present)
    assert (host.sync().shown_players, "Race" in game.words) == (present, bool(present))


def test_a_shared_log_in_tells_namesakes_of_two_classes_apart(game, host):
    def lesson_of(class_name):
        class_id = next_lesson(host, class_name).school_class.id
        until(game, host, lambda: game.app.classroom.bulletin.class_id == class_id)
        known = game.app.classroom.memory.known("Sam")
        game.app.choose_player("Sam")
        game.app.classroom.pupil.say_if_in_class(True)
        until(game, host, lambda: game.app.classroom.note)
        return known, game.app.classroom.memory.known("Sam")

    game.app.join(host.folder)
    assert lesson_of("4b") == (Known.NOT_AT_ALL, Known.HERE)
    assert lesson_of("5a") == (Known.ELSEWHERE, Known.HERE)
    assert lesson_of("4b") == (Known.ELSEWHERE, Known.ELSEWHERE)


def test_a_typed_name_waits_for_the_teacher_and_is_offered_the_round_once_let_in(game, host):
    game.app.choose_player("Elsewhere")
    host.set_class_list(class_id := next_lesson(host, "4b").school_class.id, ("Ana",))
    open_round(host, maze=MAZE)
    game.drop(host.folder)
    until(game, host, lambda: "Ana" in game.words and "Elsewhere" not in game.words)
    game.type("Cy")
    game.tap("enter")
    until(game, host, lambda: "has to let your name in" in game.words)
    assert "Race" not in game.words
    host.amend(amendments.add_pupil, class_id, "Cy")
    until(game, host, lambda: "Race" in game.words)
