"""What part of a maze is on the screen, and how large."""

import math

from pygame import Rect, Vector2

from game.ui.draw.pen import Spot

_SMALLEST_WHOLE, _SMALLEST_DARK, _FOLLOWING, _LARGEST = 9, 16, 25, 84
"""Cell sizes in layout units: the least for a whole maze (lit, dark), the usual and the most."""
_ZOOM_STEP = 1.25
_FEWEST_CELLS = 13
"""So many cells fit across the view's short side at any zoom, so that the next turns show."""
_TOP_SPEED = 17
_STIFFNESS = 8.0
_LEAD_SECONDS, _LEAD_SMOOTHING = 0.33, 6.0


class Viewpoint:
    """It turns places in a maze, which count in cells, into pixels on the screen and back."""

    _margin = 0.0
    """This many cells of backdrop may show beyond the edge of a maze that is too large to fit."""

    def __init__(self, width: int, height: int) -> None:
        self.cells = Vector2(width, height)
        self.view = Rect(0, 0, 1, 1)
        self.size: float = 1
        """The width of a cell, in pixels."""
        self.centre = Vector2()
        self.origin = 0, 0
        """The pixel of the screen on which the centre of cell (-1, -1) falls."""

    def to_screen(self, place: Spot) -> Spot:
        x, y = self.origin
        return x + (place[0] + 1) * self.size, y + (place[1] + 1) * self.size

    def spot_at(self, pixel: Spot) -> Spot:
        x, y = (Vector2(pixel) - self.origin) / self.size
        return x - 1, y - 1

    @property
    def shows_all(self) -> bool:
        return all((self.cells[axis] + 1) * self.size <= self.view.size[axis] for axis in (0, 1))

    def pan(self, pixels: Vector2) -> None:
        self.centre = self._inside(self.centre - pixels / self.size)
        self._aim()

    def within_maze(self, place: Spot) -> Spot:
        x, y = self._inside(Vector2(place))
        return x, y

    def _inside(self, place: Vector2) -> Vector2:
        """Returns the nearest centre that shows no more than the margin beyond the maze's edge."""
        result = Vector2()
        for axis in (0, 1):
            half, cells = self.view.size[axis] / self.size / 2, self.cells[axis]
            if cells + 1 <= 2 * half:
                result[axis] = (cells - 1) / 2
            else:
                margin = min(self._margin, (cells + 1 - 2 * half) / 2)
                result[axis] = min(max(place[axis], half - 1 - margin), cells - half + margin)
        return result

    def _aim(self) -> None:
        centre = self._inside(self.centre) if self.shows_all else self.centre
        x, y = Vector2(self.view.center) - (centre + Vector2(1, 1)) * self.size
        self.origin = round(x), round(y)


class Camera(Viewpoint):
    """This viewpoint follows a runner on a critically damped spring, aimed a little ahead."""

    size: int
    _margin = 2.0

    def __init__(self, width: int, height: int, dark: bool = False) -> None:
        super().__init__(width, height)
        # In the dark, a small picture of the whole maze is mostly black.
        self._smallest = _SMALLEST_DARK if dark else _SMALLEST_WHOLE
        self._zoom = 0
        self._speed = Vector2()
        self._heading = Vector2()
        self._last: Vector2 | None = None

    def frame(self, view: Rect, scale: float) -> None:
        self.view = view
        fit = int(min(view.width / (self.cells.x + 1), view.height / (self.cells.y + 1)))
        whole = fit >= self._smallest * max(scale, 0.88)
        usual = min(fit, _LARGEST * scale) if whole else _FOLLOWING * scale
        least = min(usual, max(fit, 6 * scale, 5))
        most = max(usual, min(view.size) / _FEWEST_CELLS)
        limits = (math.log(limit / usual, _ZOOM_STEP) for limit in (least, most))
        self._zoom = min(max(self._zoom, math.floor(next(limits))), math.ceil(next(limits)))
        self.size = max(3, int(min(max(usual * _ZOOM_STEP**self._zoom, least), most)))
        self._aim()

    def zoom(self, steps: int) -> None:
        self._zoom += steps

    def cut(self) -> None:
        """Jump straight to wherever the runner is next."""
        self._last = None

    def follow(self, place: Spot, seconds: float, lead: bool = True) -> None:
        here = Vector2(place)
        moved = here - (here if self._last is None else self._last)
        teleported = moved.length() > 1 + _TOP_SPEED * seconds
        # A teleport within the view is a pan. One to its edge or beyond is a cut.
        in_view = self.view.scale_by(0.7 if teleported else 1).collidepoint(self.to_screen(place))
        if self._last is None or not in_view:
            self.centre, self._speed, self._heading = self._inside(here), Vector2(), Vector2()
        elif seconds > 0:
            pace = moved / seconds if lead and not teleported else Vector2()
            self._heading += (pace - self._heading) * (1 - math.exp(-_LEAD_SMOOTHING * seconds))
            self._spring(self._inside(here + self._heading * _LEAD_SECONDS), seconds)
        self._last = here
        self._aim()

    def _spring(self, target: Vector2, seconds: float) -> None:
        # The exact solution, so that the motion is the same at any frame rate.
        gap, decay = self.centre - target, math.exp(-_STIFFNESS * seconds)
        push = (self._speed + gap * _STIFFNESS) * seconds
        self.centre = target + (gap + push) * decay
        self._speed = (self._speed - push * _STIFFNESS) * decay
