from random import Random

from pygame import Rect

from game.ui.draw.areas import around, clusters


def some_areas(chance, count):
    return [Rect([chance.randrange(12) for _ in range(4)]) for _ in range(count)]


def points(*areas):
    return [
        (x, y)
        for one in areas
        for x in range(one.left, one.right)
        for y in range(one.top, one.bottom)
    ]


def test_around_gives_each_point_outside_once():
    chance = Random(1)
    for _ in range(500):
        outer, inner = some_areas(chance, 2)
        assert sorted(points(*around(outer, inner))) == sorted({*points(outer)} - {*points(inner)})


def test_clusters_cover_all_and_leave_the_areas_as_they_were():
    chance = Random(2)
    for _ in range(200):
        areas = some_areas(chance, 6)
        before = points(*areas)
        assert {*points(*clusters(areas))} >= {*before}
        assert points(*areas) == before


def test_only_areas_that_overlap_are_joined():
    areas = [Rect(0, 0, 4, 4), Rect(9, 9, 2, 2), Rect(3, 3, 2, 2), Rect(20, 20, 0, 0)]
    assert clusters(areas) == [Rect(0, 0, 5, 5), Rect(9, 9, 2, 2)]
