"""The host's port with a class racing, and what a browser has to load from it."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from unittest import mock

from websockets.asyncio.client import connect

from game.jobs import Jobs
from game.room.book.opening import open_book
from game.room.links.web import limits
from game.room.links.web.address import open_port
from game.room.links.web.host_link import WebHostLink
from game.room.model.facts import RoundKind
from game.room.teacher.commands import RoundPlan
from game.room.teacher.hosting import Hosting
from game.room.teacher.share.shared_room import SharedRoom
from game.store.assets.themes import shipped_themes
from game.ui.web.site import site_files
from tests.benchmarks.measure import amount, at_most
from tests.mazes import coded, finished
from tests.rooms import PASSWORD

RACE, SECONDS = coded("30x20:live"), 10
_WHEN_NAME_IS_ASKED = """new MutationObserver(() => document.querySelector("input") &&
    requestAnimationFrame(() => window.asked ??= performance.now())
).observe(document, {childList: true, subtree: true})"""


class Lesson:
    """The host's threads are the real ones, and a frame follows the runners without drawing."""

    def __init__(self, folder):
        self.jobs = Jobs(print)
        self.hosting = Hosting(SharedRoom(folder, open_book(folder, PASSWORD)), self.jobs)
        host = self.hosting.host
        self.link = WebHostLink(host.book, open_port("127.0.0.1", 0), site_files(shipped_themes()))
        host.links.append(self.link)
        host.start_round(RACE, RoundPlan(RoundKind.BEST_TIME))
        while not self.hosting.race:
            self.frame()

    def frame(self):
        time.sleep(1 / 60)
        self.jobs.deliver()
        self.hosting.update(time.monotonic())

    def close(self):
        self.link.close()
        self.hosting.close()


async def scripted_page(uri, number, round_id, zero):
    """It sends what the real page does, as often, and takes all that is sent to it."""

    async def send(kind, **fields):
        await socket.send(json.dumps({"type": kind, **fields}))

    async def listen():
        async for text in socket:
            if text.startswith('{"type":"Clock"'):
                await send("Here", round="", elapsed=0)

    inputs, sent = finished(RACE).inputs, 0
    async with connect(f"{uri}&token={number:016}", proxy=None, open_timeout=60) as socket:
        listening = asyncio.create_task(listen())
        await send("Name", count=1, name=f"Pupil {number}", in_class=True)
        await send("Watch", on=True)
        await asyncio.sleep(zero - time.monotonic() + number % 40 / 400)
        while (tick := int((time.monotonic() - zero) * 100) + 1) < 100 * (SECONDS + 1):
            fresh = [one for one in inputs[sent : sent + 200] if one[0] < tick]
            line = {"round": round_id, "attempt": "a", "first": sent, "tick": tick}
            await send("Moved", line={"player": "", "inputs": fresh, **line})
            sent += len(fresh)
            await asyncio.sleep(0.1)
        listening.cancel()


def race(folder, pupils):
    """Returns each step's delay, and the share of a core that all but the frames took."""
    lesson, zero, delays, shown = Lesson(folder), time.monotonic() + 4 + pupils / 40, [], {}
    url, code = lesson.link.address
    uri, hosting = f"ws{url[4:]}/page?code={code}", lesson.hosting
    given = uri, pupils, hosting.view.round.id, zero
    pages = subprocess.Popen([sys.executable, "-m", __name__, *map(str, given)])
    while time.monotonic() < zero:
        lesson.frame()
    assert len(hosting.view.present) == pupils
    before = time.process_time() - time.thread_time()
    while time.monotonic() < zero + SECONDS:
        lesson.frame()
        for name, runner in hosting.race.runners.items():
            step = runner.attempts[0].run.latest_step if runner.attempts else None
            if step and shown.get(name) != step:
                shown[name] = step
                delays.append(time.monotonic() - zero - step.tick / 100)
    share = (time.process_time() - time.thread_time() - before) / SECONDS
    assert (pages.wait(), len(shown) >= min(pupils, 64), min(delays) > 0) == (0, True, True)
    lesson.close()
    return delays, share


def first_visit(browser, lesson, language):
    """Returns the seconds until the name is asked for, and the bytes that came until a race."""
    device = browser.new_context(locale=language)
    device.add_init_script(_WHEN_NAME_IS_ASKED)
    page, replies, frames = device.new_page(), [], []
    page.on("response", lambda reply: replies.append(reply))
    page.on("websocket", lambda one: one.on("framereceived", lambda text: frames.append(text)))
    device.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 6})
    page.goto(str(lesson.link.address))
    seconds = page.wait_for_function("() => window.asked").json_value() / 1000
    page.locator("input").fill(f"Pupil {time.monotonic()}")
    page.keyboard.press("Enter")
    page.locator(".lobby .card button").nth(1).wait_for()
    page.keyboard.press("Enter")
    page.locator(".play").wait_for()
    files = [one for one in replies if "/fonts/" not in one.url]
    talk = sum(len(text.encode()) for text in frames)
    sent = sum(int(one.headers["content-length"]) for one in files) + talk
    unpacked = sum(len(one.body()) for one in files) + talk
    device.close()
    return seconds, sent, unpacked


def in_chromium(folder):
    from playwright.sync_api import sync_playwright

    lesson = Lesson(folder)
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("MAZERUN_CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=path)
        visits = [first_visit(browser, lesson, one) for one in ("en", "de", "es", "fr", "ja")]
    lesson.close()
    seconds, sent, unpacked = zip(*visits, strict=True)
    amount("All that the page loads to join and race, fonts aside", max(sent) / 1000, "KB", 150)
    amount("The same, unpacked", max(unpacked) / 1000, "KB", 150)
    amount("From the address to the name, with the CPU slowed six times", median(seconds), "s", 1)


def main():
    home = Path(os.environ["MAZERUN_HOME"])
    sys.setswitchinterval(0.001)
    in_chromium(home / "page")
    delays, share = race(home / "forty", 40)
    slowest = quantiles(delays, n=100)[98] * 1000
    amount("A step to the projector: 40 pages, 99th percentile", slowest, "ms", 250)
    amount("The host with 40 pages racing, drawing aside", 100 * share, "% of a core", 25)
    with mock.patch.object(limits, "MOST_PLAYERS", 400):
        many = race(home / "many", 400)[1]
    at_most("Its CPU for a second with 400, and ten times the messages", many, "with 40", share, 10)


async def _pages(uri, pupils, round_id, zero):
    await asyncio.gather(
        *(scripted_page(uri, number, round_id, float(zero)) for number in range(int(pupils)))
    )


if __name__ == "__main__":
    asyncio.run(_pages(*sys.argv[1:]))
