"""Rows whose cells are set apart by spaces, commas, semicolons or tabs, to one character a cell."""

import re
from collections import Counter

from game.errors import Kind
from game.formats.drawing.rows import SAMPLE, Rows, refusal, too_large
from game.language import tr, trn
from game.maze.level import MAX_SIDE

_SEPARATORS = ",;\t"
_PITCHES = (2, 3, 4)
_TOKEN = re.compile(r"""'[^']?'|"[^"]?"|\S++""")
_DECIMAL = re.compile(r"(\d)(?:[.,]0*+)?(?:e\+00)?", re.IGNORECASE)
_SPARE_CELLS = 100
"""A spreadsheet may save empty columns beside the largest grid."""


def pitch_of(rows: list[str]) -> int:
    """Returns the distance between cells that are set apart by spaces, or else 1.

    One full row of three cells or more tells such a grid from a drawing of open corridors.
    """
    for pitch in _PITCHES:
        if all(_in_step(row, pitch) for row in rows) and any(_full(row, pitch) for row in rows):
            return pitch
    return 1


def is_spaced(rows: list[str]) -> bool:
    """Says whether cells are set apart by spaces, even with a slip in a few rows."""
    if pitch_of(rows) > 1:
        return True
    edges = all(_in_step(row, 2) and _full(row, 2) for row in (rows[0], rows[-1]))
    return (
        edges
        and min(rows[0].count("#"), rows[-1].count("#")) > 2
        and 4 * sum(_in_step(row, 2) for row in rows) >= 3 * len(rows)
        and not any("###" in row for row in rows)
    )


def _in_step(row: str, pitch: int) -> bool:
    return not any(row[offset::pitch].strip(" ") for offset in range(1, pitch))


def _full(row: str, pitch: int) -> bool:
    return len(row) > 2 * pitch and " " not in row[::pitch]


def separator_of(rows: list[str]) -> str | None:
    """Returns the comma, semicolon or tab that most rows have between their cells."""
    heads = [row[:SAMPLE].strip() for row in rows]
    found = {mark: sum(mark in head for head in heads) for mark in _SEPARATORS}
    best = max(found, key=found.__getitem__)
    return best if 2 * found[best] > len(rows) else None


def single_cells(rows: Rows) -> Rows:
    """Rows without separators come back as they are."""
    separator = separator_of(rows.texts)
    if not separator and (pitch := pitch_of(rows.texts)) > 1:
        cells = [row[::pitch] for row in rows.texts]
    elif separator or _is_in_tokens(rows.texts[0]):
        cells = [_joined(row, separator, line) for row, line in zip(*rows, strict=True)]
    else:
        return rows._replace(texts=[_unquoted(row) for row in rows.texts])
    # Blank cells at the end of a line are lost if the separator is blank too.
    lost_ends = separator in (None, "\t") and any(" " in row for row in cells)
    check_lengths(Rows(cells, rows.lines), may_be_short=lost_ends)
    return Rows(_without_margins(cells), rows.lines)


def _is_in_tokens(row: str) -> bool:
    tokens = _TOKEN.findall(row[: 50 * SAMPLE])[:SAMPLE]
    return len(tokens) > 2 and all(len(_symbol(token)) == 1 for token in tokens)


def _joined(row: str, separator: str | None, line: int) -> str:
    most = MAX_SIDE + _SPARE_CELLS
    tokens = row.split(separator, 2 * most)
    if not separator and len(tokens) <= 2 * most and ("'" in row or '"' in row):
        tokens = _TOKEN.findall(row)
    if len(tokens) > most:
        raise too_large(line)
    symbols = {token: _symbol(token) for token in dict.fromkeys(tokens)}
    for symbol in symbols.values():
        if len(symbol) > 1:
            message = tr(
                "{cell} is not one symbol; a grid has one in each cell, such as 1 or 0",
                cell=repr(symbol[:20]),
            )
            raise refusal(Kind.BAD_ROW, message, line)
    return "".join(map(symbols.__getitem__, tokens))


def _symbol(token: str) -> str:
    symbol = _unquoted(token.strip()).strip() or " "
    whole = _DECIMAL.fullmatch(symbol)
    return whole[1] if whole else symbol


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text


def _without_margins(rows: list[str]) -> list[str]:
    """Drops empty columns, left by a spreadsheet or by a separator that ends every row."""
    left = min(len(row) - len(row.lstrip()) for row in rows)
    right = max(len(row.rstrip()) for row in rows)
    return [row[left:right] for row in rows]


def check_lengths(rows: Rows, may_be_short: bool) -> None:
    lengths = [len(row) for row in rows.texts]
    counts = Counter(lengths)
    usual = counts.most_common(1)[0][0]
    if may_be_short:
        usual = max(usual, min(lengths[0], lengths[-1]))
    for length, line in zip(lengths, rows.lines, strict=True):
        if length > usual or (length < usual and not may_be_short):
            message = trn(
                "this row has {count} cell and the others have {usual}; make them equal",
                "this row has {count} cells and the others have {usual}; make them equal",
                length,
                usual=usual,
            )
            raise refusal(Kind.BAD_ROW, message, line)
