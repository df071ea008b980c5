"""A teacher and pupils' games that meet over real sockets on the loopback, one turn at a time."""

import asyncio
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from game.room.book.database import Book
from game.room.book.keys import new_keys
from game.room.links.base import drain
from game.room.links.web.address import open_port
from game.room.links.web.host_link import WebHostLink
from game.room.links.web.pupil_link import WebPupilLink
from game.room.pupil.own_key import own_signer
from game.room.pupil.pupil_game import PupilGame
from game.room.teacher.host import Host
from game.store.files import unique_id
from tests.rooms import MemoryTeacher

FILES = {"index.html": b"<!doctype html><title>Mazerun</title>", "class/main.js": b"// page"}


class WebTeacher(MemoryTeacher):
    """A host with a port and no folder."""

    at_port = {}  # noqa: RUF012 (a restarted host is found by its port)
    game_links = []  # noqa: RUF012

    def __init__(self, folder, clock, keys=None, port=0, files=FILES):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.time, book = folder, clock, Book(folder, keys or new_keys())
        listening = open_port("127.0.0.1", port)
        self.port, self.files, self.is_open = listening.port, files, True
        self.link = WebHostLink(book, listening, files, clock)
        self.host = Host(book, [self.link], clock)
        self.host.start()
        self.at_port[self.port] = self

    @classmethod
    def close_all(cls):
        while cls.game_links:
            cls.game_links.pop().close()
        while cls.at_port:
            cls.at_port.popitem()[1].close()

    def flush(self):
        """Waits until the server has done all that it can do now."""

        async def catch_up():
            board = self.link._board
            board.feed.gather(drain(board.lines), board.edition.bulletin)
            self.link._server.wake()
            for _ in range(20):
                await asyncio.sleep(0)

        if self.is_open:
            asyncio.run_coroutine_threadsafe(catch_up(), self.link._loop).result(10)

    def sync(self):
        self.flush()
        return super().sync()

    def game(self, clock):
        signer = own_signer()
        self.game_links.append(link := _LinkInStep(self.port, signer, clock))
        return PupilGame(link, signer, unique_id(), clock)

    def kill(self):
        self.flush()
        self.link.close()
        self.is_open = False
        self.book.close()

    def again(self):
        return type(self)(self.folder, self.time, self.book.keys, self.port, self.files)


class _LinkInStep(WebPupilLink):
    """It waits for what is on its way, and its pupil reads a new code off the projector."""

    def __init__(self, port, signer, now):
        self._port, self._address = port, WebTeacher.at_port[port].link.address
        super().__init__(self._address, signer, now)

    def listen(self):
        if (address := WebTeacher.at_port[self._port].link.address) != self._address:
            self.close()
            self.__init__(self._port, self._signer, self._now)
            self._address = address
        self._retry_at = min(self._retry_at, self._now())
        return super().listen()

    def _round_trip(self):
        with suppress(ConnectionClosed):
            if self._socket:
                self._socket.ping().wait(2)

    def _read(self):
        WebTeacher.at_port[self._port].flush()
        self._round_trip()
        super()._read()

    def _send(self, data):
        super()._send(data)
        self._round_trip()
