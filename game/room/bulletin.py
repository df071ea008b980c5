"""The bulletin: all that pupils need to know of the lesson, in one file that the host rewrites.

Its first line is short and changes with every beat of the host. The second is read only when its
digest in the first has changed, and is believed only if it matches, since a read can be torn.
"""

import threading
from contextlib import suppress
from enum import StrEnum
from math import inf
from pathlib import Path

from msgspec import Struct

from game.errors import MazerunError
from game.formats.text.clean import digest
from game.formats.versioned_json import NewerVersionError, read_stored, write_stored
from game.room.facts import ROOM_FORMAT, Round
from game.room.held_file import HeldFile
from game.room.standings import Total
from game.store.files import MEGABYTE, FileError, read_file, stamp_at

BULLETIN_FILE = "bulletin.jsonl"
SILENT_SECONDS = 3.0
"""A host that has not beaten for this long is taken to have stopped."""
_HEAD = 160
_MAX_BODY = MEGABYTE


class LessonPhase(StrEnum):
    CHOOSING = "choosing"
    ON = "on"
    OVER = "over"


class Rank(Struct, frozen=True, array_like=True):
    rank: int
    player: str
    ticks: int
    points: int
    had_seen: bool
    file: str


class Bulletin(Struct, frozen=True):
    format: int = ROOM_FORMAT
    phase: LessonPhase = LessonPhase.CHOOSING
    class_id: str = ""
    class_name: str = ""
    lesson: str = ""
    lesson_number: int = 0
    round: Round | None = None
    """The latest."""
    feed: str = ""
    """Changes whenever the feed is emptied."""
    eyes_up: bool = False
    work: str = ""
    ranks: tuple[Rank, ...] = ()
    home: tuple[str, ...] = ()
    """The keys of the names that have a run in the round, ranked or not."""
    hidden_tries: tuple[str, ...] = ()
    """A digest of the id of each run in the round that the teacher has hidden."""
    totals: tuple[Total, ...] = ()
    pupils: tuple[str, ...] = ()
    roster: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    seats: dict[str, tuple[str, ...]] = {}
    runners: dict[str, str] = {}
    """What each pupil looks like, by the key of their name."""


class Beat(Struct, frozen=True):
    format: int
    count: int
    """0 once the host has closed."""
    digest: str
    length: int
    seconds_left: float | None = None


class BulletinWriter:
    def __init__(self, room: Path) -> None:
        self._file = HeldFile(room / BULLETIN_FILE, writable=True)
        self._lock = threading.Lock()
        self._body = b""
        self._count = 0
        self._closed = False

    def post(self, bulletin: Bulletin, seconds_left: float | None) -> None:
        body = write_stored(bulletin)
        with self._lock:
            if self._closed:
                return
            if not stamp_at(self._file.path):
                self._file.close()
            if body != self._body or not self._file.is_open:
                self._body = body
                self._file.write(0, self._head(seconds_left) + body, last=True)
        self.beat(seconds_left)

    def check(self) -> None:
        """If its path no longer leads to what was posted, the next post writes it afresh."""
        with self._lock:
            try:
                intact = read_file(self._file.path, _HEAD + _MAX_BODY)[_HEAD:] == self._body
            except MazerunError:
                intact = False
            if not (intact and self._file.is_still_there()):
                self._file.close()

    def beat(self, seconds_left: float | None, closing: bool = False) -> None:
        with self._lock, suppress(FileError):
            self._closed |= closing
            if self._file.is_open:
                self._file.write(0, self._head(seconds_left, closing))
            if closing:
                self._file.close()

    def fall_silent(self) -> None:
        with self._lock:
            self._file.close()

    def _head(self, seconds_left: float | None, closing: bool = False) -> bytes:
        self._count += 1
        left = None if seconds_left is None else round(seconds_left, 1)
        beat = Beat(
            ROOM_FORMAT, 0 if closing else self._count, _digest(self._body), len(self._body), left
        )
        return write_stored(beat).rstrip().ljust(_HEAD - 1) + b"\n"


def _digest(body: bytes) -> str:
    return digest(body.decode("latin-1"))


class BulletinReader:
    def __init__(self, room: Path) -> None:
        self._file = HeldFile(room / BULLETIN_FILE)
        self.bulletin: Bulletin | None = None
        self.beat: Beat | None = None
        self.beaten_at = -inf
        """When the host was last seen to beat."""
        self._opened_at = -inf

    def read(self, now: float) -> bool:
        """Whether a whole bulletin is there. Raises FileError if its file is not."""
        # A handle outlives its file and its folder, so in silence the path is tried afresh.
        if now - max(self.beaten_at, self._opened_at) > SILENT_SECONDS / 2:
            self._file.close()
        if not self._file.is_open:
            self._opened_at = now
        try:
            return self._read(now)
        except (FileError, NewerVersionError):
            raise
        except MazerunError:
            return False

    def _read(self, now: float) -> bool:
        beat = read_stored(self._file.read(0, _HEAD), Beat, ROOM_FORMAT)
        if not self.beat or beat.digest != self.beat.digest:
            body = self._file.read(_HEAD, min(max(beat.length, 0), _MAX_BODY))
            if _digest(body) != beat.digest:
                return False
            self.bulletin = read_stored(body, Bulletin, ROOM_FORMAT)
        if not beat.count:
            self.beaten_at = -inf
        elif self.beat and beat.count != self.beat.count:
            self.beaten_at = now
        self.beat = beat
        return True

    def close(self) -> None:
        self._file.close()
