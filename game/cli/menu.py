"""`mazerun`: the menu."""

from argparse import Namespace

from game.ui.start import open_window, show_joined_room


def run(args: Namespace) -> int:
    with open_window(args.player, args.room) as app:
        show_joined_room(app)
    return 0
