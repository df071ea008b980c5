"""Opening the window for a command."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.player.profile import Profile
from game.ui.app import App
from game.ui.devices.window import create_window
from game.ui.scenes.title import TitleScene

if TYPE_CHECKING:
    from game.player.maze_source import MazeSource

_PATIENCE = 0.4
"""How long `play` waits for the records and the maze before it shows progress instead."""


@contextmanager
def open_window(player: str | None, room: str | None, join: bool = True) -> Iterator[App]:
    """The caller puts its scenes above the title; then the game runs until it is closed."""
    # Background work must hand the interpreter back well within a tick.
    sys.setswitchinterval(0.001)
    app = App(create_window(), Profile())
    profile = app.profile
    try:
        app.push(TitleScene(app))
        if join and (room := room or os.environ.get("MAZERUN_ROOM") or profile.settings.room):
            app.join(Path(room))
        if player is not None:
            profile.choose_player(player)
        yield app
        app.frame(app.clock.now())
        app.warm_up()
        app.run()
    finally:
        app.close()
        pygame.display.quit()


def play_at_once(app: App, source: "MazeSource") -> None:
    from game.ui.scenes.common.loading import launch

    app.profile.load()
    app.profile.jobs.settle(_PATIENCE)
    launch(app, source)
    app.profile.jobs.settle(_PATIENCE)
