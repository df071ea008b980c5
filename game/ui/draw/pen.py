"""Smooth shapes: drawn large, then scaled down."""

import math
from collections.abc import Sequence
from itertools import pairwise

import pygame

from game.formats.theme_file import Colour
from game.maze.grid import DOWN, LEFT, RIGHT, UP

Spot = tuple[float, float]
Ink = Colour | tuple[int, int, int, int]
ANGLE = {RIGHT: 0, DOWN: 90, LEFT: 180, UP: 270}
BLACK, WHITE, OUTLINE = (0, 0, 0), (255, 255, 255), (34, 26, 38)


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
    """Black or white, whichever reads better."""
    return BLACK if luminance(colour) > 0.179 else WHITE


def star(points: int, outer: float, inner: float, centre: Spot = (0, 0)) -> list[Spot]:
    """Corners that point up. With equal radii, it is a regular polygon of twice the points."""
    angles = (math.pi * corner / points for corner in range(2 * points))
    radii = [outer, inner] * points
    return [
        (centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle))
        for angle, radius in zip(angles, radii, strict=True)
    ]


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

    def _place(self, spot: Spot) -> Spot:
        x, y = spot[0] * self._stretch, spot[1] / self._stretch
        turned = x * self._cos - y * self._sin, x * self._sin + y * self._cos
        return (turned[0] + 1) * self._half, (turned[1] + 1) * self._half

    def disc(self, ink: Ink, centre: Spot, radius: float, rim: float = 0) -> None:
        width = max(1, round(rim * self._half)) if rim else 0
        pygame.draw.circle(self._surface, ink, self._place(centre), radius * self._half, width)

    def polygon(self, ink: Ink, corners: Sequence[Spot]) -> None:
        pygame.draw.polygon(self._surface, ink, [self._place(corner) for corner in corners])

    def box(self, ink: Ink, left: float, top: float, right: float, bottom: float) -> None:
        self.polygon(ink, [(left, top), (right, top), (right, bottom), (left, bottom)])

    def line(self, ink: Ink, spots: Sequence[Spot], width: float) -> None:
        """With round ends and joints."""
        for (ax, ay), (bx, by) in pairwise(spots):
            share = width / 2 / (math.hypot(bx - ax, by - ay) or 1)
            dx, dy = (by - ay) * share, (ax - bx) * share
            self.polygon(
                ink,
                [(ax + dx, ay + dy), (bx + dx, by + dy), (bx - dx, by - dy), (ax - dx, ay - dy)],
            )
        for spot in spots:
            self.disc(ink, spot, width / 2)

    def done(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._surface, (self._size, self._size))
