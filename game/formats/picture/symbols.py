"""Recognising the symbols that the game prints on a maze, by comparing them with its own."""

from collections.abc import Sequence
from functools import lru_cache

import font_source_sans_pro
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw, ImageFont

from game.formats.export.paper import Symbol
from game.formats.picture.ink import Floats
from game.formats.picture.regions import Mask

SIDE, SLACK = 32, 3
"""A cell is compared at this many pixels a side, and may be this many out of place."""
LEAST_SYMBOL = 9
"""In a cell of fewer pixels, one symbol looks like another."""
_LARGE = 4 * SIDE
_YS, _XS = (np.mgrid[:SIDE, :SIDE] + 0.5) / SIDE - 0.5
_CLEAR_OF_WALLS = np.maximum(np.abs(_XS), np.abs(_YS)) < 0.38


def recognise(patch: Floats, symbols: Sequence[Symbol], pitch: float) -> Symbol | None:
    """Names the symbol in a cell, if it is sure. The patch has `SLACK` all round the cell."""
    detail = min(SIDE, round(pitch))
    windows = sliding_window_view(patch, (SIDE, SIDE)).reshape(-1, SIDE, SIDE)
    kinds = list({symbol.outline: symbol for symbol in symbols}.values())
    scores = [
        _likeness(windows, [one], detail, _CLEAR_OF_WALLS & ~_text_area(one)) for one in kinds
    ]
    if not (kind := _winner(kinds, np.concatenate(scores), 0.6, 0.03)) or not kind.text:
        return kind
    alike = [symbol for symbol in symbols if symbol.outline == kind.outline]
    # A narrow lead will do, since a wrong letter shows as a pad or a door without its partner.
    least = 0.75 if detail > 20 else 0.55
    return _winner(alike, _likeness(windows, alike, detail, _text_area(kind)), least, 0.003)


def _text_area(symbol: Symbol) -> Mask:
    radius = 0 if not symbol.text else 0.2 if symbol.text_at else 0.27
    return np.asarray(np.hypot(_XS - symbol.text_at, _YS) < radius)


def _winner(symbols: list[Symbol], scores: Floats, least: float, lead: float) -> Symbol | None:
    second, best = sorted([0, *scores])[-2:]
    return symbols[scores.argmax()] if best > least and best - second > lead else None


def _likeness(windows: Floats, symbols: list[Symbol], detail: int, area: Mask) -> Floats:
    """Returns the best correlation of each symbol with any of the windows, within an area."""
    drawn = np.array([_drawn(symbol, detail)[area] for symbol in symbols])
    return np.asarray(np.einsum("wp,sp->ws", _unit(windows[:, area]), _unit(drawn)).max(axis=0))


def _unit(values: Floats) -> Floats:
    values = values - values.mean(axis=-1, keepdims=True)
    return np.asarray(values / (np.linalg.norm(values, axis=-1, keepdims=True) + 1e-9))


@lru_cache(maxsize=256)
def _drawn(symbol: Symbol, detail: int) -> Floats:
    """Returns a symbol's ink, as blurred as it is in a cell of `detail` pixels."""
    image = Image.new("L", (_LARGE, _LARGE))
    pen = ImageDraw.Draw(image)
    corners = [((x + 0.5) * _LARGE, (y + 0.5) * _LARGE) for x, y in symbol.outline]
    pen.polygon(corners, 255 * symbol.filled)
    pen.line([*corners, corners[0]], 255, round(_LARGE * max(0.04, 1 / detail)))
    path = font_source_sans_pro.font_files_ttf["SourceSansProBold"]
    font = ImageFont.truetype(path, _LARGE * symbol.type_size)
    place = (0.5 + symbol.text_at) * _LARGE, _LARGE * (0.5 + 0.36 * symbol.type_size)
    pen.text(place, symbol.text, 255 * (not symbol.filled), font, "ms")
    small = image.resize((detail, detail), Image.Resampling.BILINEAR)
    return np.asarray(small.resize((SIDE, SIDE), Image.Resampling.BICUBIC), np.float64)
