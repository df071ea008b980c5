"""Where a maze, its caption and its legend go on a page. The words have one size for any maze."""

import math
import textwrap
import unicodedata
from typing import NamedTuple

from game.formats.export import paper
from game.maze.maze import Maze

PAGE_MM = (184, 254)
"""Fits A4 and US Letter within a browser's margins."""
_MARGIN, _CAPTION, _CAPTION_ROW, _WORDS, _SYMBOL, _INDENT = 4, 5, 8, 3.6, 8, 9
_MOST_NOTE = 70
"""All in millimetres."""
_LEADING = 1.4 * _WORDS


class Line(NamedTuple):
    """This is a line of text, with the height of its middle."""

    text: str
    x: float
    y: float
    size: float


class PlacedSymbol(NamedTuple):
    """This is a symbol of the legend, with its centre."""

    symbol: paper.Symbol
    x: float
    y: float
    size: float


class Sheet(NamedTuple):
    """A sheet is a page, measured in cells. The maze's top-left corner is at (0, 0)."""

    cell_mm: float
    left: float
    top: float
    """With `left`, the room between the page's corner and the maze's."""
    width: float
    height: float
    caption: Line
    """Its x is its middle."""
    symbols: list[PlacedSymbol]
    legend: list[Line]
    """Each one's x is its left end."""


class _Legend(NamedTuple):
    """A legend is measured in millimetres from its own corner."""

    symbols: list[PlacedSymbol]
    lines: list[Line]
    width: float
    height: float


def lay_out(maze: Maze, with_legend: bool, most_cell_mm: float, solution: bool = False) -> Sheet:
    page = PAGE_MM
    room, title = page[0] - 2 * _MARGIN, paper.caption(maze)
    legend = _lay_out_legend(paper.legend(maze) if with_legend else [], room)
    for note in paper.notes(maze, solution):
        legend = _with_note(legend, note, room)
    title_size = min(_CAPTION, room / max(_ems(title), 1))
    footer = _CAPTION_ROW + legend.height
    # The maze has half a cell of room on each side, or the margin if that is more.
    cell = min(most_cell_mm, _fitting(maze.width, page[0]), _fitting(maze.height, page[1] - footer))
    top = max(0.5, _MARGIN / cell)
    words = max(legend.width, title_size * _ems(title)) + 2 * _MARGIN
    left = max(top, (words / cell - maze.width) / 2)
    below = maze.height + top
    x, y = (maze.width - legend.width / cell) / 2, below + _CAPTION_ROW / cell

    def in_cells(one: Line | PlacedSymbol) -> tuple[float, float, float]:
        return x + one.x / cell, y + one.y / cell, one.size / cell

    return Sheet(
        cell,
        left,
        top,
        maze.width + 2 * left,
        maze.height + 2 * top + footer / cell,
        Line(title, maze.width / 2, below + _CAPTION / 2 / cell, title_size / cell),
        [PlacedSymbol(one.symbol, *in_cells(one)) for one in legend.symbols],
        [Line(one.text, *in_cells(one)) for one in legend.lines],
    )


def _fitting(cells: int, length: float) -> float:
    return min(length / (cells + 1), (length - 2 * _MARGIN) / cells)


def _lay_out_legend(entries: list[tuple[paper.Symbol, str]], room: float) -> _Legend:
    """Lays out two columns, in which a long entry takes several lines."""
    most_ems = ((room - _MARGIN) / 2 - _INDENT) / _WORDS
    wrapped = [(symbol, _wrapped(text, most_ems)) for symbol, text in entries]
    first, second = (
        _INDENT + _WORDS * max((_ems(line) for _, lines in column for line in lines), default=0)
        for column in (wrapped[::2], wrapped[1::2])
    )
    symbols, placed, top = [], [], 0.0
    for row in (wrapped[at : at + 2] for at in range(0, len(wrapped), 2)):
        height = _SYMBOL + _LEADING * (max(len(lines) for _, lines in row) - 1)
        for x, (symbol, lines) in zip((0, first + _MARGIN), row, strict=False):
            symbols.append(PlacedSymbol(symbol, x + _SYMBOL / 2, top + height / 2, _SYMBOL))
            y = top + (height - _LEADING * (len(lines) - 1)) / 2
            placed += [
                Line(line, x + _INDENT, y + at * _LEADING, _WORDS) for at, line in enumerate(lines)
            ]
        top += height
    return _Legend(symbols, placed, first + _MARGIN + second if entries else 0, top)


def _with_note(legend: _Legend, note: str, room: float) -> _Legend:
    """Adds a paragraph across both columns. A very long one is set smaller."""
    size = min(_WORDS, math.sqrt(_MOST_NOTE * room / (1.4 * _ems(note))))
    lines = _wrapped(note, room / size, None)
    placed = [
        Line(line, 0, legend.height + 1.4 * size * (at + 0.7), size)
        for at, line in enumerate(lines)
    ]
    width = max(legend.width, size * max(map(_ems, lines)))
    return _Legend(legend.symbols, legend.lines + placed, width, placed[-1].y + 0.7 * size)


def _wrapped(text: str, most_ems: float, most_lines: int | None = 3) -> list[str]:
    """Breaks the text into lines that are no wider than this."""
    tries = (
        textwrap.wrap(text, letters, max_lines=most_lines, placeholder="…")
        for letters in range(math.ceil(3 * most_ems), 1, -1)
    )
    return next(lines for lines in tries if all(_ems(line) <= most_ems for line in lines))


def _ems(text: str) -> float:
    """Guesses a generous width for the text, since whoever prints an SVG chooses its font."""
    return sum(map(_em, text))


def _em(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Cf"):
        return 0
    if char in " fijlrt.,:;'’·":
        return 0.4
    if char in "mwMW@%" or ord(char) >= 0x900 or (char.isupper() and not char.isascii()):
        return 1.05
    return 0.8 if char.isupper() or not char.isascii() else 0.65
