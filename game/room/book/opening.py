"""A room's book is found in the teacher's folder, got back from the sealed copies, or begun."""

import os
from collections.abc import Iterator
from contextlib import closing, suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from game.errors import MazerunError
from game.formats.text.clean import digest
from game.formats.versioned_json import NewerVersionError, read_stored, write_stored
from game.language import tr
from game.maze.generate.build import Report
from game.room.book.copies import SealedCopies
from game.room.book.database import BOOK_FILE, DAMAGED_BOOK, Book, DamagedBookError
from game.room.book.keys import Keys, derive, load_keys, new_keys, save_keys
from game.room.book.sealing import SealedCopy, copies_in, read_copy, unseal
from game.room.book.upgrade import upgrade
from game.room.folder import ROOM_FILE, SEALED, has_book
from game.room.model.facts import ROOM_FORMAT
from game.room.model.signing import Signer, read_signed, room_id
from game.store import paths
from game.store.files import (
    MEGABYTE,
    FileError,
    cannot_use,
    cannot_write,
    free_path,
    is_folder,
    read_file,
    stamp_at,
    write_file,
)


class Question(Enum):
    """This says why a password is asked for."""

    NEW_ROOM = auto()
    OTHER_COMPUTER = auto()
    CHANGED = auto()
    """This log-in has the book, but the password has been changed elsewhere."""
    OTHER_ROOM = auto()
    """This log-in has hosted in this folder, but another room is there now."""


class PasswordError(MazerunError):
    def __init__(self, question: Question, was_wrong: bool) -> None:
        self.question, self.was_wrong = question, was_wrong
        super().__init__(
            tr("That is not this room's password.")
            if was_wrong
            else tr("This room is sealed with its teacher's password.")
        )


class Opened(NamedTuple):
    book: Book
    copies: SealedCopies
    notes: list[str]


class _LastHere(Struct):
    """This says which room was last opened in a folder, in case all of that is wiped."""

    format: int
    room: str


def given_password() -> str:
    return os.environ.get("MAZERUN_PASSWORD", "").strip()


def _books() -> Path:
    return paths.home() / "books"


def _memory_of(room: Path) -> Path:
    return _books() / f"at-{digest(os.path.normcase(os.path.realpath(room)))}.json"


def _last_here(room: Path) -> str:
    with suppress(MazerunError):
        return room_id(read_stored(read_file(_memory_of(room)), _LastHere, ROOM_FORMAT).room)
    return ""


def _claimed_id(room: Path) -> str:
    """Returns the id of the room that room.json is of, unless that is old, lost or altered."""
    try:
        read_stored(data := read_file(room / ROOM_FILE, MEGABYTE), object, ROOM_FORMAT)
        return room_id(read_signed(data, object)[0])
    except NewerVersionError as error:
        raise NewerVersionError(cannot_use(ROOM_FILE, error)) from None
    except MazerunError:
        return ""


def ever_had_book(room: Path) -> bool:
    return bool(has_book(room) or _last_here(room) or _claimed_id(room))


def open_book(
    room: Path,
    password: str = "",
    report: Report = lambda _: None,
    overrule: bool = False,
    thorough: bool = False,
) -> Opened:
    """It changes nothing in the room, and raises PasswordError until it has what it needs.

    With `overrule`, this log-in's own book wins: over another room in the folder, and over a
    password that was changed elsewhere, in whose place `password` is set. A `thorough`
    opening checks the whole book first, and never begins a new one.
    """
    keys = _find_keys(room, password, overrule, may_begin=not thorough)
    folder = _books() / room_id(Signer(keys.seed).key)
    try:
        if thorough:
            with closing(Book(folder, keys)) as book:
                book.check()
                book.facts()
        return _open(folder, keys, room, password, report, overrule)
    except DamagedBookError:
        set_aside(folder, room)
        opened = _open(folder, keys, room, password, report, overrule)
        return opened._replace(notes=[book_was_damaged(), *opened.notes])


def book_was_damaged() -> str:
    return tr("The book on this computer was damaged. It was got back from the sealed copies.")


def set_aside(folder: Path, room: Path) -> None:
    """A damaged book only makes way if the room has copies to get it back from."""
    if folder.name not in copies_in(room):
        raise MazerunError(
            tr(
                "The book in {folder} is damaged, and the room has no sealed copies of it. "
                "Restore either from a backup.",
                folder=folder,
            )
        )
    try:
        (folder / BOOK_FILE).rename(free_path(folder, DAMAGED_BOOK, ".sqlite"))
    except OSError as error:
        raise cannot_write(folder, error) from None


def _find_keys(room: Path, password: str, overrule: bool, may_begin: bool) -> Keys:
    copies, last = copies_in(room), _last_here(room)
    here = sorted(copies, key=lambda id: id != last)
    own = load_keys(_books() / last) if last else None
    for id in here:
        if keys := own if id == last else load_keys(_books() / id):
            return keys
    names = [name for id in here for name in copies[id]]
    if own and (overrule or not any(_whole_copies(room, names))):
        return own
    if here and password and not overrule and (keys := _keys_by_password(room, names, password)):
        return _shelved(keys)
    if here:
        raise PasswordError(Question.OTHER_ROOM if own else Question.OTHER_COMPUTER, bool(password))
    if (claimed := _claimed_id(room)) and (keys := load_keys(_books() / claimed)):
        return keys
    if claimed not in ("", last) or not may_begin:
        raise MazerunError(
            tr(
                "The sealed copies are missing from {folder}. Wait for them to arrive, or host "
                "the room on the computer that has its book.",
                folder=room,
            )
        )
    if not password:
        raise PasswordError(Question.NEW_ROOM, False)
    # A book whose keys are lost, in a room that was wiped, still has all its facts.
    return _shelved(new_keys().with_new_password(password), _books() / last if last else None)


def _whole_copies(room: Path, names: list[str]) -> Iterator[SealedCopy]:
    """It skips what is damaged or misnamed. What cannot be read is an error if all else is too."""
    trouble, found = None, False
    for name in names:
        try:
            key, copy = read_copy(room / SEALED / name)
        except NewerVersionError:
            raise
        except MazerunError as error:
            trouble = error if isinstance(error, FileError) else trouble
            continue
        if name.startswith(room_id(key)):
            found = True
            yield copy
    if trouble and not found:
        raise trouble


def _keys_by_password(room: Path, names: list[str], password: str, lowest: int = 0) -> Keys | None:
    """Each password that the room has had, from the `lowest` number up, is tried once."""
    tried, whole = set(), False
    for copy in _whole_copies(room, names):
        whole = True
        if copy.password_number >= lowest and copy.salt not in tried:
            tried.add(copy.salt)
            if contents := unseal(copy, [derive(password, copy.password_number, copy.salt)]):
                return contents.keys
    if not whole:
        raise MazerunError(
            tr(
                "Every sealed copy in {folder} is damaged. Host the room on the computer that "
                "has its book, or restore them from a backup.",
                folder=room,
            )
        )
    return None


def _shelved(keys: Keys, keyless: Path | None = None) -> Keys:
    folder = _books() / room_id(Signer(keys.seed).key)
    try:
        if keyless and is_folder(keyless):
            keyless.rename(folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from None
    save_keys(folder, keys)
    return keys


def _open(
    folder: Path, keys: Keys, room: Path, password: str, report: Report, overrule: bool
) -> Opened:
    book = Book(folder, keys)
    try:
        if _last_here(room) != book.id:
            write_file(_memory_of(room), write_stored(_LastHere(ROOM_FORMAT, book.id)))
        copies = SealedCopies(book, room)
        if stamp_at(room):
            copies.merge(report)
        if copies.newer_password:
            _catch_up_with_password(book, room, password, copies.newer_password, overrule)
            (copies := SealedCopies(book, room)).merge(report)
        notes = [] if book.last_row or _claimed_id(room) else upgrade(book, room, report)
    except BaseException:
        book.close()
        raise
    return Opened(book, copies, notes)


def _catch_up_with_password(
    book: Book, room: Path, password: str, number: int, overrule: bool
) -> None:
    if overrule and password:
        book.change_keys(book.keys.with_new_password(password, above=number))
        return
    keys = _keys_by_password(room, copies_in(room)[book.id], password, number) if password else None
    if not keys:
        raise PasswordError(Question.CHANGED, bool(password))
    book.change_keys(book.keys.with_passwords(*keys.passwords))
