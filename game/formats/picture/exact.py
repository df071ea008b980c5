"""A tiny maze has too few walls to measure a grid by, so it is read only if every pixel agrees."""

import numpy as np
from PIL import Image

from game.formats.picture.grid import Axis, Grid
from game.formats.picture.ink import inks_of
from game.formats.picture.marks import Marks
from game.formats.picture.maze import PicturedMaze
from game.formats.picture.plan import Plan
from game.formats.picture.regions import Mask, box_of

_MOST_CELLS = 30


def exact_maze(image: Image.Image) -> PicturedMaze | None:
    """Returns the maze in a picture of two colours that is nothing but even walls and cells."""
    greys = image.convert("L")
    colours = greys.getcolors(2) or []
    if len(colours) != 2 or not image.getcolors(2):
        return None
    dark = np.asarray(greys) == min(grey for _, grey in colours)
    dark = dark[box_of(dark)]
    bands = [_bands(dark), _bands(dark.T)]
    if min(map(len, bands)) < 3:
        return None
    wall, cell = (min(one[at] for one in bands) for at in (0, 1))
    walls = _sampled(dark, wall, cell)
    if walls is None or not _is_maze(walls):
        return None
    plan = _in_blocks(walls, wall) if wall == cell else _in_lines(walls, wall, wall + cell)
    if plan.largest_room != plan.floor.sum() or not (ink := next(inks_of(image), None)):
        return None
    return PicturedMaze(plan, Marks(), ink)


def _bands(mask: Mask) -> list[int]:
    """Returns the height of each band of equal rows."""
    changes = np.flatnonzero((mask[1:] != mask[:-1]).any(axis=1)) + 1
    return list(np.diff([0, *changes, len(mask)]))


def _sampled(dark: Mask, wall: int, cell: int) -> Mask | None:
    """Returns a pixel for each post, wall and cell, if those give back the whole picture."""
    rows, columns = (side // (wall + cell) for side in dark.shape)
    if min(rows, columns) < 2 or rows * columns > _MOST_CELLS:
        return None
    heights, widths = (np.resize([wall, cell], 2 * count + 1) for count in (rows, columns))
    if (heights.sum(), widths.sum()) != dark.shape:
        return None
    walls = dark[np.ix_(heights.cumsum() - 1, widths.cumsum() - 1)]
    return walls if np.array_equal(walls.repeat(heights, 0).repeat(widths, 1), dark) else None


def _is_maze(walls: Mask) -> bool:
    gaps = (~walls).sum() - (~walls[1:-1, 1:-1]).sum()
    return bool(walls[::2, ::2].all() and not walls[1::2, 1::2].any() and gaps in (0, 2))


def _grid(floor: Mask, pitch: int, wall: int) -> Grid:
    down, across = (Axis(np.arange(side + 1.0) * pitch, wall) for side in floor.shape)
    return Grid(across, down)


def _in_blocks(walls: Mask, pitch: int) -> Plan:
    floor, solid = np.pad(~walls, 1), np.pad(walls, 1)
    upright, level = solid[:, 1:] | solid[:, :-1], solid[1:] | solid[:-1]
    return Plan(_grid(floor, pitch, 0), floor, solid, upright, level, np.zeros_like(floor))


def _in_lines(walls: Mask, wall: int, pitch: int) -> Plan:
    floor, padded = np.pad(~walls[1::2, 1::2], 1), np.pad(walls, 1)
    none = np.zeros_like(floor)
    return Plan(_grid(floor, pitch, wall), floor, none, padded[::2, 1::2], padded[1::2, ::2], none)
