"""The pool of light round a runner who cannot see far."""

from functools import lru_cache

import pygame
from pygame import Rect

from game.ui.draw.areas import around
from game.ui.draw.pen import WHITE, Spot, mix

_DIM = (70, 104, 205)
"""Moonlight: what is left of the colours of a cell that has been seen and is now out of sight."""
_BRIGHT_SHARE = 0.55
_WIDEST = 1500
"""In pixels. A pool with a larger radius is all but off the screen."""


@lru_cache(maxsize=2)
def _pool(radius: int) -> pygame.Surface:
    half = 128
    small = pygame.Surface((2 * half, 2 * half))
    small.fill(_DIM)
    for ring in range(half - 1, 0, -1):
        light = min(1.0, (1 - ring / half) / (1 - _BRIGHT_SHARE))
        colour = mix(_DIM, WHITE, light * light * (3 - 2 * light))
        pygame.draw.circle(small, colour, (half, half), ring)
    pool = pygame.transform.smoothscale(small, (2 * radius, 2 * radius))
    # Scaling darkens a little, which would show the pool's square against the dimness round it.
    pool.fill(_DIM, special_flags=pygame.BLEND_RGB_MAX)
    return pool


def pool_of(centre: Spot, radius: int) -> Rect | None:
    """The square round a pool of light. None if it is so wide that all is lit."""
    corner = round(centre[0]) - radius, round(centre[1]) - radius
    return Rect(corner, (2 * radius, 2 * radius)) if radius <= _WIDEST else None


def darken(surface: pygame.Surface, area: Rect, pool: Rect) -> None:
    """From bright at the middle of the pool to dim at its edge and beyond."""
    if lit := area.clip(pool):
        part = lit.move(-pool.left, -pool.top)
        surface.blit(_pool(pool.width // 2), lit, part, pygame.BLEND_RGB_MULT)
    for part in around(area, pool):
        surface.fill(_DIM, part, pygame.BLEND_RGB_MULT)
