"""A browser's pupil takes part in a round that is won in the fewest steps."""

import pytest

from game.room.model.facts import RoundKind
from tests.mazes import coded
from tests.rooms import carried_on, next_lesson, open_round, points
from tests.web.lessons import LiveTeacher, give_name, press, sees, until

MAZE = coded("5x5r6m1:a")
KEYS = [f"Arrow{way.name.title()}" if way else "Space" for _, way in MAZE.route()]


@pytest.fixture
def teacher(browser, tmp_path):
    next_lesson(teacher := carried_on(LiveTeacher(tmp_path / "book")), "4b")
    yield teacher
    LiveTeacher.close_all()


@pytest.mark.parametrize("kind", RoundKind)
def test_undo_and_a_reload_cost_no_step(teacher, open_page, kind):
    give_name(page := open_page(teacher.url), "Ana")
    open_round(teacher, kind, MAZE)
    sees(page, "The fewest steps win")
    press(page, "Race")
    page.locator(".play").wait_for()
    for key in (*KEYS[:3], "z"):
        page.keyboard.press(key)
    until(page, lambda: any(line.attempt.endswith(" 1") for line in list(teacher.heard)))
    page.reload()
    page.locator(".play:not(.covered)").wait_for()
    for key in KEYS[2:]:
        page.keyboard.press(key)
        page.wait_for_timeout(250)
    sees(page, "25 points")
    assert (points(teacher), teacher.view.results[0].ticks) == ({"Ana": 25}, 16 * len(KEYS))
    press(page, "Menu")
    sees(page, f"{len(KEYS)} steps")


def test_a_pupil_who_is_still_in_the_last_maze_has_a_lasting_way_to_the_next(teacher, open_page):
    give_name(page := open_page(teacher.url), "Ana")
    open_round(teacher, maze=MAZE)
    press(page, "Race")
    page.locator(".play").wait_for()
    page.keyboard.press(KEYS[0])
    open_round(teacher, maze=coded("4x3:b"))
    press(page, "Race round 2")
    page.locator(".top").get_by_text("Round 2").wait_for()
    assert page.locator(".to-round").is_hidden()
