from itertools import pairwise

import pygame
import pytest

from game.ui.maze_view.ground.darkness import darken, pool_of


def lit(radius):
    pool = pool_of((radius + 3, radius + 3), radius)
    surface = pygame.Surface(pool.inflate(6, 6).size)
    surface.fill("white")
    darken(surface, surface.get_rect(), pool)
    return surface


@pytest.mark.parametrize("radius", [361, 513, 777, 1409])
def test_a_large_pool_is_a_small_one_enlarged_and_has_no_seams(radius):
    large, small = lit(radius), lit(360)
    for y in (0.2, 1, 1.7):
        line = [large.get_at((x, round(y * radius) + 3)).r for x in range(large.width)]
        assert max(abs(a - b) for a, b in pairwise(line)) <= 6
        for x in range(0, 2 * radius, 7):
            expected = small.get_at((x * 360 // radius + 3, round(y * 360) + 3)).r
            assert line[x + 3] == pytest.approx(expected, abs=6)
