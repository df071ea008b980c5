"""`mazerun host`: the teacher's screen."""

from argparse import Namespace
from pathlib import Path

from game.ui.scenes.room.host import HostScene
from game.ui.scenes.room.lobby import choose_room_to_host
from game.ui.start import open_window


def run(args: Namespace) -> int:
    with open_window(None, None, join=False) as app:
        if args.folder:
            app.push(HostScene(app, Path(args.folder)))
        else:
            choose_room_to_host(app)
    return 0
