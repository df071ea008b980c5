"""This is the host's end of the network. Its server has a thread of its own."""

import asyncio
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

import msgspec

from game.room.links.base import Post, drain
from game.room.links.web.address import JoinAddress, Listening
from game.room.links.web.lesson_code import Shelf
from game.room.links.web.server import Server
from game.room.links.web.site import Site
from game.room.links.web.switchboard import Switchboard
from game.room.model.messages import Arrival, Line

_CLOSING_SECONDS = 2.0


class WebHostLink:
    def __init__(
        self,
        book: Shelf,
        listening: Listening,
        files: Mapping[str, bytes],
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._board, self._url = Switchboard(book, now), listening.url
        self._site = Site(files, listening.url)
        self.set_defaults("", "")
        self._server = Server(self._board, listening, self._site)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._serve, name="web link", daemon=True)
        self._thread.start()

    def _serve(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._server.run())

    def _on_its_thread(self, call: Callable[[], None]) -> None:
        # The loop is closed once the link is.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(call)

    @property
    def address(self) -> JoinAddress:
        """Its code changes with the class."""
        return JoinAddress(self._url, self._board.edition.code)

    @property
    def reached(self) -> bool:
        """It says whether any other computer has got through yet."""
        return self._server.reached

    def set_defaults(self, language: str, theme: str) -> None:
        """A page takes these where its browser and its pupil ask for no others."""
        defaults = {"language": language, "theme": theme}
        self._site.files["defaults.json"] = msgspec.json.encode(defaults)

    def post(self, post: Post) -> None:
        if self._board.publish(post):
            self._on_its_thread(self._server.wake)

    def live(self) -> list[Arrival]:
        return drain(self._board.live)

    def letters(self) -> list[Arrival]:
        return drain(self._board.letters)

    def pass_on(self, lines: Sequence[Line]) -> None:
        self._board.lines += lines

    def close(self) -> None:
        """Stop listening, and free the port."""
        self._on_its_thread(self._server.stopping.set)
        self._thread.join(_CLOSING_SECONDS)
