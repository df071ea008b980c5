"""The ways out of the editor: saving, printing, sending, leaving and beginning anew."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.errors import MazerunError
from game.formats.level.codes import title_of
from game.formats.level.reader import LevelFile
from game.formats.level.values import words
from game.jobs import Failed
from game.language import tr
from game.maze.generate.build import Report, build
from game.player.draft import blank_level
from game.room.pupil.identity import Naming
from game.store.levels.drafts import ChangedError
from game.ui.devices.controls import Action
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.common.printing import print_mazes
from game.ui.scenes.common.sending_home import save_to_send_home
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.scenes.editor.draft_scene import DraftScene
from game.ui.toolkit.widgets import Click

_MOST_NAME = 60


def level_name(typed: str) -> str:
    """Turns what was typed into a level's name, or raises MazerunError if it will not do."""
    if not 0 < len(name := words(typed)) <= _MOST_NAME:
        raise MazerunError(tr("Type a name of up to {most} characters.", most=_MOST_NAME))
    return name


def save(editor: DraftScene, then: Click = lambda: None) -> None:
    """Save the level, after asking if that would replace another one."""
    draft = editor.draft
    if not draft.is_another:
        _write(editor, draft.save, then)
        return
    choices = (
        Choice(tr("Keep both"), partial(_write, editor, draft.save_as_new, then)),
        Choice(tr("Replace it"), partial(_write, editor, draft.save, then)),
        back_choice(),
    )
    text = tr(
        "You saved a different maze or name as {file}. If you replace it, that one is gone.",
        file=Path(draft.original.path).name,
    )
    editor.app.push(Dialog(editor.app, tr("Keep the old maze too?"), text, choices))


def save_as(editor: DraftScene) -> None:
    """Ask for a name, and save the level in a new file."""

    def named(name: str) -> None:
        editor.change(partial(replace, name=name))
        _write(editor, editor.draft.save_as_new)

    choices = {tr("Save"): lambda typed: partial(named, level_name(typed))}
    prompt = tr("It becomes a new level. No other level is replaced.")
    editor.app.push(
        TextEntryScene(editor.app, tr("Save as…"), prompt, choices, editor.draft.level.name)
    )


def _write(
    editor: DraftScene, write: Callable[[Click, Failed], None], then: Click = lambda: None
) -> None:
    app, draft, before = editor.app, editor.draft, editor.draft.original

    def saved() -> None:
        app.tell(tr("Saved {path}", path=Path(draft.original.path).name))
        if before.guessed:
            app.tell(
                tr(
                    "{file} stays as it was, because its encoding had to be guessed.",
                    file=Path(before.path).name,
                )
            )
        editor.refresh()
        if app.top is editor:
            then()

    def failed(why: MazerunError) -> None:
        ways: dict[str, Callable[[Click, Failed], None]] = {tr("Save a copy"): draft.save_as_new}
        if isinstance(why, ChangedError):
            ways[tr("Replace it")] = partial(draft.save, force=True)
        choices = [Choice(text, partial(_write, editor, way, then)) for text, way in ways.items()]
        if app.top is editor:
            app.push(Dialog(app, tr("Not saved yet"), why.brief, [*choices, back_choice()]))
        else:
            app.tell(why.brief)

    write(saved, failed)


def begin_new(editor: DraftScene) -> None:
    """Close this level, and open an empty one that has nothing to do with its file."""
    app = editor.app
    ask_to_leave(editor, partial(app.hooks.edit, app, blank_level(app.player), None))


def ask_to_leave(editor: DraftScene, then: Click = lambda: None) -> None:
    app = editor.app

    def leave() -> None:
        app.pop_from(editor)
        then()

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


def print_draft(editor: DraftScene) -> None:
    level = editor.draft.level
    print_mazes(editor.app, level.name, [partial(build, level)])


def send_home(editor: DraftScene) -> None:
    level = editor.draft.level
    save_to_send_home(editor.app, title_of(level), [partial(LevelFile, level)])


def send(editor: DraftScene) -> None:
    app, pupil, level = editor.app, editor.app.classroom.pupil, editor.draft.level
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
            pupil.send_level(level, editor.draft.original.path)

        def sent(_: None) -> None:
            app.push(
                Dialog(
                    app, tr("Sent!"), tr("{name} is on its way to your teacher.", name=level.name)
                )
            )

        save(editor, partial(wait_for, app, tr("Sending"), work, sent))
