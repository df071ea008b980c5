"""`mazerun check`: every problem in some level files."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from game.cli.output import complain, print_line
from game.errors import Kind, MazerunError, Problem
from game.formats.level.reader import LevelFile
from game.formats.text.clean import printable
from game.language import trn
from game.maze.checks import too_large_for
from game.maze.grid import show
from game.maze.maze import Maze
from game.maze.proof import count_decisions, without_minotaur
from game.room.model.handouts import MAX_ROOM_STATES
from game.rules.perfect import perfect_ticks
from game.rules.time_text import show_time
from game.store.assets.themes import load_themes
from game.store.files import is_folder
from game.store.levels.finding import build_file, openers_for, pack_at
from game.store.levels.warnings import warnings_of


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


def _say(label: str, problems: Iterable[Problem], file: LevelFile) -> None:
    for problem in file.locate(problems):
        complain(problem._replace(message=f"{label}: {problem.message}").describe(file.source))


def _wall_note(file: LevelFile) -> list[Problem]:
    if not file.drawing or not file.drawing.wall:
        return []
    message = f"the wall is {file.drawing.wall!r}, since it makes up the border"
    return [Problem(Kind.MISSING_MARK, message, cell=(0, 0))]


def _check(file: LevelFile, target: str) -> None:
    # Another wall than the author meant may be why the maze does not build.
    _say("note", _wall_note(file), file)
    maze = build_file(file)
    for note in file.notes:
        _say("warning" if note.kind is Kind.BAD_ROW else "note", [note], file)
    _say("warning", warnings_of(maze, load_themes()[0]), file)
    if maze.minotaur is not None and maze.level.states > MAX_ROOM_STATES:
        _say("note: in a room", [too_large_for(maze.level, MAX_ROOM_STATES)], file)
    sample = " (one sample: it has no seed)" if maze.level.seed != file.level.seed else ""
    print_line(
        f"{printable(file.source or target)}: ok, {maze.width}x{maze.height}, "
        + ", ".join(_facts(maze))
        + sample
    )


def _facts(maze: Maze) -> Iterator[str]:
    if maze.by_turns:
        yield f"by turns, fewest steps {maze.route_steps}"
    else:
        yield f"route {maze.route_steps} steps, perfect time {show_time(perfect_ticks(maze))}"
    if maze.minotaur is None:
        yield trn("{count} real decision", "{count} real decisions", count_decisions(maze))
    else:
        yield f"{without_minotaur(maze).route_steps} without the Minotaur"
        yield f"who starts at {show(maze.point(maze.minotaur))}"
