"""Telling settings from a bare drawing, and both from pictures and zips."""

import re

from game.errors import Kind, LevelError, Problem
from game.formats.level.scanner import MAX_TOML, has_entries
from game.formats.level.unknown_keys import BY_LETTERS, letters_of, meant_key
from game.language import tr
from game.maze.piece_kinds import PIECE_KEYS

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a.{0,2000}?\0|BM.{4}\0{4}.{4}[\x0c-\x7c]\0{3}|RIFF.{4}WEBP",
    re.DOTALL,
)
_ZIPS = (b"PK\3\4", b"PK\5\6")
_OFFICE = (b"[Content_Types].xml", b"mimetypeapplication/")
_LEGEND = re.compile(r"^[ \t]*+[A-Za-z] *+= *+[A-Za-z]{3}|\Asep=", re.MULTILINE)
"""Also the line with which a CSV file tells Excel its separator."""
_LIST = re.compile(
    r"""^[ \t]*+(\w[\w .]{0,40}+)=\s*+(?:[\w.]++\()?[\[({]\s*+[\[({"'#/]""", re.MULTILINE
)


def begins_like_picture(data: bytes) -> bool:
    return bool(_PICTURE.match(data))


def refuse_pictures_and_zips(data: bytes) -> None:
    if begins_like_picture(data):
        message = tr(
            "this is a picture, which the editor opens; "
            "run mazerun edit FILE, or drop it on the window"
        )
        raise LevelError([Problem(Kind.PICTURE, message)])
    # Word and Excel files are zips too, and have advice of their own.
    if data.startswith(_ZIPS) and not any(part in data for part in _OFFICE):
        message = tr("this is a zip; if it is a pack, give it a name that ends in .zip")
        raise LevelError([Problem(Kind.UNREADABLE, message)])


def holds_settings(text: str) -> bool:
    """Neither a legend such as `S = start` counts, nor the name of a program's list of rows."""
    ends = text if len(text) <= 2 * MAX_TOML else f"{text[:MAX_TOML]}\n{text[-MAX_TOML:]}"
    ends = _LEGEND.sub("?", ends)
    found = _LIST.search(ends)
    if found and letters_of(found[1]) not in BY_LETTERS and not _is_misspelt(found[1]):
        ends = ends[: found.start()] + ends[found.end() :]
    return has_entries(ends)


def _is_misspelt(key: str) -> bool:
    return meant_key(key) in ("portals", "exit", *PIECE_KEYS, "shape")
