"""Rows of a drawing that are shorter or longer than the others, which is mostly a slip."""

from collections.abc import Iterator

from game.errors import Kind, Problem
from game.formats.drawing.rows import Rows, usual_length
from game.formats.drawing.strict import Drawing
from game.language import tr
from game.maze.level import LayoutKind

_MOST_WARNINGS = 20


def odd_rows(rows: Rows, drawing: Drawing) -> tuple[Problem, ...]:
    """Warns of each row of another length, with the cell where a short one opens the outer wall."""
    return tuple(_warnings(rows, drawing))[:_MOST_WARNINGS]


def _warnings(rows: Rows, drawing: Drawing) -> Iterator[Problem]:
    in_lines = drawing.layout.kind is LayoutKind.LINES
    # In lines, a row of cells without its right-hand wall is plain to see.
    step = 2 if in_lines else 1
    texts, lines = rows.texts[::step], rows.lines[::step]
    usual = usual_length(texts) or (len(texts[0]) if len(texts[0]) == len(texts[-1]) else 0)
    usual = usual or max(map(len, texts))
    for y, (row, line) in enumerate(zip(texts, lines, strict=True)):
        if len(row) < usual:
            message = tr(
                "this row is {length} long and the others {usual}, so the rest of it is open; "
                "fill it up with wall, or with dots for floor",
                length=len(row),
                usual=usual,
            )
            cell = (drawing.width if in_lines else usual) - 1, min(y, drawing.height - 1)
            yield Problem(Kind.BAD_ROW, message, line=line, cell=cell)
        elif len(row) > usual:
            message = tr("this row is longer than the others; line up its right-hand wall")
            yield Problem(Kind.BAD_ROW, message, line=line)
