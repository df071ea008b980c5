"""Bytes to text, for files saved by any editor."""

import locale
import re
from collections.abc import Sequence
from typing import NamedTuple

from game.errors import MazerunError
from game.language import tr

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", *_WIDE)
FOREIGN = ("cp1251", "gb18030", "cp949", "cp950", "mac_roman")
"""Further candidates, for a file with as much text in it as a language has."""
_DOS_PAGES = {
    "cp1250": "cp852",
    "cp1251": "cp866",
    "cp1252": "cp850",
    "cp1253": "cp737",
    "cp1254": "cp857",
    "cp1255": "cp862",
    "cp1256": "cp720",
    "cp1257": "cp775",
    **{page: page for page in ("cp874", "cp932", "cp936", "cp949", "cp950", "cp1258")},
}
"""The one that goes with each code page of Windows."""


class Decoded(NamedTuple):
    text: str
    guess: str | None
    """The encoding, if it had to be guessed."""


def decode(data: bytes, foreign: tuple[str, ...] = ()) -> Decoded:
    """Returns the text, with newlines for line ends. The first call takes a fifth of a second."""
    _refuse_documents(data)
    encoding = _encoding_of(data, [*_UNICODE, *_old_encodings(foreign)])
    try:
        text = data.decode(encoding, "strict" if encoding in _WIDE else "replace")
    except UnicodeError:
        raise _not_text(tr("the text is damaged or cut short")) from None
    doubtful = encoding not in _UNICODE or "\ufffd" in text
    return Decoded(tidy(text), encoding if doubtful else None)


def decode_names(names: Sequence[bytes]) -> list[str]:
    """Decodes the names in a zip that gives no encoding. Windows uses its DOS code page."""
    own = _DOS_PAGES.get(locale.getencoding().lower())
    encoding = _encoding_of(b"\n".join(names), ["utf-8", *([own] if own else ["cp932", "cp850"])])
    return [name.decode(encoding, "replace") for name in names]


def _encoding_of(data: bytes, candidates: list[str]) -> str:
    """Returns the likeliest of the candidates, or the last if none fits."""
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        include_encodings=candidates,
        no_match_encoding=candidates[-1],
        compat_names=False,
    )
    # It names none for a file with a control character in it, which may be good text otherwise.
    return found["encoding"] or "utf-8"


def _old_encodings(foreign: tuple[str, ...]) -> list[str]:
    """Each one more garbles more names, so this PC's own stands alone where it has one."""
    own = locale.getencoding().lower()
    has_own = own.startswith("cp") and own not in ("cp1252", "cp65001")
    return [own] if has_own else [*foreign, "cp1252", "cp932"]


def _refuse_documents(data: bytes) -> None:
    for start, what in (
        (b"{\\rtf", tr("this is a rich text (RTF) document")),
        (b"PK\3\4", tr("this is a Word, Excel or zip file")),
        (b"\xd0\xcf\x11\xe0", tr("this is a Word or Excel file")),
        (b"%PDF", tr("this is a PDF document")),
        (b"\x89PNG", tr("this is a picture")),
    ):
        if data.startswith(start):
            raise _not_text(what)


def _not_text(what: str) -> MazerunError:
    return MazerunError(
        tr("{fault}; save it as plain text (or a table as CSV) in UTF-8", fault=what)
    )


def tidy(padded: str) -> str:
    text = padded.replace("\ufeff", "").rstrip("\0\x1a")
    if not text and "\0" in padded:
        raise MazerunError(tr("it holds only zeros, as after a crash; restore it from a copy"))
    if "\0" in text:
        raise _not_text(tr("this is not a text file"))
    return re.sub(r"\r(\r?\n)?", "\n", text) if "\r" in text else text
