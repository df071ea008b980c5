"""Results wait on the pupil's own disk until the room has them."""

from contextlib import suppress
from pathlib import Path

from game.errors import MazerunError
from game.formats.replay_file import write_replay
from game.formats.text.clean import digest, slug
from game.language import tr
from game.room.folder import (
    FIRST_CLASS,
    FIRST_LESSON,
    NO_LESSON,
    ROOM_FILE,
    is_room,
    make_part,
    part_of,
    run_prefix,
)
from game.room.register import Register
from game.rules.replay import Replay
from game.store import paths
from game.store.files import FileError, is_folder, read_file, unique_id, write_file


class Outbox:
    """outbox/ROOM/LESSON/ holds them. Release 1.0 knew only the first lesson, and used ROOM/."""

    def __init__(self, room: Path) -> None:
        self._room = room
        self._folder = paths.home() / "outbox" / digest(str(room))
        self._unsaved: dict[tuple[str, str], bytes] = {}
        self._ours: dict[Path, bool] = {}

    def add(self, replay: Replay, lesson: str) -> None:
        """Touches no room."""
        name, data = (
            f"{run_prefix(replay.round)}{slug(replay.id or unique_id())}.json",
            write_replay(replay),
        )
        try:
            write_file(self._folder / slug(lesson) / name, data)
        except MazerunError:
            self._unsaved[lesson, name] = data

    def count(self) -> int:
        """Touches no room either."""
        waiting = (
            path for path in self._files() if self._ours.get(path) or self._folder in path.parents
        )
        return sum(1 for _ in waiting) + len(self._unsaved)

    def _files(self) -> list[Path]:
        try:
            return sorted(self._folder.parent.rglob("[!.]*.json"))
        except OSError:
            return []

    def _lesson_of(self, path: Path) -> str:
        return FIRST_LESSON if path.parent.parent == self._folder.parent else path.parent.name

    def _is_ours(self, path: Path) -> bool:
        """Also a run for one of this room's lessons, from when the room had another path."""
        if path not in self._ours:
            self._ours[path] = self._folder in path.parents or self._knows(path)
        return self._ours[path]

    def _knows(self, path: Path) -> bool:
        if not is_room(self._room):
            raise self._gone()
        if (lesson := self._lesson_of(path)) != FIRST_LESSON:
            return lesson != NO_LESSON and is_folder(part_of(self._room, "runs", lesson))
        rounds = (
            round for one in Register(self._room).lessons(FIRST_CLASS) for round in one.rounds
        )
        return any(path.name.startswith(run_prefix(round.id)) for round in rounds)

    def _gone(self) -> FileError:
        return FileError(tr("{file} is missing from {folder}", file=ROOM_FILE, folder=self._room))

    def deliver(self, hosted: bool) -> None:
        """`hosted` says that the folder is known to have been a room."""
        for lesson, name in list(self._unsaved):
            self._send(lesson, name, self._unsaved[lesson, name], hosted)
            del self._unsaved[lesson, name]
        # Our own come first, so that another room's can hold none of them up.
        for path in sorted(self._files(), key=lambda path: self._folder not in path.parents):
            if self._folder not in path.parents and not hosted:
                continue
            if not self._is_ours(path):
                continue
            try:
                data = read_file(path)
            except MazerunError:
                # Another game on this log-in has just delivered it.
                continue
            self._send(self._lesson_of(path), path.name, data, hosted)
            with suppress(OSError):
                path.unlink()

    def _send(self, lesson: str, name: str, data: bytes, hosted: bool) -> None:
        """The name stays the same, so sending again after a crash makes no second result."""
        free = lesson in (FIRST_LESSON, NO_LESSON) and name.startswith(run_prefix(""))
        # A share that is unmounted can leave an empty folder, where a result would be lost.
        if not is_room(self._room):
            if hosted or not free:
                raise self._gone()
            lesson = FIRST_LESSON
        target = make_part(self._room, "runs", lesson) / name
        with suppress(MazerunError):
            if read_file(target, len(data)) == data:
                return
        write_file(target, data, make_folders=False)
