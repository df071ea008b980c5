"""`mazerun export`: mazes as text, JSON, PNG or SVG."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from game.cli.output import complain, print_bytes
from game.formats.codes import title_of, write_code
from game.formats.json_export import maze_json
from game.formats.printing import maze_svg
from game.formats.text import slug
from game.formats.text_export import maze_text, text_warnings
from game.maze.errors import MazerunError
from game.maze.maze import Maze
from game.store.files import write_file, write_new
from game.store.levels import build_file, open_target

_SUFFIXES = {"text": ".txt", "json": ".json", "png": ".png", "svg": ".svg"}


def run(args: Namespace) -> int:
    output = Path(args.output) if args.output not in (None, "-") else None
    by_suffix = (
        form for form, suffix in _SUFFIXES.items() if output and output.suffix.lower() == suffix
    )
    form = args.format or next(by_suffix, "text")
    several_pictures = form in ("png", "svg") and len(args.targets) > 1
    if output is None and (several_pictures or (form == "png" and sys.stdout.isatty())):
        output = Path()
    if output and several_pictures and output.suffix.lower() == _SUFFIXES[form]:
        complain(f"several mazes make several {form} files; give -o a folder")
        return 2
    to_folder = output and (
        several_pictures or output.is_dir() or args.output.endswith(("/", os.sep))
    )
    status, parts = 0, []
    for target in args.targets:
        try:
            maze = _build(target, form)
            data = _render(maze, form, args.solution)
            if output and to_folder:
                stem = slug(title_of(maze.level)) + "-solution" * args.solution
                print(write_new(output, stem, _SUFFIXES[form], data))
            else:
                parts.append(data)
        except MazerunError as error:
            complain(str(error))
            status = 1
    whole = (b"\n" if form == "text" else b"").join(parts)
    if output is None:
        print_bytes(whole)
    elif parts:
        _save(output, whole)
    return status


def _save(path: Path, data: bytes) -> None:
    if path.is_char_device() or path.is_fifo():
        # Replacing /dev/stdout or a pipe with a new file is never what was meant.
        path.write_bytes(data)
    else:
        write_file(path.resolve(), data)


def _build(target: str, form: str) -> Maze:
    file = open_target(target)
    maze = build_file(file)
    warnings = [problem.message for problem in maze.shortfalls]
    if form == "text":
        warnings += text_warnings(maze)
        if maze.level.seed != file.level.seed:
            warnings.append(
                f"it has no seed, so this is {write_code(maze.level) or maze.level.seed}"
            )
    for warning in warnings:
        complain(f"{target}: warning: {warning}")
    return maze


def _render(maze: Maze, form: str, solution: bool) -> bytes:
    if form == "png":
        from game.ui.png import maze_png

        return maze_png(maze, solution)
    return {"text": maze_text, "json": maze_json, "svg": maze_svg}[form](maze, solution).encode()
