"""Reading a room's classes and lessons, whichever of their files has been lost."""

import re
from contextlib import suppress
from datetime import date
from itertools import chain, count
from pathlib import Path
from typing import TypeVar

from msgspec import structs

from game.errors import MazerunError
from game.formats.text.clean import slug
from game.formats.versioned_json import NewerVersionError
from game.language import tr
from game.room.facts import (
    ROOM_FORMAT,
    Lesson,
    RoomFile,
    RoundFile,
    SchoolClass,
    lesson_folder,
    read_if_whole,
    round_name,
    write_fact,
)
from game.room.folder import FIRST_CLASS, ROOM_FILE, class_folder, names_in, require_folder
from game.room.format_1 import OldRoom, guess_old_room, read_old_room
from game.store.files import (
    FileError,
    cannot_write,
    unique_id,
)

T = TypeVar("T")
_LESSON = re.compile(r"lesson-([0-9]{1,6})-(\w+)")


class Register:
    """A room in format 1 reads as it will be once it is upgraded."""

    def __init__(self, room: Path) -> None:
        self.room = room
        self.notes: list[str] = []
        """What had been lost, and what was done about it."""
        require_folder(room)
        self._old = self._read_old()

    def _read_old(self) -> OldRoom | None:
        upgraded = bool(names_in(self.room / "classes"))
        try:
            old = read_old_room(self.room)
        except (FileError, NewerVersionError):
            raise
        except MazerunError as error:
            if upgraded:
                return None
            raise MazerunError(
                tr("{why}. Move it away, and the rounds are worked out from the runs", why=error)
            ) from None
        if old or upgraded:
            return old
        old = guess_old_room(self.room)
        if old.guessed:
            self.notes.append(
                tr(
                    "The list of rounds was missing, so they were worked out from the "
                    "runs. No name is hidden."
                )
            )
        return old

    def upgrade(self) -> None:
        """room.json is replaced last, so after a crash this simply happens again."""
        if old := self._old:
            # With no room.json to mark it as unfinished, `classes` must appear whole or not at all.
            draft = self.room / ".upgrade"
            target = self.room if ROOM_FILE in names_in(self.room) else draft
            for file in old.rounds:
                write_fact(_folder(target, FIRST_CLASS, old.lesson) / round_name(file.round), file)
            write_fact(_folder(target, FIRST_CLASS, old.lesson) / "lesson.json", old.lesson)
            write_fact(class_folder(target, FIRST_CLASS) / "class.json", old.school_class)
            if target == draft:
                self._move_in(draft)
            write_fact(self.room / ROOM_FILE, RoomFile(ROOM_FORMAT))
            self._old = None

    def _move_in(self, draft: Path) -> None:
        try:
            with suppress(FileNotFoundError):
                (self.room / "classes").rmdir()
            (draft / "classes").rename(self.room / "classes")
            draft.rmdir()
        except OSError as error:
            raise cannot_write(self.room, error) from None

    def room_file(self) -> RoomFile | None:
        return (
            RoomFile(ROOM_FORMAT) if self._old else read_if_whole(self.room / ROOM_FILE, RoomFile)
        )

    def classes(self) -> list[SchoolClass]:
        if self._old:
            return [self._old.school_class]
        folders = (name for name in names_in(self.room / "classes") if self._lesson_names(name))
        return [self._class(name) for name in folders] or [SchoolClass(ROOM_FORMAT, FIRST_CLASS)]

    def _class(self, class_id: str) -> SchoolClass:
        if found := read_if_whole(class_folder(self.room, class_id) / "class.json", SchoolClass):
            return structs.replace(found, id=class_id)
        self.notes.append(
            tr(
                "The file of the class {name} was lost. Its points are safe; "
                "hide names and set work again.",
                name=class_id,
            )
        )
        return SchoolClass(ROOM_FORMAT, class_id, class_id)

    def current_class(self, classes: list[SchoolClass]) -> SchoolClass:
        if room_file := self.room_file():
            return next((one for one in classes if one.id == room_file.current_class), classes[0])
        self.notes.append(tr("room.json was lost or damaged. Every class and every point is safe."))
        return max(classes, key=lambda one: self.latest_lesson(one.id).date)

    def _lesson_names(self, class_id: str) -> list[tuple[int, str]]:
        found = map(_LESSON.fullmatch, names_in(class_folder(self.room, class_id)))
        return sorted((int(match[1]), match[2]) for match in found if match)

    def lessons(self, class_id: str) -> list[Lesson]:
        if self._old:
            return [self._old.lesson]
        return [self._lesson(class_id, *name) for name in self._lesson_names(class_id)]

    def latest_lesson(self, class_id: str) -> Lesson:
        names = self._lesson_names(class_id)
        return self._lesson(class_id, *names[-1]) if names else new_lesson(1)

    def _lesson(self, class_id: str, number: int, lesson_id: str) -> Lesson:
        folder = lesson_folder(self.room, class_id, number, lesson_id)
        if found := read_if_whole(folder / "lesson.json", Lesson):
            return structs.replace(found, id=lesson_id, number=number)
        files = (
            read_if_whole(folder / name, RoundFile)
            for name in names_in(folder)
            if name.startswith("round-")
        )
        rounds = sorted((file.round for file in files if file), key=lambda round: round.number)
        self.notes.append(
            tr(
                "The file of lesson {number} was lost. Its rounds and points are safe.",
                number=number,
            )
        )
        closed = (structs.replace(round, open=False) for round in rounds)
        return Lesson(ROOM_FORMAT, lesson_id, number, rounds=tuple(closed))

    def new_class(self, name: str) -> SchoolClass:
        taken = {FIRST_CLASS, *map(str.lower, names_in(self.room / "classes"))}
        stem = slug(name, "class")
        ids = chain([stem], (f"{stem}-{number}" for number in count(2)))
        return SchoolClass(ROOM_FORMAT, next(one for one in ids if one not in taken), name)


def new_lesson(number: int) -> Lesson:
    return Lesson(ROOM_FORMAT, unique_id(), number, date.today().isoformat())


def _folder(room: Path, class_id: str, lesson: Lesson) -> Path:
    return lesson_folder(room, class_id, lesson.number, lesson.id)
