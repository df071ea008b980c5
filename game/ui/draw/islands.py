"""The journey's map is made of islands, each with a stretch of road that winds across it."""

import math
from bisect import bisect
from functools import lru_cache
from itertools import accumulate, pairwise

import pygame

from game.formats.theme_file import Theme
from game.ui.draw.pen import BLACK, OUTLINE, WHITE, Pen, Spot, mix

ROAD = (240, 216, 164)
ROAD_WIDTH = 0.13
_SAND, _TRUNK, _LEAVES = (226, 196, 132), (122, 84, 52), (58, 150, 84)
_GRASSES = (
    (128, 196, 98),
    (132, 186, 226),
    (140, 112, 206),
    (236, 178, 92),
    (206, 112, 92),
    (96, 190, 170),
    (226, 150, 186),
    (164, 206, 92),
)


def _road(share: float) -> Spot:
    """Returns a spot on the road, which runs across a pen's square from left to right."""
    swing = math.sin(2 * math.pi * share) * math.sin(math.pi * share) ** 0.6
    return 2 * share - 1, 0.42 * swing


@lru_cache(maxsize=8)
def stones(count: int) -> list[Spot]:
    """Returns that many spots, evenly spaced along the part of the road that is on land."""
    spots = [_road(share / 100) for share in range(11, 89)]
    along = [0, *accumulate(math.dist(*pair) for pair in pairwise(spots))]

    def spot_at(distance: float) -> Spot:
        end = min(bisect(along, distance), len(spots) - 1)
        share = (distance - along[end - 1]) / (along[end] - along[end - 1])
        (x, y), (next_x, next_y) = spots[end - 1], spots[end]
        return x + (next_x - x) * share, y + (next_y - y) * share

    return [spot_at(along[-1] * number / max(1, count - 1)) for number in range(count)]


def sea(theme: Theme) -> tuple[int, int, int]:
    return mix(theme.backdrop, (52, 130, 200), 0.3)


@lru_cache(maxsize=16)
def island(size: int, number: int, leftwards: bool, theme: Theme) -> pygame.Surface:
    pen, grass = Pen(size, sea(theme)), _GRASSES[number % len(_GRASSES)]

    def shore(grow: float, drop: float = 0) -> list[Spot]:
        angles = [math.pi * step / 36 for step in range(72)]
        radii = (
            1 + 0.04 * math.sin(5 * one + 2 * number) + 0.03 * math.cos(3 * one) for one in angles
        )
        return [
            ((0.84 * r + grow) * math.cos(one), (0.56 * r + grow) * math.sin(one) + drop)
            for one, r in zip(angles, radii, strict=True)
        ]

    pen.polygon(mix(sea(theme), WHITE, 0.16), shore(0.09, 0.04))
    pen.polygon(mix(_SAND, BLACK, 0.35), shore(0.04, 0.05))
    pen.polygon(_SAND, shore(0.04))
    pen.polygon(grass, shore(0))
    road = [_road(step / 40) for step in range(41)]
    pen.line(mix(ROAD, BLACK, 0.35), road[1:-1], ROAD_WIDTH + 0.03)
    pen.line(ROAD, road, ROAD_WIDTH)
    for x, y in ((0.58, 0.14), (0.2, 0.36), (0.42, 0.28)):
        pen.line(_TRUNK, [(x, y), (x, y + 0.12)], 0.04)
        pen.disc(OUTLINE, (x, y - 0.02), 0.105)
        pen.disc(_LEAVES, (x, y - 0.02), 0.09)
        pen.disc(mix(_LEAVES, WHITE, 0.3), (x - 0.025, y - 0.05), 0.035)
    return pygame.transform.flip(pen.done(), leftwards, False)
