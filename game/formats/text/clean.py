"""Making text from outside safe to show, to compare, and to use in a file's name."""

import hashlib
import re
import unicodedata
from functools import lru_cache

MAX_NAME = 40
_MOST_SLUG_BYTES = 100
"""A file's name has at most 255 bytes, and some hold two slugs."""
_JOINERS = "\u200c\u200d"
"""Invisible, but Persian and Indic names are misspelt without them."""
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)


def printable(text: str, most: int = 400) -> str:
    """One line without control, invisible or unassigned characters."""
    if len(text) > most:
        text = text[: most - 1] + "…"
    if text.isprintable():
        return text
    kept = (
        char if char.isprintable() or char in _JOINERS else " " if char.isspace() else ""
        for char in text
    )
    return "".join(kept)


def clean_name(text: str) -> str:
    name = " ".join(printable(unicodedata.normalize("NFC", text[:400])).split())
    return name[:MAX_NAME].strip(" " + _JOINERS)


@lru_cache(maxsize=2048)
def name_key(name: str) -> str:
    """Names that differ only in case, width or spacing are one player."""
    return unicodedata.normalize("NFKC", clean_name(name)).casefold()


def natural(text: str) -> list[tuple[int, str]]:
    """Sorts level2 before level10."""
    parts = re.findall(r"([0-9]{1,9})|([^0-9]+)", text.lower())
    return [(int(number or 10**9), letters) for number, letters in parts]


def digest(text: str) -> str:
    """Stands for any text in a file's name."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def slug(text: str, fallback: str = "maze") -> str:
    """A readable part of a file's name that is legal on every system."""
    words = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", text[:200]).lower())
    words = words[:MAX_NAME].encode()[:_MOST_SLUG_BYTES].decode(errors="ignore")
    words = words.strip("-") or fallback
    return f"{words}-{fallback}" if _RESERVED.fullmatch(words) else words
