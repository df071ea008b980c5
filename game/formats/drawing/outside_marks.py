"""Marks and words that stand just outside an opening in a drawing's outer wall."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from game.formats.drawing.rows import SAMPLE, Rows, border_of
from game.formats.drawing.strict import EXITS, STARTS

_LETTERS = {"S": STARTS + STARTS.lower(), "E": EXITS + EXITS.lower() + "Ff"}
_WORDS = dict.fromkeys(("start", "in", "entrance", "entry", "enter"), "S") | dict.fromkeys(
    ("exit", "out", "end", "finish", "goal"), "E"
)
_LABEL = rf"(?:(?i:{'|'.join(_WORDS)})|[{''.join(_LETTERS.values())}])"
_ONLY_LABELS = re.compile(rf"(?:\s*+{_LABEL}\b){{1,100}}\s*+")
_ORNAMENT = re.compile(r"[()\[\]:!]|\bhere\b", re.IGNORECASE)
_UPRIGHT_ARROWS = re.compile(r"[\s|^vV↑↓▲▼]*+")
_ARROW = r"(?:-{0,3}>|<-{0,3}|[→←])"
_LEFT = re.compile(rf" *+(?:{_LABEL}(?: *+{_ARROW} *+| ++|(?=[\W\d])))?")
_RIGHT = re.compile(rf"(?:{_ARROW} *+|(?<![^\W\dXW])){_LABEL}$")
_TAIL = 20
_REACH = 3
"""A mark beside the wall is fewer than this many spaces from it."""


class _Label(NamedTuple):
    text: str
    faces: list[tuple[int, int]]
    """The column and row of each character of the outer wall that it stands at."""


def is_row_of_labels(line: str) -> bool:
    return bool(_ONLY_LABELS.fullmatch(_plain(line)))


def _plain(line: str) -> str:
    """Puts spaces for the brackets and the like round a line's labels."""
    return _ORNAMENT.sub(lambda found: " " * len(found[0]), line) if len(line) < SAMPLE else line


def label_line(lines: list[str], edge: int, step: int) -> int | None:
    """Finds the labels above or below a drawing's `edge` row, perhaps beyond arrows or a blank.

    A word at the margin with a blank line between is a title.
    """
    for y in range(edge + step, edge + 4 * step, step):
        if not 0 <= y < len(lines):
            break
        if is_row_of_labels(lines[y]):
            return None if not lines[y - step] and re.match(r"\w\w", lines[y]) else y
        if not _UPRIGHT_ARROWS.fullmatch(lines[y]):
            break
    return None


def with_marks_inside(rows: Rows) -> Rows | None:
    """Drops the rows' margins, and makes each label a mark in the opening that it faces.

    None unless there are labels, and each of them faces an opening in an outer wall.
    """
    top, bottom = int(is_row_of_labels(rows.texts[0])), len(rows.texts)
    bottom -= is_row_of_labels(rows.texts[-1])
    body = rows.texts[top:bottom]
    if len(body) < 3:
        return None
    left, right = _sides(body)
    labels = list(_beside(body, left, right))
    for outer, y in ((rows.texts[:top], 0), (rows.texts[bottom:], len(body) - 1)):
        labels += (label for row in outer for label in _across(row, y, left, right))
    if not labels or right - left < 3:
        return None
    body = [row[left:right] for row in body]
    if not (walls := _walls(body)):
        return None
    marked = _stamped(body, labels, walls)
    return Rows(marked, rows.lines[top:bottom]) if marked else None


def _sides(body: list[str]) -> tuple[int, int]:
    """Returns the columns at which the drawing begins and ends, without the labels beside it."""
    starts = (_LEFT.match(row) for row in body if row.strip())
    ends = (row[:-_TAIL] + _RIGHT.sub("", row[-_TAIL:]) for row in map(str.rstrip, body))
    left = min((found.end() for found in starts if found), default=0)
    return left, max(len(row.rstrip()) for row in ends)


def _beside(body: list[str], left: int, right: int) -> Iterator[_Label]:
    for y, row in enumerate(body):
        for margin, x in ((row[:left].lstrip(), 0), (row[right:].rstrip(), right - left - 1)):
            if text := re.sub(_ARROW, "", margin).strip():
                yield _Label(text, [(x, y)] if margin.count(" ") < _REACH else [])


def _across(row: str, y: int, left: int, right: int) -> Iterator[_Label]:
    for found in re.finditer(r"\S++", _plain(row)):
        columns = range(max(found.start(), left), min(found.end(), right))
        yield _Label(found[0], [(x - left, y) for x in columns])


def _walls(body: list[str]) -> str:
    """Returns the characters of the outer wall, or nothing if there is no wall round the rows."""
    if re.search(r"[+o] ?-", body[0][:SAMPLE] + body[-1][:SAMPLE]) and "#" not in body[0]:
        return "+o-|"
    border = border_of(body)
    ((symbol, count),) = Counter(border).most_common(1)
    return symbol if symbol not in " ." and 3 * count >= 2 * len(border) else ""


def _stamped(body: list[str], labels: list[_Label], walls: str) -> list[str] | None:
    """A word only explains an end that a letter marks already."""
    rows = list(body)
    lettered = {mark for mark in _LETTERS if _has_mark(body, mark)}
    for text, faces in labels:
        word = _WORDS.get(text.lower())
        if word in lettered:
            continue
        gaps = [(x, y) for x, y in faces if _is_gap(rows[y][x : x + 1], walls)]
        if not gaps or not (word or len(text) == 1):
            return None
        x, y = gaps[0]
        rows[y] = rows[y][:x].ljust(x) + (word or text) + rows[y][x + 1 :]
    return rows


def _has_mark(rows: list[str], mark: str) -> bool:
    return any(letter in row for row in rows for letter in _LETTERS[mark])


def _is_gap(char: str, walls: str) -> bool:
    return char in ("", " ", ".", {"0": "1", "1": "0"}.get(walls))
