"""`mazerun`: the menu."""

from argparse import Namespace

from game.ui.start import open_window


def run(args: Namespace) -> int:
    with open_window(args.player, args.room) as app:
        app.enter_room()
    return 0
