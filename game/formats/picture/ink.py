"""Which colour of a picture may be its paper, and which its walls."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.formats.picture.regions import Mask

Floats = NDArray[np.float64]
Pixels = NDArray[np.uint8]

_WEIGHTS = np.array([1, 0.5, 0.5])
"""Of brightness, blueness and redness. A JPEG keeps brightness much sharper than hue."""
_NOISE = 20
_SAMPLES, _PRIME = 60_000, 1_000_003
_SAME_INK = 0.98
"""The cosine of the angle within which two colours, seen from the paper's, are one ink."""
_BLUE, _RED = np.mgrid[-128:128, -128:128]
_GREENS = (_RED < -18) & (_BLUE < -0.3 * _RED)
_REDS = (_RED > 25) & (_RED > -1.1 * _BLUE) & (_RED > 2 * _BLUE)


class Ink:
    """An ink is a way to see a picture as walls of one colour on paper of another."""

    def __init__(self, pixels: Pixels, paper: Floats, stroke: Floats) -> None:
        """Colours are YCbCr, and `stroke` is the walls' less the paper's."""
        self._grey, self._hue = pixels[..., 0], (pixels[..., 1], pixels[..., 2])
        self._paper, self._stroke = paper, stroke
        self._tint = np.stack([_BLUE, _RED], axis=-1) + 128 - paper[1:]
        share = (self._tint @ stroke[1:] / (stroke[1:] @ stroke[1:] + 1)).clip(0, 1.6)
        self._astray = np.linalg.norm(self._tint - share[..., None] * stroke[1:], axis=-1)

    @property
    def contrast(self) -> float:
        """Says how far the walls' colour is from the paper's, where black is 1 from white."""
        return float(np.linalg.norm(self._stroke * _WEIGHTS)) / 255

    @property
    def is_dark(self) -> bool:
        return bool(self._stroke[0] < 0)

    @cached_property
    def strength(self) -> Pixels:
        """Gives each pixel 100 on a wall, and 0 on the paper and on things of other colours."""
        scale = 100 * self._stroke * _WEIGHTS**2 / np.sum((self._stroke * _WEIGHTS) ** 2)
        by_grey = (np.arange(256) - self._paper[0]) * scale[0]
        fading = max(1.0, 150 * abs(scale[0]) / 60)
        by_hue = self._tint @ scale[1:] - (self._astray - 8).clip(0) * fading
        total = by_grey.astype(np.int16)[self._grey] + by_hue.astype(np.int16)[self._hue]
        return np.asarray(total.clip(0, 120), np.uint8)

    @property
    def fills_border(self) -> bool:
        """Says whether the picture's edge has the walls' colour, which may be a margin's."""
        return bool(np.median(border_of(self.strength)) > 50)

    @cached_property
    def is_smoothed(self) -> bool:
        """Says whether its lines fade into the paper, as when drawn or scaled smoothly."""
        return bool((self.strength > 25).sum() > 1.5 * (self.strength > 65).sum())

    @cached_property
    def foreign(self) -> Mask:
        """Returns the pixels whose hue is neither the walls' nor the paper's."""
        smear = 0.15 * np.linalg.norm(self._stroke[1:])
        return np.asarray((self._astray > 28 + smear)[self._hue])

    @cached_property
    def green(self) -> Mask:
        return self._coloured(_GREENS)

    @cached_property
    def red(self) -> Mask:
        return self._coloured(_REDS)

    def _coloured(self, hues: Mask) -> Mask:
        plain = (hues & (np.linalg.norm(self._tint, axis=-1) > 20))[self._hue]
        return np.asarray(plain & (self.foreign | (self.strength > 60)))


def inks_of(image: Image.Image) -> Iterator[Ink]:
    """Finds the ways to see a picture as walls on paper, with the commonest colours first."""
    pixels = np.asarray(image.convert("YCbCr"))
    flat = pixels.reshape(-1, 3)
    # Even steps could fall between the walls every time.
    sample = flat[np.arange(min(_SAMPLES, len(flat)), dtype=np.int64) * _PRIME % len(flat)]
    rest = sample
    for _ in range(3):
        paper = commonest(rest)
        yield from (Ink(pixels, paper, stroke) for stroke in _strokes(sample - paper))
        rest = rest[np.linalg.norm((rest - paper) * _WEIGHTS, axis=1) > 2 * _NOISE]
        if len(rest) < 0.15 * len(sample):
            return


def border_of(pixels: Pixels) -> Pixels:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def commonest(colours: Pixels) -> Floats:
    bins = (colours // 24).astype(np.intp) @ (256, 16, 1)
    return np.asarray(np.median(colours[bins == np.bincount(bins).argmax()], axis=0))


def _strokes(changes: Floats) -> Iterator[Floats]:
    """Finds the two chief inks. Blurring weakens one, but leaves its direction from the paper."""
    changes = changes * _WEIGHTS
    changes = changes[np.linalg.norm(changes, axis=1) > _NOISE]
    for _ in range(2):
        if not len(changes):
            return
        lengths = np.linalg.norm(changes, axis=1)
        ways = changes / lengths[:, None]
        alike = ways[:: len(ways) // 40 + 1] @ ways.T > _SAME_INK
        same = alike[(alike @ lengths).argmax()]
        # A mean would lie between two inks that are much alike, and be neither.
        way = np.median(ways[same & (lengths >= np.median(lengths[same]))], axis=0)
        way /= np.linalg.norm(way)
        same = ways @ way >= min(_SAME_INK, (ways @ way).max())
        yield way * np.percentile(lengths[same], 97) / _WEIGHTS
        changes = changes[~same]
