"""Block drawings whose wall is some other symbol than #."""

import re
from collections import Counter

from game.formats.drawing.strict import MARKS, PIECE_MARKS

_RUN = re.compile(rf"([^\s#.+|=_o{MARKS}{PIECE_MARKS}-])\1\1+", re.IGNORECASE)
_SAMPLE = 200
_DOS_BLOCK = "Û"
_DOS_OTHERS = str.maketrans("ú²þ", ".##")
"""What a Western PC makes of a DOS console's full block, and of its dot and lesser blocks."""


def with_usual_walls(lines: list[str]) -> list[str] | None:
    """The lines with # for the symbol that forms the longest walls. None if that is # already."""
    sample = "\n".join(line[:_SAMPLE] for line in lines[:_SAMPLE])
    for symbol, _ in Counter("".join(run[0] for run in _RUN.finditer(sample))).most_common(1):
        rows = sum(symbol in line for line in lines[:_SAMPLE])
        if rows > 1 and sample.count(symbol) > max(map(sample.count, "#-")):
            table = _DOS_OTHERS if symbol == _DOS_BLOCK else {}
            return [line.replace(symbol, "#").translate(table) for line in lines]
    return None
