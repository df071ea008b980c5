"""Worksheets as one web page, which any browser prints with a sheet for each maze."""

from collections.abc import Sequence
from html import escape

from game.errors import MazerunError
from game.formats.export.svg import maze_svg
from game.formats.level.codes import title_of
from game.formats.text.clean import printable
from game.language import tr, trc
from game.maze.maze import Maze

_MOST_SIDE = 150
_MAZE_MM = (184, 226)
"""What is left of both A4 and US Letter, within the margins and below the line for a name."""
_PAGE = """\
<!DOCTYPE html>
<meta charset="utf-8">
<title>{title}</title>
<style>
@page {{ margin: 12mm; }}
body {{ margin: 0; font: 5mm sans-serif; }}
section {{ width: 184mm; margin: auto; text-align: center; break-inside: avoid; }}
section + section {{ break-before: page; }}
p {{ margin: 6mm 0 8mm; display: flex; gap: 3mm; }}
p span {{ flex: 1; border-bottom: 0.3mm solid; }}
</style>
{sheets}
"""


def fit_for_paper(maze: Maze) -> Maze:
    if max(maze.width, maze.height) > _MOST_SIDE:
        raise MazerunError(
            tr(
                "{name} is too large for a sheet; a side is at most {most} cells",
                name=title_of(maze.level),
                most=_MOST_SIDE,
            )
        )
    return maze


def write_sheets(title: str, mazes: Sequence[Maze], solutions: bool) -> bytes:
    line = (
        escape(tr("Solution")) if solutions else f"{escape(trc('of a pupil', 'Name'))}<span></span>"
    )
    sheets = (
        f"<section><p>{line}</p>{maze_svg(maze, solutions, True, _MAZE_MM)}</section>"
        for maze in mazes
    )
    return _PAGE.format(title=escape(printable(title)), sheets="\n".join(sheets)).encode()
