"""Telling a grid of any symbols from the text around it. Whatever is in doubt is kept."""

import re
from collections import Counter
from itertools import groupby

from game.errors import Kind
from game.formats.drawing.cells import separator_of
from game.formats.drawing.locate import WORD, Extent
from game.formats.drawing.rows import SAMPLE, refusal
from game.formats.drawing.size_line import numbers_in
from game.formats.drawing.strict import EXITS, RESERVED_MARKS, STARTS
from game.language import tr

NEVER_WALLS = f" .+|=_oO-Ff{STARTS}{EXITS}{(STARTS + EXITS).lower()}{RESERVED_MARKS}"
_NO_CELL = re.compile(r"""[\s,;"']++|(?<=\d)(?:\.0*+)?(?:[eE]\+00)?(?![^\s,;])""")
_RUN = re.compile(rf"([^{re.escape(NEVER_WALLS)}\n])\1\1+")
_NOTE = re.compile(r"#++|-++|#++ *+[^\W\d]{2}.*+")
"""A rule, a comment or a boxed title, whose symbols could outnumber a small grid's."""
_ONLY_BITS = re.compile(f"[01{STARTS}{EXITS}\n]++")
_COMMENT = re.compile("//|#")


def find_grid(lines: list[str], first_line: int) -> Extent | None:
    """Returns None for prose, and for the usual drawings, which have their own messages."""
    heads = [line.strip()[:SAMPLE] for line in lines]
    symbols = [_NO_CELL.sub("", head) for head in heads]
    sample = [symbols[y] for y, head in enumerate(heads[:SAMPLE]) if not _NOTE.fullmatch(head)]
    if not (fill := _fill(sample)):
        return None
    rows = [y for y in range(len(lines)) if _is_row(heads[y], symbols[y], fill)]
    if fill == "#" and not separator_of([lines[y] for y in rows]):
        return None
    blocks = _blocks(lines, set(rows))
    top, bottom = grid = max(blocks, key=lambda block: block[1] - block[0], default=(0, 0))
    body = "".join(symbols[top:bottom][:SAMPLE])
    if not body or (fill != "#" and sum(map(body.count, fill)) <= body.count("#")):
        return None
    for other in blocks:
        if other != grid and _is_more(heads[other[0] : other[1]], heads[bottom - 1], fill):
            message = tr("a blank line splits the grid; remove it, or keep one maze in a file")
            raise refusal(Kind.BAD_ROW, message, first_line + min(other[1], bottom))
    while top + 2 < bottom and _is_size(heads[top], heads[bottom - 1]):
        top += 1
    return Extent(top, bottom) if bottom - top > 1 else None


def _fill(symbols: list[str]) -> str:
    """Finds the symbol that forms the longest runs, or both in a grid of 0 and 1."""
    sample = "\n".join(symbols)
    for symbol, _ in Counter("".join(run[0] for run in _RUN.finditer(sample))).most_common(1):
        fill = "01" if symbol in "01" else symbol
        if sum(map(sample.count, fill)) >= max(map(sample.count, "#-")):
            return fill
    return "01" if _ONLY_BITS.fullmatch(sample) and "0" in sample and "1" in sample else ""


def _is_row(head: str, symbols: str, fill: str) -> bool:
    # A row of a table stays one with a word or an error, such as #REF!, in a cell.
    cells = [cell.strip(' "') for cell in re.split("[,;\t]", head)]
    if len(cells) > 2 and 2 * sum(map(cells.count, fill)) >= len(cells):
        return True
    if (
        fill != "#"
        and _COMMENT.match(head)
        and not re.fullmatch(f"#[{re.escape(fill)}]{{4,}}", head)
    ):
        return False
    filled = sum(map(symbols.count, fill))
    if WORD.search(head.replace(fill, "#")):
        return 2 * filled > len(symbols)
    return bool(symbols.strip("-=_~`"))


def _blocks(lines: list[str], rows: set[int]) -> list[tuple[int, int]]:
    """Splits the lines from the first row to the last at each blank line."""
    groups = groupby(range(len(lines)), lambda y: bool(lines[y]))
    found = ([y for y in group if y in rows] for _, group in groups)
    return [(block[0], block[-1] + 1) for block in found if block]


def _is_more(block: list[str], last_row: str, fill: str) -> bool:
    """Says whether lines that stand apart from the grid could be more rows of it."""
    rows = [line for line in block if not numbers_in(line) and any(map(line.count, fill))]
    return len(rows) > 1 or any(len(row) == len(last_row) for row in rows)


def _is_size(line: str, last_row: str) -> bool:
    """A short row of 0 and 1 stays a row, so that its length is reported."""
    if not numbers_in(line) or re.fullmatch("[01]{3,}", line):
        return False
    return bool(line.strip("01,; \t")) or len(line.rstrip(",;")) != len(last_row.rstrip(",;"))
