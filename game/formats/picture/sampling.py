"""How much ink lies in each cell of a grid, and along each of its walls."""

import numpy as np
from numpy.typing import NDArray

from game.formats.picture.grid import Axis, Grid
from game.formats.picture.ink import Floats, Pixels
from game.formats.picture.regions import Mask, Numbers

ALL_ALONG, AT_ENDS = (0.1, 0.3, 0.5, 0.7, 0.9), (0.04, 0.04, 0.1, 0.96, 0.96)
"""Where a wall is looked at, as shares of its length."""


def in_cells(values: Pixels | Mask, grid: Grid) -> Floats:
    """Returns the mean in each cell, clear of its walls. Beyond the picture it is 0."""
    totals: NDArray[np.generic] = values
    sizes = []
    for axis in (grid.down, grid.across):
        starts, ends = (each.clip(0, len(totals)) for each in _insides(axis))
        strips = [
            totals[a:b].sum(axis=0, dtype=np.uint32) for a, b in zip(starts, ends, strict=True)
        ]
        totals = np.stack(strips, axis=1)
        sizes.append((ends - starts).clip(1))
    return np.asarray(totals / np.outer(*sizes))


def _insides(axis: Axis) -> tuple[Numbers, Numbers]:
    rim = axis.wall / 2 + max(1.2, (0.12 if axis.wall else 0.2) * (axis.pitch - axis.wall))
    middles = np.floor((axis.lines[1:] + axis.lines[:-1]) / 2)
    starts = np.minimum(np.round(axis.lines[:-1] + rim), middles)
    ends = np.maximum(np.round(axis.lines[1:] - rim), middles + 1)
    return starts.astype(np.intp), ends.astype(np.intp)


def on_walls(
    values: Pixels, across: Axis, down: Axis, slack: float = 0, along: tuple[float, ...] = ALL_ALONG
) -> Pixels:
    """Samples five places along each upright wall between two cells, from least ink to most.

    The result has five layers, each with a row for each row of cells. A wall may be out of
    place by `slack`, as a share of a passage.
    """
    reach = max(0.45, slack * (across.pitch - across.wall) - 1)
    offsets = np.linspace(-reach, reach, 3 + 2 * min(3, int(reach / max(1, across.wall))))
    columns = np.floor(across.lines[1:-1] + offsets[:, None]).astype(np.intp)
    rim = down.wall / 2 + min(1, 0.2 * down.pitch)
    lengths = (np.diff(down.lines) - 2 * rim).clip(0)
    rows = np.floor(down.lines[:-1] + rim + np.outer(along, lengths)).astype(np.intp)
    found = [np.max([_at(values, ys, xs) for xs in columns], axis=0) for ys in rows]
    return np.sort(found, axis=0)


def _at(values: Pixels, ys: Numbers, xs: Numbers) -> Pixels:
    rows, columns = ys.clip(0, values.shape[0] - 1), xs.clip(0, values.shape[1] - 1)
    return np.asarray(values[np.ix_(rows, columns)] * np.outer(rows == ys, columns == xs))
