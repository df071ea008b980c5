"""`mazerun play`: straight to a maze."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from game.player.maze_source import file_source, level_source
from game.rules.inputs import Style
from game.store.levels import build_file, listing_of, open_target
from game.ui.start import open_window, play_at_once

_QUICK_CELLS = 100_000


def run(args: Namespace) -> int:
    file = open_target(args.target)
    source = file_source(listing_of(Path(file.source))) if file.source else level_source(file.level)
    # Built before the window opens, a maze is there for the very first key, and a bad one is
    # reported here. A large one gets the window's progress bar instead.
    if file.level.layout or file.level.states <= _QUICK_CELLS:
        maze = build_file(file)
        source = replace(source, make=lambda _: maze)
    with open_window(args.player, args.room) as app:
        play_at_once(app, replace(source, style=Style.MANUAL))
    return 0
