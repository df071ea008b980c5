"""`mazerun play`: straight to a maze."""

from argparse import Namespace
from dataclasses import replace

from game.formats.level.reader import LevelFile
from game.player.playing.maze_source import file_source, level_source
from game.rules.inputs import Style
from game.store.levels.finding import build_file, find_pack, find_target
from game.store.levels.packs import Listing
from game.ui.start import open_window, play_at_once

_QUICK_CELLS = 100_000


def run(args: Namespace) -> int:
    pack = find_pack(args.target)
    found = pack[0] if pack else find_target(args.target)
    if isinstance(found, Listing):
        file, source = found.open(), file_source(found, pack)
    else:
        file, source = LevelFile(found), level_source(found)
    # Built before the window opens, a maze is there for the very first key, and a bad one is
    # reported here. A large one gets the window's progress bar instead.
    if file.level.layout or file.level.states <= _QUICK_CELLS:
        maze = build_file(file)
        source = replace(source, make=lambda _: maze)
    with open_window(args.player, args.room) as app:
        play_at_once(app, replace(source, style=Style.MANUAL))
    return 0
