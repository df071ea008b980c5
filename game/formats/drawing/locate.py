"""Telling a drawing from the titles, frames and notes around it.

A row that is dropped by mistake changes the maze in silence, while a title that is kept by
mistake is reported. So whatever is in doubt is kept.
"""

import re
from itertools import groupby
from typing import NamedTuple

from game.formats.drawing.rows import SAMPLE
from game.formats.drawing.strict import MARKS

WORD = re.compile(rf"[^\W\d_{MARKS}][^\W\d_]|[^\W\d_][^\W\d_{MARKS}]|[^\W\x00-\u2e7f]")
_POSTS = re.compile(r"[+o] ?-++ ?[+o]")
_NUMBERED = re.compile(r"#++ ?\d[\dx -]{0,12}")
_FRAME = re.compile(r"[#+|]++(?:[-= ]++[#+|]++)?")
_BANNER = re.compile(r"#++ [^#]++(?<= )#++")
_FLOOR = re.compile(f"[ .+{MARKS}]++")
_SPARSE_FLOOR = re.compile(f"[{MARKS}]?(?:[ .+]++[{MARKS}]?)*")


class Extent(NamedTuple):
    top: int
    bottom: int


def find_drawing(lines: list[str]) -> Extent | None:
    heads = [line.lstrip()[:SAMPLE] for line in lines]
    titles = {y for y, head in enumerate(heads) if WORD.search(head)}
    rows = [y for y, head in enumerate(heads) if head and y not in titles]
    blocks = [y for y in rows if "#" in lines[y]]
    posts = [y for y in rows if "#" not in lines[y] and _POSTS.search(heads[y])]
    in_lines = len(posts) >= max(2, len(blocks) / 2) or not blocks
    if in_lines:
        walls = sorted({*posts, *(y for y in rows if re.match(r"[+|]..|o[- ]", heads[y]))})
    else:
        walls = _without_numbering(lines, blocks)
    if not walls:
        return None
    top, bottom = _without_frames(heads, walls, titles)
    while top > 0 and _continues(lines[top - 1], lines[top], in_lines):
        top -= 1
    while bottom < len(lines) and _continues(lines[bottom], lines[bottom - 1], in_lines):
        bottom += 1
    underlined = top - 1 in titles and top + 2 < bottom and _underlines(*heads[top : top + 2])
    return Extent(top + underlined, bottom)


def _underlines(line: str, below: str) -> bool:
    """A rule under a title is no row if a whole wall of another length follows it."""
    return len(set(line)) == 1 and set(below) == {"#"} and len(line) != len(below)


def _without_numbering(lines: list[str], blocks: list[int]) -> list[int]:
    """Leave out a heading such as "#3" or "# 5x5"."""
    first = lines[blocks[0]].strip()
    if len(blocks) > 2 and _NUMBERED.fullmatch(first):
        apart = blocks[1] > blocks[0] + 1 and not lines[blocks[0] + 1]
        if apart or "x" in first or len(first) < len(lines[blocks[1]].strip()) - 1:
            return blocks[1:]
    return blocks


def _without_frames(heads: list[str], walls: list[int], titles: set[int]) -> Extent:
    """Leave out the rules and boxes that touch a title."""
    groups = groupby(enumerate(walls), lambda pair: pair[1] - pair[0])
    runs = [[y for _, y in run] for _, run in groups]
    longest = max(runs, key=len)
    kept = [
        run
        for run in runs
        if run is longest
        or titles.isdisjoint((run[0] - 1, run[-1] + 1))
        or not all(_FRAME.fullmatch(heads[y]) for y in run)
    ]
    return Extent(kept[0][0], kept[-1][-1] + 1)


def _continues(line: str, edge: str, in_lines: bool) -> bool:
    """Says whether a line that touches the drawing's `edge` row is one more row of it."""
    if not in_lines and _FLOOR.fullmatch(line):
        return len(line) == len(edge) or bool(_SPARSE_FLOOR.fullmatch(line[:SAMPLE]))
    if _BANNER.fullmatch(line.strip()) and not edge.strip().strip("#"):
        return False
    # A row with a slip in it, or a remark beside it, still has its outer walls in line.
    walls = "+|o" if in_lines else "#"
    left, right = len(edge) - len(edge.lstrip()), max(map(edge.rfind, walls.strip("o")))
    ends = line[left : left + 1] + line[right : right + 1]
    return left < right and len(ends) == 2 and not ends.strip(walls)
