"""A block drawing pasted bare into TOML is all comments, and would silently give a random maze."""

import re

from game.errors import Kind, Problem
from game.formats.drawing.locate import WORD
from game.formats.drawing.strict import EXITS, STARTS
from game.language import tr

_ROW = r"[ \t]*+#[^\n=|_~-]*+\n"
_ROWS = re.compile(rf"^(?:(?:{_ROW}){{2,}}|(?:{_ROW}\n){{3,}})", re.MULTILINE)
_LONE_MARK = re.compile(rf"\b[{STARTS}{EXITS}]\b")
_INNER_WALL = re.compile(r"#[^#\n]++#++[^#\n]++#")
_START, _EXIT = (re.compile(rf"\b[{marks}]\b", re.IGNORECASE) for marks in (STARTS, EXITS + "F"))
_SPACED_WALL = re.compile(r"#(?: #){2,}")


def drawing_in_comments(text: str, has_size: bool) -> list[Problem]:
    """Neither a box round a heading counts, nor a drawing that was commented out on purpose.

    A level that `has_size` asks for a rectangle, so a blob of # in it is no shape.
    """
    lines = ("?" if WORD.search(line) else line.rstrip() for line in text.split("\n"))
    wordless = "\n".join(lines) + "\n\n"
    for found in _ROWS.finditer(wordless):
        rows = _without_spacing([row.strip() for row in found[0].split("\n") if row])
        if all(row == "#" or row.startswith("# ") for row in rows):
            continue
        key = "drawing" if _is_drawing(rows) else "shape" if _is_blob(rows) and not has_size else ""
        if key:
            message = tr(
                "this drawing counts as comments; put {key} = ''' above it and ''' below it. "
                "If it is a note, start each line with # and a space",
                key=key,
            )
            line = wordless.count("\n", 0, found.start()) + 1
            return [Problem(Kind.IGNORED_TEXT, message, line=line)]
    return []


def _without_spacing(rows: list[str]) -> list[str]:
    """Each row of a spaced grid starts with # and a space, just as a note does."""
    is_spaced = _SPACED_WALL.fullmatch(rows[0]) and any(row[2:3].strip("#") for row in rows)
    if is_spaced and not any(row[1::2].strip() for row in rows):
        return [row[::2] for row in rows]
    return rows


def _is_drawing(rows: list[str]) -> bool:
    text = "\n".join(rows)
    if _START.search(text) and _EXIT.search(text):
        return True
    return len(rows) > 2 and bool(
        _LONE_MARK.search(text) or _INNER_WALL.search(text) or "#." in text
    )


def _is_blob(rows: list[str]) -> bool:
    """Rules and boxes have rows of one length, beside the lone # of an empty note."""
    lengths = {len(row) for row in rows if row != "#"}
    return len(rows) > 2 and len(lengths) > 1 and not any(row.strip("# .") for row in rows)
