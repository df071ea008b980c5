"""Marks in a shape, which are only cells there although their author meant more."""

from collections.abc import Iterator

from game.errors import Kind, Problem
from game.formats.drawing.strict import DIGITS, EXITS, PIECE_MARKS, STARTS
from game.language import tr
from game.maze.grid import Point, show

_PLAIN_MARKS = "SE" + DIGITS
_STARTS, _EXITS = STARTS + "s", EXITS + "Fe"
_GROUPS = (_STARTS, _EXITS, DIGITS, PIECE_MARKS)


def marks_in_shape(rows: list[str], first_line: int) -> Iterator[Problem]:
    """One note each for the first start, exit, pad and piece."""
    text = "\n".join(rows)
    stray = _stray_marks(text)
    for group in _GROUPS:
        if places := [text.index(mark) for mark in group if mark in stray]:
            at = min(places)
            cell = at - text.rfind("\n", 0, at) - 1, text.count("\n", 0, at)
            message = _advice(text[at], cell)
            yield Problem(Kind.IGNORED_TEXT, message, "shape", first_line + cell[1], cell)


def _stray_marks(text: str) -> set[str]:
    """Not the letter that the shape is painted in. Rarer marks must stand out to count."""
    counts = {mark: text.count(mark) for mark in "".join(_GROUPS) if mark in text}
    cells = len(text) - sum(map(text.count, " .\n")) if counts else 0
    has_fill = 2 * max([cells - sum(counts.values()), *counts.values()]) > cells
    return {
        mark
        for mark, count in counts.items()
        if (2 * count <= cells if mark in _PLAIN_MARKS else has_fill and 5 * count <= cells)
    }


def _advice(mark: str, cell: Point) -> str:
    if mark in _STARTS:
        return tr(
            "{mark} is only a cell in a shape; paint it like the others, and write start = {cell}",
            mark=mark,
            cell=show(cell),
        )
    if mark in _EXITS:
        return tr(
            "{mark} is only a cell in a shape; paint it like the others, and write exit = {cell}",
            mark=mark,
            cell=show(cell),
        )
    if mark in DIGITS:
        return tr(
            "{mark} at {cell} is only a cell in a shape; "
            "paint it like the others, and place pads with portals",
            mark=mark,
            cell=show(cell),
        )
    return tr(
        "{mark} at {cell} is only a cell in a shape; "
        "paint it like the others, and place pieces with keys, cheese or gates",
        mark=mark,
        cell=show(cell),
    )
