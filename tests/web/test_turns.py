"""A maze by turns, as a player meets it in a browser."""

from game import verify_replay
from game.cli.main import main
from tests.mazes import coded, drawn
from tests.web.play_page import page_files, play
from tests.web.test_single_file import saved_replay

CODE = "5x5r6m1:a"
MAZE = coded(CODE)
KEYS = [f"Arrow{way.name.title()}" if way else "Space" for _, way in MAZE.route()]


def test_an_exported_file_shows_steps_and_saves_a_replay_that_proves_them(open_page, tmp_path):
    assert main(["export", CODE, "-o", str(tmp_path / "home.html")]) == 0
    page = open_page((tmp_path / "home.html").as_uri(), offline=True)
    page.wait_for_selector(".play")
    for key in (KEYS[0], "Backspace", *KEYS):
        page.keyboard.press(key)
    assert f"{len(KEYS)} steps" in page.inner_text(".finish")
    verdict = verify_replay(saved_replay(page))
    assert (verdict.valid, verdict.ticks) == (True, 16 * len(KEYS))
    page.get_by_role("button", name="Menu").click()
    assert f"{len(KEYS)} steps" in page.inner_text(".page")


def test_being_caught_ends_nothing_and_the_sign_undoes_it(serve_files):
    play(page := serve_files(page_files()), drawn("##########\n#E  S   &#\n##########\n"))
    page.keyboard.press("Space")
    page.get_by_role("heading", name="No way on!").wait_for()
    page.get_by_role("button", name="Wait").click()
    page.get_by_role("heading", name="Got you!").wait_for()
    page.locator(".sign button").click()
    page.get_by_role("heading", name="No way on!").wait_for()
    page.keyboard.press("z")
    page.locator(".sign").wait_for(state="hidden")
    assert page.evaluate("[game.state.tick, game.state.undos, heard]") == [0, 2, ["onChange"] * 4]


def test_a_swipe_is_one_turn_however_long_it_is(serve_files):
    page = serve_files(page_files())
    play(page, drawn("#########\n#S     E#\n#########\n", turns=True))
    page.mouse.move(200, 300)
    page.mouse.down()
    for x in (300, 400, 500):
        page.mouse.move(x, 300)
        page.wait_for_timeout(320)
    assert page.evaluate("game.state.inputs") == [[0, "+right"]]


def test_a_runner_who_is_trapped_by_a_gate_gets_a_sign_that_restarts(serve_files):
    play(page := serve_files(page_files()), drawn("#######\n#E S> #\n#######\n"))
    page.keyboard.down("ArrowRight")
    page.locator(".sign").get_by_role("button", name="Restart").click()
    assert "onRestart" in page.evaluate("heard")
