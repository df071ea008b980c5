"""Making a photo or a scan of a maze look like the page: evenly lit, and square on."""

import numpy as np
from PIL import Image, ImageFilter

from game.formats.picture.grid import chief_parts
from game.formats.picture.ink import Floats
from game.formats.picture.regions import parts_of

_LIGHT_SIDE = 96


def straightened(image: Image.Image) -> Image.Image | None:
    """Warps the picture so that the four corners of its chief drawing make a rectangle."""
    page = _evenly_lit(image)
    grey = np.asarray(page.convert("L"))
    parts = parts_of(grey < 0.6 * 255 + 0.4 * np.percentile(grey, 0.5))
    # What reaches the edge of a photo is the table, or a shadow.
    clear = (parts.left > 0) & (parts.top > 0)
    clear &= (parts.right < page.width) & (parts.bottom < page.height)
    parts = parts_of(parts.painted(clear, grey.shape))
    if not len(parts.left):
        return None
    runs = parts.runs.only(chief_parts(parts)[parts.of_run])
    points = np.stack([np.append(runs.start, runs.end), np.tile(runs.row + 0.5, 2)], axis=1)
    corners = points[(points @ [[-1, 1, 1, -1], [-1, -1, 1, 1]]).argmax(axis=0)]
    top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    width, height = (top + bottom) / 2, (left + right) / 2
    if min(top, right, bottom, left) < max(20, 0.05 * max(width, height)):
        return None
    margin = 0.12 * max(width, height)
    square = np.array([(0, 0), (width, 0), (width, height), (0, height)]) + margin
    size = round(width + 2 * margin), round(height + 2 * margin)
    matrix = _perspective(square, corners).tolist()
    return page.transform(
        size, Image.Transform.PERSPECTIVE, matrix, Image.Resampling.BICUBIC, fillcolor="white"
    )


def _evenly_lit(image: Image.Image) -> Image.Image:
    """Returns each pixel as a share of the paper's colour near it, which makes the paper white."""
    light = image.resize((_LIGHT_SIDE, _LIGHT_SIDE), Image.Resampling.BOX)
    light = light.filter(ImageFilter.MaxFilter(7)).filter(ImageFilter.MinFilter(7))
    paper = np.asarray(light.resize(image.size, Image.Resampling.BILINEAR)).clip(1)
    even = np.asarray(image).astype(np.uint16) * 255 // paper
    return Image.fromarray(even.clip(0, 255).astype(np.uint8))


def _perspective(wanted: Floats, seen: Floats) -> Floats:
    """Returns the eight numbers that take each wanted corner to where it is seen."""
    rows = []
    for (x, y), (u, v) in zip(wanted, seen, strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    return np.asarray(np.linalg.lstsq(np.array(rows), seen.ravel(), rcond=None)[0], np.float64)
