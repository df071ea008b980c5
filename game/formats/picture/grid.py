"""Where a maze lies among the other things in a picture, and the grid that its walls stand on."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.formats.picture.ink import Floats
from game.formats.picture.regions import Mask, Numbers, Parts, Runs, parts_of, runs_of

_FINEST = 16
"""Where walls are few, the narrowest room between them may be up to this many cells wide."""


class Axis(NamedTuple):
    """An axis has the lines between columns, or rows, in pixels. Blocks have no `wall` between."""

    lines: Floats
    wall: float

    @property
    def pitch(self) -> float:
        return float(self.lines[-1] - self.lines[0]) / (len(self.lines) - 1)

    @property
    def is_uneven(self) -> bool:
        return bool(np.ptp(np.diff(self.lines)) > 0.35 * self.pitch)

    def spanning(self, start: float, end: float) -> "Axis":
        """Adds lines at either end, until the axis reaches from `start` to `end`."""
        first, last, pitch = self.lines[0], self.lines[-1], self.pitch
        before = first - pitch * np.arange(round((first - start) / pitch), 0, -1)
        after = last + pitch * np.arange(1, round((end - last) / pitch) + 1)
        return Axis(np.concatenate([before, self.lines, after]), self.wall)

    def holding(self, starts: Numbers, ends: Numbers) -> "Axis":
        """Adds lines at either end, until some stretches of wall lie within the axis."""
        if not len(starts):
            return self
        return self.spanning(starts.min() + self.wall / 2, ends.max() - self.wall / 2)

    def fits(self, starts: Numbers, ends: Numbers) -> Mask:
        """Says which stretches of ink begin and end where a wall on these lines would."""
        slack = min(max(1.3, 0.06 * self.pitch, 0.6 * self.wall), 0.2 * self.pitch)
        lines = self.spanning(0, ends.max()).lines
        places = np.stack([starts + self.wall / 2, ends - self.wall / 2])
        nearest = np.searchsorted((lines[1:] + lines[:-1]) / 2, places)
        return np.asarray((np.abs(lines[nearest] - places) <= slack).all(axis=0))


class Grid(NamedTuple):
    """This is a maze's grid. It is `crowded` if the picture holds a second drawing as large."""

    across: Axis
    down: Axis
    crowded: bool = False

    @property
    def blocks(self) -> bool:
        return not self.across.wall


class _Strokes(NamedTuple):
    """This is the ink as met along one axis, with the usual width of a wall and of a passage."""

    runs: Runs
    wall: float
    passage: float


def grids_of(ink: Mask) -> Iterator[Grid]:
    """Finds the grids that the chief drawing in a mask may stand on, the coarsest first."""
    if not ink.any() or is_texture(ink):
        return
    parts = parts_of(ink)
    chief = chief_parts(parts)
    body = parts.painted(chief, ink.shape)
    across, down = _strokes(runs_of(body)), _strokes(runs_of(body.T))
    ways = [_block_axes(across, down), *_line_axes(across, down), *_printed_axes(across, down)]
    for axes in ways:
        if axes and min(len(axis.lines) for axis in axes) > 1:
            yield _with_loose_walls(*axes, parts, chief)


def is_texture(ink: Mask) -> bool:
    """Says whether a mask is a mass of ragged specks, like grass. They are slow to sort."""
    middle = len(ink) // 2
    runs = runs_of(ink[max(0, middle - 100) : middle + 100])
    return len(runs.row) > 5000 and bool(runs.straight().mean() < 0.2)


def chief_parts(parts: Parts) -> Mask:
    """Finds the part with the longest lines, and the large ones that interlock with it.

    A maze falls into two parts along its route. A frame round the page is none of them.
    """
    lengths = np.bincount(parts.of_run)
    plain = lengths <= 2.05 * (parts.bottom - parts.top)
    main = np.where(plain, lengths / 4, lengths).argmax()
    sides = np.stack([parts.left, parts.top, -parts.right, -parts.bottom])
    frame = plain & (sides < sides[:, main, None]).all(axis=0)
    meets = (sides + np.roll(sides[:, main], 2)[:, None] < 0).all(axis=0)
    spans = np.maximum(parts.right - parts.left, parts.bottom - parts.top)
    return np.asarray(meets & ~frame & (spans >= 0.3 * spans[main]))


def _strokes(runs: Runs) -> _Strokes:
    inner = runs.row[1:] == runs.row[:-1]
    gaps = Runs(runs.row[1:], runs.end[:-1], runs.start[1:]).only(inner)
    return _Strokes(runs, _usual(runs, 0.7), _usual(gaps, 0.3))


def _usual(runs: Runs, common: float) -> float:
    """Finds the least length that is so common, as a mean of its rounded forms.

    Curved things, such as dots and letters, count for little.
    """
    if not len(runs.row):
        return 0
    counts = np.bincount(runs.end - runs.start, runs.straight() + 0.1)
    least = int((counts >= common * counts.max()).argmax())
    near = np.arange(int(0.8 * least), min(int(_nearly(least)) + 1, len(counts)))
    return float(np.average(near, weights=counts[near]))


def _nearly(width: float) -> float:
    return 1.3 * width + (width > 1)


def _block_axes(*both: _Strokes) -> tuple[Axis, Axis] | None:
    if not all(abs(wall - gap) < max(0.2 * wall, min(0.95, wall / 3)) for _, wall, gap in both):
        return None
    axes = []
    for runs, wall, passage in both:
        pitch, spread = (wall + passage) / 2, (wall - passage) / 4
        found = _peaks(np.concatenate([runs.start + spread, runs.end - spread]), pitch, 0.5 * pitch)
        axes.append(Axis(_filled_in(found, pitch), 0))
    return axes[0], axes[1]


def _line_axes(*both: _Strokes) -> Iterator[tuple[Axis, Axis]]:
    if not all(one.passage for one in both):
        return
    pitches = [one.wall + one.passage for one in both]
    found = [_wall_lines(one, min(pitches)) for one in both]
    if min(map(len, found)) < 2:
        return

    def axes(wanted: list[float]) -> tuple[Axis, Axis]:
        across, down = map(Axis, map(_filled_in, found, wanted), (one.wall for one in both))
        return across, down

    gaps = [np.diff(lines) for lines in found]
    every = np.concatenate(gaps)
    # A wall on nearly every line shows the size of a cell, even if it is not square.
    if dense := all(len(one) > 3 and np.median(one) < 1.3 * one.min() for one in gaps):
        yield axes([float(np.median(one)) for one in gaps])
    for share in range(1 + dense, _FINEST + 1):
        pitch = every.sum() / np.round(every / every.min() * share).sum()
        if share > 1 and pitch < max(8, 4 * both[0].wall):
            break
        if np.abs(every / pitch - np.round(every / pitch)).max() < 0.15:
            yield axes([pitch, pitch])
    if not dense:
        yield axes(pitches)


def _printed_axes(*both: _Strokes) -> Iterator[tuple[Axis, Axis]]:
    """The game prints cells eight walls wide. That shows the grid where symbols outweigh walls."""
    wall = max(one.wall for one in both)
    ends = [(one.runs.start.min() + wall / 2, one.runs.end.max() - wall / 2) for one in both]
    width, height = (last - first for first, last in ends)
    guess = round(width / (8 * wall))
    for columns in (guess, guess - 1, guess + 1) if 1 < guess < 40 else ():
        rows = columns * height / width
        if abs(rows - round(rows)) < 0.1:
            across, down = (
                np.linspace(*ends[0], columns + 1),
                np.linspace(*ends[1], round(rows) + 1),
            )
            yield Axis(across, wall), Axis(down, wall)


def _wall_lines(strokes: _Strokes, pitch: float) -> Floats:
    """They are measured from the passages, since the outer wall may be thicker than the rest."""
    runs, wall, _ = strokes
    inner = runs.row[1:] == runs.row[:-1]
    thin = runs.end - runs.start <= _nearly(wall)
    middles = (runs.start + runs.end)[thin] / 2
    before, after = runs.end[:-1][inner & ~thin[:-1]], runs.start[1:][inner & ~thin[1:]]
    places = np.concatenate([middles, before - wall / 2, after + wall / 2])
    return _peaks(places, pitch, 0.65 * (pitch - wall))


def _peaks(places: Floats, pitch: float, least: float) -> Floats:
    """Finds where at least `least` places crowd together, no two much closer than a cell."""
    values, counts = np.unique(places, return_counts=True)
    reach = min(max(1.1, 0.05 * pitch), 0.25 * pitch)
    low, high = np.searchsorted(values, values - reach), np.searchsorted(values, values + reach)
    totals, moments = (np.append(0, each.cumsum()) for each in (counts, counts * values))
    votes = totals[high] - totals[low]
    middles = (moments[high] - moments[low]) / votes
    free, found = votes >= least, []
    for at in np.argsort(-votes, kind="stable"):
        if free[at]:
            found.append(middles[at])
            near = np.searchsorted(values, middles[at] + np.array([-0.6, 0.6]) * pitch)
            free[near[0] : near[1]] = False
    return np.sort(found)


def _filled_in(lines: Floats, pitch: float) -> Floats:
    """Adds to the lines those between them on which no wall stands."""
    steps = [
        np.linspace(first, last, max(1, round((last - first) / pitch)), endpoint=False)
        for first, last in pairwise(lines)
    ]
    return np.concatenate([*steps, lines[-1:]])


def _with_loose_walls(across: Axis, down: Axis, parts: Parts, chief: Mask) -> Grid:
    """Grows the grid to hold the islands and the walls that stand on it. A caption does not."""
    runs, lengths = parts.runs, np.bincount(parts.of_run)
    fitting = np.bincount(parts.of_run, across.fits(runs.start, runs.end)) > 0.85 * lengths
    fitting &= down.fits(parts.top, parts.bottom)
    wide = (parts.right - parts.left) / across.pitch
    high = (parts.bottom - parts.top) / down.pitch
    left, right = parts.left[chief].min(), parts.right[chief].max()
    top, bottom = parts.top[chief].min(), parts.bottom[chief].max()
    apart = np.maximum(
        np.maximum(left - parts.right, parts.left - right) / across.pitch,
        np.maximum(top - parts.bottom, parts.top - bottom) / down.pitch,
    )
    island = (np.minimum(wide, high) > 0.9) & (across.pitch > 8) & (across.wall > 0)
    ours = fitting & (np.maximum(wide, high) > 0.9) & ((apart < 1.2) | island)
    length = lengths[chief].sum()
    rivals = lengths[~ours & ~chief & (apart > 0) & (lengths > 0.2 * length)].sum()
    # In tiny cells, a symbol on the outer wall sticks out as far as a wall would.
    loose = ours if across.pitch > 8 else ours & ~chief
    return Grid(
        across.holding(parts.left[loose], parts.right[loose]),
        down.holding(parts.top[loose], parts.bottom[loose]),
        bool(rivals > 0.6 * length > 12 * down.pitch),
    )
