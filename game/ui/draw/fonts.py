"""Text as pictures. All text from outside passes through here, so none can crash the window."""

import math
from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import font_source_sans_pro
import pygame

from game.formats.theme_file import Colour
from game.ui.draw.directions import (
    is_combining,
    left_open,
    letters_from_the_left,
    one_line,
    runs_leftward,
)
from game.ui.draw.line_breaks import line_end
from game.ui.draw.system_fonts import Family, families, script_tag

_PROBE_SIZE = 200
_SYSTEM_SHARE, _LEAST_SYSTEM_SIZE = 0.92, 13
LEAST_SHARE = 0.74
_JOINERS = "\u200c\u200d"


class _Face(NamedTuple):
    family: Family | None = None
    script: str = ""
    leftward: bool = False


_OWN = _Face()


@cache
def _read(path: str) -> bytes:
    """Reads a font whole, as SDL would go back to its file, perhaps on a share, for each glyph."""
    return Path(path).read_bytes()


@lru_cache(maxsize=96)
def _font(
    path: str, size: int, script: str = "", leftward: bool = False, thickened: bool = False
) -> pygame.Font:
    font = pygame.Font(
        path if path not in map(_own_path, (False, True)) else BytesIO(_read(path)), size
    )
    if thickened:
        font.bold = True
    if script:
        with suppress(pygame.error):
            font.set_script(script)
            if leftward:
                font.set_direction(pygame.DIRECTION_RTL)
    return font


def _own_path(bold: bool) -> str:
    return str(
        font_source_sans_pro.font_files_ttf["SourceSansProBold" if bold else "SourceSansPro"]
    )


def _covers(path: str, char: str) -> bool:
    """Whether the font has the character. To SDL, a missing one measures like the placeholder."""
    try:
        glyph, placeholder = _font(path, _PROBE_SIZE).metrics(char + "\U0010fffd")
    except (pygame.error, OSError):
        return False
    return glyph is not None and glyph != placeholder


@lru_cache(maxsize=4096)
def _face(char: str) -> _Face:
    if char.isascii() or _covers(_own_path(False), char):
        return _OWN
    family = next((one for one in families(char) if _covers(one.regular, char)), None)
    script = script_tag(char)
    return _Face(family, script, bool(script) and runs_leftward(char)) if family else _OWN


def can_show(char: str) -> bool:
    return char.isascii() or _face(char) != _OWN or _covers(_own_path(False), char)


def _font_of(face: _Face, size: int, bold: bool) -> pygame.Font:
    if not face.family:
        return _font(_own_path(bold), size)
    regular, heavy = face.family
    # The game's font is small for its size. The smallest text needs every pixel for its strokes.
    size = max(round(size * _SYSTEM_SHARE), min(size, _LEAST_SYSTEM_SIZE))
    thickened = bold and heavy == regular
    return _font(heavy if bold else regular, size, face.script, face.leftward, thickened)


def _runs(text: str, size: int, bold: bool) -> list[tuple[pygame.Font, str]]:
    """Splits the text, from the left, into pieces that each need one font and one direction."""
    if text.isascii():
        return [(_font_of(_OWN, size, bold), text)]
    letters = letters_from_the_left(text)
    runs: list[tuple[_Face, list[str]]] = []
    for letter, following in zip(letters, [*letters[1:], " "], strict=False):
        face, last = _face(letter[0]), runs[-1][0] if runs else None
        inside = letter[0] in _JOINERS or (letter == " " and last == _face(following[0]))
        if runs and (face == last or inside):
            runs[-1][1].append(letter)
        else:
            runs.append((face, [letter]))
    # SDL joins right-to-left letters only if it gets them in the order of reading.
    return [
        (_font_of(face, size, bold), "".join(reversed(run) if face.leftward else run))
        for face, run in runs
    ]


@lru_cache(maxsize=2048)
def measure(text: str, size: int, bold: bool = False) -> int:
    return sum(font.size(part)[0] for font, part in _runs(one_line(text), size, bold))


@lru_cache(maxsize=1024)
def size_to_fit(text: str, size: int, bold: bool, width: int) -> int:
    """Some languages need more room than English, so text shrinks a little before it is cut."""
    least = math.ceil(size * LEAST_SHARE)
    return next((one for one in range(size, least, -1) if measure(text, one, bold) <= width), least)


def shorten(text: str, size: int, bold: bool, width: int) -> str:
    text = one_line(text)
    if not text or measure(text, size, bold) <= width:
        return text
    fits, too_long = 0, len(text)
    while too_long - fits > 1:
        middle = (fits + too_long) // 2
        if measure(text[:middle] + "…", size, bold) <= width:
            fits = middle
        else:
            too_long = middle
    while fits and is_combining(text[fits]):
        fits -= 1
    return text[:fits].rstrip() + "…"


@lru_cache(maxsize=512)
def render(text: str, size: int, bold: bool, colour: Colour, width: int = 10_000) -> pygame.Surface:
    """Renders one line, shortened to the width if need be."""
    own = _font(_own_path(bold), size)
    runs = _runs(shorten(text, size, bold, width), size, bold)
    # Drawing text of no width is an error.
    pieces = [(font, font.render(part, True, colour)) for font, part in runs if font.size(part)[0]]
    if len(pieces) == 1 and pieces[0][0] is own:
        return pieces[0][1]
    return _side_by_side(pieces, own)


def _side_by_side(
    pieces: list[tuple[pygame.Font, pygame.Surface]], own: pygame.Font
) -> pygame.Surface:
    """Joins the pieces on one baseline. Stacked letters get as much room above as below."""
    placed = [(piece, own.get_ascent() - font.get_ascent()) for font, piece in pieces]
    inks = [piece.get_bounding_rect().move(0, top) for piece, top in placed]
    room = max([0, *(max(-ink.top, ink.bottom - own.get_height()) for ink in inks if ink)])
    room = min(room, own.get_height() // 3)
    size = sum(piece.width for piece, _ in placed), own.get_height() + 2 * room
    line, x = pygame.Surface(size, pygame.SRCALPHA), 0
    for piece, top in placed:
        line.blit(piece, (x, room + top))
        x += piece.width
    return line


@lru_cache(maxsize=128)
def wrap(text: str, size: int, bold: bool, width: int) -> tuple[str, ...]:
    lines = []
    for paragraph in text[:4000].split("\n"):
        rest = one_line(paragraph, 1000)
        isolates = ""
        while measure(isolates + rest, size, bold) > width and len(rest) > 1:
            fits = len(shorten(isolates + rest, size, bold, width)) - len(isolates) - 1
            cut = line_end(rest, max(1, fits))
            lines.append(isolates + rest[:cut].rstrip())
            isolates, rest = left_open(lines[-1]), rest[cut:].lstrip()
        lines.append(isolates + rest)
    return tuple(lines)
