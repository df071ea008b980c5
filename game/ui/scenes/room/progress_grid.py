"""Pupils by levels. It says who needs help, so it is shown only when the teacher opens it."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from game.jobs import Job
from game.language import tr
from game.maze.generate.build import Report
from game.room.facts import Lesson
from game.room.markbook import Mark, Markbook, MarkbookReader, PupilRow, class_title, read_markbook
from game.room.markbook_file import save_markbook
from game.room.register import Register
from game.room.set_work import SetLevel
from game.rules.inputs import MAX_TICKS
from game.rules.medals import Medal, medal_for, medal_ticks
from game.rules.perfect import perfect_ticks
from game.store.shipped_words import pack_title
from game.ui.app import App
from game.ui.draw import sprites
from game.ui.draw.canvas import BODY, GAP, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import show_saved
from game.ui.scenes.common.loading import wait_for
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import (
    Button,
    Label,
    Picture,
    Widget,
    columns,
    cut_left,
    draw_bar,
    rows,
    strip,
)

if TYPE_CHECKING:
    from game.ui.scenes.room.host import HostScene

_LOOK_AGAIN_SECONDS = 1.0
_ROWS, _LEVELS = 16, 16
_TWO_COLUMNS = 10
"""With so few levels, two halves of the class fit side by side."""


def export_markbook(host: HostScene) -> None:
    room, class_id = host.host.folder, host.view.school_class.id

    def work(report: Report) -> Path:
        return save_markbook(read_markbook(room, class_id=class_id, report=report))

    wait_for(host.app, tr("Reading every run"), work, partial(show_saved, host.app))


class ProgressScene(Page[App]):
    def __init__(self, host: HostScene) -> None:
        super().__init__(host.app)
        self._host = host
        self._reader = MarkbookReader(host.host.folder)
        self._earlier: list[Lesson] | None = None
        self._job: Job | None = None
        self._share = 0.0
        self.book: Markbook | None = None

    @property
    def heading(self) -> str:
        work = self.book.work if self.book else None
        return labels.joined(
            class_title(self._host.view.school_class), pack_title(work.name) if work else ""
        )

    @property
    def moving(self) -> bool:
        return not self.book

    def enter(self) -> None:
        self._job = self.app.jobs.repeat(self._read, self._were_read, _LOOK_AGAIN_SECONDS)

    def leave(self) -> None:
        if self._job:
            self._job.cancel()

    def _read(self) -> Markbook:
        view = self._host.view
        if self._earlier is None:
            lessons = Register(self._host.host.folder).lessons(view.school_class.id)
            self._earlier = [one for one in lessons if one.id != view.lesson.id]
        return self._reader.read(view.school_class, [*self._earlier, view.lesson], self._report)

    def _report(self, share: float) -> None:
        self._share = share

    def _were_read(self, book: Markbook) -> None:
        if book != self.book:
            self.book = book
            self.refresh()

    def body(self, box: FRect) -> list[Widget]:
        legend, save = columns(strip(box, -38, 38), 3, 1)
        widgets: list[Widget] = [
            Button(
                save, tr("Save the markbook"), partial(export_markbook, self._host), size=BODY - 2
            )
        ]
        area, book = strip(box, 0, box.height - 48), self.book
        if not book:
            return [
                *widgets,
                Picture(
                    strip(area, 200, 18).inflate(-380, 0),
                    lambda canvas, bar: draw_bar(canvas, bar, self._share),
                ),
            ]
        levels = book.work.levels if book.work else ()
        halves = 2 if len(levels) <= _TWO_COLUMNS and len(book.pupils) > _ROWS else 1
        pages = [
            (book.pupils[top : top + halves * _ROWS], first)
            for top in range(0, len(book.pupils) or 1, halves * _ROWS)
            for first in range(0, len(levels) or 1, _LEVELS)
        ]
        pupils, first = pages[self.window_on(len(pages), 1).start]
        for half, place in enumerate(columns(area, *[1] * halves, gap=2 * GAP)):
            part = pupils[half * _ROWS : (half + 1) * _ROWS]
            widgets.append(
                Picture(place, partial(_draw_grid, part, levels[first : first + _LEVELS], first))
            )
        if levels:
            return [*widgets, Picture(legend, _draw_legend)]
        return [
            *widgets,
            Label(
                legend, tr("Set work, and each level gets a column here."), BODY, self.theme.muted
            ),
        ]


def _draw_grid(
    pupils: list[PupilRow], levels: tuple[SetLevel, ...], first: int, canvas: Canvas, box: FRect
) -> None:
    theme = canvas.theme
    head, *lines = rows(box, _ROWS + 1, box.height / (_ROWS + 1) - 2, 2)
    shares = max(4, len(levels) / 2), *[1] * len(levels), 1.8
    words = [*(str(first + at + 1) for at in range(len(levels))), tr("Points")]
    for word, place in zip(words, columns(head, *shares, gap=2)[1:], strict=True):
        canvas.text(word, place, SMALL, theme.muted, "centre")
    for pupil, line in zip(pupils, lines, strict=False):
        name, *cells, points = columns(line, *shares, gap=2)
        canvas.text(pupil.name, name, BODY - 2)
        canvas.text(str(pupil.points), points, BODY - 2, align="centre", bold=True)
        for level, cell in zip(levels, cells, strict=True):
            _draw_mark(canvas, cell, pupil.marks.get(level.fingerprint), level.route_steps)


def _draw_mark(canvas: Canvas, box: FRect, mark: Mark | None, route_steps: int) -> None:
    theme, size = canvas.theme, min(box.size)
    canvas.panel(box, theme.button if mark and mark != Mark() else theme.panel, 4)
    if mark and mark.ticks:
        canvas.sprite(
            sprites.medal(canvas.px(size), medal_for(mark.ticks, perfect_ticks(route_steps))),
            box.center,
        )
    elif mark:
        canvas.icon(
            "question" if mark.hinted else "play",
            box.center,
            size * 0.6,
            theme.text if mark.hinted else theme.warning,
        )


def _draw_legend(canvas: Canvas, box: FRect) -> None:
    steps = 10
    samples = (
        (Mark(), tr("Trying")),
        (Mark(hinted=True), tr("With a hint")),
        (Mark(MAX_TICKS), tr("Finished")),
        (Mark(medal_ticks(Medal.GOLD, perfect_ticks(steps))), tr("Medal")),
    )
    for (mark, word), place in zip(samples, columns(box.inflate(0, -12), 1, 1, 1, 1), strict=True):
        _draw_mark(canvas, FRect(place.topleft, (32, place.height)), mark, steps)
        canvas.text(word, cut_left(place, 40), SMALL + 1, canvas.theme.muted)
