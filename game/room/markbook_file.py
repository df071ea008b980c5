"""A markbook as a workbook for Excel or LibreOffice."""

from datetime import date
from pathlib import Path

from game.formats.spreadsheets import write_workbook
from game.formats.text.clean import slug
from game.language import tr
from game.room.markbook import Mark, Markbook, class_title
from game.room.standings import had_seen
from game.rules.inputs import TICKS_PER_SECOND
from game.store import paths
from game.store.files import write_new

Table = list[list[object]]


def save_markbook(book: Markbook) -> Path:
    """To this computer, where pupils cannot change it."""
    stem = f"markbook-{slug(class_title(book.school_class), 'class')}-{date.today()}"
    sheets = {tr("Pupils"): _pupils(book), tr("Rounds"): _rounds(book)}
    return write_new(paths.exports(), stem, ".xlsx", write_workbook(sheets))


def _pupils(book: Markbook) -> Table:
    levels = book.work.levels if book.work else ()
    lessons = (
        tr("Lesson {number} {date}", number=one.number, date=one.date).strip()
        for one in book.lessons
    )
    head = [
        tr("Pupil"),
        tr("Points"),
        tr("Mazes finished"),
        *lessons,
        *(one.name for one in levels),
    ]
    return [
        [*head],
        *(
            [one.name, one.points, one.finished, *one.lesson_points]
            + [_cell(one.marks.get(level.fingerprint)) for level in levels]
            for one in book.pupils
        ),
    ]


def _cell(mark: Mark | None) -> object:
    if mark is None:
        return None
    if mark.ticks:
        return mark.ticks / TICKS_PER_SECOND
    return tr("with a hint") if mark.hinted else tr("trying")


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
        ]
    ]
    for lesson, rounds in zip(book.lessons, book.standings, strict=True):
        for round, standings in zip(lesson.rounds, rounds, strict=True):
            for one in standings:
                run, seen = one.result, tr("yes") if had_seen(one, round) else None
                where = lesson.number, round.number, round.kind.label, run.maze
                table.append(
                    [run.player, *where, one.rank, run.ticks / TICKS_PER_SECOND, one.points, seen]
                )
    return table
