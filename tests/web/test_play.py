"""The page plays a maze as the window does, by keys and by touch."""

import numpy as np
import pygame
import pytest

from game.maze.generate.build import build
from game.maze.level import Level
from game.rules.inputs import Style
from game.rules.looks import Animal, Hat
from game.rules.medals import Medal
from game.rules.run import Run
from game.store.assets.languages import load_language
from game.store.assets.shipped_words import ABOUT, LEVEL, shipped_levels
from game.store.assets.themes import shipped_themes
from game.ui.draw import piece_sprites, sprites
from game.ui.draw.animals import animal
from tests.formats.samples import level_of
from tests.web.play_page import add_ghosts, page_files, play, run_perfectly

BENDS = """\
+--+--+--+
|S       |
+--+--+  +
|        |
+  +--+  +
|E |     |
+--+--+--+
"""
TRAP = """\
+--+--+--+--+
|E  S  >    |
+--+--+--+  +
|           |
+--+--+--+--+
"""
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
MARKUP = "<img src=x onerror=alert(1)>"


def maze_of(drawing=BENDS, keys=""):
    return build(level_of(f"{keys}drawing = '''\n{drawing}'''"))


@pytest.fixture
def page(serve_files):
    return serve_files(page_files())


def state(page):
    return page.evaluate("game.state")


def stands_on(page, cell):
    page.wait_for_function(f"() => game.attempt.run.cell === {cell} && !game.attempt.run.step")


def hold_until(page, key, cell):
    page.keyboard.down(key)
    stands_on(page, cell)
    page.keyboard.up(key)


def ticks_passed(page):
    before = state(page)["tick"]
    page.wait_for_timeout(250)
    return state(page)["tick"] - before


def proven_finish(page, maze):
    finish = page.wait_for_function("() => window.finished").json_value()
    run = Run(maze, Style(finish["style"]), [tuple(one) for one in finish["inputs"]])
    run.advance(run.limit)
    assert (run.finished, run.tick) == (True, finish["tick"])
    return finish


def test_arrows_and_letters_make_a_run_that_python_proves(page):
    play(page, maze := maze_of())
    page.keyboard.press("ArrowUp")
    assert ticks_passed(page) == 0
    for key, cell in (("ArrowRight", 2), ("KeyS", 8), ("KeyW", 2)):
        hold_until(page, key, cell)
    page.keyboard.press("ArrowDown")
    stands_on(page, 5)
    hold_until(page, "KeyA", 3)
    page.keyboard.press("ArrowDown")
    assert proven_finish(page, maze)["style"] == "manual"


def test_a_finger_that_stays_down_glides_on_and_the_page_stays_still(serve_files):
    page = serve_files(page_files(), **PHONE)
    play(page, maze := maze_of())
    screen = page.context.new_cdp_session(page)

    def touch(kind, *xs):
        for x in xs:
            points = [{"x": x, "y": 300}]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", 100)
    touch("touchMove", 130, 160, 190)
    stands_on(page, 5)
    touch("touchMove", 160, 130)
    assert proven_finish(page, maze)["style"] == "glide"
    assert page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def test_the_style_can_be_switched_until_the_first_input(page):
    play(page, maze_of(), firstSight=True)
    page.keyboard.press("g")
    page.keyboard.press("ArrowRight")
    stands_on(page, 5)
    for key in "ggrr":
        page.keyboard.press(key)
    assert state(page)["style"] == "glide"
    assert "onRestart" not in page.evaluate("heard")


def test_a_pause_hides_the_maze_stops_the_clock_and_works_by_keys(page):
    play(page, maze_of())
    page.keyboard.press("ArrowRight")
    page.evaluate("dispatchEvent(new Event('blur'))")
    assert not page.get_by_role("img", name="The maze").is_visible()
    assert (ticks_passed(page), state(page)["inputs"][-1][1]) == (0, "pause")
    for key in ("ArrowDown", "Enter", "Tab", "Enter", "Escape"):
        page.keyboard.press(key)
    assert page.evaluate("heard.slice(-2)") == ["onRestart", "onLeave"]
    assert ticks_passed(page) > 0


def test_at_first_sight_the_clock_runs_through_a_pause_and_a_sleep(page):
    play(page, maze_of(), firstSight=True, usedTicks=500)
    page.keyboard.press("Escape")
    assert ticks_passed(page) > 0
    page.evaluate("() => { const { now } = Date; Date.now = () => now() + 3_600_000 }")
    page.wait_for_function("() => game.state.tick > 360_500")


def test_the_teachers_call_stops_even_that_clock(page):
    play(page, maze_of(), firstSight=True)
    page.evaluate("game.hold(true)")
    for key in ("Escape", "ArrowRight", "h"):
        page.keyboard.press(key)
    assert not page.get_by_role("img", name="The maze").is_visible()
    assert (ticks_passed(page), state(page)["inputs"], state(page)["assisted"]) == (0, [], False)
    page.evaluate("game.hold(false)")
    assert page.get_by_role("img", name="The maze").is_visible()
    assert ticks_passed(page) > 0


@pytest.mark.parametrize("first_sight", [False, True])
def test_a_saved_run_goes_on_from_where_it_was_with_no_key_held(page, first_sight):
    inputs = [[0, "+right"], [90, "-right"], [100, "+down"]]
    saved = {"style": "manual", "inputs": inputs, "tick": 105, "assisted": True}
    play(page, maze := maze_of(), saved=saved, firstSight=first_sight)
    if not first_sight:
        assert state(page)["tick"] == 105
        page.get_by_role("button", name="Resume").click()
    page.evaluate("game.catchUp(4000)")
    stands_on(page, 5)
    hold_until(page, "ArrowLeft", 3)
    page.keyboard.press("ArrowDown")
    finish = proven_finish(page, maze)
    assert (finish["inputs"][:3], finish["assisted"]) == (inputs, True)
    assert finish["tick"] > 4000


def test_a_costly_hint_asks_first(page):
    play(page, maze_of(), hintWarning="It costs your rank.")
    page.keyboard.press("h")
    assert not state(page)["assisted"]
    page.get_by_role("dialog").get_by_role("button", name="Hint").click()
    assert state(page)["assisted"]
    assert page.evaluate("game.view.hint.steps.length") == 6


def test_a_trapped_runner_is_told_and_may_restart_even_at_first_sight(page):
    play(page, maze_of(TRAP), firstSight=True)
    page.keyboard.press("ArrowRight")
    page.get_by_text("There is no way on from here.").wait_for()
    page.keyboard.press("r")
    assert "onRestart" in page.evaluate("heard")


def test_time_runs_out_once(page):
    play(page, maze_of(keys="time_limit = 5\n"), firstSight=True, usedTicks=480)
    page.wait_for_function("() => heard.length")
    assert (ticks_passed(page), page.evaluate("heard")) == (0, ["onTimeout"])


def test_text_stays_text(page):
    maze = maze_of(keys=f'description = "{MARKUP}"\n')
    play(page, maze, title=MARKUP, subtitle=MARKUP, look=MARKUP)
    add_ghosts(page, maze, [MARKUP])
    page.evaluate(
        """(text) => { game.tell(text);
        game.showFinish({ heading: text, lines: [text], buttons: [{ text, click() {} }] }) }""",
        MARKUP,
    )
    page.get_by_role("button", name=MARKUP).wait_for()
    assert (page.get_by_text(MARKUP).count(), page.locator("img").count()) == (7, 0)


def test_the_dark_hides_the_floor_that_the_light_shows(page):
    def share_of_night(sight):
        play(page, build(Level(width=20, height=15, seed="1", sight=sight)))
        page.wait_for_function("() => game.view.drawnAt > 0")
        return page.evaluate("""() => {
            const { pen, size } = game.view.ground, [x, y] = [10 * size, 7 * size];
            const pixels = new Uint32Array(pen.getImageData(x, y, 50, 50).data.buffer);
            return pixels.filter((pixel) => pixel === 0xff380a02).length / pixels.length }""")

    assert (share_of_night(None), share_of_night(3)) == (0, 1)


def test_a_turned_phone_has_a_sharp_maze_that_fits(serve_files):
    page = serve_files(page_files(), **PHONE, device_scale_factor=3)
    play(page, build(Level(width=12, height=9, seed="1")))
    for width, height in ((360, 640), (640, 360)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("""() => game.view.camera.showsAll
            && game.view.pen.canvas.height === 3 * game.stage.clientHeight""")
        for button in page.get_by_role("button").all():
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert box["x"] + box["width"] <= width and box["y"] + box["height"] <= height


def test_words_follow_the_browser_and_plurals_their_rule(serve_files):
    page = serve_files(page_files(), locale="de-AT")
    play(page, maze_of())
    assert page.get_by_role("img", name="Das Labyrinth").is_visible()
    assert page.evaluate("""async () => {
        const { installWords, showTime, trn } = await import("/common/words.js");
        const rule = "00".padEnd(200, "1");
        installWords({ rules: [rule], messages: { "#|a": [0, "{count} x", "{count} xs"] } });
        return [...[0, 2, 1201].map((n) => trn("a", "b", n)), ...[7, 6757, 366757].map(showTime)];
    }""") == ["0 x", "2 xs", "1,201 xs", "0.07", "1:07.57", "1:01:07.57"]


def test_a_shipped_level_has_its_name_and_line_in_the_pupils_language(serve_files):
    german = load_language(["de"]).catalogue
    name, line = next(
        (name, line)
        for name, line in sorted(shipped_levels())
        if german.pgettext(LEVEL, name) != name and german.pgettext(ABOUT, line) != line
    )
    page = serve_files(page_files(), locale="de")
    play(page, build(Level(width=5, height=5, seed="1", name=name, description=line)))
    page.get_by_text(german.pgettext(ABOUT, line)).wait_for()
    assert page.get_by_text(german.pgettext(LEVEL, name), exact=True).is_visible()


def test_the_pages_sprites_have_the_windows_pixels(page):
    play(page, maze_of(), theme="neon")
    neon, fur = shipped_themes()["neon"], (236, 72, 66)
    pictures = {str(kind): animal(96, kind, fur, 0) for kind in Animal}
    pictures |= {
        "hat-wizard turtle-1": animal(96, Animal.TURTLE, fur, 0, stride=-1, hat=Hat.WIZARD),
        "key1": piece_sprites.key(96, 1, neon),
        "flag3": sprites.flag(96, fur, 3),
        "gold": sprites.medal(96, Medal.GOLD),
    }
    for name, picture in pictures.items():
        drawn = page.evaluate(
            """async (name) => {
            const picture = (await import("/common/pictures.js")).sprite(name, 96, "#ec4842");
            return picture.getContext("2d").getImageData(0, 0, 96, 96).data.join() }""",
            name,
        )
        pixels = np.array([drawn.split(","), list(pygame.image.tobytes(picture, "RGBA"))], float)
        ours, theirs = (one[:, :3] * one[:, 3:] / 255 for one in pixels.reshape(2, -1, 4))
        assert abs(ours - theirs).mean() < 4 < theirs.mean(), name


def test_a_hat_is_drawn_and_an_unknown_one_is_left_off(page):
    play(page, maze_of(), look="red fox crown")
    bare, unknown, *hats = page.evaluate(
        """async (hats) => {
        const { portrait } = await import("/common/runners.js");
        return hats.map((hat) => portrait(`red fox ${hat}`, 40).toDataURL()) }""",
        ["", "sombrero", *filter(None, Hat)],
    )
    assert bare == unknown
    assert len({bare, *hats}) == len(Hat)


def test_ground_that_slid_and_was_mended_is_like_ground_painted_afresh(page):
    play(page, maze := build(Level(width=200, height=200, seed="7", sight=9)), firstSight=True)
    run_perfectly(page, maze)
    assert page.evaluate("""() => {
        const { attempt, view } = game, corners = new Set();
        for (let tick = attempt.ticks; tick < 3000; tick += 2) {
            attempt.catchUp(tick);
            view.follow(attempt.news.splice(0), tick / 100);
            view.draw(attempt.run, tick, [], tick / 100);
            corners.add(`${view.ground.corner}`);
        }
        const { ground } = view, { width, height } = ground.pen.canvas;
        const read = () => ground.pen.getImageData(0, 0, width, height).data, before = read();
        ground.paint(...ground.corner, ...ground.span);
        const wrong = read().filter((one, at) => Math.abs(one - before[at]) > 40);
        return [corners.size > 5, wrong.length];
    }""") == [True, 0]
