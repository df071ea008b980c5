"""Quoted text: exactly as TOML means it, or else as a word processor left it."""

import re
from contextlib import suppress

DOUBLE, SINGLE = '"“”„‟＂«»「」', "'‘’‚‛＇`´"
QUOTES = DOUBLE + SINGLE
_TAIL = r"[^\S\n]*+[,;]?[^\S\n]*+(?:[#＃].*+)?$"
# Escapes are taken a thousand at a time, so that millions of them need little memory.
_BASIC = r'"[^"\\\n]*+(?>(?:\\.[^"\\\n]*+){1,1000})*"'
EXACT = re.compile(rf"""({_BASIC}|'[^'\n]*+')(?={_TAIL})""", re.MULTILINE)
"""A string of one line as TOML has it, with no more than a comment after it."""
TRIPLE = re.compile(f"[{SINGLE}]{{3}}|[{DOUBLE}]{{3}}")
_CLOSING = re.compile(rf"""(?:'{{3,5}}+|"{{3,5}}+)(?={_TAIL})""", re.MULTILINE)
_BAD_ESCAPE = re.compile(r'\\(?![btnfr"]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})')


def _family(quote: str) -> str:
    return SINGLE if quote in SINGLE else DOUBLE


def length_of_long_string(text: str) -> int | None:
    """For text that opens with three quotes: where those that close it end."""
    opening = text[:3]
    if opening == '"""':
        text = text.replace("\\\\", "__").replace('\\"', "__")
    at = text.find(opening, 3)
    found = _CLOSING.match(text, at) if at > 0 else None
    found = found or re.compile(f"[{_family(opening[0])}]{{3,5}}").search(text, 3)
    return found.end() if found else None


def loosely_quoted(line: str) -> str | None:
    """The text up to the first closing quote, of any shape, that ends the line's value."""
    found = re.match(f".(.*?)[{_family(line[0])}]{_TAIL}", line)
    return found[1] if found else None


def unescape(body: str) -> str:
    """TOML's escapes where they are all valid. Otherwise a backslash is just a backslash."""
    if "\\" not in body:
        return body
    # Python's escapes include TOML's, and its codec is quick enough for the largest drawing.
    text = re.sub(r"\\[ \t]*+\n[ \t\n]*+", "", body.replace("\\\\", "\\u005c"))
    if not _BAD_ESCAPE.search(text):
        with suppress(UnicodeError):
            text = text.encode("latin-1", "backslashreplace").decode("unicode_escape")
            text.encode()  # Raises on half a surrogate pair.
            return text
    return body
