"""One class in one lesson, as the host holds it."""

from pathlib import Path

from msgspec import Struct, structs

from game.formats.level.strict import to_strict
from game.formats.text.clean import name_key
from game.language import tr
from game.maze.maze import Maze
from game.room.attendance import Attendance, distinct
from game.room.class_looks import ClassLooks
from game.room.facts import (
    ROOM_FORMAT,
    Lesson,
    Round,
    RoundFile,
    RoundKind,
    SchoolClass,
    describe_round,
    lesson_folder,
    read_if_whole,
    round_name,
    write_fact,
)
from game.room.folder import PUPILS_PARTS, class_folder, make_part, part_of, run_prefix
from game.room.kept_file import KeptFile
from game.room.set_work import Work, work_path
from game.room.standings import Standing, by_round, shown
from game.room.verified_runs import VerifiedRuns
from game.rules.looks import read_look
from game.store.files import is_folder, stamp_at, unique_id, write_file

_READING_SECONDS = 0.3


class Sitting:
    def __init__(self, room: Path, school_class: SchoolClass, lesson: Lesson) -> None:
        self.room, self.school_class, self.lesson = room, school_class, lesson
        self.folder = lesson_folder(room, school_class.id, lesson.number, lesson.id)
        self._unwritten: dict[Path, Struct] = {}
        self._needed: dict[type, tuple[Path, Struct]] = {}
        """The latest round and the set work. Pupils fetch them, so they are put back if lost."""
        self._ever_read: dict[Path, bytes] = {}
        self.runs = VerifiedRuns(part_of(room, "runs", lesson.id))
        self.attendance = Attendance(part_of(room, "players", lesson.id))
        self.looks = ClassLooks()
        self.players: tuple[str, ...] = ()
        """Everybody who has joined or handed in a run, hidden or not."""
        self.standings: tuple[list[Standing], ...] = ()
        """For each round, as far as the runs have been read."""
        self.home: tuple[str, ...] = ()
        self.hidden_tries: tuple[str, ...] = ()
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
        self._publish(
            self.folder / round_name(round), RoundFile(ROOM_FORMAT, round, to_strict(maze.level))
        )
        self.change_lesson(rounds=(*earlier, round), over=False)

    def set_work(self, work: Work | None) -> None:
        self._needed.pop(Work, None)
        if work:
            self._publish(work_path(self.room, self.school_class.id, work.id), work)
        self.change_class(work=work.id if work else "")

    def _publish(self, path: Path, fact: Struct) -> None:
        self._unwritten[path], self._needed[type(fact)] = fact, (path, fact)

    def recall(self) -> list[str]:
        """Read what pupils will fetch. Returns a note for each that is lost."""
        notes, round, work = [], self.lesson.open_round, self.school_class.work
        if round and not self._recall(self.folder / round_name(round), RoundFile):
            self.lesson = self.lesson.with_latest(open=False)
            notes.append(
                tr(
                    "The maze of round {number} was lost, so the round is over. "
                    "Its points are safe.",
                    number=round.number,
                )
            )
        if work and not self._recall(work_path(self.room, self.school_class.id, work), Work):
            self.set_work(None)
            notes.append(
                tr("The file of the set work was lost. Set it again; all progress is safe.")
            )
        return notes

    def _recall(self, path: Path, kind: type[Struct]) -> bool:
        fact = read_if_whole(path, kind)
        if fact:
            self._needed[kind] = path, fact
        return fact is not None

    def save(self) -> None:
        self._unwritten |= {
            path: fact for path, fact in self._needed.values() if not stamp_at(path)
        }
        for path, fact in list(self._unwritten.items()):
            write_fact(path, fact)
            del self._unwritten[path]
        self._lesson_file.keep(self.lesson)
        self._class_file.keep(self.school_class)

    def mend_folders(self) -> bool:
        """Returns whether runs had been deleted with their folder, and were put back."""
        lost = {} if is_folder(self.runs.folder) else self._ever_read
        for part in PUPILS_PARTS:
            make_part(self.room, part, self.lesson.id)
        for path, data in lost.items():
            write_file(path, data, make_folders=False)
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
        present = self.attendance.present
        if self._basis == (self.runs.results, self.lesson, self.school_class, present):
            return
        # A folder is deleted a file at a time, so a run that has gone may yet have to be put back.
        self._ever_read |= {one.path: one.data for one in self.runs.results}
        names = [*(one.name for one in present), *(one.player for one in self.runs.results)]
        self.players = distinct(names)
        chosen = {name_key(one.name): read_look(one.runner) for one in present if one.runner}
        self.looks.hear({key: chosen.get(key) for key in map(name_key, dict.fromkeys(names))})
        self.change_class(pupils=distinct([*self.school_class.pupils, *self.players]))
        self._renew_hidden_runs()
        results, latest = shown(self.runs.results, self.school_class), self.lesson.latest
        self.standings = by_round(results, self.lesson.rounds)
        self.home = tuple(
            sorted({one.player_key for one in results if latest and one.round == latest.id})
        )
        self.hidden_tries = tuple(
            one.attempt
            for one in self.runs.results
            if latest and one.round == latest.id and one.key in self.school_class.hidden_runs
        )
        self._basis = self.runs.results, self.lesson, self.school_class, present

    def _renew_hidden_runs(self) -> None:
        """So that the teacher can show again what release 1.0 hid under another key."""
        renewed = {one.former_key: one.key for one in self.runs.results}
        hidden = self.school_class.hidden_runs
        self.change_class(hidden_runs=tuple(renewed.get(key, key) for key in hidden))
