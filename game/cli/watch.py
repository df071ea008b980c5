"""`mazerun watch`: replays of one maze, together."""

from argparse import Namespace
from pathlib import Path

from game.store.replays import open_replays
from game.ui.scenes.race.viewer import ViewerScene
from game.ui.start import open_window


def run(args: Namespace) -> int:
    maze, replays = open_replays([Path(name) for name in args.files])
    with open_window(None, None, join=False) as app:
        app.push(ViewerScene(app, maze, replays))
    return 0
