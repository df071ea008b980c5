"""Text as pictures. All text from outside passes through here, so none can crash the window."""

import math
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import font_source_sans_pro
import pygame

from game.formats.text.clean import printable
from game.formats.theme_file import Colour
from game.ui.draw.line_breaks import line_end
from game.ui.draw.system_fonts import Family, families

_SCRIPTS = {
    "ARABIC": "Arab",
    "HEBREW": "Hebr",
    "DEVANAGARI": "Deva",
    "BENGALI": "Beng",
    "GURMUKHI": "Guru",
    "GUJARATI": "Gujr",
    "TAMIL": "Taml",
    "THAI": "Thai",
}
"""Scripts whose letters change shape with their neighbours."""
_PROBE_SIZE = 200
_SYSTEM_SHARE, _LEAST_SYSTEM_SIZE = 0.92, 13
LEAST_SHARE = 0.74


class _Face(NamedTuple):
    family: Family | None = None
    script: str = ""


_OWN = _Face()


@cache
def _read(path: str) -> bytes:
    """SDL goes back to a font's file for each new glyph, and that file may be on a share."""
    return Path(path).read_bytes()


@lru_cache(maxsize=96)
def _font(path: str, size: int, script: str = "", thickened: bool = False) -> pygame.Font:
    font = pygame.Font(
        path if path not in map(_own_path, (False, True)) else BytesIO(_read(path)), size
    )
    if thickened:
        font.bold = True
    if script:
        with suppress(pygame.error):
            font.set_script(script)
            if script in ("Arab", "Hebr"):
                font.set_direction(pygame.DIRECTION_RTL)
    return font


def _own_path(bold: bool) -> str:
    return str(
        font_source_sans_pro.font_files_ttf["SourceSansProBold" if bold else "SourceSansPro"]
    )


def _covers(path: str, char: str) -> bool:
    """SDL gives no word of a missing glyph, except that it measures like the placeholder."""
    try:
        glyph, placeholder = _font(path, _PROBE_SIZE).metrics(char + "\U0010fffd")
    except (pygame.error, OSError):
        return False
    return glyph is not None and glyph != placeholder


@lru_cache(maxsize=4096)
def _face(char: str) -> _Face:
    if char.isascii() or _covers(_own_path(False), char):
        return _OWN
    family = next((one for one in families() if _covers(one.regular, char)), None)
    script = _SCRIPTS.get(unicodedata.name(char, "").partition(" ")[0], "")
    return _Face(family, script) if family else _OWN


def can_show(char: str) -> bool:
    return char.isascii() or _face(char) != _OWN or _covers(_own_path(False), char)


def _font_of(face: _Face, size: int, bold: bool) -> pygame.Font:
    if not face.family:
        return _font(_own_path(bold), size)
    regular, heavy = face.family
    # The game's font is small for its size. The smallest text needs every pixel for its strokes.
    size = max(round(size * _SYSTEM_SHARE), min(size, _LEAST_SYSTEM_SIZE))
    return _font(heavy if bold else regular, size, face.script, bold and heavy == regular)


def _runs(text: str, size: int, bold: bool) -> list[tuple[pygame.Font, str]]:
    """The text in pieces that each need one font."""
    runs: list[tuple[_Face, str]] = []
    for at, char in enumerate(text):
        face = _face(char)
        # A space between two Arabic words belongs to them, or they would swap places.
        inside = char == " " and runs and runs[-1][0] == _face(text[at + 1 : at + 2] or " ")
        if runs and (face == runs[-1][0] or inside or unicodedata.category(char) in ("Mn", "Cf")):
            runs[-1] = runs[-1][0], runs[-1][1] + char
        else:
            runs.append((face, char))
    return [(_font_of(face, size, bold), part) for face, part in runs]


@lru_cache(maxsize=2048)
def measure(text: str, size: int, bold: bool = False) -> int:
    return sum(font.size(part)[0] for font, part in _runs(printable(text), size, bold))


@lru_cache(maxsize=1024)
def size_to_fit(text: str, size: int, bold: bool, width: int) -> int:
    """Some languages need more room than English, so text shrinks a little before it is cut."""
    least = math.ceil(size * LEAST_SHARE)
    return next((one for one in range(size, least, -1) if measure(text, one, bold) <= width), least)


def shorten(text: str, size: int, bold: bool, width: int) -> str:
    text = printable(text)
    if not text or measure(text, size, bold) <= width:
        return text
    fits, too_long = 0, len(text)
    while too_long - fits > 1:
        middle = (fits + too_long) // 2
        if measure(text[:middle] + "…", size, bold) <= width:
            fits = middle
        else:
            too_long = middle
    return text[:fits].rstrip() + "…"


@lru_cache(maxsize=512)
def render(text: str, size: int, bold: bool, colour: Colour, width: int = 10_000) -> pygame.Surface:
    """One line, shortened to the width if need be."""
    own = _font(_own_path(bold), size)
    runs = _runs(shorten(text, size, bold, width), size, bold)
    # Drawing text of no width is an error.
    pieces = [(font, font.render(part, True, colour)) for font, part in runs if font.size(part)[0]]
    if len(pieces) == 1 and pieces[0][0] is own:
        return pieces[0][1]
    size_in_all = sum(piece.width for _, piece in pieces), own.get_height()
    line, x = pygame.Surface(size_in_all, pygame.SRCALPHA), 0
    for font, piece in pieces:
        line.blit(piece, (x, own.get_ascent() - font.get_ascent()))
        x += piece.width
    return line


@lru_cache(maxsize=128)
def wrap(text: str, size: int, bold: bool, width: int) -> tuple[str, ...]:
    """Lines that fit the width."""
    lines = []
    for paragraph in text[:4000].split("\n"):
        rest = printable(paragraph, 1000)
        while measure(rest, size, bold) > width and len(rest) > 1:
            cut = line_end(rest, max(1, len(shorten(rest, size, bold, width)) - 1))
            lines.append(rest[:cut].rstrip())
            rest = rest[cut:].lstrip()
        lines.append(rest)
    return tuple(lines)
