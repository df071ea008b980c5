"""Levels on their way to other people: as a zip, on paper, or kept from somebody else."""

from collections.abc import Callable, Sequence
from itertools import chain, count
from os.path import lexists
from pathlib import Path

from game.errors import MazerunError
from game.formats.export.sheets import fit_for_paper, write_sheets
from game.formats.text.clean import slug
from game.language import grouped, tr
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.store import paths
from game.store.files import MAX_FILE, read_file, write_file, write_new
from game.store.packs import MOST_IN_PACK, Listing
from game.store.zips import zip_of


def save_zip(listings: Sequence[Listing]) -> Path:
    if len(listings) > MOST_IN_PACK:
        raise MazerunError(tr("a pack has at most {most} levels", most=grouped(MOST_IN_PACK)))
    return write_new(paths.exports(), slug(listings[0].pack.name, "pack"), ".zip", zip_of(listings))


def is_kept(path: Path) -> bool:
    roots = paths.user_levels(), paths.shipped("levels")
    return any(path.resolve().is_relative_to(root.resolve()) for root in roots)


def keep_pack(path: Path, listings: Sequence[Listing]) -> None:
    """Copy a dropped zip or folder into the user's levels. Nothing is overwritten."""
    folder = _free_for_a_pack(slug(listings[0].pack.name, "pack"))
    if listings[0].member:
        write_file(folder.with_suffix(".zip"), read_file(path, 4 * MAX_FILE))
        return
    for one in listings:
        write_file(folder / one.path.relative_to(path), read_file(one.path))


def _free_for_a_pack(stem: str) -> Path:
    """Free as a zip too: one with a folder of its name beside it is not listed."""
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    folders = (paths.user_levels() / name for name in names)
    return next(one for one in folders if not (lexists(one) or lexists(f"{one}.zip")))


def save_sheets(
    name: str, makers: Sequence[Callable[[], Maze]], report: Report
) -> tuple[Path, Path]:
    """A page for each maze, and another file with the solutions."""
    mazes = []
    for done, make in enumerate(makers):
        report(done / len(makers))
        mazes.append(fit_for_paper(make()))
    sheets = write_new(paths.exports(), slug(name), ".html", write_sheets(name, mazes, False))
    solutions = write_sheets(name, mazes, True)
    return sheets, write_new(paths.exports(), f"{sheets.stem}-solutions", ".html", solutions)
