"""Which of the lines above a drawing is its title."""

import re

from game.formats.text.clean import printable

_LONGEST = 80
_MOST_LINES = 50
_ORNAMENTS = " \t#=*~_|+-,;█─═│║"
_COLOUR = re.compile(r"\x1b\[[\d;]*+m")
_BANNER = re.compile(r"([#%/;-]).*\1")
_COMMENT = re.compile(r"[#＃;%]|//|/\*|-- |```|<|sep=|(?:import|from \S++ import) ")
_LABEL = re.compile(r"(?:title|name)\s*+[:：]\s*+", re.IGNORECASE)
_MEANING = r"(?:walls?|floor|paths?|start|exits?|end|goal|finish|open|empty)\b"
_MEANS = r"(?:\s*+[:→]\s*+|\s++(?:-++>?|–|is|are|marks|means|for) )"
_NO_TITLE = re.compile(
    "|".join(
        (
            # Legends
            r"[=＝]|^(?:legend|key|symbols)\s*+(?::|$)",
            rf"(?:^|[\s,(])\S{_MEANS}(?:the |an? )?{_MEANING}",
            rf"^(?:[^\w\s]|(?-i:[SEFX01])) {_MEANING}(?:$|[,; ]++\S )",
            rf"^{_MEANING}\s*+(?::|(?:is |are |at )?[^\s2-9](?:$|,))",
            r"(?-i:\bS\b.*\b[EFG]\b)",
            # Sizes, settings and credits
            r"^(?:size|width|height|rows|cols|columns|sight|teleports|time.limit|seed)\W*+\d",
            r"^\W*+\d++\s*+(?:[x×]|by|rows\W++)\s*+\d++\W*+(?:cells|columns|cols)?$",
            r"^(?:author|date|seed|theme|note|description|\w++.walls)\s*+:|^by ",
            # Numberings, and the headings of a table's columns
            r"^(?:no|nr)\W*+\d++$|^(?:[^,;\t]{1,12}+[,;\t]){3}|^(?:\w )+\w$",
        )
    ),
    re.IGNORECASE,
)


def title_among(lines: list[str]) -> str:
    """Returns the first line that is no legend, size, comment or numbering; or else nothing."""
    titles = (_title(line) for line in lines[:_MOST_LINES] if len(line) < 100 * _LONGEST)
    return next(filter(None, titles), "")


def _title(line: str) -> str:
    line = _COLOUR.sub("", line).strip().rstrip(",;")
    if _COMMENT.match(line) and not (line[:2] != "/*" and _BANNER.fullmatch(line)):
        return ""
    text = line.strip(_ORNAMENTS).removesuffix(":")
    if len(text) > 2 and text[0] == text[-1] == '"':
        text = text[1:-1]
    if label := _LABEL.match(text):
        text = text[label.end() :]
    elif len(text) > _LONGEST or _NO_TITLE.search(text) or _NO_TITLE.match(line.lstrip("=")):
        return ""
    has_words = re.search(r"[^\W\d_]{2}|[^\W\x00-\u2e7f]", text)
    return " ".join(printable(text, _LONGEST).split()) if has_words else ""
