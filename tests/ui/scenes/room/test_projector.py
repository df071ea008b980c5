import time

import pygame
import pytest

from game import build_maze, load_level
from game.room import hosting as hosting_module
from game.room.facts import RoundKind
from game.room.host import Host
from game.room.host_view import Role
from game.room.live_lines import Line
from game.room.round_clock import RoundClock
from game.rules.time_text import show_time
from game.ui.draw import fonts
from game.ui.scenes.room.host import HostScene, Show
from tests.mazes import coded, finished
from tests.rooms import MAZE, put

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]


@pytest.fixture
def projector(game, tmp_path, monkeypatch):
    monkeypatch.setattr(hosting_module, "SYNC_SECONDS", 0.02)
    game.app.push(scene := HostScene(game.app, tmp_path / "room"))
    game.until(lambda: game.screen == "Classes")
    game.tap("enter")
    game.type("4b")
    game.tap("enter")
    game.until(lambda: "4b" in game.words)
    return scene


def start(game, projector, code="8x6:a", kind=RoundKind.BEST_TIME):
    projector.host.start_round(coded(code), kind)
    game.until(lambda: projector.hosting.race and projector.show is Show.COUNTDOWN)
    projector.host.clock = RoundClock(time.monotonic, 0)
    game.until(lambda: projector.show is Show.RACE)
    return projector.view.lesson.latest


def finish(game, projector, round):
    """Flo wins, Ana comes last and Bo has a hint."""
    for late, name in enumerate(NAMES[::-1]):
        put(projector.host, name, 30 * late, round=round.id, assisted=name == "Bo")
    game.until(lambda: len(projector.view.home) == len(NAMES))


def drawn_text(game, monkeypatch):
    drawn, render = [], fonts.render
    with monkeypatch.context() as patch:
        patch.setattr(
            fonts, "render", lambda text, *more: drawn.append(text) or render(text, *more)
        )
        game.picture()
    return " | ".join(drawn)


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
    projector.host.relay.heard.append(Line(1, "Ana", round.id, "a", tick=1))
    game.settle()
    game.click("End round")
    assert "1 pupil is still running" in game.words
    game.click("End round")
    game.until(lambda: projector.show is Show.LAST_RUNS)
    game.click("Reopen")
    game.until(lambda: projector.show is Show.RACE)


def test_the_podium_is_revealed_from_third_to_first_and_nothing_names_the_last(
    game, projector, monkeypatch
):
    finish(game, projector, start(game, projector))
    seen = drawn_text(game, monkeypatch)
    game.click("End round")
    game.until(lambda: game.screen == "Finale")
    finale = game.scene
    assert [ghost.name for ghost in finale.ghosts] == ["Ana", "Cy", "Di", "Ed", "Flo"]
    while game.screen == "Finale":
        game.wait(0.1)
    assert [ghost.name for ghost in finale.ghosts if ghost.run.finished] == ["Di", "Ed", "Flo"]
    order = []
    for _ in range(5):
        game.wait(1)
        order += [rank.player for rank in game.scene.revealed if rank.player not in order]
    assert order == ["Di", "Ed", "Flo"]
    game.tap("esc")
    seen += drawn_text(game, monkeypatch)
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


def test_the_teacher_sets_a_pack_and_watches_the_grid_fill(game, projector):
    game.click("Set work")
    game.until(lambda: "Set this pack" in game.words)
    game.click("Set this pack")
    game.until(lambda: projector.view.school_class.work)
    game.click("Progress")
    put(projector.host, "Ana", 0, build_maze(load_level("corners")))
    game.until(lambda: game.scene.book and game.scene.book.pupils)
    book = game.scene.book
    assert [level.fingerprint in book.pupils[0].marks for level in book.work.levels[:4]] == [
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


def test_a_second_projector_is_told_and_the_first_when_it_is_taken_over(game, projector):
    second = Host(projector.host.folder)
    game.until(lambda: second.sync().role is Role.SECOND)
    game.click("New round")
    second.take_over()
    second.sync()
    game.until(lambda: "has taken this room over" in game.words)
    second.close()
    game.click("Take it over")
    game.until(lambda: projector.view.role is Role.HOSTING)


def test_closing_the_projector_warns_of_a_change_that_is_not_saved(game, tmp_path):
    (tmp_path / "file").touch()
    game.app.push(projector := HostScene(game.app, tmp_path / "file"))
    projector.host.end_round()
    game.click("Close")
    assert "Not saved yet" in game.words
