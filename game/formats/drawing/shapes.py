"""What the symbols of a shape mean: which are outside it, which are marks, and which only paint."""

import re
from collections.abc import Iterator

from game.errors import Kind, LevelError, Problem
from game.formats.drawing.cells import single_cells
from game.formats.drawing.grid import USUAL_MARKS
from game.formats.drawing.locate import WORD
from game.formats.drawing.rows import SAMPLE, Rows, in_file, refusal
from game.formats.drawing.strict import (
    MARKS,
    PIECE_MARKS,
    Drawing,
    read_marked_shape,
    read_shape,
)
from game.language import tr
from game.maze.piece_kinds import GATE, MINOTAUR

_BLANKS = " ."
_DOTS = "·•・･□⬜"
_BACKGROUNDS = "-–—−_~░0"
"""These may be paint too, so they are outside only where they stand in for blanks."""
_ANY_MARK = MARKS + PIECE_MARKS + "".join(map(chr, USUAL_MARKS))
_PLAIN_PAINT = "\ue000"
"""It stands in for the Minotaur's mark where that is paint."""
_SEPARATED_DIGITS = re.compile(r"[\w,;\t ]*+")


def read_painted_shape(rows: Rows) -> Drawing:
    """Reads a shape with the marks of a drawing, on any usual background."""
    if _is_table(rows.texts):
        rows = single_cells(rows)
    for row, line in zip(*rows, strict=True):
        if "\t" in row:
            raise refusal(Kind.BAD_ROW, tr("a tab has no fixed width; use spaces or dots"), line)
    try:
        # A shape that is too large is refused before its symbols are counted.
        read_shape(rows.texts)
        texts = _without_background(_with_plain_paint(rows.texts))
        marks = _marks_among(texts)
        plain = {ord(mark): "#" for mark in _ANY_MARK if mark not in marks}
        shape = read_marked_shape([_translated(row, plain) for row in texts])
    except LevelError as error:
        raise in_file(error, rows) from None
    texts = [row.replace(_PLAIN_PAINT, MINOTAUR.marks) for row in texts]
    notes = _doubts(Rows(texts, rows.lines), marks)
    return shape._replace(row_lines=tuple(rows.lines), notes=tuple(notes))


def _is_table(rows: list[str]) -> bool:
    """Says whether these are 0 and 1 with separators between them, as a spreadsheet gives them."""
    if not all(_SEPARATED_DIGITS.fullmatch(row) and not re.search(r"\w\w", row) for row in rows):
        return False
    return _symbols(rows) >= {"0", "1"}


def _symbols(rows: list[str]) -> set[str]:
    return set[str]().union(*map(set, rows)) - set(_BLANKS)


def _count(rows: list[str], symbol: str) -> int:
    return sum(row.count(symbol) for row in rows)


def _translated(row: str, plain: dict[int, str]) -> str:
    return row.encode("ascii", "replace").decode().translate(USUAL_MARKS | plain)


def _with_plain_paint(rows: list[str]) -> list[str]:
    """An & is the Minotaur only where one or two stand out in a shape of one other paint."""
    if not (count := _count(rows, MINOTAUR.marks)):
        return rows
    others = _symbols(rows).difference(MINOTAUR.marks, _DOTS, _BACKGROUNDS)
    is_rare = count <= 2 and 4 * count <= sum(_count(rows, other) for other in others)
    if is_rare and len(others.difference(_ANY_MARK)) <= 1:
        return rows
    return [row.replace(MINOTAUR.marks, _PLAIN_PAINT) for row in rows]


def _without_background(rows: list[str]) -> list[str]:
    """Puts dots for the rows' background. The only symbol of a shape is always its paint."""
    symbols = _symbols(rows)
    for symbol in (one for one in _DOTS + _BACKGROUNDS if one in symbols):
        if _has_paint(rows, symbols - {symbol}) and _is_outside(rows, symbol, symbols):
            rows = [row.replace(symbol, ".") for row in rows]
            symbols.remove(symbol)
    return rows


def _has_paint(rows: list[str], symbols: set[str]) -> bool:
    """Says whether there is more among the symbols than a few marks."""
    return any(symbol not in _ANY_MARK or _count(rows, symbol) > 2 for symbol in symbols)


def _is_outside(rows: list[str], symbol: str, symbols: set[str]) -> bool:
    if symbol in _DOTS:
        return True
    if symbol == "0" and _count(rows, "0") == 2 and not _has_paint(rows, symbols & {"1"}):
        return False
    edges = {row[at] for row in rows if row for at in (0, -1)}
    if symbol in edges:
        return edges.isdisjoint(_BLANKS)
    # Inside the shape it makes holes, unless blanks do or it is a stroke of line art.
    return not _has_blanks(rows) and len(symbols.difference(_ANY_MARK, symbol)) <= 1


def _has_blanks(rows: list[str]) -> bool:
    return any(blank in row for row in rows for blank in _BLANKS)


def _marks_among(rows: list[str]) -> set[str]:
    """Finds marks that stand out from the paint. None does in lettering, nor arrows in line art."""
    symbols = _symbols(rows)
    counts = {mark: _count(rows, mark) for mark in symbols.intersection(_ANY_MARK)}
    paints = symbols - counts.keys()
    if not counts or sum(map(str.isalpha, paints)) > 1:
        return set()
    cells = sum(map(len, rows)) - _count(rows, " ") - _count(rows, ".")
    plain = cells - sum(counts.values())
    paint = max(plain, *counts.values())
    if 2 * paint < cells and (not plain or max(counts.values()) > 2):
        return set()
    in_letters = paint > plain or any(map(str.isalpha, paints))
    return {
        mark
        for mark, count in counts.items()
        if count <= 2 or not (count >= paint or (in_letters and 5 * count > cells))
        if mark not in GATE.marks or len(paints) <= 2
    }


def _doubts(rows: Rows, marks: set[str]) -> Iterator[Problem]:
    """Notes a symbol that is taken for a cell, although its author may have meant more."""
    paints = _symbols(rows.texts) - marks
    if len(paints) < 2:
        return
    is_full = len(set(map(len, rows.texts))) == 1 and not _has_blanks(rows.texts)
    doubtful = [one for one in "SE" if one in paints and _count(rows.texts, one) == 1]
    if len(paints) == 2:
        doubtful += [one for one in _BACKGROUNDS if one in paints]
        doubtful += [char for char in rows.texts[0] if char in paints and is_full][:1]
    # A title inside the quotes is the only row with words in it.
    words = [found[0] for row in rows.texts if (found := WORD.search(row[:SAMPLE]))]
    if len(words) == 1 and "#" in paints:
        doubtful.append(words[0][0])
    for symbol in doubtful[:1]:
        message = tr(
            "{symbol} counts as a plain cell here; paint the shape in #, with dots round it",
            symbol=repr(symbol),
        )
        line = next(line for row, line in zip(*rows, strict=True) if symbol in row)
        yield Problem(Kind.IGNORED_TEXT, message, "shape", line)
