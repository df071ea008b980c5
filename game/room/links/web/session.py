"""A session serves one connection that has given the right code. It waits for no other."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from math import inf

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from game.errors import MazerunError
from game.room.links.base import Address
from game.room.links.web import limits
from game.room.links.web.limits import Allowance, Refusal, RefusedError
from game.room.links.web.protocol import Clock, Noted
from game.room.links.web.switchboard import Edition, Switchboard
from game.room.model.messages import Note

_CLOCK_SECONDS = 1.0


async def refuse(socket: ServerConnection, why: Refusal) -> None:
    await socket.close(why, why.name.lower().replace("_", " "))


class Session:
    """A subclass hears its kind of client, and words the news for it."""

    address: Address | None = None
    watching = True

    def __init__(self, socket: ServerConnection, board: Switchboard, code: str) -> None:
        self.socket, self.board, self.code = socket, board, code
        self.allowance = Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE, board.now)
        self._due = asyncio.Event()
        self._waiting: list[bytes] = []
        self._told_note: Note | None = None
        self._told_clock: tuple[object, float] = None, -inf
        self._fed: int | None = None
        self._ending: Refusal | None = None

    def hear(self, data: bytes) -> None:
        raise NotImplementedError

    def news(self, edition: Edition) -> Iterator[bytes]:
        """Yields what this client has not been told yet."""
        raise NotImplementedError

    @property
    def edition(self) -> Edition:
        if (edition := self.board.edition).code != self.code:
            raise RefusedError(Refusal.WRONG_CODE)
        return edition

    @property
    def note(self) -> Note | None:
        return self.edition.post.notes.get(self.address) if self.address else None

    def wake(self) -> None:
        self._due.set()

    def send(self, data: bytes) -> None:
        """It goes out after the latest news."""
        self._waiting.append(data)
        self.wake()

    def end(self, why: Refusal) -> None:
        self._ending = why
        self.wake()

    def spend(self, messages: float) -> None:
        if not self.allowance.spend(messages):
            raise RefusedError(Refusal.TOO_FAST)

    async def run(self) -> None:
        halves = [asyncio.create_task(one) for one in (self._listen(), self._speak())]
        try:
            with suppress(ConnectionClosed):
                await next(iter(asyncio.as_completed(halves)))
        except RefusedError as error:
            await refuse(self.socket, error.why)
        except TimeoutError:
            self.socket.transport.abort()
        finally:
            for half in halves:
                half.cancel()
            await asyncio.gather(*halves, return_exceptions=True)

    async def _listen(self) -> None:
        while True:
            data = await self.socket.recv(decode=False)
            self.spend(1 + len(data) // limits.BYTES_A_MESSAGE)
            try:
                self.hear(data)
            except MazerunError:
                raise RefusedError(Refusal.NONSENSE) from None

    async def _speak(self) -> None:
        while not self._ending:
            self._due.clear()
            waiting, self._waiting, edition = self._waiting, [], self.edition
            self.board.code.note_use(edition.bulletin.class_id)
            for data in [*self.news(edition), *self._standing(edition), *waiting]:
                async with asyncio.timeout(limits.SILENT_SECONDS):
                    await self.socket.send(data, text=True)
            await self._due.wait()
        raise RefusedError(self._ending)

    def _standing(self, edition: Edition) -> Iterator[bytes]:
        """Yields the client's note, the clock and its classmates' steps, as each is due."""
        note = edition.post.notes.get(self.address) if self.address else None
        if note != self._told_note:
            self._told_note = note
            yield Noted(note).encoded()
        round, clock, now = edition.bulletin.round, edition.post.clock, self.board.now()
        (told, told_at), state = self._told_clock, (round and round.id, clock.running)
        if self.board.host_is_at_work and (told != state or now - told_at >= _CLOCK_SECONDS):
            self._told_clock = state, now
            yield Clock(round.id if round else "", clock.elapsed, clock.running).encoded()
        # At first sight, a classmate's steps would show the way.
        is_blind = round and round.one_try and round.open and not (note and note.home)
        if round and self.watching and not is_blind:
            batches, self._fed = self.board.feed.since(self._fed)
            yield from batches
        else:
            self._fed = None
