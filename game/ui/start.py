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
    from game.player.maze_source import MazeSource
    from game.store.packs import Listing

_PATIENCE = 0.4
"""How long `play` waits for the records and the maze before it shows progress instead."""

# Imports inside functions keep every screen but the title off the way to the first frame.


def _open_dropped(app: App, path: Path) -> None:
    from game.ui.dropped_files import open_dropped

    open_dropped(app, path)


def _follow_room(app: App) -> None:
    from game.ui.scenes.room.offers import follow_room

    follow_room(app)


def _join_round(app: App) -> None:
    from game.ui.scenes.room.join_round import race

    race(app)


def _race_leader(app: App, replacing: Scene[App]) -> None:
    from game.ui.scenes.room.join_round import race_leader

    race_leader(app, replacing)


def _edit(app: App, what: "Level | Listing", seed: str | None) -> None:
    from game.ui.scenes.editor.opening import edit

    edit(app, what, seed)


def _load_screens() -> None:
    from game.store.shipped_words import shipped_levels

    scenes.load_all()
    # Read now, so that no frame waits for them.
    shipped_levels()


HOOKS = Hooks(_load_screens, _open_dropped, _follow_room, _join_round, _race_leader, _edit)


@contextmanager
def open_window(player: str | None, room: str | None, join: bool = True) -> Iterator[App]:
    """The caller puts its scenes above the title; then the game runs until it is closed."""
    # Background work must hand the interpreter back well within a tick.
    sys.setswitchinterval(0.001)
    app = App(create_window(), HOOKS, fps=display_rate())
    try:
        app.push(TitleScene(app))
        if join and (room := room or os.environ.get("MAZERUN_ROOM") or app.settings.room):
            app.join(Path(room))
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
    if app.classroom.folder:
        from game.ui.scenes.room.lobby import show_room

        show_room(app)


def play_at_once(app: App, source: "MazeSource") -> None:
    from game.ui.scenes.race.launching import launch

    app.progress.load()
    app.jobs.settle(_PATIENCE)
    launch(app, source)
    app.jobs.settle(_PATIENCE)
