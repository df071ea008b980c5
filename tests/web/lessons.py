"""A host that works by the real clock, and what a pupil does in a browser."""

import threading
import time

from game.store.assets.themes import shipped_themes
from game.ui.web.site import site_files
from tests.rooms import MAZE
from tests.web_rooms import WebTeacher

UNREACHABLE = ["WebSocket connection", "ERR_"]
"""The browser reports these by itself while there is no host."""


class LiveTeacher(WebTeacher):
    def __init__(self, folder, clock=time.monotonic, keys=None, port=0, files=None):
        self._turn = threading.RLock()
        super().__init__(folder, clock, keys, port, files or site_files(shipped_themes()))
        threading.Thread(target=self._work, daemon=True).start()

    def _work(self):
        while self.is_open:
            self.sync()
            time.sleep(0.03)

    def sync(self):
        with self._turn:
            return super().sync() if self.is_open else self.host.view

    def busy(self):
        """The host takes one turn, and then none until the block is left."""
        self.sync()
        return self._turn

    def flush(self):
        """The server keeps its own pace."""

    def close(self):
        with self._turn:
            super().close()

    def kill(self):
        with self._turn:
            super().kill()

    @property
    def url(self):
        return str(self.link.address)


def until(page, condition):
    deadline = time.monotonic() + 20
    while not (found := condition()):
        assert time.monotonic() < deadline, page.inner_text("body")
        page.wait_for_timeout(30)
    return found


def sees(page, text):
    page.get_by_text(text).filter(visible=True).first.wait_for()


def press(page, text):
    page.get_by_role("button", name=text).first.click()


def give_name(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")


def ways_of(maze=MAZE):
    return [way.name for _, way in maze.route()]


def walk(page, ways):
    """Taps a key for each step, and waits for the runner to begin it."""
    page.locator(".play:not(.covered)").wait_for()
    for way in ways:
        page.keyboard.press(f"Arrow{way.title()}")
        page.evaluate("new Promise((done) => setTimeout(done, 170))")
