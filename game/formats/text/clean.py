"""Making text from outside safe to show, to compare, and to use in a file's name."""

import hashlib
import re
import unicodedata
from functools import lru_cache
from itertools import groupby

from game.formats.text.unicode_14 import is_newer, without_newer

MAX_NAME = 40
_MOST_SLUG_BYTES = 100
"""A file's name has at most 255 bytes, and some hold two slugs."""
_JOINERS = "\u200c\u200d"
"""Invisible, but Persian and Indic names are misspelt without them."""
_NEVER_VISIBLE = re.compile("[\u2065\ufdd0-\ufdef\ufff0-\ufff8\U000e0000-\U000e0fff]")
"""Unicode keeps these from becoming visible characters, as it does each plane's last two."""
_RESERVED = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³])", re.IGNORECASE)


def printable(text: str, most: int = 400) -> str:
    """Makes text one line, without control or invisible characters."""
    if len(text) > most:
        text = text[: most - 1] + "…"
    if text.isprintable():
        return text
    return "".join(char if _is_kept(char) else " " if char.isspace() else "" for char in text)


def _is_kept(char: str) -> bool:
    if is_newer(char):
        return not _NEVER_VISIBLE.match(char) and ord(char) & 0xFFFF < 0xFFFE
    return char.isprintable() or char in _JOINERS


def clean_name(text: str) -> str:
    name = " ".join(printable(_composed(text[:400])).split())
    return name[:MAX_NAME].strip(" " + _JOINERS)


def _composed(text: str) -> str:
    if text.isascii():
        return text
    runs = ((newer, "".join(chars)) for newer, chars in groupby(text, is_newer))
    return "".join(run if newer else unicodedata.normalize("NFC", run) for newer, run in runs)


@lru_cache(maxsize=2048)
def name_key(name: str) -> str:
    """Names that differ only in case, width or spacing are one player.

    Characters after Unicode 14 count only in a name that has no others. Release 1.0 dropped them
    on Python 3.11, so the records of "Mia 🩷" may be stored under "Mia".
    """
    name = clean_name(name)
    return unicodedata.normalize("NFKC", clean_name(without_newer(name))).casefold() or name


def renewed_key(stored: str) -> str:
    """On a Python after 3.11, release 1.0 left newer characters in the keys that it stored."""
    return name_key(stored) if any(map(is_newer, stored)) else stored


def natural(text: str) -> list[tuple[int, str]]:
    """Sorts level2 before level10."""
    parts = re.findall(r"([0-9]{1,9})|([^0-9]+)", text.lower())
    return [(int(number or 10**9), letters) for number, letters in parts]


def digest(text: str) -> str:
    """Stands for any text in a file's name."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def plain_file_name(text: str) -> str:
    """Keeps as much of a name as every system allows in a file's name. It may leave nothing."""
    name = clean_name(re.sub(r'[<>:"/\\|?*.~$]', " ", text))
    name = name.encode(errors="ignore")[:_MOST_SLUG_BYTES].decode(errors="ignore").strip(" -_")
    # An underscore is shown as a space. It keeps a device's name, or a number that would order.
    return f"_{name}" if _RESERVED.fullmatch(name) or re.match(r"\d+[-_ ]", name) else name


def slug(text: str, fallback: str = "maze") -> str:
    """Makes a readable part of a file's name that is legal on every system."""
    words = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", text[:200]).lower())
    words = words[:MAX_NAME].encode()[:_MOST_SLUG_BYTES].decode(errors="ignore")
    words = words.strip("-") or fallback
    return f"{words}-{fallback}" if _RESERVED.fullmatch(words) else words
