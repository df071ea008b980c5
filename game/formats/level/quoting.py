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


def end_of_long_string(text: str, start: int, limit: int) -> int | None:
    """Finds the end of the three quotes that close those at `start`."""
    opening, inside = text[start : start + 3], start + 3
    if opening == '"""':
        body = text[start:limit].replace("\\\\", "__").replace('\\"', "__")
        text = text[:start] + body
    # One character is found many times faster than three, and a drawing can be 32 MB.
    at = text.find(opening, max(inside, text.find(opening[0], inside, limit)), limit)
    found = _CLOSING.match(text, at, limit) if at > 0 else None
    found = found or re.compile(f"[{_family(opening[0])}]{{3,5}}").search(text, inside, limit)
    return found.end() if found else None


def loosely_quoted(line: str) -> str | None:
    """Returns the text up to the first closing quote, of any shape, that ends the line's value."""
    found = re.match(f".(.*?)[{_family(line[0])}]{_TAIL}", line)
    return found[1] if found else None


def unescape(body: str) -> str:
    """Applies TOML's escapes if they are all valid. Otherwise a backslash is just a backslash."""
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
