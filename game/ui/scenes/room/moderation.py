"""The teacher hides names and runs, and sees which files were skipped."""

from __future__ import annotations

from enum import IntEnum
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.formats.text.clean import name_key
from game.language import tr
from game.rules.time_text import show_time
from game.ui.app import App
from game.ui.draw.canvas import BODY, SMALL
from game.ui.scenes.common import labels
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import (
    Button,
    Click,
    Label,
    Widget,
    chooser,
    columns,
    grid,
    rows,
    strip,
)

if TYPE_CHECKING:
    from game.ui.scenes.room.host import HostScene


class _Tab(IntEnum):
    NAMES = 0
    RUNS = 1
    SKIPPED = 2


class ModerationScene(Page[App]):
    def __init__(self, host: HostScene) -> None:
        super().__init__(host.app)
        self._host = host
        self._showing = _Tab.NAMES

    @property
    def heading(self) -> str:
        return tr("Names and runs")

    def _step(self, by: int) -> None:
        self._showing, self.page = _Tab((self._showing + by) % len(_Tab)), 0

    def _names(self) -> list[tuple[str, bool, Click]]:
        view, entries = self._host.view, []
        for name in view.school_class.pupils:
            hidden = name_key(name) in view.school_class.hidden_names
            entries.append((name, hidden, partial(self._host.host.hide_name, name, not hidden)))
        return list(entries)

    def _runs(self) -> list[tuple[str, bool, Click]]:
        """The latest round first, and in it the quickest first."""
        view, entries = self._host.view, []
        numbers = {round.id: round.number for round in view.lesson.rounds}
        for run in sorted(
            view.results, key=lambda run: (-numbers.get(run.round, 0), run.ticks, run.key)
        ):
            hidden = run.key in view.school_class.hidden_runs
            number, time = numbers.get(run.round), show_time(run.ticks)
            where = tr("Round {number}", number=number) if number else tr("No round")
            text = labels.joined(
                where, tr("{time} with a hint", time=time) if run.assisted else time, run.player
            )
            entries.append((text, hidden, partial(self._host.host.hide_run, run.key, not hidden)))
        return list(entries)

    def body(self, box: FRect) -> list[Widget]:
        tab, note = columns(strip(box, 0, 44), 1, 1.2)
        names = tr("Names"), tr("Runs"), tr("Skipped files")
        widgets: list[Widget] = [chooser(tab, tr("Show"), names[self._showing], self._step)]
        below, muted = strip(box, 60, 436), self.theme.muted
        if self._showing is _Tab.SKIPPED:
            lines = [f"{name}: {why}" for name, why in sorted(self._host.view.skipped.items())]
            widgets.append(
                Label(
                    note,
                    tr("Files in runs/ that prove no time: {lines}", lines=len(lines)),
                    BODY,
                    muted,
                    "right",
                )
            )
            return widgets + [
                Label(place, line, SMALL + 1)
                for line, place in self.paged(lines, rows(below, 9, 44, 4))
            ]
        widgets.append(
            Label(
                note,
                tr("Pick one to hide it from the board, or to show it again."),
                BODY,
                muted,
                "right",
            )
        )
        entries, across = (self._runs(), 2) if self._showing is _Tab.RUNS else (self._names(), 3)
        for (text, hidden, click), place in self.paged(entries, grid(below, across, 10, 6)):
            widgets.append(
                Button(
                    place,
                    text,
                    click,
                    icon="cross" if hidden else "tick",
                    detail=tr("hidden") if hidden else "",
                    size=BODY - 1,
                )
            )
        return widgets
