"""`mazerun export`: mazes as text, JSON, PNG or SVG."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.cli.output import complain, print_bytes, print_line
from game.errors import MazerunError
from game.formats.drawing.writer import maze_text, text_warnings
from game.formats.export.maze_json import maze_json
from game.formats.export.svg import maze_svg
from game.formats.level.codes import title_of, write_code
from game.formats.level.reader import LevelFile, is_toml_name
from game.formats.text.clean import slug
from game.maze.maze import Maze
from game.store.files import is_folder, reason, write_file, write_new
from game.store.levels import build_file, openers_for

_Opener = Callable[[], LevelFile]
_SUFFIXES = {"text": ".txt", "json": ".json", "png": ".png", "svg": ".svg"}
_OTHER_PICTURES = (".pdf", ".jpg", ".jpeg", ".gif", ".bmp")


def run(args: Namespace) -> int:
    output = Path(args.output) if args.output not in (None, "-") else None
    suffix = output.suffix.lower() if output else ""
    form = args.format or next((form for form in _SUFFIXES if _SUFFIXES[form] == suffix), "text")
    levels = [(target, opener) for target in args.targets for opener in _openers(target)]
    several_pictures = form in ("png", "svg") and len(levels) > 1
    if suffix in _OTHER_PICTURES:
        complain(f"Mazerun cannot write {suffix} files; use .png or .svg, which both print well")
        return 2
    if several_pictures and suffix == _SUFFIXES[form]:
        complain(f"several mazes make several {form} files; give -o a folder")
        return 2
    export = partial(_export, levels, form, args.solution)
    piped = sys.stdout and not sys.stdout.isatty()
    if output is None and (several_pictures or (form == "png" and not piped)):
        return export(None, Path())
    if output and (several_pictures or is_folder(output) or args.output.endswith(("/", os.sep))):
        return export(None, output)
    return export(output, None)


def _openers(target: str) -> list[_Opener]:
    """A pack that cannot be opened fails in its turn, like a level."""
    try:
        return openers_for(target)
    except MazerunError:
        return [lambda: openers_for(target)[0]()]


def _export(
    levels: list[tuple[str, _Opener]],
    form: str,
    solution: bool,
    file: Path | None,
    folder: Path | None,
) -> int:
    """Write a file for each maze into the folder, or else all to the file or to the screen."""
    # A file with such a name is read as TOML, so a bare drawing in it would not load.
    as_toml = bool(file and is_toml_name(file.name))
    status, parts = 0, []
    for target, opener in levels:
        try:
            maze = _build(opener(), target, form)
            data = _render(maze, form, solution, as_toml)
            if folder:
                stem = slug(title_of(maze.level)) + ("-solution" if solution else "")
                print_line(write_new(folder, stem, _SUFFIXES[form], data))
            else:
                parts.append(data)
        except MazerunError as error:
            complain(str(error))
            status = 1
    if parts:
        _save(file, (b"\n" if form == "text" else b"").join(parts))
    return status


def _save(path: Path | None, data: bytes) -> None:
    if path is None:
        print_bytes(data)
        return
    try:
        if path.is_char_device() or path.is_fifo():
            # Replacing /dev/stdout or a pipe with a new file is never what was meant.
            path.write_bytes(data)
        else:
            write_file(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise MazerunError(f"cannot write {path} ({reason(error)})") from None


def _build(file: LevelFile, target: str, form: str) -> Maze:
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


def _render(maze: Maze, form: str, solution: bool, as_toml: bool) -> bytes:
    if form == "text":
        return maze_text(maze, solution, as_toml).encode()
    if form == "png":
        from game.ui.maze_view.png import maze_png

        return maze_png(maze, solution)
    return (maze_json if form == "json" else maze_svg)(maze, solution).encode()
