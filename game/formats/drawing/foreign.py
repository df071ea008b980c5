"""What a file that the game cannot read seems to be."""

import re

from game.errors import Kind, Problem
from game.formats.drawing.strict import readable_kinds
from game.language import tr

_HEAD = 2000
_MARKUP = re.compile(r"\s*+<[?!]?[A-Za-z][\w:-]++[\s>]")
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+["}]|\s*+\[[\s\[]*+["\d\]]')
_NUMBERED_CELLS = re.compile(r"\s*+0[ ,]0(?:[ ,][01]){4}\s++(?:0[ ,]1|1[ ,]0)(?:[ ,][01]){4}\s")
_CODED_CELLS = re.compile(r"(?:^[0-9a-f][0-9a-f ,;\t]{2,}+(?:\n|\Z)){2}", re.I | re.M)
_UNDERSCORES = re.compile(r"^[ \t]*+\|[ |]*+_[ _|]*+$", re.MULTILINE)


def is_markup(text: str) -> bool:
    return bool(_MARKUP.match(text, 0, _HEAD))


def other_format(text: str, line: int) -> Problem | None:
    if not (guess := _guess(text[:_HEAD])):
        return None
    return Problem(Kind.NO_MAZE, f"{guess} {readable_kinds()}", line=line)


def _has_coded_cells(head: str) -> bool:
    """Looks for two rows of numbers, in hex or not, that are more than a grid of 0 and 1."""
    found = _CODED_CELLS.search(head)
    others = [set(row) - set("01 ,;\t") for row in found[0].splitlines()] if found else []
    return all(others) and len(set().union(*others)) > 2


def _guess(head: str) -> str | None:
    if is_markup(head):
        return tr("this seems to be XML or HTML, such as a tile map or an SVG picture.")
    if _JSON.match(head):
        return tr("this seems to be JSON, but not a list of rows.")
    if _NUMBERED_CELLS.match(head):
        return tr("this seems to list each cell's place and its four walls.")
    if _has_coded_cells(head):
        return tr("this seems to give each cell's walls or tile as a number.")
    if len(_UNDERSCORES.findall(head)) > 1:
        return tr("this seems to be a maze drawn with underscores.")
    return None
