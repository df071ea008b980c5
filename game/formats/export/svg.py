"""A maze for paper: its lines and labels in cell units, and those as SVG."""

import re
from collections.abc import Iterator
from html import escape

from game.formats.level.codes import title_of, write_code
from game.formats.text.clean import printable
from game.maze.grid import DOWN, LEFT, RIGHT, UP
from game.maze.level import LayoutKind
from game.maze.maze import Maze

Span = tuple[int, int, int]
"""A row or column, and where a run along it begins and ends."""

ROUTE_COLOUR = "#d6452c"
_PAGE_MM = (186, 255)
"""Fits A4 and US Letter within their margins."""


def _spans(flags: bytes, index: int) -> Iterator[Span]:
    return ((index, *run.span()) for run in re.finditer(b"\1+", flags))


def _wall_spans(lines: list[bytes], before: int, after: int) -> Iterator[Span]:
    """The walls between rows (or columns) of cells. None stands between two solid cells."""
    closed = [
        bytes(bool(cell) and not cell & side for cell in range(256)) for side in (before, after)
    ]
    size = len(lines[0])
    padded = [bytes(size), *lines, bytes(size)]
    for index in range(len(lines) + 1):
        first = int.from_bytes(padded[index].translate(closed[1]))
        second = int.from_bytes(padded[index + 1].translate(closed[0]))
        yield from _spans((first | second).to_bytes(size), index)


def _rows(maze: Maze) -> list[bytes]:
    return [maze.cells[at : at + maze.width] for at in range(0, len(maze.cells), maze.width)]


def level_walls(maze: Maze) -> Iterator[Span]:
    return _wall_spans(_rows(maze), UP, DOWN)


def upright_walls(maze: Maze) -> Iterator[Span]:
    return _wall_spans([maze.cells[x :: maze.width] for x in range(maze.width)], LEFT, RIGHT)


def solid_spans(maze: Maze) -> Iterator[Span]:
    """Cells to fill in. The outside of a shape stays blank."""
    if not (maze.level.layout and maze.level.layout.kind is LayoutKind.SHAPE):
        for y, row in enumerate(_rows(maze)):
            yield from _spans(row.translate(b"\1" + bytes(255)), y)


def labels(maze: Maze) -> dict[int, str]:
    pads = {pad: str(number) for number, pair in enumerate(maze.pairs, 1) for pad in pair}
    return pads | dict.fromkeys(maze.exits, "E") | {maze.start: "S"}


def caption(maze: Maze) -> str:
    parts = dict.fromkeys([title_of(maze.level), write_code(maze.level), maze.level.author])
    return printable("  ·  ".join(filter(None, parts)), 90)


def maze_svg(maze: Maze, solution: bool = False) -> str:
    margin = max(0.5, maze.width / 50)
    type_size = min(max(maze.width, maze.height) / 30, maze.width * 1.6 / (len(caption(maze)) or 1))
    width, height = maze.width + 2 * margin, maze.height + 2 * margin + 2 * type_size
    scale = min(_PAGE_MM[0] / width, _PAGE_MM[1] / height, 15)
    walls = "".join(f"M{a} {y}H{b}" for y, a, b in level_walls(maze))
    walls += "".join(f"M{x} {a}V{b}" for x, a, b in upright_walls(maze))
    solids = "".join(f"M{a} {y}H{b}v1H{a}z" for y, a, b in solid_spans(maze))
    box = f"{-margin:g} {-margin:g} {width:g} {height:g}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.1f}mm" '
        f'height="{height * scale:.1f}mm" viewBox="{box}" font-family="sans-serif" '
        'text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">',
        f"<title>{escape(caption(maze))}</title>",
        f'<path d="M{-margin:g} {-margin:g}h{width:g}v{height:g}h{-width:g}z" fill="#fff"/>',
        f'<path d="{solids}" fill="#999"/>' if solids else "",
        f'<path d="{walls}" fill="none" stroke="#000" stroke-width=".12"/>',
        _route(maze) if solution else "",
        *(_label(maze, cell, text) for cell, text in labels(maze).items()),
        _text(maze.width / 2, maze.height + margin + type_size, type_size, caption(maze)),
        "</svg>",
    ]
    return "".join(part + "\n" for part in parts if part)


def _route(maze: Maze) -> str:
    legs = (
        "M" + "L".join("{}.5 {}.5".format(*maze.point(c)) for c in leg)
        for leg in maze.legs(maze.route())
    )
    return f'<path d="{"".join(legs)}" fill="none" stroke="{ROUTE_COLOUR}" stroke-width=".22"/>'


def _label(maze: Maze, cell: int, text: str) -> str:
    x, y = maze.point(cell)
    size = 0.55 if len(text) == 1 else 0.9 / len(text)
    ring = f'<circle cx="{x}.5" cy="{y}.5" r=".36" fill="#fff" stroke="#000" stroke-width=".04"/>'
    return ring + _text(x + 0.5, y + 0.5 + 0.36 * size, size, text)


def _text(x: float, y: float, size: float, text: str) -> str:
    # Some viewers round tiny font sizes, so the text is set large and scaled down.
    place = f"translate({x:.3f} {y:.3f}) scale({size / 100:.5f})"
    return f'<text transform="{place}" font-size="100">{escape(text)}</text>'
