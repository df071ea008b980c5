"""Drawings and shapes as people save them: indented, titled, and with look-alike characters."""

import re
import unicodedata
from collections.abc import Callable
from itertools import takewhile

from game.errors import Kind, LevelError, Problem
from game.formats.drawing.locate import Extent, find_drawing
from game.formats.drawing.strict import (
    EXITS,
    PIECE_MARKS,
    STARTS,
    Drawing,
    no_maze,
    read_drawing,
    read_shape,
)
from game.formats.drawing.wall_symbol import with_usual_walls
from game.formats.text.look_alikes import plain_drawing, plain_shape
from game.language import tr
from game.maze.level import MAX_SIDE, PIECE_KEYS

_MARK_CASE = str.maketrans("saegbCV", "SAEGBcv")
_PIECE = re.compile(f"[CV{PIECE_MARKS}]")
_MOST_LINES = 2 * MAX_SIDE + 1000
_LONGEST_LINE = 20 * MAX_SIDE
_SETTING = re.compile(
    r"\s*+(seed|keys|cheese|gates|sight|teleports|portals|theme|time_limit|(?:add|remove)_walls|name|author"
    r"|description|start|exit)\s*+=(?!=)",
    re.IGNORECASE,
)


def read_loose_drawing(text: str, first_line: int) -> Drawing:
    lines = _split(text, plain_drawing, first_line)
    try:
        return _read_among_titles(lines, first_line)
    except LevelError:
        if not (walled := with_usual_walls(lines)):
            raise
    return _read_among_titles(walled, first_line)


def _read_among_titles(lines: list[str], first_line: int) -> Drawing:
    if not (extent := _find(lines)):
        raise LevelError([no_maze()._replace(line=first_line)])
    rows = _dedent(_with_first_indent(lines[extent.top : extent.bottom]))
    if len(rows) > 4 and not any(rows[1::2]) and any("#" in row or "|" in row for row in rows):
        message = tr("there is a blank line after every row; remove them")
        raise _refusal(Kind.BAD_ROW, message, first_line + extent.top + 1)
    for y in (extent.top - 1, extent.bottom):
        if 0 <= y < len(lines) and re.fullmatch(rf"\s++[{STARTS}{EXITS}]", lines[y]):
            raise _refusal(
                Kind.BAD_MARK,
                tr("this mark is outside the walls; move it into a cell"),
                first_line + y,
            )
    return _read(read_drawing, list(map(_upper_marks, rows)), first_line + extent.top)


def _find(lines: list[str]) -> Extent | None:
    """A drawing without pieces is found as if there were none, so that "KM" stays its title."""
    extent = find_drawing(lines)
    if extent and not any(map(_PIECE.search, lines[extent.top : extent.bottom])):
        return extent
    return find_drawing([_PIECE.sub("S", line) for line in lines])


def read_loose_shape(text: str, first_line: int) -> Drawing:
    lines = _split(text, plain_shape, first_line)
    top = next((y for y, line in enumerate(lines) if line), 0)
    return _read(_read_shape, _dedent(lines[top:]), first_line + top)


def _read_shape(rows: list[str]) -> Drawing:
    if tabs := [y for y, row in enumerate(rows) if "\t" in row]:
        raise _refusal(Kind.BAD_ROW, tr("a tab has no fixed width; use spaces or dots"), tabs[0])
    # An accent that is stored apart from its letter is not another cell.
    return read_shape(
        [unicodedata.normalize("NFC", row) if len(row) <= 2 * MAX_SIDE else row for row in rows]
    )


def _refusal(kind: Kind, message: str, line: int) -> LevelError:
    return LevelError([Problem(kind, message, line=line)])


def _split(text: str, plain: Callable[[str], str], first_line: int) -> list[str]:
    lines = text.rstrip().split("\n", _MOST_LINES)
    if len(lines) > _MOST_LINES or max(map(len, lines)) > _LONGEST_LINE:
        raise _refusal(
            Kind.TOO_LARGE,
            tr("this is too large; a side is at most {max_side} cells", max_side=MAX_SIDE),
            first_line,
        )
    for number, line in enumerate(lines, first_line):
        found = _SETTING.match(line)
        # A legend such as "start = S" is only a title.
        if found and not _is_legend(found[1].lower(), line[found.end() :].strip()):
            key = found[1]
            raise _refusal(
                Kind.SYNTAX, tr("{key} is inside the quotes; move it below them", key=key), number
            )
    return [line.rstrip() for line in plain("\n".join(lines)).rstrip().split("\n")]


def _is_legend(key: str, value: str) -> bool:
    if key in PIECE_KEYS:
        return not re.match(r"[\d\[]", value)
    return value in tuple(STARTS + EXITS)


def _indent(rows: list[str]) -> str:
    """The white space that all the rows begin with."""
    indents = sorted(row[: len(row) - len(row.lstrip())] for row in rows if row) or [""]
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(indents[0], indents[-1], strict=False))
    return "".join(char for char, _ in shared)


def _dedent(rows: list[str]) -> list[str]:
    margin = len(_indent(rows))
    return [row[margin:] for row in rows]


def _with_first_indent(rows: list[str]) -> list[str]:
    """Copying an indented drawing often misses the indent of its first row."""
    first = _indent(rows[1:]) + rows[0]
    lost = len(rows) > 2 and not rows[0][0].isspace() and len(first) == len(rows[-1])
    return [first, *rows[1:]] if lost else rows


def _upper_marks(row: str) -> str:
    # Any other row holds a stranger, and will be refused.
    return row.translate(_MARK_CASE) if row.isascii() else row


def _read(reader: Callable[[list[str]], Drawing], rows: list[str], first_line: int) -> Drawing:
    try:
        return reader(rows)._replace(first_line=first_line)
    except LevelError as error:
        moved = (problem._replace(line=problem.line + first_line) for problem in error.problems)
        raise LevelError(moved) from None
