"""The host follows the pupils' live files, and passes their lines on in one feed."""

import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from game.errors import MazerunError
from game.room.folder import names_in, part_of
from game.room.live_lines import FEED_FILE, Appender, Line, Tail, drain
from game.room.live_runners import MOST_RUNNERS
from game.store.files import FileError, unique_id

SWEEPERS = 8
"""With a round trip of 15 ms, one thread would follow 40 files a second and a half late."""
_MOST_FILES = 4 * MOST_RUNNERS
"""Games that were closed leave theirs behind."""
_QUIET_SECONDS, _QUIET_SWEEPS = 10.0, 10
_MOST_WAITING = 20_000


class _Followed:
    def __init__(self, path: Path, sweeper: int) -> None:
        self.tail, self.sweeper = Tail(path), sweeper
        self.heard_at = time.monotonic()
        self.opening = threading.Lock()
        self.skips = 0


class Relay:
    """`discover`, each `sweep` and `pass_on` may all run at once, on threads of their own."""

    def __init__(self, room: Path) -> None:
        self._room = room
        self.heard: deque[Line] = deque(maxlen=_MOST_WAITING)
        """For the projector."""
        self._outgoing: deque[Line] = deque(maxlen=_MOST_WAITING)
        self._feed = Appender(room / FEED_FILE)
        self._feed_lock = threading.Lock()
        self._followed: dict[str, _Followed] = {}
        self._lesson = self._round = self.feed_id = ""
        self._closed = False

    def follow(self, lesson: str, round_id: str) -> None:
        """Empties the feed for each round. After a failure it starts again from the top."""
        with self._feed_lock:
            if self._closed:
                return
            broken = not self._feed.file.is_open
            if lesson != self._lesson or broken:
                self._drop(list(self._followed))
            if (lesson, round_id) != (self._lesson, self._round) or broken:
                self._feed.empty()
                self._outgoing.clear()
                self._lesson, self._round, self.feed_id = lesson, round_id, unique_id()

    def stop(self) -> None:
        with self._feed_lock:
            self._feed.file.close()
            self._lesson = ""
            self._drop(list(self._followed))

    def close(self) -> None:
        """As `stop`, but for good."""
        self._closed = True
        self.stop()

    def _drop(self, names: Iterable[str]) -> None:
        for name in names:
            if one := self._followed.pop(name, None):
                one.tail.file.close()

    def discover(self) -> None:
        """Opening the file of a frozen PC can take half a minute, so no sweep ever opens one."""
        if not (lesson := self._lesson):
            return
        folder = part_of(self._room, "live", lesson)
        with suppress(MazerunError):
            names = names_in(folder, ".jsonl")
            with self._feed_lock:
                if lesson == self._lesson:
                    self._adopt(folder, names)
        for one in list(self._followed.values()):
            if not one.tail.file.is_open and one.opening.acquire(blocking=False):
                threading.Thread(target=_open, args=[one], daemon=True).start()

    def _adopt(self, folder: Path, names: list[str]) -> None:
        self._drop(self._followed.keys() - set(names))
        for name in names:
            if name not in self._followed and len(self._followed) < _MOST_FILES:
                self._followed[name] = _Followed(folder / name, len(self._followed) % SWEEPERS)

    def sweep(self, sweeper: int) -> None:
        for one in list(self._followed.values()):
            if one.sweeper != sweeper or not one.tail.file.is_open:
                continue
            one.skips += 1
            if time.monotonic() - one.heard_at < _QUIET_SECONDS or one.skips >= _QUIET_SWEEPS:
                with suppress(FileError):
                    self._read(one)

    def _read(self, one: _Followed) -> None:
        one.skips = 0
        if lines := one.tail.read():
            one.heard_at = time.monotonic()
            self.heard += lines
            self._outgoing += [line for line in lines if line.attempt and line.round == self._round]

    def pass_on(self) -> None:
        with self._feed_lock, suppress(FileError):
            if self._feed.file.is_open and (lines := drain(self._outgoing)):
                self._feed.append(lines)


def _open(one: _Followed) -> None:
    with suppress(FileError):
        one.tail.file.open()
    one.opening.release()
