"""Pupils by levels. It says who needs help, so it is shown only when the teacher opens it."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.formats.text.clean import name_key
from game.jobs import Job
from game.language import tr, trc
from game.maze.generate.build import Report
from game.room.book.markbook_file import save_markbook
from game.room.book.records import Records
from game.room.model.facts import SetLevel, Work
from game.room.model.live_runners import RunnerState
from game.room.model.markbook import LevelProgress, Markbook, PupilRow
from game.rules.inputs import MAX_TICKS
from game.rules.medals import Medal, medal_for, medal_ticks
from game.rules.perfect import ticks_for
from game.store.assets.shipped_words import pack_title
from game.ui.draw import sprites
from game.ui.draw.canvas import BODY, GAP, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import show_saved
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.room.teacher.projector import Projector, TeacherPage
from game.ui.toolkit.widgets import (
    Button,
    Label,
    Picture,
    Widget,
    columns,
    cut_left,
    rows,
    step_through,
    strip,
)

_LOOK_AGAIN_SECONDS = 1.0
_ROWS, _LEVELS = 16, 16
_TWO_COLUMNS = 10
"""With so few levels, two halves of the class fit side by side."""


def export_markbook(projector: Projector) -> None:
    book, school_class = projector.room.book, projector.view.school_class

    def work(_: Report) -> Path:
        return save_markbook(Records(book).markbook(school_class))

    wait_for(projector.app, tr("Reading every run"), work, partial(show_saved, projector.app))


class ProgressScene(TeacherPage):
    def __init__(self, projector: Projector) -> None:
        super().__init__(projector)
        self._records: Records | None = None
        self._job: Job | None = None
        self.book: Markbook | None = None
        self._work_id = projector.view.school_class.work

    @property
    def _work(self) -> Work | None:
        works = self.book.works if self.book else []
        return next((one for one in works if one.id == self._work_id), works[-1] if works else None)

    def _step_work(self, by: int) -> None:
        if self.book and self._work:
            self._work_id, self.page = step_through(self.book.works, self._work, by).id, 0

    def _now(self) -> dict[str, tuple[str, bool]]:
        """Returns a word for how each pupil stands in the round, and whether they need help."""
        view, words = self._projector.view, {}
        ranks = {one.player: labels.ordinal(one.rank) for one in view.standings}
        for name, state in (
            self._projector.hosting.statuses(self.app.now).items() if view.round else ()
        ):
            word = {
                RunnerState.NOT_STARTED: tr("Not started"),
                RunnerState.RUNNING: tr("Running"),
                RunnerState.STUCK: tr("Stuck"),
                RunnerState.HOME: ranks.get(name) or tr("With a hint"),
                RunnerState.GONE: tr("Gone"),
            }[state]
            is_due = state is RunnerState.HOME and name_key(name) not in view.home
            words[name] = trc("finished", "Home") if is_due else word, state is RunnerState.STUCK
        absent = (one.name for one in view.members if one not in view.present)
        return words | dict.fromkeys(absent, (tr("absent"), False))

    @property
    def heading(self) -> str:
        work = self._work
        return labels.joined(
            self._projector.view.school_class.title, pack_title(work.name) if work else ""
        )

    def enter(self) -> None:
        self._job = self.app.jobs.repeat(self._read, self._were_read, _LOOK_AGAIN_SECONDS)

    def leave(self) -> None:
        if self._job:
            self._job.cancel()

    def _read(self) -> Markbook:
        self._records = self._records or Records(self._projector.room.book)
        return self._records.markbook(self._projector.view.school_class)

    def _were_read(self, book: Markbook) -> None:
        if book != self.book:
            self.book = book
            self.refresh()

    def body(self, box: FRect) -> list[Widget]:
        legend, other, save = columns(strip(box, -38, 38), 2.5, 0.9, 1.1)
        widgets: list[Widget] = [
            Button(
                save,
                tr("Save the markbook"),
                partial(export_markbook, self._projector),
                size=BODY - 2,
            )
        ]
        area, book = strip(box, 0, box.height - 48), self.book
        if not book:
            return widgets
        levels, now = self._work.levels if self._work else (), self._now()
        if len(book.works) > 1:
            widgets.append(
                Button(other, tr("Other work"), partial(self._step_work, 1), size=BODY - 2)
            )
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
                Picture(
                    place, partial(_draw_grid, part, levels[first : first + _LEVELS], first, now)
                )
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
    pupils: list[PupilRow],
    levels: tuple[SetLevel, ...],
    first: int,
    now: dict[str, tuple[str, bool]],
    canvas: Canvas,
    box: FRect,
) -> None:
    theme = canvas.theme
    head, *lines = rows(box, _ROWS + 1, box.height / (_ROWS + 1) - 2, 2)
    shares = max(4, len(levels) / 2), 3, *[1] * len(levels), 1.8
    words = [tr("Now"), *(str(first + at + 1) for at in range(len(levels))), tr("Points")]
    for word, place in zip(words, columns(head, *shares, gap=2)[1:], strict=True):
        canvas.text(word, place, SMALL, theme.muted, "centre")
    for pupil, line in zip(pupils, lines, strict=False):
        name, state, *cells, points = columns(line, *shares, gap=2)
        canvas.text(pupil.name, name, BODY - 2)
        word, stuck = now.get(pupil.name, ("", False))
        canvas.text(word, state, SMALL, theme.warning if stuck else theme.muted, "centre", stuck)
        canvas.text(str(pupil.points), points, BODY - 2, align="centre", bold=True)
        for level, cell in zip(levels, cells, strict=True):
            _draw_progress(
                canvas,
                cell,
                pupil.levels_done.get(level.fingerprint),
                ticks_for(level.route_steps, level.turns),
            )


def _draw_progress(
    canvas: Canvas, box: FRect, progress: LevelProgress | None, perfect: int
) -> None:
    theme, size = canvas.theme, min(box.size)
    canvas.panel(box, theme.button if progress and progress != LevelProgress() else theme.panel, 4)
    if progress and progress.ticks:
        canvas.sprite(
            sprites.medal(canvas.px(size), medal_for(progress.ticks, perfect)),
            box.center,
        )
    elif progress:
        canvas.icon(
            "question" if progress.hinted else "play",
            box.center,
            size * 0.6,
            theme.text if progress.hinted else theme.warning,
        )


def _draw_legend(canvas: Canvas, box: FRect) -> None:
    perfect = ticks_for(10)
    samples = (
        (LevelProgress(), tr("Trying")),
        (LevelProgress(hinted=True), tr("With a hint")),
        (LevelProgress(MAX_TICKS), tr("Finished")),
        (LevelProgress(medal_ticks(Medal.GOLD, perfect)), tr("Medal")),
    )
    for (progress, word), place in zip(
        samples, columns(box.inflate(0, -12), 1, 1, 1, 1), strict=True
    ):
        _draw_progress(canvas, FRect(place.topleft, (32, place.height)), progress, perfect)
        canvas.text(word, cut_left(place, 40), SMALL + 1, canvas.theme.muted)
