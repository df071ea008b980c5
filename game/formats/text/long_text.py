"""Text operations that go a batch at a time.

The largest drawing is 16 MB. One call that copies it holds up the window, even from the background.
"""

import re
from collections.abc import Iterator

from game.memory import warm_memory

_BATCH = 1 << 20
_OTHER_LINE_END = re.compile(r"\r(\r?\n)?")
_LINE = re.compile("^.*", re.MULTILINE)


def _batches(text: str, start: int = 0, end: int | None = None) -> Iterator[str]:
    end = len(text) if end is None else end
    return (text[at : min(at + _BATCH, end)] for at in range(start, end, _BATCH))


def count_in(text: str, char: str, start: int = 0, end: int | None = None) -> int:
    return sum(batch.count(char) for batch in _batches(text, start, end))


def stripped_length(text: str) -> int:
    """Without the white space at its end."""
    for at in reversed(range(0, len(text), _BATCH)):
        if kept := text[at : at + _BATCH].rstrip():
            return at + len(kept)
    return 0


def lines_of(text: str, end: int | None = None) -> list[str]:
    return [found[0] for found in _LINE.finditer(text, 0, len(text) if end is None else end)]


def with_newlines(text: str) -> str:
    """In place of every other kind of line end."""
    parts, at = [], 0
    while at < len(text):
        end = text.find("\n", at + _BATCH) + 1 or len(text)
        parts.append(_OTHER_LINE_END.sub("\n", text[at:end]))
        at = end
    warm_memory(len(text))
    return "".join(parts)


def encoded(text: str) -> bytes:
    # Other threads run while bytes are joined.
    return b"".join([batch.encode() for batch in _batches(text)])
