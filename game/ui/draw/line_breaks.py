"""Where a line may end: at a space, or between most Japanese and Chinese characters."""

import re
from itertools import chain

from game.ui.draw.directions import is_combining

NEVER_FIRST = (
    "、。，．・：；？！）］｝〕〉》」』】〜～…‥ー々ゝゞヽヾ％"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
    "?!:;»)]”"
)
"""No line begins with one of these. French sets the last few off with a space."""
NEVER_LAST = "（［｛〔〈《「『【«(["
_UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_ONE_WORD = re.compile("[ァ-ー]{2}|[0-9].|.[,.]")
"""No line ends in a loan word, between a number and its counter, or before a comma or stop."""


def line_end(text: str, fits: int) -> int:
    """Returns how much of the text goes on a line that has room for `fits` characters."""
    allowed = [at for at in range(fits, 0, -1) if _is_allowed(text, at)]
    # Japanese for children has spaces between its phrases, and those are the best places.
    spaces = (at for at in allowed if at > fits * 2 // 3 and " " in text[at - 1 : at + 1])
    good = (at for at in allowed if at > fits // 3 and _is_between_words(text, at))
    # A word that is too long, such as a path, is broken anywhere.
    return next(chain(spaces, good), [*allowed, fits][0])


def _is_allowed(text: str, at: int) -> bool:
    last, first = text[:at].rstrip()[-1:] or " ", text[at:].lstrip()[:1] or " "
    return last not in NEVER_LAST and first not in NEVER_FIRST and not is_combining(first)


def _is_between_words(text: str, at: int) -> bool:
    pair = text[at - 1 : at + 1]
    if " " in pair or pair[0] in "-/\\":
        return True
    return bool(_UNSPACED.search(pair)) and not _ONE_WORD.fullmatch(pair)
