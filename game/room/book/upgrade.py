"""An old room is read into a book, and its plain files later leave the share."""

import shutil
from pathlib import Path

from game.formats.text.clean import digest
from game.maze.generate.build import Report
from game.room.book.database import Book
from game.room.book.old_files import OLD_PARTS, read_old_beat
from game.room.book.old_room import OldRoom
from game.room.folder import ROOM_FILE, names_in
from game.room.model.facts import Fact, Pupil, Result, Round
from game.room.model.ledger import Ledger
from game.store.files import (
    cannot_move,
    free_path,
    read_file,
    stamp_at,
    write_file,
)

UPGRADING = "upgrading"
"""This memo is set until the plain files have left. It stands for what `classes` held."""
RUNNING, CLOCK = "running", "clock"
"""These memos say whether the host has not closed, and what its round's clock showed."""


def old_files_folder(book: Book) -> Path:
    return book.folder / "before the book"


def upgrade(book: Book, room: Path, report: Report) -> list[str]:
    """Fill an empty book, in one step, and change nothing in the room. Returns notes."""
    listing, old = _listing(room), OldRoom(room, lambda share: report(share * 0.8))
    if not (facts := old.facts):
        return []
    if stamp_at(room / ROOM_FILE):
        write_file(old_files_folder(book) / ROOM_FILE, read_file(room / ROOM_FILE, 2**31))
    ledger, beat = Ledger(facts), read_old_beat(room)
    book.keep_memo(UPGRADING, listing)
    book.keep_memo(RUNNING, bool(beat.count))
    if (lesson := ledger.current_lesson()) and beat.seconds_left is not None:
        for round in ledger.rounds(lesson.id)[-1:]:
            book.keep_memo(CLOCK, f"{round.id} {round.seconds - beat.seconds_left}")
    book.add(facts, old.files, durable=False)
    return old.notes


def _listing(room: Path) -> str:
    return digest(" ".join(sorted(path.name for path in room.glob("classes/*/lesson-*/*"))))


def has_old_files(room: Path) -> bool:
    return not set(OLD_PARTS).isdisjoint(names_in(room))


def take_in_late_rounds(book: Book, room: Path) -> None:
    """A sync tool may have delivered whole lessons or rounds since the upgrade.

    A run for a round that the book had already is left out, since anybody could have put it there.
    """
    if book.memo(UPGRADING) in (None, "", listing := _listing(room)):
        return
    old, had = OldRoom(room), Ledger(book.facts())
    new = {one.id for one in old.facts if not had.get(Fact, one.id)}

    def is_late(fact: Fact) -> bool:
        if isinstance(fact, Result) and fact.round in new:
            return True
        return fact.lesson in new or isinstance(fact, Round) or not (fact.lesson or fact.pupil)

    late = [one for one in old.facts if one.id in new and is_late(one)]
    owners = {one.pupil for one in late}
    book.add(
        [*late, *(one for one in old.facts if isinstance(one, Pupil) and one.id in owners)],
        old.files,
    )
    book.keep_memo(UPGRADING, listing)


def move_old_files(book: Book, room: Path, names: tuple[str, ...] = OLD_PARTS) -> None:
    folder = old_files_folder(book)
    for path in (room / name for name in names if stamp_at(room / name)):
        try:
            folder.mkdir(exist_ok=True)
            shutil.move(path, free_path(folder, path.stem, path.suffix))
        except OSError as error:
            raise cannot_move(path, error) from None
