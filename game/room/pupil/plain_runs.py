"""A folder that has never had a book takes runs as plain files, for `board` to rank.

They wait in the outbox as earlier releases left theirs: in a folder for the room's path, and
there in one for the lesson. If the room has a book by then, they are sent as letters.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from game.errors import MazerunError
from game.formats.replay_file import read_replay, write_replay
from game.formats.text.clean import clean_name, digest, slug
from game.room.folder import (
    FIRST_LESSON,
    NO_LESSON,
    ROOM_FILE,
    has_book,
    make_part,
    names_in,
    not_found,
    remove,
)
from game.room.model.messages import RunLetter
from game.room.pupil.outbox import Outbox
from game.rules.replay import Replay
from game.store import paths
from game.store.files import read_file, stamp_at, unique_id, write_file

_HAD_BOOK = "had-a-book"


class PlainRuns:
    def __init__(self, room: Path) -> None:
        self._room = room
        self._folder = paths.home() / "outbox" / digest(str(room))
        self._unsaved: dict[str, bytes] = {}
        self._letters: dict[Path, str] = {}
        self._is_empty = False

    def add(self, replay: Replay) -> None:
        name, data = f"free_{slug(replay.id or unique_id())}.json", write_replay(replay)
        try:
            write_file(self._folder / NO_LESSON / name, data)
        except MazerunError:
            self._unsaved[name] = data
        self._is_empty = False

    def _files(self) -> list[Path]:
        """Once it has been found empty, the disk is left in peace until a run is added."""
        if self._is_empty:
            return []
        self._is_empty, files = True, []
        with suppress(OSError):
            files = sorted(self._folder.parent.rglob("[!.]*.json"))
        self._is_empty &= not files
        return files

    def _own_files(self) -> list[Path]:
        return [path for path in self._files() if self._folder in path.parents]

    def undelivered(self) -> int:
        return sum(path not in self._letters for path in self._own_files()) + len(self._unsaved)

    def _lesson_of(self, path: Path) -> str:
        return FIRST_LESSON if path.parent.parent == self._folder.parent else path.parent.name

    def deliver(self) -> None:
        for name in list(self._unsaved):
            self._put(NO_LESSON, name, self._unsaved[name])
            del self._unsaved[name]
        for path in self._own_files():
            try:
                data = read_file(path)
            except MazerunError:
                # Another game on this log-in has just delivered it.
                continue
            self._put(self._lesson_of(path), path.name, data)
            remove(path)

    def _put(self, lesson: str, name: str, data: bytes) -> None:
        """The name stays the same, so sending again after a crash makes no second result."""
        is_room = not {ROOM_FILE, "classes"}.isdisjoint(names_in(self._room))
        # A wiped room, or the empty folder that an unmounted share leaves, would lose it.
        is_lost = not is_room and (lesson not in (FIRST_LESSON, NO_LESSON) or name[:5] != "free_")
        if is_lost or has_book(self._room) or stamp_at(self._folder / _HAD_BOOK):
            raise not_found(self._room)
        folder = make_part(self._room / "runs")
        if is_room and lesson != FIRST_LESSON:
            folder = make_part(folder / lesson)
        write_file(folder / name, data, make_folders=False)

    def note_book(self) -> None:
        with suppress(MazerunError):
            write_file(self._folder / _HAD_BOOK, b"", durable=False)

    def send_as_letters(self, outbox: Outbox, receipts: Mapping[str, bool]) -> None:
        """A run for another path may be for this room too, and only its host can tell."""
        for name in list(self._unsaved):
            outbox.add(_letter(self._unsaved.pop(name), NO_LESSON))
        for path in self._files():
            lesson, own = self._lesson_of(path), self._folder in path.parents
            could_be_any = lesson == NO_LESSON or (
                lesson == FIRST_LESSON and path.name[:5] == "free_"
            )
            if path not in self._letters and (own or not could_be_any):
                with suppress(MazerunError):
                    letter = _letter(read_file(path), lesson)
                    outbox.add(letter)
                    self._letters[path] = letter.id
            if (id := self._letters.get(path)) and (receipts.get(id) or outbox.was_taken(id)):
                remove(path)


def _letter(data: bytes, lesson: str) -> RunLetter:
    return RunLetter(
        id=digest(data.decode("latin-1")),
        lesson="" if lesson == NO_LESSON else lesson,
        name=clean_name(read_replay(data).player),
        replay=data,
        plain=True,
    )
