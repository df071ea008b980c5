"""A block drawing pasted bare into TOML is all comments, and would silently give a random maze."""

import re

from game.errors import Kind, Problem
from game.formats.drawing.strict import EXITS, MARKS, PIECE_MARKS, STARTS
from game.language import tr

_ROWS = re.compile(rf"^(?:[ \t]*+#[# .+{MARKS}{PIECE_MARKS}]{{2,}}+\n){{3,}}", re.MULTILINE)
_INNER_WALL = re.compile(r"#[^#\n]++#++[^#\n]++#")
_LONE_MARK = re.compile(rf"\b[{STARTS}{EXITS}]\b")


def drawing_in_comments(text: str) -> list[Problem]:
    """Neither a box round a heading counts, nor a drawing that was commented out on purpose."""
    for found in _ROWS.finditer(text + "\n"):
        switched_off = all(row.lstrip().startswith("# ") for row in found[0].splitlines())
        if not switched_off and (_INNER_WALL.search(found[0]) or _LONE_MARK.search(found[0])):
            message = tr(
                "this drawing counts as comments; put drawing = ''' above it and ''' below it"
            )
            return [
                Problem(Kind.IGNORED_TEXT, message, line=text.count("\n", 0, found.start()) + 1)
            ]
    return []
