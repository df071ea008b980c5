"""Drawings and shapes as people save them: indented, titled, and with look-alike characters."""

import re
import textwrap
from collections.abc import Callable

from game.formats.drawing import MARKS, Drawing, read_drawing, read_shape
from game.maze.errors import LevelError, Problem
from game.maze.level import MAX_SIDE

_SPACES = "\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
PLAIN_SPACES = str.maketrans(_SPACES, " " * len(_SPACES), "\u200b\u200e\u200f\u2060\xad")
_LOOK_ALIKES = {
    "#": "█■",
    "+": "┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬",
    "-": "─═‐‑–—−",
    "|": "│║¦",
    ".": "·",
}
_PLAIN = (
    {ord(char): plain for plain, chars in _LOOK_ALIKES.items() for char in chars}
    | {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | {0x2026: "..."}
)
_MARK_CASE = str.maketrans("saegb", "SAEGB")
_MOST_LINES = 2 * MAX_SIDE + 1000
_LETTERS = re.compile(r"[^\W\d_]{2,}|[^\W\x00-\u2e7f]")
_POSTS = re.compile(r"[+o] ?-+ ?[+o]")
_FLOOR_ROW = re.compile(f"[{MARKS}]?(?:[ .+]++[{MARKS}]?)*+")


def read_loose_drawing(text: str, first_line: int) -> Drawing:
    lines = _split(text.translate(_PLAIN), first_line)
    top, bottom = _extent(lines)
    rows = [line.translate(_MARK_CASE) for line in lines[top:bottom]]
    return _read(read_drawing, rows, first_line + top)


def read_loose_shape(text: str, first_line: int) -> Drawing:
    lines = _split(text, first_line)
    filled = [y for y, line in enumerate(lines) if line] or [0]
    return _read(_read_shape, lines[filled[0] : filled[-1] + 1], first_line + filled[0])


def _read_shape(rows: list[str]) -> Drawing:
    if tabs := [y for y, row in enumerate(rows) if "\t" in row]:
        raise LevelError([Problem("a tab has no fixed width; use spaces or dots", line=tabs[0])])
    return read_shape(rows)


def _split(text: str, first_line: int) -> list[str]:
    text = text.translate(PLAIN_SPACES).rstrip()
    if text.count("\n") > _MOST_LINES:
        message = f"this has too many rows; a side is at most {MAX_SIDE} cells"
        raise LevelError([Problem(message, line=first_line)])
    return [line.rstrip() for line in text.split("\n")]


def _read(reader: Callable[[list[str]], Drawing], rows: list[str], first_line: int) -> Drawing:
    try:
        return reader(textwrap.dedent("\n".join(rows)).split("\n"))
    except LevelError as error:
        moved = (problem._replace(line=problem.line + first_line) for problem in error.problems)
        raise LevelError(moved) from None


def _has_words(line: str) -> bool:
    """A slip of one letter is no word: it must be reported, not dropped as a title."""
    return any(word[0].strip(MARKS) or len(word[0]) > 3 for word in _LETTERS.finditer(line))


def _extent(lines: list[str]) -> tuple[int, int]:
    """Where the drawing begins and ends among the titles and notes."""
    pictures = [y for y, line in enumerate(lines) if not _has_words(line)]
    posts = [y for y in pictures if _POSTS.search(lines[y]) and "#" not in lines[y]]
    blocks = [y for y in pictures if "#" in lines[y]]
    if len(posts) >= 2 and len(posts) >= len(blocks) / 2:
        rows = [
            y for y in pictures if lines[y].lstrip()[:1] in ("+", "o", "|") and len(lines[y]) > 2
        ]
        return min(rows + posts), max(rows + posts) + 1
    if not blocks:
        return 0, len(lines)
    top, bottom = _without_rules(lines, blocks)
    while top > 0 and lines[top - 1] and _FLOOR_ROW.fullmatch(lines[top - 1]):
        top -= 1
    while bottom < len(lines) and lines[bottom] and _FLOOR_ROW.fullmatch(lines[bottom]):
        bottom += 1
    return top, bottom


def _without_rules(lines: list[str], blocks: list[int]) -> tuple[int, int]:
    """Leave out a title's own # signs: a line such as "#3", or a rule above or below words."""

    def apart(y: int, inward: int) -> bool:
        neighbour = lines[y + inward] if 0 <= y + inward < len(lines) else ""
        numbered = re.fullmatch(r"\s*#+ ?[\d-]+", lines[y]) and len(lines[y]) < len(neighbour) - 1
        return bool(numbered) or _has_words(neighbour) or not neighbour

    while len(blocks) > 2 and apart(blocks[0], 1):
        blocks = blocks[1:]
    while len(blocks) > 2 and apart(blocks[-1], -1):
        blocks = blocks[:-1]
    return blocks[0], blocks[-1] + 1
