"""`mazerun host`: the teacher's screen."""

from argparse import Namespace
from pathlib import Path

from game.ui.scenes.host import HostScene, choose_room
from game.ui.start import open_window


def run(args: Namespace) -> int:
    with open_window(None, None, join=False) as app:
        if args.folder:
            app.push(HostScene(app, Path(args.folder)))
        else:
            choose_room(app)
    return 0
