"""The connected parts of a mask or a graph."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Numbers = NDArray[np.intp]


class Runs(NamedTuple):
    """Runs are the unbroken stretches of a mask's rows, in order. Each stops before its `end`."""

    row: Numbers
    start: Numbers
    end: Numbers

    def only(self, wanted: Mask) -> "Runs":
        return Runs(self.row[wanted], self.start[wanted], self.end[wanted])

    def straight(self) -> Mask:
        """Says which runs have their twin in the next row, as those of an upright wall do."""
        stride = self.end.max(initial=0) + 1
        places = self.row * stride + self.start
        below = np.searchsorted(places, places + stride).clip(max=len(places) - 1)
        return np.asarray((places[below] == places + stride) & (self.end[below] == self.end))

    def painted(self, shape: tuple[int, ...]) -> Mask:
        """Returns the mask that has just these runs."""
        steps = np.zeros((shape[0], shape[1] + 1), np.int8)
        steps[self.row, self.start], steps[self.row, self.end] = 1, -1
        return steps.cumsum(axis=1, dtype=np.int8)[:, :-1] > 0


class Parts(NamedTuple):
    """These are a mask's connected parts: the part that each run belongs to, and each one's box."""

    runs: Runs
    of_run: Numbers
    left: Numbers
    top: Numbers
    right: Numbers
    bottom: Numbers

    @property
    def areas(self) -> Numbers:
        return np.bincount(self.of_run, self.runs.end - self.runs.start).astype(np.intp)

    def painted(self, wanted: Mask, shape: tuple[int, ...]) -> Mask:
        """Returns the mask that has just the wanted parts."""
        return self.runs.only(wanted[self.of_run]).painted(shape)


def runs_of(mask: Mask) -> Runs:
    padded = np.pad(mask, ((0, 0), (1, 1)))
    rows, columns = np.divmod(np.flatnonzero(padded[:, 1:] != padded[:, :-1]), mask.shape[1] + 1)
    return Runs(rows[::2], columns[::2], columns[1::2])


def groups(count: int, firsts: Numbers, seconds: Numbers) -> Numbers:
    """Gives each of `count` things the lowest number among those that the pairs link it to."""
    root = np.arange(count)
    while (apart := root[firsts] != root[seconds]).any():
        firsts, seconds = root[firsts[apart]], root[seconds[apart]]
        root[np.maximum(firsts, seconds)] = np.minimum(firsts, seconds)
        while not np.array_equal(higher := root[root], root):
            root = higher
    return root


def parts_of(mask: Mask) -> Parts:
    """Pixels that touch only at a corner are apart."""
    runs, stride = runs_of(mask), mask.shape[1] + 1
    starts, ends = runs.row * stride + runs.start, runs.row * stride + runs.end
    firsts, seconds = [], []
    # Of two runs that touch, one is the first in its row to touch the other.
    for step in (-stride, stride):
        other = np.searchsorted(ends, starts + step, "right").clip(max=len(ends) - 1)
        touch = (starts[other] < ends + step) & (ends[other] > starts + step)
        firsts.append(np.flatnonzero(touch))
        seconds.append(other[touch])
    root = groups(len(starts), np.concatenate(firsts), np.concatenate(seconds))
    is_first = root == np.arange(len(root))
    of_run = (is_first.cumsum() - 1)[root]
    top, left, right, bottom = (each[is_first] for each in (runs.row, *runs[1:], runs.row))
    np.minimum.at(left, of_run, runs.start)
    np.maximum.at(right, of_run, runs.end)
    np.maximum.at(bottom, of_run, runs.row)
    return Parts(runs, of_run, left, top, right, bottom + 1)


def rooms(open_right: Mask, open_down: Mask) -> Numbers:
    """Numbers the cells, equally where one can be reached from another.

    The masks say which neighbours are joined, so one lacks a column and the other a row.
    """
    cells = np.arange(len(open_right) * open_down.shape[1]).reshape(len(open_right), -1)
    firsts = np.concatenate([cells[:, :-1][open_right], cells[:-1][open_down]])
    seconds = np.concatenate([cells[:, 1:][open_right], cells[1:][open_down]])
    return groups(cells.size, firsts, seconds).reshape(cells.shape)


def box_of(mask: Mask) -> tuple[slice, slice]:
    """Returns the rows and the columns that hold all of a mask."""
    ys, xs = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return np.s_[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1] if len(ys) else np.s_[:0, :0]


def grown(mask: Mask) -> Mask:
    """Returns the mask with the four neighbours of each of its pixels."""
    wide = np.pad(mask, 1)
    return mask | wide[2:, 1:-1] | wide[:-2, 1:-1] | wide[1:-1, 2:] | wide[1:-1, :-2]
