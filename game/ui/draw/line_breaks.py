"""Where a line may end: at a space, or between most Japanese and Chinese characters."""

import re
from itertools import chain

NEVER_FIRST = (
    "、。，．・：；？！）］｝〕〉》」』】〜～…‥ー々ゝゞヽヾ％"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
    "?!:;»)]”"
)
"""The last few are for French, which sets them off with a space."""
NEVER_LAST = "（［｛〔〈《「『【«(["
_UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_ONE_WORD = re.compile("[ァ-ー]{2}|[0-9].|.[,.]")
"""A loan word, a number with its counter, and anything with its comma or full stop."""


def line_end(text: str, fits: int) -> int:
    """How much of the text goes on a line with room for so many characters."""
    allowed = [at for at in range(fits, 0, -1) if _is_allowed(text, at)]
    # Japanese for children has spaces between its phrases, and those are the best places.
    spaces = (at for at in allowed if at > fits * 2 // 3 and " " in text[at - 1 : at + 1])
    good = (at for at in allowed if at > fits // 3 and _is_between_words(text, at))
    # A word that is too long, such as a path, is broken anywhere.
    return next(chain(spaces, good), [*allowed, fits][0])


def _is_allowed(text: str, at: int) -> bool:
    last, first = text[:at].rstrip()[-1:] or " ", text[at:].lstrip()[:1] or " "
    return last not in NEVER_LAST and first not in NEVER_FIRST


def _is_between_words(text: str, at: int) -> bool:
    pair = text[at - 1 : at + 1]
    if " " in pair or pair[0] in "-/\\":
        return True
    return bool(_UNSPACED.search(pair)) and not _ONE_WORD.fullmatch(pair)
