"""A share has no locks, so a signed room.json says which game hosts the room."""

import sqlite3
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from msgspec import Struct, structs

from game.errors import MazerunError
from game.room.book.database import Book
from game.room.folder import ROOM_FILE, make_way
from game.room.model.signing import read_signed
from game.store.files import MEGABYTE, FileError, read_file, stamp_at, unique_id, write_file
from game.store.paths import computer_id

_TERM = "term"


class Role(Enum):
    OPENING = auto()
    HOSTING = auto()
    SECOND = auto()
    """Another game is hosting the room, or was and did not close."""
    REPLACED = auto()
    """Another game has taken the room over."""


class RoomFile(Struct, frozen=True, order=True, tag=True):
    term: int
    """It goes up with each start of a host, so an old copy of the file is seen to be old."""
    session: str
    computer: str
    closed: bool = False


class HostLock:
    def __init__(self, room: Path, book: Book) -> None:
        self._path, self._book = room / ROOM_FILE, book
        self.role = Role.OPENING
        self.insists = False
        """The teacher has chosen to take the room over."""
        self.interrupted = False
        """The last host did not close."""
        self.mended = False
        self.own = RoomFile(0, unique_id(), computer_id())
        self._lock: sqlite3.Connection | None = None

    def _read(self) -> RoomFile | None:
        try:
            found: RoomFile = read_signed(
                read_file(self._path, MEGABYTE), RoomFile, self._book.signer.key
            )[1]
        except MazerunError as error:
            if isinstance(error, FileError) and stamp_at(self._path):
                raise
            return None
        return found

    def _write(self) -> None:
        write_file(make_way(self._path), self._book.signer.sign(self.own), make_folders=False)

    def _is_alone_here(self) -> bool:
        """The system frees a lock when its program dies, so a crash here is told from a silence."""
        if not self._lock:
            with suppress(sqlite3.Error):
                lock = sqlite3.connect(
                    self._book.folder / "hosting.lock", timeout=0, check_same_thread=False
                )
                lock.execute("BEGIN EXCLUSIVE")
                self._lock = lock
        return bool(self._lock)

    def tend(self) -> None:
        if self.role is Role.HOSTING:
            self._check()
        elif self.role is Role.OPENING or self.insists:
            self._take()

    def _take(self) -> None:
        """However long another host has been quiet, only the teacher can say that it is gone."""
        last, alone = self._read(), self._is_alone_here()
        self.interrupted = bool(last and not last.closed)
        elsewhere = self.interrupted and last and last.computer != self.own.computer
        if (elsewhere or not alone) and not self.insists:
            self.role = Role.SECOND
            return
        term = max(last.term if last else 0, self._book.memo(_TERM) or 0) + 1
        self._book.keep_memo(_TERM, term)
        self.own = structs.replace(self.own, term=term)
        self._write()
        self.role, self.insists = Role.HOSTING, False

    def _check(self) -> None:
        self._is_alone_here()
        if (found := self._read()) and found > self.own:
            self.role = Role.REPLACED
            self._unlock()
        elif found != self.own:
            self._write()
            self.mended = True

    def _unlock(self) -> None:
        lock, self._lock = self._lock, None
        if lock:
            lock.close()

    def give_up(self) -> None:
        try:
            if self.role is Role.HOSTING and self._read() in (self.own, None):
                self.own = structs.replace(self.own, closed=True)
                self._write()
        finally:
            self.role = Role.REPLACED
            self._unlock()
