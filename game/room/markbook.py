"""A class over all its lessons. It is read afresh from the folder, and whole or not at all."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.errors import MazerunError
from game.formats.text.clean import name_key
from game.language import tr
from game.maze.generate.build import Report
from game.room.attendance import Attendance, distinct
from game.room.facts import Lesson, Presence, SchoolClass, read_fact
from game.room.folder import looks_like_room, part_of
from game.room.register import Register
from game.room.set_work import Work, work_path
from game.room.standings import Standing, by_round, shown, totals
from game.room.verified_runs import Result, VerifiedRuns
from game.store.files import FileError, is_folder, stamp_at


class Mark(NamedTuple):
    """How a pupil stands with one maze. With neither a time nor a hint, they are still trying."""

    ticks: int | None = None
    hinted: bool = False


class PupilRow(NamedTuple):
    name: str
    lesson_points: tuple[int, ...]
    marks: dict[str, Mark]
    """By fingerprint."""

    @property
    def points(self) -> int:
        return sum(self.lesson_points)

    @property
    def finished(self) -> int:
        return sum(mark != Mark() for mark in self.marks.values())


class Markbook(NamedTuple):
    school_class: SchoolClass
    lessons: list[Lesson]
    standings: list[tuple[list[Standing], ...]]
    """For each lesson, those of each round."""
    work: Work | None
    pupils: list[PupilRow]


class MarkbookReader:
    """A second `read` looks again only at the latest lesson."""

    def __init__(self, room: Path) -> None:
        self._room = room
        self._lessons: dict[str, tuple[VerifiedRuns, Attendance]] = {}

    def read(
        self, school_class: SchoolClass, lessons: list[Lesson], report: Report = lambda _: None
    ) -> Markbook:
        for done, lesson in enumerate(lessons):
            if lesson.id not in self._lessons or lesson is lessons[-1]:
                self._read_lesson(lesson, partial(_report_part, report, done, len(lessons)))
        # An unmounted share would have looked like a class that did nothing.
        if not looks_like_room(self._room):
            raise FileError(tr("{folder} is not a room", folder=self._room))
        parts = [self._lessons[lesson.id] for lesson in lessons]
        results = [shown(runs.results, school_class) for runs, _ in parts]
        standings = [
            by_round(own, lesson.rounds) for own, lesson in zip(results, lessons, strict=True)
        ]
        present = [one for _, attendance in parts for one in attendance.present]
        names = [*school_class.pupils, *(one.name for one in present)]
        names += [one.player for runs, _ in parts for one in runs.results]
        marks = _marks(present, [one for own in results for one in own])
        points = [{name_key(one.player): one.points for one in totals(own)} for own in standings]
        pupils = [
            PupilRow(
                name, tuple(own.get(name_key(name), 0) for own in points), marks[name_key(name)]
            )
            for name in distinct(names)
            if school_class.shows(name)
        ]
        return Markbook(school_class, lessons, standings, self._work(school_class), pupils)

    def _read_lesson(self, lesson: Lesson, report: Report) -> None:
        runs, attendance = self._lessons.get(lesson.id) or (
            VerifiedRuns(part_of(self._room, "runs", lesson.id)),
            Attendance(part_of(self._room, "players", lesson.id)),
        )
        runs.refresh(report=report)
        attendance.refresh(changes=True)
        for name in runs.unreachable:
            if stamp_at(runs.folder / name) or not is_folder(runs.folder):
                raise FileError(
                    tr(
                        "{file} cannot be used: {why}",
                        file=runs.folder / name,
                        why=runs.skipped[name],
                    )
                )
        self._lessons[lesson.id] = runs, attendance

    def _work(self, school_class: SchoolClass) -> Work | None:
        path = work_path(self._room, school_class.id, school_class.work)
        return read_fact(path, Work) if school_class.work and stamp_at(path) else None


def _report_part(report: Report, done: int, total: int, share: float) -> None:
    report((done + share) / total)


def _marks(present: list[Presence], results: list[Result]) -> defaultdict[str, dict[str, Mark]]:
    marks: defaultdict[str, dict[str, Mark]] = defaultdict(dict)
    for one in present:
        marks[name_key(one.name)] |= dict.fromkeys(one.tried, Mark())
    # The best comes last, and stays.
    for run in sorted(results, key=lambda run: (run.assisted, run.ticks), reverse=True):
        marks[run.player_key][run.fingerprint] = (
            Mark(hinted=True) if run.assisted else Mark(run.ticks)
        )
    return marks


def read_markbook(
    room: Path, class_name: str | None = None, class_id: str = "", report: Report = lambda _: None
) -> Markbook:
    """Of the class with this name or id, or else of the current one."""
    register = Register(room)
    classes = register.classes()
    if class_name is not None:
        named = [one for one in classes if name_key(class_title(one)) == name_key(class_name)]
        if not named:
            known = ", ".join(map(class_title, classes))
            raise MazerunError(
                tr(
                    "there is no class {name}; the room has {known}",
                    name=repr(class_name),
                    known=known,
                )
            )
        chosen = named[0]
    else:
        chosen = next(
            (one for one in classes if one.id == class_id), None
        ) or register.current_class(classes)
    return MarkbookReader(room).read(chosen, register.lessons(chosen.id), report)


def class_title(school_class: SchoolClass) -> str:
    return school_class.name or tr("My class")
