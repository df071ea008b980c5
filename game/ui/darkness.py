"""The pool of light round a runner who cannot see far."""

from functools import lru_cache

import pygame
from pygame import Rect

from game.ui.pen import WHITE, Spot, mix
from game.ui.world import around

_DIM = (84, 88, 112)
"""What is left of the colours of a cell that has been seen and is now out of sight."""
_BRIGHT_SHARE = 0.55
_WIDEST = 1500
"""In pixels. A pool with a larger radius is all but off the screen."""


@lru_cache(maxsize=2)
def _pool(radius: int) -> pygame.Surface:
    half = 96
    small = pygame.Surface((2 * half, 2 * half))
    small.fill(_DIM)
    for ring in range(half - 1, 0, -1):
        light = min(1.0, (1 - ring / half) / (1 - _BRIGHT_SHARE))
        colour = mix(_DIM, WHITE, light * light * (3 - 2 * light))
        pygame.draw.circle(small, colour, (half, half), ring)
    return pygame.transform.smoothscale(small, (2 * radius, 2 * radius))


def darken(surface: pygame.Surface, area: Rect, centre: Spot, radius: int) -> None:
    if radius <= _WIDEST:
        pool = _pool(radius)
        rect = pool.get_rect(center=centre)
        surface.blit(pool, rect, special_flags=pygame.BLEND_RGB_MULT)
        for part in around(area, rect):
            surface.fill(_DIM, part, special_flags=pygame.BLEND_RGB_MULT)
