"""`mazerun check`: every problem in some level files."""

from argparse import Namespace
from pathlib import Path

from game.cli.output import complain, print_line
from game.errors import MazerunError
from game.formats.level.reader import LevelFile
from game.formats.text.clean import printable
from game.language import trn
from game.maze.proof import count_decisions
from game.rules.perfect import perfect_ticks
from game.rules.time_text import show_time
from game.store.files import is_folder
from game.store.levels import build_file, openers_for, pack_at
from game.store.themes import load_themes
from game.store.warnings import warnings_of


def run(args: Namespace) -> int:
    status = 0
    for name in args.paths:
        try:
            # A folder comes before a level's id of the same name here.
            openers = (
                [one.open for one in pack_at(Path(name))] if is_folder(name) else openers_for(name)
            )
        except MazerunError as error:
            complain(str(error))
            openers, status = [], 1
        for opener in openers:
            try:
                _check(opener(), name)
            except MazerunError as error:
                complain(str(error))
                status = 1
    return status


def _check(file: LevelFile, target: str) -> None:
    maze = build_file(file)
    for kind, problems in (("note", file.notes), ("warning", warnings_of(maze, load_themes()[0]))):
        for problem in file.locate(problems):
            complain(problem._replace(message=f"{kind}: {problem.message}").describe(file.source))
    perfect = perfect_ticks(maze.route_steps)
    sample = " (one sample: it has no seed)" if maze.level.seed != file.level.seed else ""
    print_line(
        f"{printable(file.source or target)}: ok, {maze.width}x{maze.height}, "
        f"route {maze.route_steps} steps, perfect time {show_time(perfect)}, "
        + trn("{count} real decision", "{count} real decisions", count_decisions(maze))
        + sample
    )
