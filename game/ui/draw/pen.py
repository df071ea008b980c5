"""Smooth shapes: drawn large, then scaled down."""

import math
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from itertools import pairwise
from typing import NamedTuple

import pygame

from game.formats.theme_file import Colour
from game.maze.grid import DOWN, LEFT, RIGHT, UP

Spot = tuple[float, float]
Disc = tuple[float, float, float]
Ink = Colour | tuple[int, int, int, int]
ANGLE = {RIGHT: 0, DOWN: 90, LEFT: 180, UP: 270}
BLACK, WHITE, OUTLINE = (0, 0, 0), (255, 255, 255), (34, 26, 38)
EDGE = 0.07
"""An outline is this wide, unless another width is given."""


def mix(first: Colour, second: Colour, share: float) -> Colour:
    r, g, b = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return r, g, b


def luminance(colour: Colour) -> float:
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
        for c in (v / 255 for v in colour)
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def ink_on(colour: Colour) -> Colour:
    """Returns black or white, whichever reads better on the colour."""
    return BLACK if luminance(colour) > 0.179 else WHITE


def star(points: int, outer: float, inner: float, centre: Spot = (0, 0)) -> list[Spot]:
    """Returns the corners of an upright star. With equal radii, it is a regular polygon."""
    angles = (math.pi * corner / points for corner in range(2 * points))
    radii = [outer, inner] * points
    return [
        (centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle))
        for angle, radius in zip(angles, radii, strict=True)
    ]


class Mark(NamedTuple):
    """A mark is one thing that a pen drew: a line, a disc round one spot, or a polygon."""

    ink: Ink
    spots: list[Spot]
    width: float = 0
    """A line or a ring has a width, and what is filled has none."""
    radius: float = 0


_tapes: ContextVar[list[list[Mark]] | None] = ContextVar("tapes", default=None)


def recorded(draw: Callable[[], object]) -> list[Mark]:
    """Returns the marks of the first pen that `draw` makes, for a browser to draw again."""
    tapes: list[list[Mark]] = []
    token = _tapes.set(tapes)
    try:
        draw()
    finally:
        _tapes.reset(token)
    return tapes[0]


class Pen:
    """Draws on a square that runs from -1 to 1, turned by `angle` degrees clockwise."""

    def __init__(
        self, size: int, edge: Colour = BLACK, angle: float = 0, stretch: float = 1
    ) -> None:
        self._size = max(1, size)
        large = self._size * (4 if size < 96 else 2)
        self._half = large / 2
        self._surface = pygame.Surface((large, large), pygame.SRCALPHA)
        # Scaling blends in the colour of the clear pixels too, so it is that of the shape's edge.
        self._surface.fill((*edge, 0))
        self._cos, self._sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        self._stretch = stretch
        self._tape: list[Mark] | None = None
        if (tapes := _tapes.get()) is not None:
            self._tape = []
            tapes.append(self._tape)

    def _note(self, ink: Ink, spots: Sequence[Spot], width: float = 0, radius: float = 0) -> None:
        if self._tape is not None:
            placed = [(x / self._half - 1, y / self._half - 1) for x, y in map(self._place, spots)]
            self._tape.append(Mark(ink, placed, width, radius))

    def _place(self, spot: Spot) -> Spot:
        x, y = spot[0] * self._stretch, spot[1] / self._stretch
        turned = x * self._cos - y * self._sin, x * self._sin + y * self._cos
        return (turned[0] + 1) * self._half, (turned[1] + 1) * self._half

    def disc(self, ink: Ink, centre: Spot, radius: float, rim: float = 0) -> None:
        self._note(ink, [centre], rim, radius)
        width = max(1, round(rim * self._half)) if rim else 0
        pygame.draw.circle(self._surface, ink, self._place(centre), radius * self._half, width)

    def polygon(self, ink: Ink, corners: Sequence[Spot]) -> None:
        self._note(ink, corners)
        pygame.draw.polygon(self._surface, ink, [self._place(corner) for corner in corners])

    def box(self, ink: Ink, left: float, top: float, right: float, bottom: float) -> None:
        self.polygon(ink, [(left, top), (right, top), (right, bottom), (left, bottom)])

    def line(self, ink: Ink, spots: Sequence[Spot], width: float) -> None:
        """Draws a line with round ends and joints."""
        self._note(ink, spots, width)
        tape, self._tape = self._tape, None
        for (ax, ay), (bx, by) in pairwise(spots):
            share = width / 2 / (math.hypot(bx - ax, by - ay) or 1)
            dx, dy = (by - ay) * share, (ax - bx) * share
            self.polygon(
                ink,
                [(ax + dx, ay + dy), (bx + dx, by + dy), (bx - dx, by - dy), (ax - dx, ay - dy)],
            )
        for spot in spots:
            self.disc(ink, spot, width / 2)
        self._tape = tape

    def done(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._surface, (self._size, self._size))


def blob(pen: Pen, colour: Colour, discs: Sequence[Disc], edge: float = EDGE) -> None:
    """Draws discs that run together inside one outline."""
    for ink, grow in ((OUTLINE, edge), (colour, 0)):
        for x, y, radius in discs:
            pen.disc(ink, (x, y), radius + grow)


def limb(pen: Pen, colour: Colour, spots: Sequence[Spot], width: float, edge: float = EDGE) -> None:
    """Draws a line inside an outline."""
    pen.line(OUTLINE, spots, width + 2 * edge)
    pen.line(colour, spots, width)


def plate(pen: Pen, colour: Colour, corners: Sequence[Spot], edge: float = EDGE) -> None:
    """Draws a polygon inside an outline."""
    pen.line(OUTLINE, [*corners, corners[0]], 2 * edge)
    pen.polygon(colour, corners)
