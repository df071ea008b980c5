"""One class in one lesson, as the host holds it."""

from pathlib import Path

from msgspec import Struct, structs

from game.formats.level.strict import to_strict
from game.maze.maze import Maze
from game.room.attendance import Attendance, distinct
from game.room.facts import (
    ROOM_FORMAT,
    Lesson,
    Round,
    RoundFile,
    RoundKind,
    SchoolClass,
    describe_round,
    lesson_folder,
    round_name,
    write_fact,
)
from game.room.folder import PUPILS_PARTS, class_folder, make_part, part_of, run_prefix
from game.room.kept_file import KeptFile
from game.room.standings import Standing, by_round, shown
from game.room.verified_runs import VerifiedRuns
from game.store.files import is_folder, unique_id, write_file

_READING_SECONDS = 0.3


class Sitting:
    def __init__(self, room: Path, school_class: SchoolClass, lesson: Lesson) -> None:
        self.room, self.school_class, self.lesson = room, school_class, lesson
        self.folder = lesson_folder(room, school_class.id, lesson.number, lesson.id)
        self.unwritten: dict[Path, Struct] = {}
        """Rounds and set work, which are written once."""
        self.runs = VerifiedRuns(part_of(room, "runs", lesson.id))
        self.attendance = Attendance(part_of(room, "players", lesson.id))
        self.players: tuple[str, ...] = ()
        """Everybody who has joined or handed in a run, hidden or not."""
        self.standings: tuple[list[Standing], ...] = ()
        """For each round, as far as the runs have been read."""
        self.home: tuple[str, ...] = ()
        self._basis: object = None
        self._class_file = KeptFile(class_folder(room, school_class.id) / "class.json")
        self._lesson_file = KeptFile(self.folder / "lesson.json")

    def change_class(self, **changes: object) -> None:
        self.school_class = structs.replace(self.school_class, **changes)

    def change_lesson(self, **changes: object) -> None:
        self.lesson = structs.replace(self.lesson, **changes)

    def add_round(self, maze: Maze, kind: RoundKind, seconds: int) -> None:
        earlier = self.lesson.with_latest(open=False).rounds
        round = Round(
            unique_id(), len(earlier) + 1, kind, maze.fingerprint, seconds=seconds, open=True
        )
        round = describe_round(round, maze.level)
        self.unwritten[self.folder / round_name(round)] = RoundFile(
            ROOM_FORMAT, round, to_strict(maze.level)
        )
        self.change_lesson(rounds=(*earlier, round), over=False)

    def save(self) -> None:
        for path, fact in list(self.unwritten.items()):
            write_fact(path, fact)
            del self.unwritten[path]
        self._lesson_file.keep(self.lesson)
        self._class_file.keep(self.school_class)

    def mend_folders(self) -> bool:
        """Returns whether runs had been deleted with their folder, and were put back."""
        lost = () if is_folder(self.runs.folder) else self.runs.results
        for part in PUPILS_PARTS:
            make_part(self.room, part, self.lesson.id)
        for result in lost:
            write_file(result.path, result.data, make_folders=False)
        return bool(lost)

    @property
    def _prefix(self) -> str:
        return run_prefix(self.lesson.latest.id) if self.lesson.latest else ""

    @property
    def is_read(self) -> bool:
        return self.runs.total is not None and not self.runs.backlog

    def read(self) -> None:
        self.runs.refresh(self._prefix, _READING_SECONDS)
        self.attendance.refresh()

    def rank(self) -> None:
        present = [one.name for one in self.attendance.present]
        if self._basis == (self.runs.results, self.lesson, self.school_class, present):
            return
        self.players = distinct([*present, *(one.player for one in self.runs.results)])
        self.change_class(pupils=distinct([*self.school_class.pupils, *self.players]))
        results, latest = shown(self.runs.results, self.school_class), self.lesson.latest
        self.standings = by_round(results, self.lesson.rounds)
        self.home = tuple(
            sorted({one.player_key for one in results if latest and one.round == latest.id})
        )
        self._basis = self.runs.results, self.lesson, self.school_class, present
