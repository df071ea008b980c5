"""`mazerun sheets` writes worksheets and their solutions as one page to print."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.cli.output import complain, save_output
from game.errors import MazerunError
from game.formats.export.sheets import Task, check_fits_paper, write_sheets
from game.formats.level.codes import title_of
from game.formats.level.reader import LevelFile
from game.maze.maze import Maze
from game.rules.class_set import MOST_IN_SET, check_set_size, typical
from game.store.levels.finding import build_file, find_pack, openers_for
from game.store.levels.sharing import mazes_to_print


def run(args: Namespace) -> int:
    output, different = Path(args.output), args.different
    if output.suffix.lower() not in (".html", ".htm"):
        complain("give -o a name that ends in .html; a browser prints that, or saves it as a PDF")
        return 2
    if different is not None and not 1 <= different <= MOST_IN_SET:
        complain(f"--different takes a number from 1 to {MOST_IN_SET}")
        return 2
    levels = [(target, opener) for target in args.targets for opener in openers_for(target)]
    try:
        check_set_size(len(levels) * (different or 0))
    except MazerunError as error:
        complain(f"{error} --different counts for each level.")
        return 2
    mazes: list[Maze] = []
    failed = False
    for target, opener in levels:
        try:
            model = _model(target, opener, bool(different))
            mazes += mazes_to_print(model, args.per_page, different or 1, lambda _: None)
        except MazerunError as error:
            complain(str(error))
            failed = True
    if failed:
        return 1
    pack = find_pack(args.targets[0]) if len(args.targets) == 1 else []
    title = pack[0].pack.name if pack else title_of(mazes[0].level)
    tasks = [Task(maze) for maze in mazes]
    save_output(output, write_sheets(title, tasks, args.per_page, bool(different)))
    return 0


def _model(target: str, opener: Callable[[], LevelFile], for_a_set: bool) -> Maze:
    file = opener()
    check_fits_paper(file.level)
    maze = build_file(file)
    if for_a_set and maze.level.seed != file.level.seed:
        maze = typical(partial(build_file, file))
    for problem in maze.shortfalls:
        complain(f"{target}: warning: {problem.message}")
    return maze
