"""The pool of light round a runner who cannot see far."""

import math
from functools import lru_cache
from itertools import product

import pygame
from pygame import Rect

from game.ui.draw.areas import around
from game.ui.draw.pen import WHITE, Spot, mix

_DIM = (70, 104, 205)
"""This moonlight tints a cell that has been seen and is now out of sight."""
_BRIGHT_SHARE = 0.55
_WIDEST = 1500
"""A pool with a larger radius than this, in pixels, is all but off the screen."""
_WIDEST_WHOLE, _BLOCK = 360, 128
"""To make all of a larger pool would hold up a zoom, so it is made in blocks as they show."""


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


class _Blocks(dict[tuple[int, int], pygame.Surface | None]):
    """Holds the blocks of a large pool by their corners. A fully lit block is None."""

    def __init__(self, radius: int) -> None:
        self._bright = radius * _BRIGHT_SHARE
        self._whole = Rect(0, 0, 2 * radius, 2 * radius)
        self._scale = _WIDEST_WHOLE / radius

    def __missing__(self, corner: tuple[int, int]) -> pygame.Surface | None:
        area = self._whole.clip(corner, (_BLOCK, _BLOCK))
        corners = product((area.left, area.right), (area.top, area.bottom))
        is_lit = all(math.dist(one, self._whole.center) < self._bright for one in corners)
        block = self[corner] = None if is_lit else self._enlarged(area)
        return block

    def _enlarged(self, area: Rect) -> pygame.Surface:
        source = Rect(
            [int(at * self._scale) for at in area.topleft],
            [max(1, int(side * self._scale)) for side in area.size],
        )
        return pygame.transform.scale(_pool(_WIDEST_WHOLE).subsurface(source), area.size)


_blocks = lru_cache(maxsize=2)(_Blocks)


def _shade_by_blocks(surface: pygame.Surface, part: Rect, pool: Rect) -> None:
    """`part` counts from the pool's corner."""
    blocks = _blocks(pool.width // 2)
    lefts = range(part.left - part.left % _BLOCK, part.right, _BLOCK)
    tops = range(part.top - part.top % _BLOCK, part.bottom, _BLOCK)
    for left, top in product(lefts, tops):
        if block := blocks[left, top]:
            piece = part.clip(left, top, _BLOCK, _BLOCK)
            place, source = piece.move(pool.topleft), piece.move(-left, -top)
            surface.blit(block, place, source, pygame.BLEND_RGB_MULT)


def pool_of(centre: Spot, radius: int) -> Rect | None:
    """Returns the square round a pool of light, or None if it is so wide that all is lit."""
    corner = round(centre[0]) - radius, round(centre[1]) - radius
    return Rect(corner, (2 * radius, 2 * radius)) if radius <= _WIDEST else None


def darken(surface: pygame.Surface, area: Rect, pool: Rect) -> None:
    """Shades the area, from bright at the middle of the pool to dim at its edge and beyond."""
    if lit := area.clip(pool):
        part = lit.move(-pool.left, -pool.top)
        if (radius := pool.width // 2) > _WIDEST_WHOLE:
            _shade_by_blocks(surface, part, pool)
        else:
            surface.blit(_pool(radius), lit, part, pygame.BLEND_RGB_MULT)
    for part in around(area, pool):
        surface.fill(_DIM, part, pygame.BLEND_RGB_MULT)
