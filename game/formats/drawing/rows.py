"""What the readers of drawings and grids do alike with lines of text."""

from itertools import takewhile
from typing import NamedTuple

from game.errors import Kind, LevelError, Problem
from game.language import tr
from game.maze.level import MAX_SIDE

SAMPLE = 400
"""This much of a line shows what it is."""


class Rows(NamedTuple):
    texts: list[str]
    lines: list[int]
    """Where each row stands in its file."""


def refusal(kind: Kind, message: str, line: int) -> LevelError:
    return LevelError([Problem(kind, message, line=line)])


def too_large(line: int) -> LevelError:
    message = tr("this is too large; a side is at most {max_side} cells", max_side=MAX_SIDE)
    return refusal(Kind.TOO_LARGE, message, line)


def dedent(rows: list[str]) -> list[str]:
    margin = len(_indent(rows))
    return [row[margin:] for row in rows]


def with_first_indent(rows: list[str]) -> list[str]:
    """Copying an indented drawing often misses the indent of its first row."""
    first = _indent(rows[1:]) + rows[0]
    lost = len(rows) > 2 and not rows[0][0].isspace() and len(first) == len(rows[-1])
    return [first, *rows[1:]] if lost else rows


def _indent(rows: list[str]) -> str:
    """The white space that all the rows begin with."""
    indents = sorted(row[: len(row) - len(row.lstrip())] for row in rows if row) or [""]
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(indents[0], indents[-1], strict=False))
    return "".join(char for char, _ in shared)
