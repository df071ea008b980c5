"""The ways into the editor."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.formats.level.codes import fresh_seed, title_of
from game.language import tr
from game.maze.editing.survey import survey
from game.maze.generate.build import Report
from game.maze.level import Level
from game.player.draft import Draft, blank_level
from game.store.files import unique_id
from game.store.levels.drafts import Original, SavedDraft, load_drafts, new_in, original_of, path_of
from game.store.levels.packs import Listing
from game.store.levels.pictures import open_picture
from game.ui.app import App
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.editor.board import Board
from game.ui.scenes.editor.editor import EditorScene
from game.ui.scenes.editor.picture_preview import PicturePreviewScene


def edit(app: App, what: Level | Listing, seed: str | None = None) -> None:
    """`seed` is the one that a level without its own was last seen with."""
    if isinstance(what, Level):
        named = replace(what, name=title_of(what))
        _open(app, lambda: Draft(named, Original(), app.jobs, seed=seed))
        return

    def afresh() -> None:
        def read() -> Draft:
            # The text comes first, so that a save between the two shows as a conflict.
            original = original_of(what)
            return Draft(what.open().level, original, app.jobs, seed=seed)

        _open(app, read)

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


def edit_new_in(app: App, folder: Path) -> None:
    """Open an empty level that will be saved in a pack's folder."""
    level = blank_level(app.player)
    _open(app, lambda: Draft(level, new_in(folder), app.jobs))


def _drafts(app: App) -> list[SavedDraft]:
    app.jobs.flush()
    return load_drafts()


def resume(app: App, saved: SavedDraft) -> None:
    _open(
        app, lambda: Draft(saved.level(), saved.original, app.jobs, saved.id, another=saved.another)
    )


def edit_picture(app: App, path: Path, opened: Callable[[], object] = lambda: None) -> None:
    def accept(found: Level) -> None:
        opened()
        if isinstance(editor := app.top, EditorScene):
            editor.begin_afresh(lambda level: _with_words_of(level, found))
        else:
            # It exists nowhere else, so it is unsaved work from the start.
            _open(app, lambda: Draft(found, Original(), app.jobs, unique_id()))

    def show(preview: PicturePreviewScene) -> None:
        # A second picture takes the place of the first, so that it is for the same draft.
        if isinstance(app.top, PicturePreviewScene):
            app.pop(then=preview)
        else:
            app.push(preview)

    seed = fresh_seed()
    wait_for(
        app,
        tr("Opening"),
        lambda _: open_picture(path, seed),
        lambda reader: show(PicturePreviewScene(app, reader, accept)),
    )


def _with_words_of(old: Level, new: Level) -> Level:
    kept = ("name", "author", "description", "theme", "sight", "time_limit")
    return replace(new, **{key: getattr(old, key) for key in kept})


def _open(app: App, make: Callable[[], Draft]) -> None:
    def work(report: Report) -> tuple[Draft, Board]:
        draft = make()
        return draft, Board(survey(draft.level, report))

    wait_for(app, tr("Opening"), work, lambda found: app.push(EditorScene(app, *found)))
