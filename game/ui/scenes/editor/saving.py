"""The ways out of the editor: saving, printing, sending and leaving."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.errors import MazerunError
from game.language import tr
from game.maze.generate.build import Report, build
from game.maze.level import Level
from game.room.seat import Naming
from game.room.sent_levels import send_level
from game.store.drafts import ChangedError
from game.ui.devices.controls import Action
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.common.printing import print_mazes
from game.ui.toolkit.widgets import Click

if TYPE_CHECKING:
    from game.ui.scenes.editor.editor import EditorScene


def save(editor: EditorScene, then: Click = lambda: None, force: bool = False) -> None:
    app, draft = editor.app, editor.draft

    def saved() -> None:
        app.tell(tr("Saved {path}", path=Path(draft.original.path).name))
        editor.refresh()
        if app.top is editor:
            then()

    def as_copy() -> None:
        draft.detach()
        save(editor, then)

    def failed(why: MazerunError) -> None:
        choices = [Choice(tr("Save a copy"), as_copy), back_choice()]
        if isinstance(why, ChangedError):
            choices.insert(1, Choice(tr("Replace it"), partial(save, editor, then, True)))
        if app.top is editor:
            app.push(Dialog(app, tr("Not saved yet"), why.brief, choices))
        else:
            app.tell(why.brief)

    draft.save(saved, failed, force)


def ask_to_leave(editor: EditorScene) -> None:
    app = editor.app
    leave = partial(app.pop_from, editor)

    def discard() -> None:
        editor.draft.discard()
        leave()

    if not editor.draft.unsaved:
        leave()
        return
    choices = (
        Choice(tr("Save"), partial(save, editor, leave)),
        Choice(tr("Throw away"), discard),
        Choice(tr("Keep editing"), shortcut=Action.BACK),
    )
    app.push(Dialog(app, tr("Save your changes?"), editor.draft.level.name, choices))


def _as_shown(editor: EditorScene) -> Level:
    level = editor.draft.level
    return replace(level, seed=level.seed or editor.surveyor.seed) if level.needs_seed else level


def print_draft(editor: EditorScene) -> None:
    level = _as_shown(editor)
    print_mazes(editor.app, level.name, [partial(build, level)])


def send(editor: EditorScene) -> None:
    app, pupil, level = editor.app, editor.app.classroom.pupil, _as_shown(editor)
    if not pupil:
        return
    if pupil.naming is Naming.WAITING:
        app.tell(tr("Waiting for your teacher"))
    elif pupil.naming is not Naming.JOINED:
        app.tell(tr("Say who you are, and then send it."))
        app.push(PlayersScene(app))
    else:

        def work(report: Report) -> None:
            build(level, report)
            send_level(pupil.folder, pupil.seat, level, editor.draft.original.path)

        def sent(_: None) -> None:
            app.push(Dialog(app, tr("Sent!"), tr("Your teacher has {name} now.", name=level.name)))

        save(editor, partial(wait_for, app, tr("Sending"), work, sent))
