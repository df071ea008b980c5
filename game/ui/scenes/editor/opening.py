"""The ways into the editor."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.formats.level.codes import fresh_seed, title_of
from game.language import tr
from game.maze.editing import walls
from game.maze.editing.survey import survey
from game.maze.generate.build import Report
from game.maze.level import Level
from game.player.draft import Draft
from game.store.drafts import Original, SavedDraft, load_drafts, original_of, path_of
from game.store.files import unique_id
from game.store.packs import Listing
from game.ui.app import App
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.editor.board import Board
from game.ui.scenes.editor.editor import EditorScene


def blank_level(author: str = "") -> Level:
    return walls.cleared(Level(tr("My maze"), author, width=12, height=8))


def edit(app: App, what: Level | Listing, seed: str | None = None) -> None:
    """`seed` is the one that a level without its own was last seen with."""
    if isinstance(what, Level):
        named = replace(what, name=title_of(what))
        _open(app, lambda: Draft(named, Original(), app.jobs), seed)
        return

    def afresh() -> None:
        def read() -> Draft:
            # The text comes first, so that a save between the two shows as a conflict.
            original = original_of(what)
            return Draft(what.open().level, original, app.jobs)

        _open(app, read, seed)

    def ask(drafts: list[SavedDraft]) -> None:
        path = str(path_of(what))
        if found := next((one for one in drafts if one.original.path == path), None):
            choices = (
                Choice(tr("Carry on"), partial(resume, app, found)),
                Choice(tr("Open the file"), afresh),
                back_choice(),
            )
            text = tr("You have changes to this level that were never saved.")
            app.push(Dialog(app, tr("Carry on where you left off?"), text, choices))
        else:
            afresh()

    wait_for(app, tr("Opening"), lambda _: _drafts(app), ask)


def _drafts(app: App) -> list[SavedDraft]:
    app.jobs.flush()
    return load_drafts()


def resume(app: App, saved: SavedDraft) -> None:
    _open(app, lambda: Draft(saved.level(), saved.original, app.jobs, saved.id))


def edit_picture(app: App, path: Path) -> None:
    def work(_: Report) -> Level:
        from game.ui.scenes.editor.pictures import level_of_picture

        return level_of_picture(path, fresh_seed())

    def done(found: Level) -> None:
        if isinstance(editor := app.top, EditorScene):
            editor.change(lambda level: _with_words_of(level, found))
        else:
            # It exists nowhere else, so it is unsaved work from the start.
            _open(app, lambda: Draft(found, Original(), app.jobs, unique_id()))

    wait_for(app, tr("Opening"), work, done)


def _with_words_of(old: Level, new: Level) -> Level:
    kept = ("name", "author", "description", "theme", "sight", "time_limit")
    return replace(new, **{key: getattr(old, key) for key in kept})


def _open(app: App, make: Callable[[], Draft], seed: str | None = None) -> None:
    sample, window_size = seed or fresh_seed(), app.top.canvas.surface.size

    def work(report: Report) -> tuple[Draft, Board]:
        draft = make()
        board = Board(survey(draft.level, sample, report))
        board.reserve(window_size)
        return draft, board

    wait_for(app, tr("Opening"), work, lambda found: app.push(EditorScene(app, *found, sample)))
