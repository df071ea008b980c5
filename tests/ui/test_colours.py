"""Threads, keys and runners stay distinct in every theme, with any common colour blindness."""

from itertools import combinations, product

import pytest

from game.rules.looks import Coat
from game.ui.draw.animals import fur_of
from game.ui.draw.piece_sprites import KEY_COLOURS
from tests.colour_vision import VISIONS, distance, lab

APART, COATS_APART = 25, 20
"""These are the least distances, in ΔE. Ten coats have to share what four keys do."""


@pytest.fixture(params=VISIONS)
def too_close(request, game):
    """Returns the pairs of colours, out of those that each theme gives, that look too alike."""

    def find(least, pairs_of):
        themes = game.app.themes
        assert len(themes) >= 5
        return [
            (name, *pair)
            for name in themes
            for pair in pairs_of(game.app.theme(name))
            if distance(*pair, request.param) < least
        ]

    return find


def test_the_measure_gives_known_values_and_finds_a_red_thread_on_a_green_hedge_alike():
    assert lab((255, 0, 0), "usual") == pytest.approx((53.24, 80.09, 67.20), abs=0.05)
    red, green = (212, 58, 50), (63, 143, 69)
    assert distance(red, green, "deuteranopia") < COATS_APART < distance(red, green, "usual") / 4


def test_the_thread_stands_out_from_the_floor_the_walls_and_the_shortest_route(too_close):
    def pairs(theme):
        walls = theme.wall, theme.wall_detail, theme.wall_side
        return product([theme.thread], (theme.floor, theme.floor_mark, *walls, theme.route))

    assert too_close(APART, pairs) == []


def test_the_keys_differ_from_each_other_and_the_floor(too_close):
    assert too_close(APART, lambda theme: combinations((*KEY_COLOURS, theme.floor), 2)) == []


def test_the_coats_differ_from_each_other_and_the_floor(too_close):
    def pairs(theme):
        return combinations((*(fur_of(coat, theme) for coat in Coat), theme.floor), 2)

    assert too_close(COATS_APART, pairs) == []
