"""Waiting for background work, with progress and a way out."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from pygame import FRect

from game.errors import MazerunError
from game.jobs import Job
from game.language import tr
from game.maze.generate.build import Report
from game.maze.proof import NoRouteError
from game.store.levels.packs import Listing
from game.store.levels.watcher import Broken, Loaded, Watcher
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import HEADING, Canvas
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.toolkit.scene import Scene, page_of
from game.ui.toolkit.widgets import Click, Label, Picture, Widget, draw_bar, strip

T = TypeVar("T")
_UNNOTICED = 0.2
"""Work that is over within this many seconds shows no screen of its own."""


class LoadingScene(Scene[App], Generic[T]):
    def __init__(
        self,
        app: App,
        heading: str,
        work: Callable[[Report], T],
        done: Callable[[T], object],
        listing: Listing | None,
    ) -> None:
        super().__init__(app)
        self._listing = listing
        self._heading, self._work, self._done = heading, work, done
        self._began = app.now
        self._job = self.app.jobs.start(lambda job: work(job.report), self._arrived, self._failed)

    @property
    def moving(self) -> bool:
        return True

    @property
    def busy(self) -> bool:
        return True

    def leave(self) -> None:
        self._job.cancel()

    def enter(self) -> None:
        # Something was opened over it, and so it was given up.
        if self._job.cancelled:
            self.app.pop()

    def _arrived(self, result: T) -> None:
        self.app.pop()
        self._done(result)

    def _failed(self, why: MazerunError) -> None:
        again = partial(wait_for, self.app, self._heading, self._work, self._done, self._listing)
        self.app.pop(then=ProblemDialog(self.app, why, again, self._listing))

    def layout(self, area: FRect) -> list[Widget]:
        page = page_of(area).inflate(-380, 0)
        cancel = strip(page, 330, 44).inflate(-340, 0)
        return [
            Label(strip(page, 200, 48), self._heading, HEADING, align="centre", bold=True),
            Picture(strip(page, 274, 18), self._draw_bar),
            self.button(cancel, tr("Cancel"), self.back, Action.BACK),
        ]

    def act(self, action: Action) -> None:
        # A second Enter, or one held too long, must not cancel what the first asked for.
        if action is Action.BACK or self.app.now - self._began > _UNNOTICED:
            super().act(action)

    def _draw_bar(self, canvas: Canvas, box: FRect) -> None:
        draw_bar(canvas, box, self._job.progress)

    def draw(self, canvas: Canvas) -> None:
        if self.app.now - self._began > _UNNOTICED:
            super().draw(canvas)


class ProblemDialog(Dialog):
    """If a level file is to blame, saving that file tries again."""

    def __init__(self, app: App, why: MazerunError, again: Click, listing: Listing | None) -> None:
        text = why.brief
        if listing:
            text += "\n\n" + tr("Save the file, and it will be tried again.")
        if isinstance(why, NoRouteError):
            super().__init__(app, tr("There is no route yet"), text)
        else:
            choices = back_choice(), Choice(tr("Try again"), again)
            super().__init__(app, tr("That cannot be opened"), text, choices)
        self._why = why
        self._again, self._listing = again, listing
        self._job: Job | None = None

    def enter(self) -> None:
        if self._listing:
            self._job = self.app.jobs.repeat(Watcher(self._listing).check, self._saved, 0.2)

    def leave(self) -> None:
        if self._job:
            self._job.cancel()

    def _saved(self, change: Loaded | Broken | None) -> None:
        if isinstance(change, Loaded) or (change and not change.error.is_same_as(self._why)):
            self.app.pop()
            self._again()


def wait_for(
    app: App,
    heading: str,
    work: Callable[[Report], T],
    done: Callable[[T], object],
    listing: Listing | None = None,
) -> None:
    app.push(LoadingScene(app, heading, work, done, listing))
