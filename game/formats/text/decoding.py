"""Bytes to text, for files saved by any editor in any country."""

import codecs
import locale
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from game.errors import MazerunError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"{\\rtf": "a rich text (RTF) document",
    b"PK\3\4": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"%PDF": "a PDF document",
    b"\x89PNG": "a picture",
}
_SAVE_AS = "save it as plain text (or a table as CSV) in UTF-8"
_SAMPLE = 1 << 16
# Western text misread as Shift-JIS gives stray kanji glued to Latin letters, and never kana.
_JAPANESE = re.compile(
    "[■□\u3000-\u30ff\uff01-\uff5e]|(?<![A-Za-z\u4e00-\u9fff])[\u4e00-\u9fff]{2}(?![A-Za-z])"
)
_CYRILLIC_WORD = re.compile(rb"(?<![A-Za-z\xc0-\xff])[\xc0-\xdf]?[\xe0-\xff]{3,}(?![A-Za-z])")


class Decoded(NamedTuple):
    text: str
    guess: str | None
    """The encoding, if it had to be guessed."""


def decode(data: bytes, likely: str | None = None) -> Decoded:
    """The text, with newlines for line ends. `likely` is the first guess if it is not Unicode."""
    for magic, what in _NOT_TEXT.items():
        if data.startswith(magic):
            raise MazerunError(f"this is {what}; {_SAVE_AS}")
    text, guess = _decode(data, likely)
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    if data and not text and b"\0" in data[4:]:
        raise MazerunError("it holds only zeros, as after a crash; restore it from a copy")
    if "\0" in text:
        raise MazerunError(f"this is not a text file; {_SAVE_AS}")
    return Decoded(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), guess)


def _decode(data: bytes, likely: str | None) -> Decoded:
    declared = next((name for bom, name in _BOMS if data.startswith(bom)), None) or _utf16(data)
    try:
        return Decoded(data.decode(declared or "utf-8"), None)
    except UnicodeDecodeError as error:
        begin = max(data.rfind(b"\n", 0, error.start), error.start - 200, 0)
        if declared:
            raise MazerunError(f"the text is damaged or cut short; {_SAVE_AS}") from None
    for guess in filter(None, (likely, *_guesses(data[begin : begin + _SAMPLE]))):
        with suppress(UnicodeDecodeError):
            return Decoded(data.decode(guess), guess)
    return Decoded(data.decode("cp1252", "replace"), "cp1252")


def _utf16(data: bytes) -> str | None:
    """Without a byte order mark, UTF-16 shows by its zero bytes."""
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if len(data) % 2 or max(even, odd) * 4 <= min(len(data), _SAMPLE):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _guesses(sample: bytes) -> Iterator[str]:
    """Encodings to try, given the text from about its first byte that is not UTF-8."""
    if b"\xdb\xdb\xdb" in sample:
        yield "cp437"  # A wall of blocks, from a console or an old program.
    # A file in an old encoding was most likely saved on a computer set up like this one.
    if (local := locale.getencoding().lower()).startswith("cp") and local != "cp1252":
        yield local
    text = sample.decode("cp932", "replace")
    if _JAPANESE.search(text) and not re.search("[\ue000-\uf8ff\x80]", text):
        yield "cp932"
    if _CYRILLIC_WORD.search(sample):
        yield "cp1251"
    # Only Excel's "CSV (Macintosh)" still ends its lines so. Its accents lie in this range.
    if b"\r" in sample and b"\n" not in sample and re.search(b"[\x80-\x92\x96-\x9f]", sample):
        yield "mac_roman"
