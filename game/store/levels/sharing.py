"""Levels on their way to other people: as a zip, on paper, or kept from somebody else."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, count, repeat
from os.path import lexists
from pathlib import Path
from typing import NamedTuple

from game.errors import MazerunError
from game.formats.export.sheets import Task, check_fits_paper, write_sheets
from game.formats.level.codes import title_of
from game.formats.text.clean import slug
from game.language import grouped, tr
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.rules.class_set import check_set_size, class_set
from game.store import paths
from game.store.files import MAX_FILE, read_file, write_file, write_new
from game.store.levels.packs import MOST_IN_PACK, Listing
from game.store.levels.zips import zip_of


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
    """Finds a name that is free as a zip too, since a zip beside its folder is not listed."""
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    folders = (paths.user_levels() / name for name in names)
    return next(one for one in folders if not (lexists(one) or lexists(f"{one}.zip")))


class SheetPlan(NamedTuple):
    per_page: int = 1
    different: int = 0
    """A class set has this many mazes like each level. With 0, each is printed as it is."""
    pupils: tuple[str, ...] = ()


def mazes_to_print(model: Maze, per_page: int, wanted: int, report: Report) -> Sequence[Maze]:
    check_fits_paper(model.level, per_page)
    return class_set(model, title_of(model.level), wanted, report)


def save_sheets(
    name: str, makers: Sequence[Callable[[], Maze]], plan: SheetPlan, report: Report
) -> Path:
    """Saves the worksheets and their solutions in the user's own folder."""
    check_set_size(len(makers) * plan.different)
    tasks: list[Task] = []

    def report_part(done: int, part: float) -> None:
        report((done + part) / len(makers))

    for done, make in enumerate(makers):
        report_part(done, 0)
        wanted = plan.different or 1
        mazes = mazes_to_print(make(), plan.per_page, wanted, partial(report_part, done))
        tasks += map(Task, mazes, plan.pupils or repeat(""))
    page = write_sheets(name, tasks, plan.per_page, bool(plan.different))
    return write_new(paths.exports(), slug(name), ".html", page)
