"""Pupils take part in a lesson from a real browser."""

from dataclasses import replace

import pytest

from game.formats.replay_file import read_replay
from game.maze.generate.build import build
from game.maze.grid import VECTOR
from game.room.links.web import limits, page_session
from game.room.model.facts import PlayMode, Result, RoundKind
from game.room.teacher import amendments
from game.room.teacher.set_work import prepare_work
from game.rules.inputs import Style
from game.store.levels.finding import build_file, find_pack
from tests.mazes import coded, drawn
from tests.rooms import (
    carried_on,
    exchange,
    joined,
    markbook,
    next_lesson,
    open_round,
    points,
    pupil_id,
)
from tests.web.lessons import (
    UNREACHABLE,
    LiveTeacher,
    give_name,
    press,
    sees,
    until,
    walk,
    ways_of,
)
from tests.web.test_play import TRAP

MAZE = coded("4x3:a")
WAYS = ways_of(MAZE)


@pytest.fixture
def teacher(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(page_session, "LEAD_IN", 0.5)
    monkeypatch.setattr(limits, "WRONG_CODE_SECONDS", 0)
    next_lesson(teacher := carried_on(LiveTeacher(tmp_path / "book")), "4b")
    yield teacher
    LiveTeacher.close_all()


@pytest.fixture
def pupil(teacher, open_page):
    def pupil(name, **options):
        give_name(page := open_page(teacher.url, **options), name)
        sees(page, f"You are {name}")
        page.evaluate("import('./class/race.js').then(() => {})")
        return page

    return pupil


def race(page):
    page.get_by_role("button", name="Race", exact=True).wait_for()
    page.keyboard.press("Enter")


def replay_of(teacher):
    return read_replay(teacher.book.file_of(teacher.view.results[-1]))


@pytest.mark.parametrize("kind", RoundKind)
def test_a_name_and_enter_join_and_enter_races_into_the_markbook(teacher, pupil, kind):
    page = pupil("Ana")
    open_round(teacher, kind, MAZE)
    race(page)
    walk(page, WAYS)
    sees(page, "You are 1st · 25 points")
    assert (points(teacher), replay_of(teacher).player) == ({"Ana": 25}, "Ana")
    teacher.end_lesson()
    press(page, "Menu")
    sees(page, "The lesson is over")


def test_a_phone_races_by_swipes(teacher, open_page):
    page = open_page(teacher.url, viewport={"width": 360, "height": 640}, has_touch=True)
    give_name(page, "Ana")
    open_round(teacher, maze=MAZE)
    page.get_by_role("button", name="Race", exact=True).tap()
    page.locator(".play").wait_for()
    finger, back = page.context.new_cdp_session(page), 0
    for cell, way in MAZE.route():
        if cell == MAZE.start or MAZE.cells[cell] != way | back:
            dx, dy = VECTOR[way]
            for kind, far in (("touchStart", 0), ("touchMove", 60), ("touchEnd", None)):
                spots = [] if far is None else [{"x": 180 + dx * far, "y": 320 + dy * far}]
                finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": spots})
        page.wait_for_timeout(250)
        back = way << 2 & 15 | way >> 2
    sees(page, "25 points")
    assert replay_of(teacher).style is Style.GLIDE


def test_the_bare_address_asks_for_the_code_and_says_nothing_before_it(teacher, open_page):
    page = open_page(teacher.link.address.url)
    for code in ("WRONG1", "WRONG2"):
        page.get_by_label("Type the code").fill(code)
        page.keyboard.press("Enter")
        sees(page, "not this lesson's code")
    assert "4b" not in page.inner_text("body")
    page.get_by_label("Type the code").fill(teacher.link.address.code.lower())
    page.keyboard.press("Enter")
    give_name(page, "Ana")
    sees(page, "Waiting for a round")
    next_lesson(teacher, "5a")
    page.get_by_label("Type the code").fill(teacher.link.address.code)
    page.keyboard.press("Enter")
    sees(page, "Who is playing in 5a?")


def test_a_reload_in_every_state_brings_back_the_same_name_place_and_try(
    teacher, pupil, monkeypatch
):
    monkeypatch.setattr(page_session, "LEAD_IN", 60)
    page = pupil("Ana")
    page.reload()
    sees(page, "You are Ana")
    open_round(teacher, RoundKind.FIRST_SIGHT, MAZE)
    race(page)
    sees(page, "The clock starts")
    page.reload()
    sees(page, "You have one try")
    monkeypatch.setattr(page_session, "LEAD_IN", 0.5)
    race(page)
    walk(page, WAYS[:2])
    page.reload()
    teacher.call_eyes_up(True)
    sees(page, "Eyes up!")
    page.reload()
    sees(page, "Eyes up!")
    teacher.call_eyes_up(False)
    walk(page, WAYS[2:])
    page.reload()
    sees(page, "You have had your try")
    assert (points(teacher), len(teacher.view.results)) == ({"Ana": 25}, 1)
    press(page, "Practise")
    walk(page, WAYS)
    sees(page, "Again")
    assert len(teacher.sync().results) == 1


def test_a_best_time_attempt_is_paused_by_a_reload(teacher, pupil):
    page = pupil("Ana")
    open_round(teacher, maze=MAZE)
    race(page)
    walk(page, WAYS[:2])
    page.reload()
    press(page, "Resume")
    walk(page, WAYS[2:])
    sees(page, "25 points")


def test_a_try_that_sleeps_or_runs_slow_still_takes_the_hosts_time(teacher, pupil):
    page = pupil("Ana")
    open_round(teacher, RoundKind.FIRST_SIGHT, MAZE)
    race(page)
    walk(page, WAYS[:1])
    teacher.host.clock._state = teacher.clock.elapsed + 2.9, teacher.time()
    page.wait_for_timeout(1500)
    walk(page, WAYS[1:])
    sees(page, "25 points")
    assert replay_of(teacher).ticks > 290 + 16 * len(WAYS)


def test_a_run_that_ends_while_the_host_is_down_arrives_after_its_restart(teacher, pupil):
    page = pupil("Ana", expected=UNREACHABLE)
    open_round(teacher, RoundKind.FIRST_SIGHT, MAZE)
    race(page)
    walk(page, WAYS[:1])
    teacher.kill()
    walk(page, WAYS[1:])
    sees(page, "Your run is kept")
    sees(page, "cannot be reached")
    teacher = teacher.again()
    sees(page, "25 points")
    assert points(teacher) == {"Ana": 25}


def test_a_run_that_ends_without_wifi_outlives_its_tab(teacher, pupil):
    page = pupil("Ana")
    open_round(teacher, maze=MAZE)
    race(page)
    walk(page, WAYS[:1])
    page.evaluate("WebSocket.prototype.send = () => {}")
    walk(page, WAYS[1:])
    sees(page, "Handing in")
    device = page.context
    page.close()
    teacher.end_round()
    assert not teacher.sync().results
    (page := device.new_page()).goto(teacher.url)
    sees(page, "25 points in this lesson")


def test_a_second_tab_takes_the_seat_and_a_second_device_has_to_ask(teacher, pupil, open_page):
    first = pupil("Ana")
    (second := first.context.new_page()).goto(teacher.url)
    sees(second, "You are Ana")
    sees(first, "open in another tab")
    give_name(other := open_page(teacher.url), "ana")
    press(other, "Yes, that is me")
    sees(other, "playing on another computer")
    press(other, "I am another")
    give_name(other, "Ana B")
    until(other, lambda: teacher.view.shown_players == ["Ana", "Ana B"])


def test_a_list_is_picked_from_and_a_typed_name_waits_and_stays_text(teacher, open_page):
    markup = "<img src=x onerror=alert(1)>"
    teacher.set_class_list(teacher.view.school_class.id, ["Ana", markup])
    listed, typed = open_page(teacher.url), open_page(teacher.url)
    press(listed, markup)
    sees(listed, f"You are {markup}")
    give_name(typed, "Rude")
    sees(typed, "has to let your name in")
    teacher.turn_down("Rude")
    sees(typed, "Choose your name again")
    give_name(typed, "Bo")
    teacher.amend(amendments.add_pupil, class_id=teacher.view.school_class.id, name="Bo")
    sees(typed, "Waiting for a round")
    assert (listed.locator("img").count(), "Rude" in listed.content()) == (0, False)


def test_teams_a_goal_and_a_hint_work_beside_the_desktop_game(teacher, pupil):
    page, bo = pupil("Ana"), joined(teacher, "Bo")
    open_round(teacher, maze=MAZE, mode=PlayMode.TEAMS)
    sees(page, "Waves")
    race(page)
    page.locator(".play").wait_for()
    page.keyboard.press("h")
    page.get_by_role("dialog").get_by_role("button", name="Hint").click()
    walk(page, WAYS)
    sees(page, "13 points")
    assert until(page, lambda: exchange(teacher, bo) and bo.link.classmates())[0].player == "Ana"
    open_round(teacher, maze=MAZE, mode=PlayMode.GOAL)
    sees(page, "Race round 2")
    press(page, "Menu")
    sees(page, "0 of 4 finishes")


def test_classmates_are_ghosts(teacher, pupil):
    ana, bo = pupil("Ana"), pupil("Bo")
    open_round(teacher, maze=MAZE)
    race(bo)
    walk(bo, WAYS[:2])
    race(ana)
    ana.evaluate("""() => {
        const draw = CanvasRenderingContext2D.prototype.fillText;
        CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
            (window.drawn ??= []).push(text);
            draw.call(this, text, ...place);
        };
    }""")
    ana.set_viewport_size({"width": 700, "height": 500})
    assert until(ana, lambda: ana.evaluate("window.drawn?.includes('Bo')"))


def test_set_work_and_quick_play_fill_the_time_between_rounds(teacher, pupil):
    listings = find_pack("first-steps")[:2]
    teacher.set_work(prepare_work("Homework", listings))
    page = pupil("Ana")
    press(page, "Play Homework")
    press(page, "1. First step")
    walk(page, ways_of(build_file(listings[0].open())))
    sees(page, "Your run is handed in")
    assert (markbook(teacher).pupils[0].finished, points(teacher)) == (1, {"Ana": 5})
    press(page, "Menu")
    press(page, "Quick play")
    page.locator(".play").wait_for()
    open_round(teacher, maze=MAZE)
    sees(page, "Try as often as you like")


def test_a_restart_loses_no_key_that_follows_it_at_once(teacher, pupil):
    teacher.set_work(prepare_work("Homework", find_pack("first-steps")[:1]))
    page = pupil("Ana")
    press(page, "Play Homework")
    press(page, "1. First step")
    page.locator(".play").wait_for()
    assert page.evaluate("""async () => {
        const before = document.querySelector(".play");
        const key = new KeyboardEvent("keydown", { key: "r", code: "KeyR", bubbles: true });
        document.body.dispatchEvent(key);
        // No event is delivered while promises settle.
        for (let turn = 0; turn < 50; turn++) await null;
        return document.querySelector(".play") !== before }""")


def test_another_try_and_a_new_name_come_from_the_teacher(teacher, pupil):
    page = pupil("Ana")
    round = open_round(teacher, RoundKind.FIRST_SIGHT, MAZE)
    race(page)
    walk(page, WAYS)
    press(page, "Menu")
    id = pupil_id(teacher, "Ana")
    teacher.amend(amendments.rename, pupil_id=id, name="Ana Silva")
    teacher.amend(amendments.another_try, pupil_id=id, lesson=round.lesson, round_id=round.id)
    sees(page, "You are Ana Silva")
    race(page)
    walk(page, WAYS)
    until(page, lambda: len(teacher.view.results) == 2)


def test_a_reopened_round_is_offered_to_whoever_practises_it(teacher, pupil):
    page = pupil("Ana")
    open_round(teacher, maze=MAZE)
    teacher.end_round()
    press(page, "Practise")
    walk(page, WAYS[:1])
    teacher.reopen_round()
    sees(page, "Round 1 has started")
    walk(page, WAYS[1:])
    press(page, "Race round 1")
    page.locator(".play:not(.over)").wait_for()
    walk(page, WAYS)
    sees(page, "25 points")


def test_the_next_child_at_a_tablet_gets_neither_the_runner_nor_the_maze_asked_for(teacher, pupil):
    page = pupil("Ana")
    page.evaluate("""async () => {
        (await import("./class/room.js")).introduce({ runner: "plain cat" });
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            if (text.includes('"Open"')) WebSocket.prototype.send = send;
            else send.call(this, text);
        };
    }""")
    press(page, "Quick play")
    press(page, "Change player")
    give_name(page, "Bo")
    until(page, lambda: len(teacher.view.present) == 2)
    assert [one.runner for one in teacher.view.present if one.name == "Bo"] == [""]
    press(page, "Quick play")
    page.locator(".play").wait_for()


def test_an_invisible_name_is_asked_again_and_half_a_character_is_dropped(teacher, open_page):
    give_name(page := open_page(teacher.url), "\u200b")
    page.get_by_label("Your name").evaluate("(field) => { field.value = 'Ana\\ud83d'; }")
    page.keyboard.press("Enter")
    until(page, lambda: teacher.view.shown_players == ["Ana"])


def test_the_list_of_names_stays_up_to_date_in_another_language(teacher, open_page):
    press(page := open_page(teacher.url), "Language")
    press(page, "Deutsch")
    page.get_by_role("button", name="Sprache").wait_for()
    teacher.set_class_list(teacher.view.school_class.id, ["Ana"])
    sees(page, "Ana")


def test_without_storage_a_try_goes_on_where_it_was_left_and_survives_a_reload(teacher, open_page):
    page = open_page()
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw 0; } })")
    page.goto(teacher.url)
    give_name(page, "Ana")
    open_round(teacher, RoundKind.FIRST_SIGHT, MAZE)
    race(page)
    walk(page, WAYS[:1])
    page.reload()
    press(page, "Ana")
    press(page, "Yes, that is me")
    sees(page, "Your try has begun")
    race(page)
    walk(page, WAYS[:2])
    page.keyboard.press("Escape")
    press(page, "Back")
    race(page)
    walk(page, WAYS[2:])
    sees(page, "25 points")


def test_no_heap_of_kept_runs_locks_a_browser_out(teacher, pupil):
    page = pupil("Ana")
    page.evaluate("""async () => {
        const { handIn } = await import("./class/room.js");
        const run = { ticket: "", style: "manual", assisted: false, ticks: 1, inputs: [] };
        WebSocket.prototype.send = () => {};
        for (let id = 0; id < 250; id++) handIn({ ...run, id: `${id}` });
        handIn({ ...run, id: "long", inputs: Array(60000).fill([1, "+up"]) });
    }""")
    page.reload()
    open_round(teacher, maze=MAZE)
    race(page)
    walk(page, WAYS)
    sees(page, "25 points")
    for left in (150, 50, 0):
        page.wait_for_function(
            "(left) => JSON.parse(localStorage['mazerun outbox']).value.length === left", arg=left
        )
        page.reload()


def test_a_restart_in_a_countdown_costs_no_try(teacher, pupil, monkeypatch):
    monkeypatch.setattr(page_session, "LEAD_IN", 60)
    page = pupil("Ana", expected=UNREACHABLE)
    open_round(teacher, RoundKind.FIRST_SIGHT, MAZE)
    race(page)
    sees(page, "The clock starts")
    teacher.kill()
    sees(page, "cannot be reached")
    monkeypatch.setattr(page_session, "LEAD_IN", 0.5)
    teacher = teacher.again()
    # Race is pressed before the new host has answered the name.
    with teacher.busy():
        page.get_by_text("cannot be reached").wait_for(state="detached")
        sees(page, "You have one try")
        race(page)
        page.wait_for_timeout(300)
    walk(page, WAYS)
    sees(page, "25 points")


def test_a_script_that_did_not_arrive_costs_no_try(teacher, open_page):
    page = open_page(teacher.url, expected=UNREACHABLE)
    page.route("**/race.js", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda request: request.url.endswith("race.js")):
        page.reload()
    page.unroute("**/race.js")
    give_name(page, "Ana")
    open_round(teacher, RoundKind.FIRST_SIGHT, MAZE)
    with page.expect_event("load"):
        race(page)
    sees(page, "You have one try")
    race(page)
    walk(page, WAYS)
    sees(page, "25 points")


def test_a_run_outlasts_its_code_and_lands_in_its_own_class(teacher, pupil):
    page = pupil("Ana")
    open_round(teacher, maze=MAZE)
    race(page)
    walk(page, WAYS[:1])
    next_lesson(teacher, "5a")
    walk(page, WAYS[1:])
    press(page, "Menu")
    page.get_by_label("Type the code").fill(teacher.link.address.code)
    page.keyboard.press("Enter")
    sees(page, "Who is playing in 5a?")
    [result] = until(page, lambda: [one for one in teacher.book.facts("1") if type(one) is Result])
    assert result.round and result.class_id != teacher.view.school_class.id


def test_a_try_that_was_left_is_over_with_its_time_limit(teacher, pupil):
    page = pupil("Ana")
    open_round(teacher, RoundKind.FIRST_SIGHT, build(replace(MAZE.level, time_limit=30)))
    race(page)
    walk(page, WAYS[:1])
    page.keyboard.press("Escape")
    press(page, "Back")
    sees(page, "Your try has begun")
    shown = page.locator(".lobby").element_handle()
    page.wait_for_timeout(1200)
    assert shown.evaluate("(lobby) => lobby.isConnected")
    teacher.host.clock._state = teacher.clock.elapsed + 30, teacher.time()
    sees(page, "You have had your try")


def test_a_trapped_try_starts_over_with_its_clock_running_and_counts_once(teacher, pupil):
    page = pupil("Ana")
    open_round(teacher, RoundKind.FIRST_SIGHT, drawn(TRAP))
    race(page)
    walk(page, ["right"])
    sees(page, "no way on")
    page.wait_for_timeout(1000)
    page.keyboard.press("r")
    page.reload()
    walk(page, ["left"])
    sees(page, "25 points")
    assert (len(teacher.view.results), replay_of(teacher).ticks > 100) == (1, True)
