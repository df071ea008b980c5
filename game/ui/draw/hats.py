"""Hats are drawn from the front, and sit upright on a runner that faces the player."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.formats.theme_file import Colour
from game.rules.looks import Animal, Hat
from game.ui.draw.pen import OUTLINE, WHITE, Pen, Spot, blob, limb, plate, star

BROWS = {
    Animal.MOUSE: 0.24,
    Animal.CAT: 0.16,
    Animal.RABBIT: 0.28,
    Animal.FOX: 0.24,
    Animal.FROG: 0.04,
    Animal.TURTLE: 0.52,
    Animal.LADYBIRD: 0.4,
    Animal.HEDGEHOG: 0.3,
}
"""A hat's brim lies this far towards the animal's nose, just behind its eyes."""
_GOLD, _RED, _BLUE, _VIOLET = (255, 205, 50), (226, 52, 78), (52, 150, 240), (104, 70, 200)
_IVORY, _STEEL, _COAL = (255, 244, 214), (160, 170, 186), (70, 66, 84)
_EDGE = 0.05


class _Hatter(NamedTuple):
    """A hatter draws outlined shapes, whose spots are across and up from the middle of the brim."""

    pen: Pen
    brow: float

    def _placed(self, spots: Sequence[Spot]) -> list[Spot]:
        return [(self.brow - up, across) for across, up in spots]

    def shape(self, colour: Colour, corners: Sequence[Spot]) -> None:
        plate(self.pen, colour, self._placed(corners), _EDGE)

    def mirrored(self, colour: Colour, *half: Spot) -> None:
        self.shape(colour, [*half, *((-across, up) for across, up in reversed(half))])

    def band(self, colour: Colour, spots: Sequence[Spot], width: float) -> None:
        limb(self.pen, colour, self._placed(spots), width, _EDGE)

    def balls(self, colour: Colour, radius: float, *spots: Spot) -> None:
        blob(self.pen, colour, [(x, y, radius) for x, y in self._placed(spots)], _EDGE)


def draw_hat(pen: Pen, hat: Hat, brow: float = 0) -> None:
    hatter = _Hatter(pen, brow)
    match hat:
        case Hat.FLOWER:
            hatter.balls(WHITE, 0.14, *star(5, 0.2, 0, (0, 0.26))[::2])
            hatter.balls(_GOLD, 0.09, (0, 0.26))
        case Hat.PARTY:
            hatter.mirrored(_RED, (0.3, 0), (0, 0.7))
            hatter.band(_GOLD, [(-0.27, 0.03), (0.27, 0.03)], 0.09)
            hatter.balls(_GOLD, 0.1, (0, 0.72))
        case Hat.CAP:
            hatter.mirrored(_BLUE, (0.32, 0), (0.3, 0.24), (0.2, 0.38), (0.07, 0.43))
            hatter.band(WHITE, [(-0.29, 0.02), (0.58, 0.02)], 0.1)
        case Hat.BOW:
            hatter.mirrored(_RED, (0, 0.14), (0.44, -0.02), (0.5, 0.2), (0.44, 0.44), (0, 0.26))
            hatter.balls(_RED, 0.09, (0, 0.2))
        case Hat.TOP:
            hatter.mirrored(_COAL, (0.24, 0), (0.29, 0.62))
            hatter.band(_RED, [(-0.2, 0.16), (0.2, 0.16)], 0.1)
            hatter.band(_COAL, [(-0.42, 0.02), (0.42, 0.02)], 0.08)
        case Hat.HORNS:
            hatter.mirrored(_IVORY, (0.3, 0.04), (0.6, 0.24), (0.58, 0.66), (0.44, 0.36), (0, 0.2))
            hatter.mirrored(_STEEL, (0.32, 0), (0.29, 0.22), (0.18, 0.36), (0.06, 0.4))
        case Hat.WIZARD:
            hatter.shape(_VIOLET, [(-0.3, 0), (-0.1, 0.66), (0.3, 0.86), (0.16, 0.58), (0.3, 0)])
            hatter.band(_VIOLET, [(-0.48, 0.02), (0.48, 0.02)], 0.08)
            hatter.balls(_GOLD, 0.08, (0, 0.32))
        case Hat.HALO:
            ring = [(x, 0.34 + y * 0.45) for x, y in star(6, 0.38, 0.38)]
            hatter.band(_GOLD, [*ring, ring[0]], 0.1)
        case Hat.CROWN:
            hatter.mirrored(_GOLD, (0.32, 0), (0.44, 0.5), (0.17, 0.3), (0, 0.6))
            hatter.balls(_RED, 0.06, (0, 0.17))


@lru_cache(maxsize=32)
def hat_alone(size: int, hat: Hat) -> pygame.Surface:
    draw_hat(pen := Pen(size, OUTLINE, 90), hat, 0.32)
    return pen.done()
