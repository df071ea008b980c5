"""Noticing that another program has changed the file that is being edited."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.errors import MazerunError
from game.jobs import Job
from game.language import tr
from game.maze.level import Level
from game.player.draft import Draft
from game.store.levels.drafts import Original
from game.store.levels.edit_watcher import Change, EditWatcher
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.scenes.common.dialog import Choice, Dialog
from game.ui.toolkit.widgets import Click

_REST = 0.3


class OutsideChanges:
    """It loads a changed file at once if no work would be lost, and otherwise asks."""

    def __init__(self, app: App, draft: Draft, go: Callable[[Click], None]) -> None:
        """`go` ends any stroke, does something to the draft, and shows the result."""
        self._app, self._draft, self._go = app, draft, go
        self._watcher = EditWatcher()
        self._met: Change | None = None
        self._job: Job | None = None

    def start(self) -> None:
        self._job = self._app.jobs.repeat(
            lambda: self._watcher.check(self._draft.original), self._checked, _REST
        )

    def stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _checked(self, change: Change | None) -> None:
        # The editor's own save may have come between the check and its delivery.
        if change and change is not self._met and change.before is self._draft.original:
            self._met = change
            self._go(partial(self._meet, change))

    def _meet(self, change: Change) -> None:
        file = Path(change.before.path).name
        text = tr("{file} was changed after it was opened here.", file=file)
        if isinstance(change.now, MazerunError):
            self._draft.note_unsaved()
            self._app.tell(f"{text}\n{change.now.brief}")
        elif self._draft.unsaved:
            choices = (
                Choice(tr("Keep editing"), shortcut=Action.BACK),
                Choice(tr("Open the file"), partial(self._go, partial(self._load, *change.now))),
            )
            self._draft.note_unsaved()
            self._app.push(Dialog(self._app, tr("The file has changed"), text, choices))
        else:
            self._load(*change.now)

    def _load(self, level: Level, original: Original) -> None:
        self._draft.reload(level, original)
        self._app.tell(tr("{file} was read again. Undo goes back.", file=Path(original.path).name))
