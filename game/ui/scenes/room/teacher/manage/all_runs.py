"""The teacher sees every run of the lesson, and the files that were skipped."""

from functools import partial

from pygame import FRect

from game.language import isolated, tr
from game.ui.draw.canvas import BODY, SMALL
from game.ui.scenes.common import labels
from game.ui.scenes.room.teacher.manage.pupil_page import ask_about_run, run_text, undo_button
from game.ui.scenes.room.teacher.projector import Projector, TeacherPage
from game.ui.toolkit.widgets import Button, Label, Widget, chooser, columns, grid, rows, strip


class AllRunsScene(TeacherPage):
    def __init__(self, projector: Projector) -> None:
        super().__init__(projector)
        self._shows_skipped = False

    @property
    def heading(self) -> str:
        return tr("All runs")

    def _step(self, _: int) -> None:
        self._shows_skipped, self.page = not self._shows_skipped, 0

    def _skipped(self, box: FRect) -> list[Widget]:
        skipped = sorted(self._projector.hosting.skipped.items())
        lines = [f"{isolated(name)}: {why}" for name, why in skipped]
        return [
            Label(place, line, SMALL + 1) for line, place in self.paged(lines, rows(box, 9, 44, 4))
        ]

    def _runs(self, box: FRect) -> list[Widget]:
        """The latest round comes first, and in it the quickest."""
        projector, view = self._projector, self._projector.view
        numbers = {round.id: round.number for round in view.rounds}
        waiting = {one.id for one in view.pupils if one.waiting}
        runs = [one for one in view.results if one.pupil not in waiting]
        runs.sort(key=lambda run: (-numbers.get(run.round, 0), run.ticks, run.id))
        return [
            Button(
                place,
                labels.joined(run_text(projector, run), view.names.get(run.pupil, "")),
                partial(ask_about_run, projector, run),
                detail=tr("hidden") if run.hidden else "",
                size=BODY - 1,
            )
            for run, place in self.paged(runs, grid(box, 2, 10, 6))
        ]

    def body(self, box: FRect) -> list[Widget]:
        (tab, undo), below = columns(strip(box, 0, 44), 1, 1, gap=6), strip(box, 60, 436)
        shown = tr("Skipped files") if self._shows_skipped else tr("Runs")
        return [
            chooser(tab, tr("Show"), shown, self._step),
            *undo_button(self._projector, undo),
            *(self._skipped(below) if self._shows_skipped else self._runs(below)),
        ]
