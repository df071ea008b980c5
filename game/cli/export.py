"""`mazerun export`: mazes as text, JSON, PNG or SVG, or as a page that plays them."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from game.cli.output import complain, print_line, save_output
from game.errors import MazerunError
from game.formats.drawing.writer import maze_text, text_warnings
from game.formats.export.maze_json import maze_json
from game.formats.export.svg import maze_svg
from game.formats.level.codes import title_of, write_code
from game.formats.level.reader import LevelFile, is_toml_name
from game.formats.text.clean import slug
from game.maze.maze import Maze
from game.store.assets.themes import load_themes
from game.store.files import is_folder, write_new
from game.store.levels.finding import build_file, find_pack, openers_for

_Opener = Callable[[], LevelFile]
_SUFFIXES = {"text": ".txt", "json": ".json", "png": ".png", "svg": ".svg", "html": ".html"}
_OTHER_PICTURES = (".pdf", ".jpg", ".jpeg", ".gif", ".bmp")


def run(args: Namespace) -> int:
    output = Path(args.output) if args.output not in (None, "-") else None
    suffix = output.suffix.lower() if output else ""
    suffix = ".html" if suffix == ".htm" else suffix
    form = args.format or next((form for form in _SUFFIXES if _SUFFIXES[form] == suffix), "text")
    levels = [(target, opener) for target in args.targets for opener in _openers(target)]
    several_pictures = form in ("png", "svg") and len(levels) > 1
    if suffix in _OTHER_PICTURES:
        complain(f"Mazerun cannot write {suffix} files; use .png or .svg, which both print well")
        return 2
    if several_pictures and suffix == _SUFFIXES[form]:
        complain(f"several mazes make several {form} files; give -o a folder")
        return 2
    if form == "html" and args.solution:
        complain("an html file is for playing, and cannot show the solution; use .png or .svg")
        return 2
    export = partial(_export, levels, form, args.solution)
    if form == "html":
        export = partial(_export_page, levels)
    piped = sys.stdout and not sys.stdout.isatty()
    if output is None and (several_pictures or (form in ("png", "html") and not piped)):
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
        save_output(file, (b"\n" if form == "text" else b"").join(parts))
    return status


def _export_page(levels: list[tuple[str, _Opener]], file: Path | None, folder: Path | None) -> int:
    """Write one page that plays all the mazes: into the folder, to the file or to the screen."""
    from game.ui.web.single_file import fit_for_one_file, single_file

    targets, mazes = [], []

    def opened() -> Iterator[LevelFile]:
        for target, opener in levels:
            with _reported():
                yield opener()
                targets.append(target)

    for level, target in zip(fit_for_one_file(opened()), targets, strict=True):
        with _reported():
            mazes.append(_build(level, target, "html"))
    if mazes:
        pack = find_pack(targets[0]) if len(set(targets)) == 1 else []
        title = pack[0].pack.name if pack else title_of(mazes[0].level)
        page = single_file(title, mazes, load_themes()[0])
        if folder:
            print_line(write_new(folder, slug(title), ".html", page))
        else:
            save_output(file, page)
    return int(len(mazes) < len(levels))


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except MazerunError as error:
        complain(str(error))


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
        from game.ui.maze_view.pictures.png import maze_png

        return maze_png(maze, solution)
    return (maze_json if form == "json" else maze_svg)(maze, solution).encode()
