"""Drawings and shapes as people save them: indented, titled, and with look-alike characters."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from game.errors import Kind, LevelError, Problem
from game.formats.drawing.cells import is_spaced, pitch_of, separator_of
from game.formats.drawing.find_grid import find_grid
from game.formats.drawing.foreign import is_markup, other_format
from game.formats.drawing.grid import read_grid, read_rows
from game.formats.drawing.listed import find_list
from game.formats.drawing.locate import Extent, find_drawing
from game.formats.drawing.outside_marks import is_row_of_labels, label_line, with_marks_inside
from game.formats.drawing.rows import Rows, dedent, refusal, too_large, with_first_indent
from game.formats.drawing.shapes import read_painted_shape
from game.formats.drawing.size_line import check_size, count_size_rows, numbers_in
from game.formats.drawing.strict import EXITS, RESERVED_MARKS, STARTS, Drawing, no_maze
from game.formats.drawing.title import title_among
from game.formats.text.look_alikes import plain_drawing, plain_shape
from game.language import tr
from game.maze.level import MAX_SIDE, LayoutKind
from game.maze.piece_kinds import PIECE_KEYS

_PIECE = re.compile(f"[FfCV{RESERVED_MARKS}]")
_STRAY_MARKS = re.compile(rf"(?:\s++[{STARTS}{EXITS}se]){{1,20}}")
_BOX_CORNER = re.compile("[┌┐└┘╔╗╚╝]")
_HEAD = 64 * 1024
_MOST_LINES = 2 * MAX_SIDE + 1000
_LONGEST_LINE = 20 * MAX_SIDE
_SETTING = re.compile(
    rf"\s*+(seed|{'|'.join(PIECE_KEYS)}|sight|teleports|portals|theme|time_limit|turns"
    r"|(?:add|remove)_walls|name|author|description|start|exit)\s*+=(?!=)",
    re.IGNORECASE,
)


def read_loose_drawing(text: str, first_line: int) -> Drawing:
    """The usual drawings are tried first, so that no rule for grids can change their mazes."""
    try:
        drawing = _read_usual(_split(text, plain_drawing, first_line), first_line)
    except LevelError as error:
        drawing = _read_other(text, first_line, error)
    above = text[:_HEAD].split("\n")[: drawing.row_lines[0] - first_line]
    if drawing.openings:
        above = [line for line in above if not is_row_of_labels(plain_drawing(line))]
    odd_rows = tuple(_not_filled_up(drawing, text, first_line))
    return drawing._replace(title=title_among(above), odd_rows=odd_rows)


def _not_filled_up(drawing: Drawing, text: str, first_line: int) -> Iterator[Problem]:
    """Yields the odd rows, but for those that only lack blanks that the file has there."""
    lines = text.split("\n") if drawing.odd_rows else []
    for problem in drawing.odd_rows:
        line = plain_drawing(lines[problem.line - first_line])
        others = (lines[at - first_line] for at in drawing.row_lines)
        is_filled = line.endswith(" ") and any(len(one.rstrip()) == len(line) for one in others)
        if not (problem.cell and (is_filled or line.endswith("\t"))):
            yield problem


def _read_other(text: str, first_line: int, error: LevelError) -> Drawing:
    """`error` is why the text is no usual drawing, and stands if it is no grid either."""
    try:
        if not is_markup(text) and (rows := _grid_rows(text, first_line, error)):
            drawing = read_grid(rows)
            _check_size_line(text, first_line, drawing)
            return drawing
    except LevelError as grid_error:
        if grid_error.problems[0].kind is not Kind.NO_MAZE:
            raise
        error = grid_error
    raise _explained(error, text, first_line) from None


def _grid_rows(text: str, first_line: int, error: LevelError) -> Rows | None:
    if listed := find_list(text, first_line):
        return listed._replace(texts=[plain_drawing(row) for row in listed.texts])
    if error.problems[0].kind is Kind.TOO_LARGE:
        return None
    lines = _split(text, plain_drawing, first_line)
    if not (extent := find_grid(lines, first_line)):
        return None
    rows = _rows(lines, range(*extent), first_line)
    if separator_of(rows.texts) or pitch_of(rows.texts) > 1:
        return rows
    return _with_labels(lines, extent, first_line)[0]


def _check_size_line(text: str, first_line: int, drawing: Drawing) -> None:
    above = text[:_HEAD].split("\n")[: drawing.row_lines[0] - first_line]
    for line, words in enumerate(above, first_line):
        check_size(numbers_in(words), drawing.width, drawing.height, line)


def _explained(error: LevelError, text: str, first_line: int) -> LevelError:
    """Faults in the rows of another format would only mislead."""
    first = error.problems[0]
    if first.kind is Kind.TOO_LARGE and not is_markup(text) and "{" not in text[:10]:
        return error
    is_drawn = first.kind is not Kind.NO_MAZE and re.search(r"###|\+-", text[:_HEAD])
    if not is_drawn and (problem := other_format(text, first_line)):
        return LevelError([problem])
    # The usual messages name the + - and | that were put in place of box characters.
    if first.kind is Kind.BAD_ROW and not is_drawn and _BOX_CORNER.search(text, 0, _HEAD):
        message = tr(
            "this seems to be drawn with box characters, which the game reads only with "
            "a corner or a crossing at every post, and no other symbols than marks"
        )
        return refusal(Kind.BAD_ROW, message, first.line)
    return error


def _rows(lines: list[str], ys: Sequence[int], first_line: int) -> Rows:
    texts = dedent(with_first_indent([lines[y] for y in ys]))
    return Rows(texts, [first_line + y for y in ys])


def _read_usual(lines: list[str], first_line: int) -> Drawing:
    if not (extent := _find(lines)):
        raise LevelError([no_maze()._replace(line=first_line)])
    extent = _without_size(lines, extent, first_line)
    rows = _rows(lines, range(*extent), first_line)
    if any("#" in row for row in rows.texts) and is_spaced(rows.texts):
        _check_surroundings(lines, extent, rows.texts, first_line)
        return read_grid(rows)
    rows, extent = _with_labels(lines, extent, first_line)
    _check_surroundings(lines, extent, rows.texts, first_line)
    drawing = read_rows(rows)
    if drawing.layout.kind is LayoutKind.LINES:
        return drawing
    notes = _finish_outside(lines, extent, first_line)
    return drawing._replace(notes=notes)


def _with_labels(lines: list[str], extent: Extent, first_line: int) -> tuple[Rows, Extent]:
    """Moves in the marks from just outside the rows. A label that fits no opening is left out."""
    top, bottom = label_line(lines, extent.top, -1), label_line(lines, extent.bottom - 1, 1)
    for above, below in dict.fromkeys(product((top, None), (bottom, None))):
        ys = [y for y in (above, *range(*extent), below) if y is not None]
        if marked := with_marks_inside(_rows(lines, ys, first_line)):
            return marked, Extent(ys[0], ys[-1] + 1)
    return _rows(lines, range(*extent), first_line), extent


def _without_size(lines: list[str], extent: Extent, first_line: int) -> Extent:
    rows = lines[extent.top : extent.bottom]
    if not numbers_in(rows[0]):
        return extent
    pitch = pitch_of(dedent([row for row in rows if not numbers_in(row)]))
    count = count_size_rows(rows, pitch, first_line + extent.top)
    return Extent(extent.top + count, extent.bottom)


def _check_surroundings(lines: list[str], extent: Extent, rows: list[str], first_line: int) -> None:
    if len(rows) > 4 and not any(rows[1::2]) and any("#" in row or "|" in row for row in rows):
        message = tr("there is a blank line after every row; remove them")
        raise refusal(Kind.BAD_ROW, message, first_line + extent.top + 1)
    for y in (extent.top - 1, extent.bottom):
        if 0 <= y < len(lines) and _STRAY_MARKS.fullmatch(lines[y]):
            message = tr("this mark is outside the walls; move it into a cell")
            raise refusal(Kind.BAD_MARK, message, first_line + y)


def _finish_outside(lines: list[str], extent: Extent, first_line: int) -> tuple[Problem, ...]:
    """A row of floor with an F has always been passed over, and records belong to that maze."""
    message = tr("this line is not read as a row; if it is one, write E in place of F")
    return tuple(
        Problem(Kind.IGNORED_TEXT, message, line=first_line + y)
        for y in (extent.top - 1, extent.bottom)
        if 0 <= y < len(lines) and re.fullmatch(r"[ .S]*+F[ .S]*+", lines[y])
    )


def _find(lines: list[str]) -> Extent | None:
    """A drawing without pieces is found as if there were none, so that "KM" stays its title."""
    extent = find_drawing(lines)
    if extent and not any(_PIECE.search(line) for line in lines[extent.top : extent.bottom]):
        return extent
    return find_drawing([_PIECE.sub("S", line) for line in lines])


def read_loose_shape(text: str, first_line: int) -> Drawing:
    lines = _split(text, plain_shape, first_line)
    top = next((y for y, line in enumerate(lines) if line), 0)
    rows, line = dedent(lines[top:]), first_line + top
    # An accent that is stored apart from its letter is not another cell.
    rows = [unicodedata.normalize("NFC", row) if len(row) <= 2 * MAX_SIDE else row for row in rows]
    return read_painted_shape(Rows(rows, list(range(line, line + len(rows)))))


def _split(text: str, plain: Callable[[str], str], first_line: int) -> list[str]:
    text = text.rstrip()
    if text.count("\n") >= _MOST_LINES:
        raise too_large(first_line)
    lines = text.split("\n")
    if max(map(len, lines)) > _LONGEST_LINE:
        raise too_large(first_line)
    for number, line in enumerate(lines, first_line):
        found = _SETTING.match(line)
        # A legend such as "start = S" is only a title.
        if found and not _is_legend(found[1].lower(), line[found.end() :].strip()):
            key = found[1]
            raise refusal(
                Kind.SYNTAX, tr("{key} is inside the quotes; move it below them", key=key), number
            )
    lines = [plain(line).rstrip() for line in lines]
    while len(lines) > 1 and not lines[-1]:
        lines.pop()
    return lines


def _is_legend(key: str, value: str) -> bool:
    if key in ("minotaur", "turns"):
        return not re.match(r"true|\[", value)
    if key in PIECE_KEYS:
        return not re.match(r"[\d\[]", value)
    return value in tuple(STARTS + EXITS)
