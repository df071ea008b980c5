"""A room is read whole for its board or a markbook. That changes nothing in the room."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.errors import MazerunError
from game.formats.text.clean import name_key
from game.language import tr
from game.room.book.old_room import OldRoom
from game.room.book.opening import (
    PasswordError,
    Question,
    ever_had_book,
    given_password,
    open_book,
)
from game.room.book.records import Records
from game.room.folder import TO_TEACHER, require_folder
from game.room.links.base import drain
from game.room.links.folder_inbox import Inbox
from game.room.model.facts import NO_CLASS, Lesson, Result, SchoolClass
from game.room.model.ledger import Ledger
from game.room.teacher.mail import Mail


class WholeRoom(NamedTuple):
    ledger: Ledger
    replay_path: Callable[[Result], Path]
    skipped: dict[str, str]
    notes: list[str]

    @property
    def shown_results(self) -> list[Result]:
        ledger = self.ledger
        lessons = (one.id for owner in ledger.classes() for one in ledger.of(Lesson, owner.id))
        return [one for home in (NO_CLASS, *lessons) for one in ledger.shown_results(home)]

    def class_named(self, name: str | None) -> SchoolClass:
        """With no name, it is the class that the room is at."""
        classes, lesson = self.ledger.classes(), self.ledger.current_lesson()
        if name is None:
            current = (one for one in classes if lesson and one.id == lesson.class_id)
            return next(current, SchoolClass(id="none"))
        if named := [one for one in classes if name_key(one.title) == name_key(name)]:
            return named[0]
        known = ", ".join(one.title for one in classes)
        raise MazerunError(
            tr("there is no class {name}; the room has {known}", name=repr(name), known=known)
        )


def read_whole_room(room: Path) -> WholeRoom:
    if ever_had_book(room):
        return _from_book(room)
    require_folder(room)
    old = OldRoom(room)
    skipped = {str(path): why for path, why in old.skipped.items()}
    return WholeRoom(Ledger(old.facts), lambda one: old.paths[one.id], skipped, old.notes)


def _from_book(room: Path) -> WholeRoom:
    """What has been handed in since the last lesson goes into the book too."""
    try:
        book, copies, notes = open_book(room, given_password(), thorough=True)
    except PasswordError as error:
        if error.question is not Question.OTHER_ROOM:
            raise
        book, copies, notes = open_book(room, overrule=True, thorough=True)
        notes.append(tr("This folder now holds another room. This is the one that you hosted."))
    try:
        inbox, mail = Inbox(room / TO_TEACHER, book.signer, time.monotonic), Mail(time.monotonic)
        inbox.read_letters()
        mail.check(lambda: drain(inbox.letters))
        mail.take_in(Records(book))
        skipped = {str(room / TO_TEACHER / name): why for name, why in inbox.skipped.items()}
        skipped |= dict.fromkeys(copies.unusable, tr("this sealed copy cannot be opened"))
        return WholeRoom(Ledger(book.facts()), book.path_of, skipped | mail.skipped, notes)
    finally:
        book.close()
