"""The page's frames of play, in a Chromium whose processor is slowed six times."""

import mimetypes
import os
import shutil

from game.maze.generate.build import build
from game.maze.level import Level
from tests.benchmarks.measure import met, row
from tests.web.play_page import add_ghosts, page_files, play, run_perfectly

MAZES = {
    "20x15": Level(width=20, height=15, seed="1", keys=2, cheese=3),
    "a dark 50x50": Level(width=50, height=50, seed="1", sight=6, teleports=2),
    "500x500": Level(width=500, height=500, seed="1"),
}
_SLOWER = 6
_RATE = """async (seconds) => {
    const frame = () => new Promise(requestAnimationFrame), begin = await frame();
    let count = 0, now = begin;
    for (; now - begin < 1000 * seconds; count++) now = await frame();
    return (1000 * count) / (now - begin);
}"""


def _answer(route):
    name = route.request.url.removeprefix("http://localhost/") or "index.html"
    route.fulfill(body=page_files()[name], content_type=mimetypes.guess_type(name)[0])


def frame_rate(browser, maze):
    """Gives the frames a second of an empty page, and then of a run with 40 ghosts."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.route("**/*", _answer)
    page.goto("http://localhost/")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": _SLOWER})
    empty = page.evaluate(_RATE, 2)
    play(page, maze, firstSight=True)
    add_ghosts(page, maze, [f"Pupil {number}" for number in range(40)])
    run_perfectly(page, maze)
    page.wait_for_timeout(1500)
    playing = page.evaluate(_RATE, 5)
    page.close()
    return empty, playing


def main():
    from playwright.sync_api import sync_playwright

    path = shutil.which(os.environ.get("MAZERUN_CHROMIUM", "chromium"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        for name, level in MAZES.items():
            empty, playing = frame_rate(browser, build(level))
            what = f"The page's frames with 40 ghosts in {name}, slowed six times"
            rates = f"{playing:.0f} a second", "an empty page", f"{empty:.0f} a second"
            row(what, *rates, f"{playing / empty:.2f}x", "60", met(round(playing) >= 60))
