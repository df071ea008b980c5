"""A markbook shows a class over all its lessons."""

from collections import defaultdict
from typing import NamedTuple

from game.room.model.facts import Began, Lesson, Round, SchoolClass, SetLevel, Work
from game.room.model.ledger import Ledger
from game.room.model.standings import Standing, by_round, totals, work_points


class LevelProgress(NamedTuple):
    """This is how a pupil stands with one maze. With no time and no hint, they are trying."""

    ticks: int | None = None
    hinted: bool = False


class PupilRow(NamedTuple):
    name: str
    lesson_points: tuple[int, ...]
    absent: tuple[bool, ...]
    """These two have an entry for each lesson."""
    levels_done: dict[str, LevelProgress]
    """The keys are fingerprints."""

    @property
    def points(self) -> int:
        return sum(self.lesson_points)

    @property
    def finished(self) -> int:
        return sum(progress != LevelProgress() for progress in self.levels_done.values())


class Markbook(NamedTuple):
    school_class: SchoolClass
    lessons: list[Lesson]
    rounds: list[list[tuple[Round, list[Standing]]]]
    """Each lesson has its rounds here, with their standings."""
    works: list[Work]
    """This is all the work that was ever set, in order."""
    pupils: list[PupilRow]

    @property
    def set_levels(self) -> list[tuple[Work, SetLevel]]:
        """A level that was set twice is here once."""
        found: dict[str, tuple[Work, SetLevel]] = {}
        for work in self.works:
            for level in work.levels:
                found.setdefault(level.fingerprint, (work, level))
        return list(found.values())


def markbook_of(ledger: Ledger, school_class: SchoolClass) -> Markbook:
    """The ledger has to hold all of the class's facts."""
    lessons = ledger.of(Lesson, school_class.id)
    standings = [by_round(ledger, lesson.id) for lesson in lessons]
    for_work = work_points(ledger, school_class.id)
    points = [
        totals(ledger, own, for_work[one.id]) for one, own in zip(lessons, standings, strict=True)
    ]
    present = [set(ledger.present(lesson.id)) for lesson in lessons]
    levels_done = _levels_done(ledger, [lesson.id for lesson in lessons])
    # The book may know a pupil only from a class list, and their lesson from another computer.
    seen = set(levels_done).union(*present)
    pupils = [
        PupilRow(
            one.name,
            tuple(own[one.id].points if one.id in own else 0 for own in points),
            # Nobody is absent from a lesson that never took place.
            tuple(bool(there) and one.id not in there for there in present),
            levels_done[one.id],
        )
        for one in ledger.pupils(school_class.id)
        if one.is_shown and (one.listed or one.attended or one.id in seen)
    ]
    rounds = [
        list(zip(ledger.rounds(lesson.id), own, strict=True))
        for lesson, own in zip(lessons, standings, strict=True)
    ]
    return Markbook(school_class, lessons, rounds, ledger.of(Work, school_class.id), pupils)


def _levels_done(ledger: Ledger, homes: list[str]) -> defaultdict[str, dict[str, LevelProgress]]:
    levels_done: defaultdict[str, dict[str, LevelProgress]] = defaultdict(dict)
    for began in (one for home in homes for one in ledger.of(Began, home)):
        levels_done[began.pupil][began.fingerprint] = LevelProgress()
    results = (one for home in homes for one in ledger.shown_results(home))
    # The best comes last, and stays.
    for run in sorted(results, key=lambda run: (run.assisted, run.ticks), reverse=True):
        levels_done[run.pupil][run.fingerprint] = (
            LevelProgress(hinted=True) if run.assisted else LevelProgress(run.ticks)
        )
    return levels_done
