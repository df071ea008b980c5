"""The book is a SQLite file of facts in the teacher's own folder, with their files beside it."""

import re
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from game.errors import MazerunError
from game.formats.text.clean import digest
from game.formats.versioned_json import NewerVersionError
from game.language import tr
from game.room.book.keys import Keys, save_keys
from game.room.model.facts import ROOM_FORMAT, AnyFact, Fact, Gone
from game.room.model.signing import Signer, room_id
from game.store.files import FileError, cannot_write, read_file, write_file

BOOK_FILE, DAMAGED_BOOK = "book.sqlite", "damaged-book"
_TABLES = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS facts (
    row INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT UNIQUE, place INTEGER,
    class TEXT, lesson TEXT, pupil TEXT, copy TEXT, fact BLOB
);
CREATE INDEX IF NOT EXISTS by_place ON facts (place);
CREATE INDEX IF NOT EXISTS by_lesson ON facts (lesson, class);
CREATE INDEX IF NOT EXISTS by_copy ON facts (copy);
CREATE TABLE IF NOT EXISTS gone (id TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS copies (name TEXT PRIMARY KEY, class TEXT, outdated INTEGER);
CREATE TABLE IF NOT EXISTS memos (name TEXT PRIMARY KEY, value);
PRAGMA user_version = {ROOM_FORMAT};
COMMIT;
"""
_DECODER = msgspec.json.Decoder(AnyFact)
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")

Files = Mapping[str, bytes]
"""These are the files of some facts, by the id of each fact."""


class DamagedBookError(MazerunError):
    def __init__(self, folder: Path) -> None:
        super().__init__(tr("the book in {folder} is damaged", folder=folder))


class Book:
    """Any thread may use it."""

    def __init__(self, folder: Path, keys: Keys) -> None:
        self.folder, self.keys = folder, keys
        self.signer = Signer(keys.seed)
        self.id = room_id(self.signer.key)
        self._lock = threading.RLock()
        self._db: sqlite3.Connection | None = None
        try:
            self._set_up()
        except MazerunError:
            self.close()
            raise

    def _set_up(self) -> None:
        with self._errors():
            self._db = sqlite3.connect(self.folder / BOOK_FILE, timeout=10, check_same_thread=False)
            # What is deleted for good must not linger in the file's free pages.
            self._db.execute("PRAGMA secure_delete = ON")
            ((version,),) = self.ask("PRAGMA user_version")
            if version > ROOM_FORMAT:
                raise NewerVersionError(tr("the book is from a later release; update Mazerun"))
            if not version:
                self._db.executescript(_TABLES)

    def close(self) -> None:
        with self._lock:
            if self._db:
                self._db.close()

    def change_keys(self, keys: Keys) -> None:
        """The copies under an earlier password are then sealed afresh."""
        if keys.passwords[-1:] != self.keys.passwords[-1:]:
            with self.writing() as db:
                db.execute("UPDATE copies SET outdated = 1")
        save_keys(self.folder, keys)
        self.keys = keys

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except msgspec.MsgspecError:
            raise DamagedBookError(self.folder) from None
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(_DAMAGE):
                raise DamagedBookError(self.folder) from None
            why = tr("no space left on device") if name == "SQLITE_FULL" else error
            raise FileError(
                tr("cannot write in {folder} ({reason})", folder=self.folder, reason=why)
            ) from None

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All that is done within it happens, or none of it."""
        assert self._db
        with self._errors(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def ask(self, query: str, *values: object) -> list[Any]:
        assert self._db
        with self._errors():
            return self._db.execute(query, values).fetchall()

    def facts(self, where: str = "1", *values: object) -> list[Fact]:
        with self._errors():
            rows = self.ask(f"SELECT fact FROM facts WHERE {where}", *values)
            return [_DECODER.decode(row[0]) for row in rows]

    def check(self) -> None:
        if self.ask("PRAGMA quick_check") != [("ok",)]:
            raise DamagedBookError(self.folder)

    @property
    def last_row(self) -> int:
        return self.ask("SELECT max(row) FROM facts")[0][0] or 0

    @property
    def next_order(self) -> int:
        return (self.ask("SELECT max(place) FROM facts")[0][0] or 0) + 1

    @property
    def sealed_row(self) -> int:
        """Every fact up to this row is in a sealed copy, if the room keeps any."""
        ((first,),) = self.ask("SELECT min(row) FROM facts WHERE copy IS NULL")
        return first - 1 if first and self.keys.passwords else self.last_row

    def has(self, fact_id: str) -> bool:
        return bool(self.ask("SELECT 1 FROM facts WHERE id = ?", fact_id))

    def add(
        self, facts: Sequence[Fact], files: Files, copy: str | None = None, durable: bool = True
    ) -> bool:
        """Returns whether any was left out because it belongs to somebody who is gone.

        `copy` names the sealed copy that they come from. Files that are also kept elsewhere need
        not be `durable`, which takes long.
        """
        gone = self._gone()
        deletions = [one for one in facts if isinstance(one, Gone) and one.subject not in gone]
        for deletion in deletions:
            self._erase_damaged_books(deletion)
        newly_gone = {one.subject for one in deletions}
        gone |= newly_gone
        kept = [one for one in facts if gone.isdisjoint((one.class_id, one.pupil))]
        # A file goes first, so that no fact is ever without it.
        for fact in kept:
            if fact.id in files and self.file_of(fact) != files[fact.id]:
                write_file(self.path_of(fact), files[fact.id], durable=durable)
        with self.writing() as db:
            db.executemany(
                "INSERT INTO facts (id, place, class, lesson, pupil, copy, fact)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)"
                " ON CONFLICT (id) DO UPDATE SET copy = coalesce(copy, excluded.copy)",
                [
                    (one.id, one.order, one.class_id, one.lesson, one.pupil, copy, _encoded(one))
                    for one in kept
                ],
            )
            if copy:
                db.execute(
                    "INSERT OR IGNORE INTO copies VALUES (?, ?, 0)", [copy, facts[0].class_id]
                )
            # Another thread may have deleted somebody while the files were being written.
            meanwhile = self._gone() - gone
            for subject in newly_gone | meanwhile:
                self._erase(db, subject)
        return len(kept) < len(facts) or bool(meanwhile)

    def _gone(self) -> set[str]:
        return {row[0] for row in self.ask("SELECT id FROM gone")}

    def _erase(self, db: sqlite3.Connection, subject: str) -> None:
        theirs = "(class = ? OR pupil = ?)"
        facts = self.facts(theirs, subject, subject)
        for class_id in {fact.class_id for fact in facts}:
            db.execute("UPDATE copies SET outdated = 1 WHERE class = ?", [class_id])
        db.execute(f"DELETE FROM facts WHERE {theirs}", [subject, subject])
        db.execute("INSERT OR IGNORE INTO gone VALUES (?)", [subject])
        try:
            for fact in facts:
                if fact.file:
                    self.path_of(fact).unlink(missing_ok=True)
        except OSError as error:
            raise cannot_write(self.folder, error) from None

    def _erase_damaged_books(self, deletion: Gone) -> None:
        """Nobody can be taken out of a damaged book, so one that has the subject goes whole."""
        try:
            for path in self.folder.glob(f"{DAMAGED_BOOK}*"):
                data = path.read_bytes()
                # One that holds the deletion too has kept nothing of the subject but the id.
                if deletion.subject.encode() in data and deletion.id.encode() not in data:
                    path.unlink()
        except OSError as error:
            raise cannot_write(self.folder, error) from None

    def path_of(self, fact: Fact) -> Path:
        return self.folder / "files" / _safe(fact.lesson) / f"{_safe(fact.id)}-{fact.file}"

    def file_of(self, fact: Fact) -> bytes | None:
        """Returns None if it is lost. No point depends on a file."""
        with suppress(MazerunError):
            return read_file(self.path_of(fact))
        return None

    def file_with_id(self, fact_id: str) -> bytes | None:
        return next(map(self.file_of, self.facts("id = ?", fact_id)), None)

    def memo(self, name: str) -> Any:
        """A memo is this computer's own, and is no fact."""
        rows = self.ask("SELECT value FROM memos WHERE name = ?", name)
        return rows[0][0] if rows else None

    def keep_memo(self, name: str, value: str | float) -> None:
        if self.memo(name) != value:
            with self.writing() as db:
                db.execute("INSERT OR REPLACE INTO memos VALUES (?, ?)", [name, value])


def _encoded(fact: Fact) -> bytes:
    return msgspec.json.encode(fact)


def _safe(id: str) -> str:
    """An old room's ids were read from its files, and must not lead out of the book."""
    return id if re.fullmatch("[0-9a-f]{16}", id) else digest(id)
