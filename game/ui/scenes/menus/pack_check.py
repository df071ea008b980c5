"""Every error and warning in a pack, each a way into the editor."""

from functools import partial

import pygame
from pygame import FRect

from game.jobs import Job
from game.language import tr
from game.store.levels.packs import Listing
from game.store.levels.warnings import Finding, check_pack
from game.ui.app import App
from game.ui.draw.canvas import BODY, LARGE, Canvas
from game.ui.scenes.common.dialog import show_in_files
from game.ui.scenes.editor.opening import edit
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Label, Tile, Widget, cut_left, rows, strip


class PackCheckScene(Page[App]):
    def __init__(self, app: App, listings: list[Listing]) -> None:
        super().__init__(app)
        self._listings = listings
        self.findings: list[Finding] | None = None
        self._job: Job | None = None

    @property
    def heading(self) -> str:
        return tr("Check the pack")

    def enter(self) -> None:
        self._job = self.app.jobs.start(
            lambda job: check_pack(self._listings, job.report), self._checked
        )

    def leave(self) -> None:
        if self._job:
            self._job.cancel()

    def event(self, event: pygame.Event) -> bool:
        # The author may be back from mending a file in another program.
        if event.type == pygame.WINDOWFOCUSGAINED:
            self.leave()
            self.enter()
        return super().event(event)

    def _checked(self, findings: list[Finding]) -> None:
        self.findings = findings
        self.refresh()

    def _mend(self, finding: Finding) -> None:
        if finding.opens:
            edit(self.app, finding.listing)
        else:
            show_in_files(self.app, finding.listing.path.parent)

    def body(self, box: FRect) -> list[Widget]:
        if not self.findings:
            text = tr("Building the mazes") if self.findings is None else tr("Every level is fine.")
            return [Label(strip(box, 180, 60), text, LARGE, align="centre", bold=True)]
        return [
            Tile(place, "", partial(self._mend, finding), partial(_draw, finding))
            for finding, place in self.paged(self.findings, rows(box, 5, 90))
        ]


def _draw(finding: Finding, canvas: Canvas, box: FRect) -> None:
    theme, inside = canvas.theme, box.inflate(-28, -12)
    icon, colour = ("cross", theme.warning) if finding.is_error else ("warning", theme.accent)
    canvas.icon(icon, (inside.left + 14, inside.centery), 28, colour)
    words = cut_left(inside, 44)
    words.width -= 170
    canvas.paragraph(finding.text, words, BODY - 2)
    way = tr("Edit") if finding.opens else tr("Show the folder")
    canvas.text(
        way, cut_left(inside, inside.width - 160), BODY - 2, theme.muted, "right", bold=True
    )
