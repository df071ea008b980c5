"""An exported file plays from a disk, with no network."""

import json
from pathlib import Path

import pytest

from game import verify_replay
from game.cli.main import main

PUZZLE = "#######\n#SkKc #\n##### #\n#####E#\n#######\n"
CORRIDOR = "#####\n#S E#\n#####\n"
AWKWARD = ["</script><img src=x onerror=alert(1)>", "<!--<script>", "</title>&amp;{title}'\"さくら"]


def write_level(path, drawing=CORRIDOR, **keys):
    lines = [f"{key} = {json.dumps(value)}\n" for key, value in keys.items()]
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(lines) + f"drawing = '''\n{drawing}'''\n")
    return path


@pytest.fixture
def exported(open_page, tmp_path):
    """Gives a function that exports some targets, and opens the file offline."""
    requests = []

    def exported(*targets, **options):
        assert main(["export", *map(str, targets), "-o", str(tmp_path / "home.html")]) == 0
        page = open_page(offline=True, **options)
        page.on("request", lambda request: requests.append(request.url.partition(":")[0]))
        page.goto((tmp_path / "home.html").as_uri())
        page.wait_for_selector(".play")
        return page

    yield exported
    assert [scheme for scheme in requests if scheme not in ("data", "blob")] == ["file"]


def finish(page, keys=("ArrowRight",)):
    for key in keys:
        page.keyboard.down(key)
    page.wait_for_selector(".finish")
    for key in keys:
        page.keyboard.up(key)


def saved_replay(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save replay").click()
    return Path(download.value.path())


def test_a_maze_plays_at_once_and_its_replay_proves_the_time_shown(exported, tmp_path):
    page = exported(write_level(tmp_path / "puzzle.toml", PUZZLE))
    finish(page, ["ArrowRight", "ArrowDown"])
    verdict = verify_replay(saved_replay(page))
    assert verdict.valid
    assert f"{verdict.ticks / 100:.2f}" in page.inner_text(".finish")
    assert not json.loads(saved_replay(page).read_bytes())["assisted"]


def test_a_replay_keeps_the_style_the_hint_and_the_runner(exported, tmp_path):
    page = exported(write_level(tmp_path / "corridor.toml"))
    page.keyboard.press("Escape")
    for name in ("Back", "Your runner", "Fox"):
        page.get_by_role("button", name=name).click()
    page.locator("button.main").click()
    page.get_by_role("button", name="Play").click()
    page.keyboard.press("g")
    page.keyboard.press("h")
    finish(page)
    file = saved_replay(page)
    assert verify_replay(file).valid
    replay = json.loads(file.read_bytes())
    assert (replay["style"], replay["assisted"], replay["runner"]) == ("glide", True, "plain fox")


def test_a_pack_goes_on_by_enter_and_lists_its_levels(exported, tmp_path):
    for name in ("One", "Two"):
        write_level(tmp_path / "gift" / f"{name}.toml", name=name)
    page = exported(tmp_path / "gift")
    assert (page.title(), page.inner_text(".top b")) == ("Gift", "One")
    finish(page)
    page.keyboard.press("Enter")
    assert page.inner_text(".top b") == "Two"
    finish(page)
    assert json.loads(saved_replay(page).read_bytes())["level"]["name"] == "Two"
    assert "Next level" not in page.inner_text(".finish")
    page.get_by_role("button", name="Levels").click()
    page.get_by_role("button", name="One").click()
    assert page.inner_text(".top b") == "One"


def test_a_run_that_is_out_of_time_can_be_run_again_but_not_saved(exported, tmp_path):
    page = exported(write_level(tmp_path / "short.toml", PUZZLE, time_limit=2))
    finish(page)
    assert "Time is up" in page.inner_text(".finish")
    assert page.locator(".finish button").all_inner_texts() == ["Again", "Menu"]
    page.keyboard.press("Enter")
    page.wait_for_selector(".finish", state="detached")


@pytest.mark.parametrize("text", AWKWARD)
def test_a_levels_text_stays_text(exported, tmp_path, text):
    keys = {"name": text, "author": text, "description": text, "seed": f"{text}\u2028"}
    page = exported(write_level(tmp_path / "odd.toml", **keys))
    assert page.title() == page.inner_text(".top b") == text
    finish(page)
    file = saved_replay(page)
    assert verify_replay(file).valid
    assert json.loads(file.read_bytes())["level"]["name"] == text
    page.get_by_role("button", name="Menu").click()
    assert page.inner_text("h1") == text


def test_it_speaks_the_browsers_language(exported):
    assert "Tipp" in exported("5x5:a", locale="de-AT").inner_text(".keys")


def test_its_policy_runs_no_script_that_is_written_into_it(exported):
    page = exported("5x5:a", expected=["script-src"])
    page.evaluate(
        """document.body.append(Object.assign(
            document.createElement("script"), { textContent: "document.title = 'ran'" }))"""
    )
    assert page.title() == "5x5:a"
