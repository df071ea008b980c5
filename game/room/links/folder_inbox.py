"""The host reads the letters and follows the live files that pupils' games put in the room."""

import threading
from collections import deque
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.errors import MazerunError
from game.room.folder import names_in, remove
from game.room.links.base import MOST_WAITING
from game.room.links.folder_files import LETTER, LIVE, Tail, unwrap
from game.room.model.handouts import MAX_ROOM_FILE
from game.room.model.live_runners import MOST_RUNNERS
from game.room.model.messages import Arrival, Letter
from game.room.model.signing import Signer
from game.store.files import FileError, Stamp, read_file, stamp_at

SWEEPERS = 8
"""With a round trip of 15 ms, one thread would follow 40 files a second and a half late."""
_MOST_FILES = 4 * MOST_RUNNERS
"""Games that were killed leave theirs behind."""
_QUIET_SECONDS, _QUIET_SWEEPS = 10.0, 10
_MAX_LETTER = 2 * MAX_ROOM_FILE
_OFFER_AGAIN_SECONDS = 30.0


class _Read(NamedTuple):
    stamp: Stamp | None
    at: float
    letter_id: str = ""
    fault: str = ""


class _Followed:
    def __init__(self, path: Path, sweeper: int, now: float) -> None:
        self.tail, self.sweeper, self.heard_at = Tail(path), sweeper, now
        self.opening = threading.Lock()
        self.skips = 0


class Inbox:
    """`collect` and each `sweep` may all run at once, on threads of their own."""

    def __init__(self, folder: Path, signer: Signer, now: Callable[[], float]) -> None:
        self._folder, self._signer, self._now = folder, signer, now
        self.live: deque[Arrival] = deque(maxlen=MOST_WAITING)
        self.letters: deque[Arrival] = deque()
        self._read: dict[str, _Read] = {}
        self._followed: dict[str, _Followed] = {}

    @property
    def skipped(self) -> dict[str, str]:
        return {name: one.fault for name, one in list(self._read.items()) if one.fault}

    def collect(self, channel: str, receipts: Collection[str]) -> None:
        names = names_in(self._folder)
        live = [name for name in names if name.endswith(LIVE)]
        self._follow([name for name in live if name.startswith(channel)])
        for name in live:
            if not name.startswith(channel):
                remove(self._folder / name)
        self.read_letters(receipts, names)

    def read_letters(self, receipts: Collection[str] = (), names: list[str] | None = None) -> None:
        """Only a letter that has a receipt is removed."""
        names = names_in(self._folder) if names is None else names
        letters = [name for name in names if not name.endswith(LIVE)]
        self._read = {name: self._read[name] for name in letters if name in self._read}
        for name in letters:
            self._look_at(name, receipts)

    def _look_at(self, name: str, receipts: Collection[str]) -> None:
        path, known = self._folder / name, self._read.get(name)
        if known and known.letter_id in receipts:
            remove(path)
            return
        if known and known.letter_id and self._now() - known.at < _OFFER_AGAIN_SECONDS:
            return
        stamp = stamp_at(path)
        if known and known.fault and known.stamp == stamp:
            return
        try:
            arrival = unwrap(self._signer, read_file(path, _MAX_LETTER))
        except MazerunError as error:
            # The share may only have hiccuped, and then the file is worth another try.
            retry = isinstance(error, FileError)
            if stamp:
                self._read[name] = _Read(None if retry else stamp, self._now(), fault=str(error))
            return
        if isinstance(arrival.message, Letter):
            self._read[name] = _Read(stamp, self._now(), arrival.message.id)
            self.letters.append(arrival)

    def clear_junk(self) -> None:
        """Whoever really sent one of these still has it, and sends it again."""
        for name, one in list(self._read.items()):
            if one.fault and one.stamp and name.endswith(LETTER):
                remove(self._folder / name)

    def _follow(self, names: list[str]) -> None:
        """Opening the file of a frozen PC can take half a minute, so no sweep ever opens one."""
        if len(names) > _MOST_FILES:
            names = self._without_quiet(names)
        self._drop(self._followed.keys() - set(names))
        for name in names:
            if name not in self._followed and len(self._followed) < _MOST_FILES:
                sweeper = len(self._followed) % SWEEPERS
                self._followed[name] = _Followed(self._folder / name, sweeper, self._now())
        for one in list(self._followed.values()):
            if not one.tail.file.is_open and one.opening.acquire(blocking=False):
                threading.Thread(target=_open, args=[one], daemon=True).start()

    def _without_quiet(self, names: list[str]) -> list[str]:
        """A heap of copies must keep nobody out. A game that loses its file begins another."""
        since = self._now() - _QUIET_SECONDS
        quiet = {name for name, one in list(self._followed.items()) if one.heard_at < since}
        self._drop(quiet)
        for name in quiet:
            remove(self._folder / name)
        return [name for name in names if name not in quiet]

    def _drop(self, names: Iterable[str]) -> None:
        for name in names:
            if one := self._followed.pop(name, None):
                one.tail.file.close()

    def sweep(self, sweeper: int) -> None:
        for one in list(self._followed.values()):
            if one.sweeper != sweeper or not one.tail.file.is_open:
                continue
            one.skips += 1
            if self._now() - one.heard_at < _QUIET_SECONDS or one.skips >= _QUIET_SWEEPS:
                with suppress(FileError):
                    self._hear(one)

    def _hear(self, one: _Followed) -> None:
        one.skips = 0
        for line in one.tail.read():
            with suppress(MazerunError):
                self.live.append(unwrap(self._signer, line))
                one.heard_at = self._now()

    def close(self) -> None:
        self._drop(list(self._followed))


def _open(one: _Followed) -> None:
    with suppress(FileError):
        one.tail.file.open()
    one.opening.release()
