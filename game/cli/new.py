"""`mazerun new`: a commented level file to start from."""

from argparse import Namespace

from game.cli.output import print_line
from game.maze.level import Level
from game.store.levels.finding import save_level


def run(args: Namespace) -> int:
    print_line(save_level(Level(width=20, height=15), args.name))
    return 0
