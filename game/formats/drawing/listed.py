"""Rows in brackets or quotes, as in JSON or a program's list."""

import re
from itertools import islice

from game.errors import Kind, LevelError
from game.formats.drawing.rows import Rows, refusal, too_large
from game.language import tr
from game.maze.level import MAX_SIDE

_OPENERS, _CLOSERS = "[({", "])}"
_NAMED = r"""[^\n=]{1,80}+=\s*+(?:[\w.]++(?=\()|new \w++[\[\]]*+\s*+)?|\{\s*+"[^"\n]*+"\s*+:\s*+"""
_OPENING = re.compile(rf"""^[ \t]*+(?:{_NAMED})?(?=[\[({{"'])""", re.MULTILINE)
_PUNCTUATION = r"[\s,;\[\](){}]*+"
_COMMENT = re.compile(r"(?://|# ?(?:\d|[^\W\d]{2})).*+")
_BETWEEN = re.compile(rf"{_PUNCTUATION}(?:{_COMMENT.pattern}{_PUNCTUATION}){{0,50}}")
_IN_BRACKETS = re.compile(r"([^\[\](){}]++)(?=[\])}])")
_IN_QUOTES = re.compile(r""""([^"\n]{2,}+)"|'([^'\n]{2,}+)'""")
_HEAD = 64 * 1024
_MOST_OPENINGS = 5
_LONGEST_ROW = 50 * MAX_SIDE


def find_list(text: str, first_line: int) -> Rows | None:
    """The rows may share a line, or each take many."""
    for opening in islice(_OPENING.finditer(text, 0, _HEAD), _MOST_OPENINGS):
        for pattern in (_IN_BRACKETS, _IN_QUOTES):
            if len(found := _scan(text, opening.end(), pattern)) > 1:
                rows = _rows(text, found, first_line)
                _check_ending(text, opening.start(), found, rows.lines[-1])
                return rows
    return None


def _between(text: str, at: int) -> tuple[str, int]:
    """Returns the punctuation from here on, without its comments, and where it ends."""
    found = _BETWEEN.match(text, at, at + _HEAD)
    assert found
    return _COMMENT.sub("", found[0]), found.end()


def _count(text: str, brackets: str) -> int:
    return sum(map(text.count, brackets))


def _scan(text: str, at: int, pattern: re.Pattern[str]) -> list[re.Match[str]]:
    found: list[re.Match[str]] = []
    own = 1 if pattern is _IN_BRACKETS else 0
    while len(found) <= MAX_SIDE:
        gap, at = _between(text, at)
        brackets = _count(gap, _OPENERS), _count(gap, _CLOSERS)
        # Any more brackets between two rows would begin another list.
        in_list = brackets == (own, own) if found else brackets[0] >= own
        if not in_list or not (row := pattern.match(text, at, at + _LONGEST_ROW)):
            break
        found.append(row)
        at = row.end()
    return found


def _rows(text: str, found: list[re.Match[str]], line: int) -> Rows:
    if len(found) > MAX_SIDE:
        raise too_large(line)
    rows, at = Rows([], []), 0
    for row in found:
        line += text.count("\n", at, row.start())
        at = row.start()
        cells = row[row.lastindex or 0]
        if row.re is _IN_BRACKETS:
            cells = cells.replace("\n", " ").replace("\t", " ").strip().removesuffix(",")
        rows.texts.append(cells)
        rows.lines.append(line)
    return rows


def _check_ending(text: str, start: int, found: list[re.Match[str]], line: int) -> None:
    """Rows that are cut short, or a start that is given beside them, must not be passed over."""
    opening = text[start : found[0].start()]
    closing, end = _between(text, found[-1].end())
    depth = _count(opening + closing, _OPENERS) - _count(opening + closing, _CLOSERS)
    enclosed = _count(closing, _CLOSERS) > (found[0].re is _IN_BRACKETS)
    rest = text[end : end + _HEAD].strip("`\n ")
    if depth or _count(closing, _OPENERS) or (rest and not enclosed):
        raise _unclear_ending(line + text.count("\n", found[-1].start(), end - 1))


def _unclear_ending(line: int) -> LevelError:
    message = tr(
        "this seems to be JSON or a program's list, but is cut short or holds more than rows; "
        "the game reads one list of rows, with S and E in their cells"
    )
    return refusal(Kind.SYNTAX, message, line)
