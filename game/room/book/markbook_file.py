"""A markbook as a workbook for Excel or LibreOffice."""

from datetime import date
from pathlib import Path

from game.formats.spreadsheets import write_workbook
from game.formats.text.clean import slug
from game.language import tr
from game.room.model.facts import PlayMode, SetLevel, Work
from game.room.model.markbook import LevelProgress, Markbook
from game.rules.inputs import TICKS_PER_SECOND, TURN_TICKS
from game.store import paths
from game.store.assets.shipped_words import pack_title, stored_title
from game.store.files import write_new

Table = list[list[object]]


def save_markbook(book: Markbook) -> Path:
    """To this computer, where pupils cannot change it."""
    stem = f"markbook-{slug(book.school_class.title, 'class')}-{date.today()}"
    sheets = {tr("Pupils"): _pupils(book), tr("Rounds"): _rounds(book)}
    return write_new(paths.exports(), stem, ".xlsx", write_workbook(sheets))


def _pupils(book: Markbook) -> Table:
    levels = book.set_levels
    lessons = (
        tr("Lesson {number} {date}", number=number, date=one.date).strip()
        for number, one in enumerate(book.lessons, 1)
    )
    head = [
        tr("Pupil"),
        tr("Points"),
        tr("Mazes finished"),
        *lessons,
        *(_heading(work, level) for work, level in levels),
    ]
    return [
        [*head],
        *(
            [one.name, one.points, one.finished, *map(_lesson_cell, one.lesson_points, one.absent)]
            + [_cell(one.levels_done.get(level.fingerprint), level) for _, level in levels]
            for one in book.pupils
        ),
    ]


def _heading(work: Work, level: SetLevel) -> str:
    title = f"{pack_title(work.name)}: {stored_title(level.name)}"
    return tr("{level} (steps)", level=title) if level.turns else title


def _lesson_cell(points: int, absent: bool) -> object:
    """An absent pupil can still have earned points, by catching up on set work."""
    if absent:
        return tr("absent, +{points}", points=points) if points else tr("absent")
    return points


def _cell(progress: LevelProgress | None, level: SetLevel) -> object:
    if progress is None:
        return None
    if progress.ticks:
        return progress.ticks / (TURN_TICKS if level.turns else TICKS_PER_SECOND)
    return tr("with a hint") if progress.hinted else tr("trying")


def _rounds(book: Markbook) -> Table:
    table: Table = [
        [
            tr("Pupil"),
            tr("Lesson"),
            tr("Round"),
            tr("Kind"),
            tr("Maze"),
            tr("Place"),
            tr("Seconds"),
            tr("Points"),
            tr("Had seen it"),
            tr("Steps"),
        ]
    ]
    for number, rounds in enumerate(book.rounds, 1):
        for round, standings in rounds:
            for one in standings:
                run, seen = one.result, tr("yes") if one.had_seen else None
                place = one.rank if one.rank and round.mode is not PlayMode.GOAL else None
                where = number, round.number, round.label, run.maze
                seconds = None if run.turns else run.ticks / TICKS_PER_SECOND
                steps = run.ticks // TURN_TICKS if run.turns else None
                table.append([one.player, *where, place, seconds, one.points, seen, steps])
    return table
