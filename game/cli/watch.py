"""`mazerun watch`: replays of one maze, together."""

from argparse import Namespace
from pathlib import Path

from game.player.playing.watch_list import read_for_watching
from game.ui.scenes.race.watch.viewer import viewer_of
from game.ui.start import open_window


def run(args: Namespace) -> int:
    found = read_for_watching([Path(name) for name in args.files])
    with open_window(None, None, join=False) as app:
        app.push(viewer_of(app, found))
    return 0
