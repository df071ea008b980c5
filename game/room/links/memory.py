"""This link joins a host and its pupils within one program, with nothing in between."""

from collections import deque
from collections.abc import Callable, Sequence

from game.errors import MazerunError
from game.language import tr
from game.room.links.base import Address, Heard, Post, drain
from game.room.model.messages import AnyLetter, Arrival, Hello, Line, Steps
from game.room.model.signing import read_signed


class MemoryHostLink:
    def __init__(self, key: str) -> None:
        self.key = key
        self.posted: Post | None = None
        self.at_work = True
        self.said: deque[Arrival] = deque()
        self.mail: deque[Arrival] = deque()
        self.feed: list[Line] = []

    def post(self, post: Post) -> None:
        self.posted = post

    def live(self) -> list[Arrival]:
        return drain(self.said)

    def letters(self) -> list[Arrival]:
        return drain(self.mail)

    def pass_on(self, lines: Sequence[Line]) -> None:
        self.feed += lines


class MemoryPupilLink:
    def __init__(self, host: MemoryHostLink, address: Address, now: Callable[[], float]) -> None:
        self._host, self._address, self._now = host, address, now
        self._channel = ""
        self._read = 0

    def listen(self) -> Heard | None:
        if not (post := self._host.posted):
            return None
        note, at = post.notes.get(self._address), self._now() if self._host.at_work else -1e9
        return Heard(
            self._host.key, post.bulletin, note, at, post.clock.elapsed, post.clock.running
        )

    def connect(self) -> bool:
        before = self._channel
        self._channel = self._host.posted.bulletin.channel if self._host.posted else ""
        return before != self._channel

    def say(self, messages: Sequence[Hello | Steps]) -> None:
        self._host.said += (Arrival(self._address.sender, one) for one in messages)

    def deliver(self, letter_id: str, signed: bytes) -> None:
        self._host.mail.append(Arrival(*read_signed(signed, AnyLetter)))

    def fetch(self, handout_id: str) -> bytes:
        if not (self._host.posted and handout_id in self._host.posted.handouts):
            raise MazerunError(tr("no such file or directory"))
        return self._host.posted.handouts[handout_id]

    def classmates(self) -> list[Line]:
        lines, self._read = self._host.feed[self._read :], len(self._host.feed)
        return lines

    def close(self) -> None:
        """There is nothing to let go of."""
