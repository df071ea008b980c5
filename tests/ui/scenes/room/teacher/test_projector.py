import time

import pygame

from game import build_maze, load_level
from game.room.model.facts import RoundKind
from game.room.model.messages import Line
from game.room.model.round_clock import RoundClock
from game.room.teacher.commands import RoundPlan
from game.room.teacher.share.host_lock import Role
from game.rules.time_text import show_time
from game.ui.scenes.room.teacher.host import Show
from game.ui.scenes.room.teacher.opening import host_room
from tests.mazes import coded, finished
from tests.rooms import MAZE, PASSWORD, Teacher, exchange, put

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]


def start(game, projector, code="8x6:a", kind=RoundKind.BEST_TIME):
    projector.host.start_round(coded(code), RoundPlan(kind))
    game.until(lambda: projector.hosting.race and projector.show is Show.COUNTDOWN)
    projector.host.clock = RoundClock(time.monotonic, 0)
    game.until(lambda: projector.show is Show.RACE)
    return projector.view.round


def finish(game, projector, round):
    """Flo wins, Ana comes last and Bo has a hint."""
    for late, name in enumerate(NAMES[::-1]):
        put(projector.host, name, 30 * late, round=round.id, assisted=name == "Bo")
    game.until(lambda: len(projector.view.home) == len(NAMES))


def test_a_first_sight_round_shows_neither_its_code_nor_its_walls(game, projector):
    pictures = []
    for code in ("8x6:secret", "8x6:other"):
        start(game, projector, code, RoundKind.FIRST_SIGHT)
        assert code not in game.words
        middle = game.picture().subsurface(game.scene.canvas.pixels(projector._middle))
        pictures.append(pygame.image.tobytes(middle, "RGB"))
    assert pictures[0] == pictures[1]
    projector.host.end_round()
    game.until(lambda: "8x6:other" in game.words)


def test_ending_asks_first_if_nobody_has_finished_or_somebody_is_running(game, projector):
    round = start(game, projector)
    game.click("End round")
    assert "Nobody has finished" in game.words
    game.tap("esc")
    finish(game, projector, round)
    projector.host.heard.append(Line("Ana", round.id, "a", tick=1))
    game.settle()
    game.click("End round")
    assert "1 pupil is still running" in game.words
    game.click("End round")
    game.until(lambda: projector.show is Show.LAST_RUNS)
    game.click("Reopen")
    game.until(lambda: projector.show is Show.RACE)


def test_the_podium_is_revealed_from_third_to_first_and_nothing_names_the_last(game, projector):
    finish(game, projector, start(game, projector))
    seen = " | ".join(game.drawn_text())
    game.click("End round")
    game.until(lambda: game.screen == "Finale")
    finale = game.scene
    assert [ghost.name for ghost in finale.ghosts] == ["", "", "Di", "Ed", "Flo"]
    while game.screen == "Finale":
        game.wait(0.1)
    assert [ghost.name for ghost in finale.ghosts if ghost.run.finished] == ["Di", "Ed", "Flo"]
    order = []
    for _ in range(5):
        game.wait(1)
        order += [rank.player for rank in game.scene.revealed if rank.player not in order]
    assert order == ["Di", "Ed", "Flo"]
    game.tap("esc")
    seen += " | ".join(game.drawn_text())
    assert show_time(finished(MAZE).ticks) in seen
    assert show_time(finished(MAZE, 150).ticks) not in seen
    assert "hint" not in seen.lower()


def test_a_lesson_ends_with_a_champion_and_a_markbook(game, projector, home):
    finish(game, projector, start(game, projector))
    game.click("End round")
    game.until(lambda: game.screen == "Finale")
    game.tap("esc", "esc")
    game.click("End lesson")
    assert "Flo" not in game.words
    game.wait(4.2)
    assert "Champion: Flo" in game.words
    game.click("Save the markbook")
    assert len(list((home / "exports").glob("markbook-4b-*.xlsx"))) == 1
    game.tap("esc")
    game.click("Next lesson")
    game.click("4b")
    game.until(lambda: "Lesson 2" in game.words)


def test_the_room_can_be_closed_from_the_end_of_the_lesson(game, projector):
    game.click("More")
    game.click("End lesson")
    game.until(lambda: projector.view.lesson.over and not projector.host.unsaved)
    assert game.screen == "Champion"
    game.click("Close the room")
    assert game.screen == "Title"


def test_eyes_up_and_more_stay_in_their_places(game, projector):
    def places():
        game.wait(0.1)
        return [tuple(button.box) for button in projector.buttons[-2:]]

    in_the_lobby = places()
    start(game, projector)
    assert len(projector.buttons) == 5
    assert places() == in_the_lobby


def test_the_teacher_sets_a_pack_and_watches_the_grid_fill(game, projector):
    game.click("Set work")
    game.until(lambda: "Set this pack" in game.words)
    game.click("Set this pack")
    game.until(lambda: projector.view.school_class.work)
    game.click("More")
    game.click("Progress")
    put(projector.host, "Ana", 0, build_maze(load_level("corners")))
    game.until(lambda: game.scene.book and game.scene.book.pupils)
    book = game.scene.book
    assert [
        level.fingerprint in book.pupils[0].levels_done for level in book.works[-1].levels[:4]
    ] == [
        False,
        False,
        True,
        False,
    ]


def test_set_work_can_be_taken_back_by_a_teacher_with_levels_of_their_own(game, projector, home):
    (home / "levels").mkdir(parents=True)
    (home / "levels" / "mine.toml").write_text("width = 6")
    game.click("Set work")
    game.until(lambda: "Set this pack" in game.words)
    game.click("Set this pack")
    game.until(lambda: projector.view.school_class.work)
    game.click("Set work")
    game.until(lambda: game.scene.found)
    assert all(game.scene.packs().values())
    game.click("Set no work")
    game.until(lambda: not projector.view.school_class.work)


def test_a_second_projector_is_told_and_the_first_when_it_is_taken_over(game, projector, tmp_path):
    second = Teacher(projector.room.folder, home=tmp_path / "other pc")
    second.sync()
    assert second.room.role is Role.SECOND
    game.click("New round")
    second.room.take_over()
    second.sync()
    game.until(lambda: "has taken this room over" in game.words)
    second.close()
    game.click("Take it over")
    game.until(lambda: projector.hosting.role is Role.HOSTING)


def test_closing_the_projector_warns_of_a_change_that_is_not_saved(game, projector):
    projector.room.book.ask("PRAGMA query_only = ON")
    projector.host.change_class(name="5a")
    game.until(lambda: "cannot write" in game.words)
    game.click("More")
    game.click("Close the room")
    assert "Not saved yet" in game.words


def enter(game, text):
    game.type(text)
    game.tap("enter")


def test_a_new_room_asks_for_a_password_twice_and_never_shows_it(game, tmp_path):
    host_room(game.app, tmp_path / "room")
    game.settle()
    enter(game, "short")
    assert "at least 8" in game.words
    enter(game, " horse")
    enter(game, "short hose")
    assert ("not the same" in game.words, "Choose a password" in game.words) == (True, True)
    game.type(PASSWORD)
    assert "horse" not in " | ".join(game.drawn_text())
    game.tap("enter")
    enter(game, PASSWORD)
    game.until(lambda: game.screen == "Classes")


def test_another_computer_asks_for_the_password_until_it_is_right(game, tmp_path):
    exchange(first := Teacher(tmp_path / "room", home=tmp_path / "other pc"))
    first.add_class("4b")
    first.close()
    host_room(game.app, first.folder)
    game.settle()
    enter(game, "guess")
    assert "not this room's password" in game.words
    enter(game, PASSWORD)
    game.until(lambda: game.screen == "Classes" and "4b" in game.words)


def test_a_book_that_is_damaged_in_a_lesson_is_got_back_and_the_round_goes_on(game, projector):
    finish(game, projector, round := start(game, projector))
    book = projector.room.book
    game.until(lambda: book.sealed_row == book.last_row)
    with (book.folder / "book.sqlite").open("r+b") as file:
        file.write(b"oops" * 999)
    game.until(lambda: "was damaged" in game.notices)
    game.until(lambda: game.screen == "Host" and game.scene.show in (Show.COUNTDOWN, Show.RACE))
    assert (game.scene.view.open_round, len(game.scene.view.ranks)) == (round, 5)


def test_the_teacher_deletes_a_pupil_and_then_the_class(game, projector):
    finish(game, projector, start(game, projector))
    for words in ("More", "The room and", "Delete for good", "Flo"):
        game.click(words)
    game.tap("enter")
    assert projector.view.ranks[0].player == "Flo"
    for words in ("Flo", "Delete for good"):
        game.click(words)
    game.until(lambda: "Flo" not in game.words and projector.view.ranks[0].player == "Ed")
    for words in ("Delete the whole", "Delete for good"):
        game.click(words)
    game.until(lambda: not projector.view.pupils)
    game.tap("esc", "esc", "esc")
    game.until(lambda: "Name the class" in game.words)


def test_the_teacher_puts_a_launcher_outside_the_room(game, projector, tmp_path):
    for words in ("Make a launcher", "room", "Put it here", "They can only read"):
        game.click(words)
    assert "Pupils could change" in game.words
    game.tap("esc")
    game.click("Make a launcher")
    game.click("Put it here")
    game.tap("enter")
    assert not (tmp_path / "Join room.bat").exists()
    for words in ("Make a launcher", "Put it here", "They can only read"):
        game.click(words)
    assert ("“Join room”" in game.words, (tmp_path / "Join room.bat").exists()) == (True, True)
