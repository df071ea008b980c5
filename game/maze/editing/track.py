"""Following an unsteady hand along the lines of a grid."""

import math
from collections import deque
from collections.abc import Iterable, Iterator

from game.maze.grid import Point

Spot = tuple[float, float]
_ONWARD, _TURN, _STRAY = 0.5, 0.8, 1.5
"""How far the hand gets from the last point before the track goes on, turns, or has to follow."""
_MARK_SPACING = 0.25


class Track:
    """A track walks between neighbouring points, and keeps its line until the hand really turns."""

    def __init__(self, spot: Spot, shift: float) -> None:
        """The grid's points lie `shift` to the right of whole numbers, and as far below them."""
        self._shift = shift
        self._at = [math.floor(value - shift + 0.5) for value in spot]
        self._axis: int | None = None
        self._marks = deque([spot], maxlen=3)
        """Where the hand has just been. The first is about half a cell back."""

    def follow(self, spots: Iterable[Spot]) -> Iterator[Point]:
        """Returns the point at which it stood, and each one that these spots lead it to."""
        yield self._at[0], self._at[1]
        for spot in spots:
            if math.dist(spot, self._marks[-1]) >= _MARK_SPACING:
                self._marks.append(spot)
            while self._step(0, spot) or self._step(1, spot):
                yield self._at[0], self._at[1]

    def _step(self, axis: int, spot: Spot) -> bool:
        ahead = spot[axis] - self._shift - self._at[axis]
        way = 1 if ahead > 0 else -1
        if abs(ahead) <= self._slack(axis, way, spot):
            return False
        self._at[axis] += way
        self._axis = axis
        return True

    def _slack(self, axis: int, way: int, spot: Spot) -> float:
        if axis == self._axis:
            return _ONWARD
        moved = [now - before for now, before in zip(spot, self._marks[0], strict=True)]
        turning = way * moved[axis] >= max(abs(moved[1 - axis]), 2 * _MARK_SPACING)
        return _TURN if turning else _STRAY
