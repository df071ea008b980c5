"""The one reader of grids: what the symbols of a rectangle mean."""

import re
from collections import Counter

from game.errors import Kind, LevelError, Problem
from game.formats.drawing.cells import check_lengths, single_cells
from game.formats.drawing.find_grid import NEVER_WALLS
from game.formats.drawing.odd_rows import odd_rows
from game.formats.drawing.openings import find_openings
from game.formats.drawing.outside_marks import with_marks_inside
from game.formats.drawing.rows import Rows, border_of, in_file, refusal, too_large
from game.formats.drawing.size_line import check_last_row
from game.formats.drawing.strict import PIECE_MARKS, Drawing, read_drawing, readable_kinds
from game.language import tr
from game.maze.level import MAX_SIDE

USUAL_MARKS = str.maketrans("saegbfFCV", "SAEGBEEcv")
_DOS_BLOCK = "Û"
_DOS_BLOCKS = str.maketrans("Ûú²þ", "#.##")
"""What a Western PC makes of a DOS console's full block, and of its dot and lesser blocks."""
_NOT_AMONG_DIGITS = re.compile(f"[^01 .SAEGBFCVsaegbf{PIECE_MARKS}]")


def read_grid(rows: Rows) -> Drawing:
    if len(rows.texts) > MAX_SIDE:
        raise too_large(rows.lines[0])
    if re.match(r"[+o] ?-", rows.texts[0]):
        return read_rows(with_marks_inside(rows) or rows)
    rows = single_cells(rows)
    rows = with_marks_inside(rows) or rows
    if max(map(len, rows.texts)) > MAX_SIDE:
        raise too_large(rows.lines[0])
    walled, wall = _with_usual_walls(rows)
    _check_exits(walled, "EeFf")
    drawing = read_rows(walled)
    return drawing._replace(wall=wall, notes=_doubts(rows))


def read_rows(rows: Rows) -> Drawing:
    """Reads rows of the usual walls, with marks in either case."""
    _check_exits(rows, "Ff")
    # Any other row holds a stranger, and will be refused.
    texts = [row.translate(USUAL_MARKS) if row.isascii() else row for row in rows.texts]
    try:
        drawing = read_drawing(texts)
    except LevelError as error:
        raise in_file(error, rows) from None
    return drawing._replace(
        row_lines=tuple(rows.lines),
        openings=find_openings(drawing, texts),
        odd_rows=odd_rows(rows, drawing),
    )


def _check_exits(rows: Rows, marks: str) -> None:
    """Some programs write F for floor, or E for empty."""
    for mark in marks:
        count = sum(row.count(mark) for row in rows.texts if mark in row)
        if count > 2 and count > sum(row.count(" ") + row.count(".") for row in rows.texts):
            message = tr(
                "{mark} marks an exit, but fills this maze; use a space or a dot for floor",
                mark=mark,
            )
            line = next(line for row, line in zip(*rows, strict=True) if mark in row)
            raise refusal(Kind.BAD_MARK, message, line)


def _with_usual_walls(rows: Rows) -> tuple[Rows, str]:
    """Returns the rows with # for their wall, and the symbol that it replaced."""
    texts = rows.texts
    if any(_DOS_BLOCK in row for row in texts):
        return rows._replace(texts=[row.translate(_DOS_BLOCKS) for row in texts]), _DOS_BLOCK
    if _is_in_digits(texts):
        return _from_digits(rows), _wall(rows)
    check_last_row(texts[-1], rows.lines[-1])
    if any("#" in row for row in texts):
        return rows, ""
    check_lengths(rows, may_be_short=True)
    wall = _wall(rows)
    return rows._replace(texts=[row.replace(wall, "#") for row in texts]), wall


def _is_in_digits(texts: list[str]) -> bool:
    edges = (texts[0] + texts[-1]).replace(" ", "")
    return 2 * sum(map(str.isdigit, edges)) > len(edges)


def _from_digits(rows: Rows) -> Rows:
    has_zeros, has_ones = (any(digit in row for row in rows.texts) for digit in "01")
    check_lengths(rows, may_be_short=not (has_zeros and has_ones))
    wall = _wall(rows)
    _check_digits(rows)
    floor = "0" if wall == "1" else "1"
    for row, line in zip(*rows, strict=True):
        if has_zeros and has_ones and " " in row:
            raise refusal(Kind.BAD_ROW, tr("this row has an empty cell; put 0 or 1 there"), line)
    return rows._replace(texts=[row.replace(wall, "#").replace(floor, ".") for row in rows.texts])


def _check_digits(rows: Rows) -> None:
    for row, line in zip(*rows, strict=True):
        if found := _NOT_AMONG_DIGITS.search(row):
            message = tr(
                "{symbol} has no meaning in a grid of digits; "
                "use 0 and 1 for wall and floor, S to start, E to exit",
                symbol=repr(found[0]),
            )
            raise refusal(Kind.BAD_ROW, message, line)


def _wall(rows: Rows) -> str:
    border = border_of(rows.texts)
    for symbol, count in Counter(border).most_common(1):
        if symbol not in NEVER_WALLS and 4 * count >= 3 * len(border):
            return symbol
    message = tr(
        "the border does not show which symbol is the wall; put a wall all round, "
        "or use # for walls. {readable}",
        readable=readable_kinds(),
    )
    raise refusal(Kind.NO_MAZE, message, rows.lines[0])


def _doubts(rows: Rows) -> tuple[Problem, ...]:
    """A grid of digits with no wall round it may have mostly floor at its border."""
    if not _is_in_digits(rows.texts) or len(border_of(rows.texts).replace(_wall(rows), "")) <= 2:
        return ()
    message = tr(
        "{wall} fills most of the border, so it is the wall; if it is floor, put a wall all round",
        wall=_wall(rows),
    )
    return (Problem(Kind.MISSING_MARK, message, line=rows.lines[0]),)
