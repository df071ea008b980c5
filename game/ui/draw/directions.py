"""The order of letters on a line that holds right-to-left text, such as an Arabic name."""

import re
import unicodedata

from game.formats.text.clean import printable
from game.language import CLOSE_ISOLATE, OPEN_ISOLATE, has_right_to_left

_ISOLATES = re.compile(f"([{OPEN_ISOLATE}{CLOSE_ISOLATE}])")


def one_line(text: str, most: int = 400) -> str:
    """Keeps the printable text, and the invisible characters that `isolated` puts round a name."""
    parts = _ISOLATES.split(text if len(text) <= most else text[: most - 1] + "…")
    return "".join(part if at % 2 else printable(part, most) for at, part in enumerate(parts))


def left_open(line: str) -> str:
    """Returns the isolates that the next line must begin with, if this one ends inside a name."""
    return OPEN_ISOLATE * (line.count(OPEN_ISOLATE) - line.count(CLOSE_ISOLATE))


def letters_from_the_left(line: str) -> list[str]:
    """Splits a line into letters with their accents and vowel signs, in the order seen."""
    if has_right_to_left(line):
        from bidi import get_display

        line = str(get_display(line))
    letters: list[str] = []
    for char in _ISOLATES.sub("", line):
        if letters and is_combining(char):
            letters[-1] += char
        else:
            letters.append(char)
    return letters


def is_combining(char: str) -> bool:
    """Whether the character is part of the letter before it."""
    return unicodedata.category(char).startswith("M")


def runs_leftward(letter: str) -> bool:
    """Whether the letter is written from right to left. Arabic digits are not."""
    return unicodedata.bidirectional(letter[0]) in ("R", "AL")
