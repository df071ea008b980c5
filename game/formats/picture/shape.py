"""A blob, an outline, a logo or a name as a shape to carve, all in one piece."""

from dataclasses import replace

import numpy as np
from PIL import Image

from game.errors import MazerunError
from game.formats.picture.decoding import Decoded
from game.formats.picture.ink import Floats, Pixels, border_of, commonest
from game.formats.picture.regions import Mask, box_of, grown, parts_of
from game.language import tr
from game.maze.editing.fitting import sound
from game.maze.editing.walls import shape_layout
from game.maze.level import MIN_SIDE, Level

_SIDE, _WORKING_SIDE = 32, 512
_LETTER_HEIGHT, _LONGEST_WORD = 16, 120
"""In cells. A word gets more than other shapes, so that it can still be read."""
_SPECK = 4
"""An island of fewer cells is dirt."""


def ink_of(picture: Decoded) -> Mask:
    """Returns what stands out from the background, cropped."""
    pixels = np.asarray(picture.image)
    if picture.backing is None:
        ink = _foreground(pixels)
    else:
        ink = _unlike(pixels, np.full(3, float(picture.backing)))
    return ink[box_of(ink)]


def _unlike(pixels: Pixels, colour: Floats) -> Mask:
    return np.asarray((np.abs(pixels - colour.astype(np.int16)) > 48).any(axis=-1))


def _foreground(pixels: Pixels) -> Mask:
    """The border shows the background, unless the picture is cropped so tightly that it has two."""
    border = border_of(pixels)
    paper = commonest(border)
    rest = border[_unlike(border, paper)]
    if len(rest) < 0.02 * len(border):
        return _unlike(pixels, paper)
    other = commonest(rest)
    ink, opposite = _unlike(pixels, paper), _unlike(pixels, other)
    if not _fills_frame(ink):
        # White that has a fair part of the border is the paper, unless it is cropped like a logo.
        is_white = other.min() > max(220, paper.min()) and len(rest) > 0.2 * len(border)
        is_logo = _fills_frame(opposite) and _pieces(ink)[1]
        return opposite if is_white or is_logo else ink
    if not _fills_frame(opposite):
        return ink
    # Either could be the logo. The background is boxes, or corners, or else the greater part.
    if _pieces(ink)[1] or not _reaches_middle(ink):
        return opposite
    is_white = other.min() > max(220, paper.min())
    return opposite if is_white and ink.mean() > 0.5 and _pieces(ink)[0] > 1 else ink


def _reaches_middle(mask: Mask) -> bool:
    y, x = (side // 4 for side in mask.shape)
    return bool(mask[y : len(mask) - y, x : mask.shape[1] - x].any())


def _fills_frame(mask: Mask) -> bool:
    return mask[box_of(mask)].size > 0.85 * mask.size


def _pieces(mask: Mask) -> tuple[int, bool]:
    """Counts a mask's pieces of any size, and says whether they are all rectangles."""
    parts = parts_of(mask)
    large = parts.areas > 0.002 * mask.size
    boxes = (parts.right - parts.left) * (parts.bottom - parts.top)
    return int(large.sum()), bool((parts.areas > 0.95 * boxes)[large].all())


def shape_of(ink: Mask, level: Level, scale: float) -> Level:
    """Returns the given level, with a shape in it that has the outline of the ink."""
    if not ink.size:
        raise MazerunError(tr("this picture is blank; paint a blob in it"))
    solid = _scaled(ink, _WORKING_SIDE, 0.1)
    height, width = solid.shape
    is_word = width > 1.3 * height and (_pieces(solid)[0] > 1 or width > 2.5 * height)
    side = min(max(_SIDE, _LETTER_HEIGHT * width // height), _LONGEST_WORD) if is_word else _SIDE
    side = round(side * scale)
    filled = _filled(solid)
    # An outline stands for all that it encloses, while a solid shape and a letter keep their holes.
    body = filled if solid.sum() < (0.3 if is_word else 0.45) * filled.sum() else solid
    floor = _without_specks(_scaled(_thickened(body, _WORKING_SIDE / side), side, 0.4))
    if not floor.any():
        raise MazerunError(tr("this picture's lines are too thin; fill the shape in"))
    floor = _joined(floor[box_of(floor)])
    floor = np.pad(floor, [(0, max(0, MIN_SIDE - length)) for length in floor.shape])
    if is_word:
        first, last = np.argwhere(floor.T)[[0, -1]].tolist()
        level = replace(level, start=(first[0], first[1]), exits=((last[0], last[1]),))
    layout = shape_layout(floor.tobytes())
    return sound(replace(level, width=floor.shape[1], height=floor.shape[0], layout=layout))


def _scaled(mask: Mask, side: int, share: float) -> Mask:
    width, height = (max(1, round(length * side / max(mask.shape))) for length in mask.shape[::-1])
    image = Image.fromarray(mask * np.uint8(255)).resize((width, height), Image.Resampling.BOX)
    return np.asarray(image) > 255 * share


def _filled(mask: Mask) -> Mask:
    paper = ~np.pad(mask, 1)
    parts = parts_of(paper)
    return ~parts.painted(np.arange(len(parts.left)) == 0, paper.shape)[1:-1, 1:-1]


def _thickened(mask: Mask, cell: float) -> Mask:
    """Widens the strokes of a pen until they hold a corridor. `cell` is in pixels."""
    stroke = 2 * mask.sum() / max(1, (mask & grown(~mask)).sum())
    if steps := max(0, round((1.8 * cell - stroke) / 2)):
        mask = np.pad(mask, steps)
    for _ in range(steps):
        mask = grown(mask)
    return mask


def _without_specks(mask: Mask) -> Mask:
    parts = parts_of(mask)
    return parts.painted(parts.areas >= _SPECK, mask.shape)


def _joined(floor: Mask) -> Mask:
    """Bridges the shortest gap from each island of floor to the rest."""
    floor = floor.copy()
    while len((parts := parts_of(floor)).left) > 1:
        island = parts.painted(np.arange(len(parts.left)) == parts.areas.argmin(), floor.shape)
        shore = grown(~floor)
        here, there = np.argwhere(island & shore), np.argwhere(floor & ~island & shore)
        # Of gaps that are equally short, the lowest joins letters along their feet.
        costs = np.abs(here[:, None] - there).sum(axis=2) * len(floor) - here[:, :1]
        first, second = np.unravel_index(costs.argmin(), costs.shape)
        (y, x), (far_y, far_x) = here[first], there[second]
        floor[y, min(x, far_x) : max(x, far_x) + 1] = True
        floor[min(y, far_y) : max(y, far_y) + 1, far_x] = True
    return floor
