"""Opening the window for a command."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.ui import scenes
from game.ui.app import App, Hooks
from game.ui.devices.window import create_window, display_rate
from game.ui.scenes.title import TitleScene
from game.ui.toolkit.scene import Scene

if TYPE_CHECKING:
    from game.maze.level import Level
    from game.player.playing.attempt_series import Finish
    from game.player.playing.maze_source import MazeSource
    from game.room.links.web.address import JoinAddress
    from game.store.levels.packs import Listing
    from game.ui.scenes.race.play.scene import RunScene

_PATIENCE = 0.4
"""`play` waits this long for the records and the maze before it shows progress instead."""

# Imports inside functions keep every screen but the title off the way to the first frame.


def _open_dropped(app: App, paths: list[Path]) -> None:
    from game.ui.dropped_files import open_all_dropped

    open_all_dropped(app, paths)


def _follow_room(app: App) -> None:
    from game.ui.scenes.room.pupil.offers import follow_room

    follow_room(app)


def _join_round(app: App) -> None:
    from game.ui.scenes.room.pupil.join_round import race

    race(app)


def _race_leader(app: App, replacing: Scene[App] | None) -> None:
    from game.ui.scenes.room.pupil.join_round import race_leader

    race_leader(app, replacing)


def _edit(app: App, what: "Level | Listing", seed: str | None) -> None:
    from game.ui.scenes.editor.opening import edit

    edit(app, what, seed)


def _set_for_class(app: App, listings: "list[Listing]") -> None:
    from game.ui.scenes.room.teacher.setting_work import set_for_class

    set_for_class(app, listings)


def _show_finish(play: "RunScene", finish: "Finish") -> None:
    from game.ui.scenes.race.results.finish import FinishScene

    play.app.push(FinishScene(play, finish))


def _load_screens() -> None:
    from game.store.assets.shipped_words import shipped_levels

    scenes.load_all()
    # Read now, so that no frame waits for them.
    shipped_levels()


HOOKS = Hooks(
    _load_screens,
    _open_dropped,
    _follow_room,
    _join_round,
    _race_leader,
    _edit,
    _set_for_class,
    _show_finish,
)


def _place(room: str | None) -> "Path | JoinAddress | None":
    if not room:
        return None
    from game.room.links.web.address import read_address

    return read_address(room) or Path(room)


@contextmanager
def open_window(player: str | None, room: str | None, join: bool = True) -> Iterator[App]:
    """The caller puts its scenes above the title; then the game runs until it is closed."""
    # Background work must hand the interpreter back well within a tick.
    sys.setswitchinterval(0.001)
    place = _place(room or os.environ.get("MAZERUN_ROOM")) if join else None
    app = App(create_window(), HOOKS, fps=display_rate())
    try:
        app.push(TitleScene(app))
        if join and (place := place or _place(app.settings.room)):
            app.join(place)
        if player is not None:
            app.choose_player(player)
        yield app
        app.frame(app.clock.now())
        app.warm_up()
        app.run()
    finally:
        app.close()
        pygame.display.quit()


def show_joined_room(app: App) -> None:
    if app.classroom.joined:
        from game.ui.scenes.room.pupil.lobby import show_room

        show_room(app)


def play_at_once(app: App, source: "MazeSource") -> None:
    from game.ui.scenes.race.play.launching import launch

    app.progress.load()
    app.jobs.settle(_PATIENCE)
    launch(app, source)
    app.jobs.settle(_PATIENCE)
