from functools import partial

import pytest

from game.store import paths
from game.ui.scenes.common import printing
from tests.mazes import coded, drawn
from tests.tour_room import NAMES, room_tour


@pytest.fixture
def printed(game, monkeypatch):
    opened = []
    monkeypatch.setattr(printing, "show_page", opened.append)

    def printed():
        game.click("Print")
        game.until(lambda: opened)
        assert opened[0].parent == paths.exports()
        return opened[0].read_text("utf-8")

    return printed


def test_a_maze_becomes_a_class_set_of_a_typed_size(game, printed):
    printing.print_mazes(game.app, "One", [partial(coded, "8x8:a")])
    game.settle()
    game.click("A class set")
    game.click("How many")
    game.type("5")
    game.tap("enter")
    assert "Mazes: 5. Pages: 10. The solutions begin on page 6." in game.words
    assert printed().count("<article>") == 5


def test_a_drawn_level_says_why_it_makes_no_set(game):
    printing.print_mazes(game.app, "Hall", [partial(drawn, "#####\n#S E#\n#####")])
    game.settle()
    game.click("A class set")
    game.click("Print")
    game.until(lambda: "cannot vary" in game.words)


def test_a_new_set_needs_no_room(game, printed):
    game.click("Classroom")
    game.click("Worksheets")
    assert printed().count(">20x15:") == 60


def test_each_listed_pupil_gets_a_sheet_outside_the_room(game, printed, tmp_path):
    tour = room_tour(game, tmp_path)
    next(name for name in tour if name == "host-lobby")
    game.click("More")
    game.click("Worksheets")
    page = printed()
    assert page.count("<article>") == len(NAMES) and page.count("Pupil 30") == 2
    assert not list((tmp_path / "Class 4b").rglob("*.html"))
