"""Worksheets are one web page, which any browser prints: first the mazes, then their solutions."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from game.errors import MazerunError
from game.formats.export import paper
from game.formats.export.svg import bare_maze_svg, symbol_svg
from game.formats.level.codes import title_of, write_code
from game.formats.text.clean import printable
from game.language import tr, trc
from game.maze.level import Level
from game.maze.maze import Maze


class PageGrid(NamedTuple):
    """This is how a page is divided, with the most cells that leave room for a pencil."""

    across: int
    down: int
    most_width: int
    most_height: int
    type_mm: float


GRIDS = {
    1: PageGrid(1, 1, 150, 150, 4),
    2: PageGrid(1, 2, 150, 75, 3.5),
    4: PageGrid(2, 2, 72, 75, 3),
    6: PageGrid(2, 3, 72, 50, 2.7),
}


class Task(NamedTuple):
    """A task is a maze on a sheet, perhaps for one pupil."""

    maze: Maze
    pupil: str = ""


_Numbered = Sequence[tuple[int, Task]]
_LETTERS_AT_FULL_SIZE = 200
# A section is what both A4 and US Letter leave within the margins. Its words take the room that
# they need, and the mazes get the rest, so no language or font can spill a page.
_PAGE = """\
<!DOCTYPE html>
<meta charset="utf-8">
<title>{title}</title>
<style>
@page {{ margin: 12mm; }}
* {{ box-sizing: border-box; margin: 0; min-width: 0; }}
body {{ font: {grid.type_mm}mm/1.25 sans-serif; color: #000; background: #fff; }}
section {{ width: 184mm; height: 252mm; margin: auto; overflow: hidden; overflow-wrap: anywhere; }}
section + section {{ break-before: page; }}
section, article, figure {{ display: flex; flex-direction: column; }}
.grid {{ flex: 1; min-height: 0; display: grid;
  grid-template: repeat({grid.down}, minmax(0, 1fr)) / repeat({grid.across}, minmax(0, 1fr)); }}
.grid > * {{ padding: 2mm; }}
article {{ border: 0.2mm dashed #888; }}
article:only-child {{ border-color: {lone_border}; }}
article figure {{ flex: 1; min-height: 0; }}
header {{ display: flex; gap: 0.5em; align-items: end; padding: 1.2em 0 0.6em; }}
section > header {{ padding-inline: 2mm; font-size: 4mm; }}
header span {{ flex: none; }}
header .line {{ flex: 3; border-bottom: 0.25mm solid; font-weight: bold; }}
header .line:last-child {{ flex: 1; }}
.maze {{ flex: 1; min-height: 0; position: relative; }}
.maze svg {{ position: absolute; inset: 0; margin: auto; width: 100%; height: 100%; }}
figcaption {{ text-align: center; padding: 0.3em 0; }}
code {{ font: inherit; white-space: pre-wrap; }}
footer {{ display: flex; flex-wrap: wrap; gap: 0 1em; justify-content: center; font-size: 0.9em; }}
footer p {{ display: flex; gap: 0.3em; align-items: center; }}
footer svg {{ flex: none; width: 1.4em; height: 1.4em; }}
@media screen {{ section {{ margin: 12mm auto; outline: 1px solid #bbb; outline-offset: 4mm; }} }}
</style>
{pages}
"""


def check_fits_paper(level: Level, per_page: int = 1) -> None:
    def fits(grid: PageGrid) -> bool:
        return level.width <= grid.most_width and level.height <= grid.most_height

    name = title_of(level)
    if not fits(GRIDS[1]):
        raise MazerunError(
            tr(
                "{name} is too large for a sheet; a side is at most {most} cells",
                name=name,
                most=GRIDS[1].most_width,
            )
        )
    if not fits(GRIDS[per_page]):
        raise MazerunError(
            tr(
                "{name} is too large for {number} to a page. The most that fit is {most}.",
                name=name,
                number=per_page,
                most=max(number for number, grid in GRIDS.items() if fits(grid)),
            )
        )


def sheet_count(mazes: int, per_page: int) -> int:
    """Counts the pages of mazes. As many pages of solutions follow."""
    return math.ceil(mazes / per_page)


def write_sheets(title: str, tasks: Sequence[Task], per_page: int, to_cut: bool) -> bytes:
    """A page that is to be cut up gives each maze its own name line and legend."""
    numbered = list(enumerate(tasks, 1))
    groups = [numbered[at : at + per_page] for at in range(0, len(tasks), per_page)]
    pages = [*map(_slips if to_cut else _sheet, groups), *map(_solutions, groups)]
    return _PAGE.format(
        title=_text(title),
        grid=GRIDS[per_page],
        lone_border="transparent" if per_page == 1 else "#888",
        pages="\n".join(f"<section>{page}</section>" for page in pages),
    ).encode()


def _sheet(group: _Numbered) -> str:
    figures = _grid(_figure(number, task, False) for number, task in group)
    return _name_and_date("") + figures + _legend([task.maze for _, task in group])


def _slips(group: _Numbered) -> str:
    return _grid(
        f"<article>{_name_and_date(task.pupil)}{_figure(number, task, False)}"
        f"{_legend([task.maze])}</article>"
        for number, task in group
    )


def _solutions(group: _Numbered) -> str:
    figures = _grid(_figure(number, task, True) for number, task in group)
    return f"<header><b>{_text(tr('The solutions'))}</b></header>{figures}"


def _grid(parts: Iterable[str]) -> str:
    return f'<div class="grid">{"".join(parts)}</div>'


def _name_and_date(pupil: str) -> str:
    return (
        f"<header><span>{_text(trc('of a pupil', 'Name'))}</span>"
        f'<span class="line"><bdi>{_text(pupil)}</bdi></span>'
        f'<span>{_text(tr("Date"))}</span><span class="line"></span></header>'
    )


def _figure(number: int, task: Task, solution: bool) -> str:
    maze, level = task.maze, task.maze.level
    code = write_code(level)
    names = (task.pupil if solution else "", level.name if level.name != code else "", level.author)
    parts = [f"<b>{_text(tr('Maze {number}', number=number))}</b>"]
    parts += [f"<bdi>{_text(name, 60)}</bdi>" for name in names if name]
    if code:
        parts.append(f'<code dir="ltr">{escape(code)}</code>')
    notes = "".join(map(_note, paper.scores(maze, solution)))
    return (
        f'<figure><div class="maze">{bare_maze_svg(maze, solution)}</div>'
        f"<figcaption>{' · '.join(parts)}{notes}</figcaption></figure>"
    )


def _note(text: str) -> str:
    """A long list of moves is set smaller, so that it leaves room for the maze."""
    size = min(1, math.sqrt(_LETTERS_AT_FULL_SIZE / len(text)))
    return f'<p style="font-size: {size:.2f}em">{escape(text)}</p>'


def _legend(mazes: Sequence[Maze]) -> str:
    entries = {text: symbol_svg(symbol) for maze in mazes for symbol, text in paper.legend(maze)}
    entries |= {text: "" for maze in mazes for text in paper.rules(maze)}
    lines = (f"<p>{symbol}{_text(text)}</p>" for text, symbol in entries.items())
    return f"<footer>{''.join(lines)}</footer>"


def _text(text: str, most: int = 400) -> str:
    return escape(printable(text, most))
