"""What the readers of drawings and grids do alike with lines of text."""

from collections import Counter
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


def in_file(error: LevelError, rows: Rows) -> LevelError:
    """Gives each problem its line in the file in place of its row."""
    return LevelError(problem._replace(line=rows.lines[problem.line]) for problem in error.problems)


def too_large(line: int) -> LevelError:
    message = tr("this is too large; a side is at most {max_side} cells", max_side=MAX_SIDE)
    return refusal(Kind.TOO_LARGE, message, line)


def usual_length(rows: list[str]) -> int:
    """Returns the length that most of the rows have, or else 0."""
    ((length, count),) = Counter(map(len, rows)).most_common(1)
    return length if 2 * count > len(rows) else 0


def border_of(rows: list[str]) -> str:
    """Returns the characters round the edge, with a space for each that a short row lacks."""
    width = max(map(len, rows))
    sides = (row[:1].ljust(1) + row[width - 1 :].ljust(1) for row in rows[1:-1])
    return rows[0].ljust(width) + rows[-1].ljust(width) + "".join(sides)


def dedent(rows: list[str]) -> list[str]:
    margin = len(_indent(rows))
    return [row[margin:] for row in rows]


def with_first_indent(rows: list[str]) -> list[str]:
    """Copying an indented drawing often misses the indent of its first row."""
    first = _indent(rows[1:]) + rows[0]
    lost = len(rows) > 2 and not rows[0][0].isspace() and len(first) == len(rows[-1])
    return [first, *rows[1:]] if lost else rows


def _indent(rows: list[str]) -> str:
    """Returns the white space that all the rows begin with."""
    indents = sorted(row[: len(row) - len(row.lstrip())] for row in rows if row) or [""]
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(indents[0], indents[-1], strict=False))
    return "".join(char for char, _ in shared)
