"""The runners, drawn at any size. Each is seen from above, facing right."""

from functools import lru_cache

import pygame

from game.formats.theme_file import Colour, Theme
from game.rules.looks import Animal, Coat, Hat, Look
from game.ui.draw.hats import BROWS, draw_hat
from game.ui.draw.pen import BLACK, OUTLINE, WHITE, Disc, Pen, blob, limb, mix, plate, star

_WHISKER, _PINK, _CREAM = (150, 135, 140), (247, 150, 165), (255, 240, 214)
_COATS = {
    Coat.RED: (202, 26, 37),
    Coat.ORANGE: (221, 123, 21),
    Coat.YELLOW: (233, 194, 5),
    Coat.GREEN: (107, 204, 93),
    Coat.SKY: (108, 228, 253),
    Coat.BLUE: (14, 123, 251),
    Coat.PURPLE: (160, 106, 205),
    Coat.PINK: (239, 143, 192),
    Coat.BROWN: (171, 126, 91),
}
_SIDES = (-1, 1)


def fur_of(coat: Coat, theme: Theme) -> Colour:
    return _COATS.get(coat, theme.runner)


def _taper(start: Disc, end: Disc) -> list[Disc]:
    (x, y, radius), (last_x, last_y, last_radius) = start, end
    return [
        (x + (last_x - x) * part, y + (last_y - y) * part, radius + (last_radius - radius) * part)
        for part in (step / 10 for step in range(11))
    ]


def _feet(pen: Pen, colour: Colour, x: float, y: float, stride: int, size: float = 0.09) -> None:
    for side in _SIDES:
        blob(pen, colour, [(x + 0.13 * stride * side, y * side, size)])


def _eyes(pen: Pen, x: float, y: float, radius: float = 0.07) -> None:
    for side in _SIDES:
        pen.disc(OUTLINE, (x, y * side), radius)
        pen.disc(WHITE, (x - radius / 3, y * side - radius / 3), radius / 3)


def _whiskers(pen: Pen, x: float) -> None:
    for side in _SIDES:
        for tip in ((x + 0.16, 0.5 * side), (x + 0.3, 0.34 * side)):
            pen.line(_WHISKER, [(x, 0.05 * side), tip], 0.035)


def _mouse(pen: Pen, fur: Colour, stride: int) -> None:
    _feet(pen, _PINK, -0.36, 0.45, stride, 0.08)
    _whiskers(pen, 0.62)
    blob(pen, fur, [(-0.24 + 0.088 * n, 0, 0.43 * (1 - (n / 11.5) ** 2)) for n in range(11)])
    for side in _SIDES:
        blob(pen, fur, [(0.08, 0.42 * side, 0.245)])
        pen.disc(_PINK, (0.08, 0.42 * side), 0.16)
    _eyes(pen, 0.43, 0.13, 0.066)
    blob(pen, _PINK, [(0.76, 0, 0.065)])


def _cat(pen: Pen, fur: Colour, stride: int) -> None:
    dark = mix(fur, BLACK, 0.3)
    limb(pen, dark, [(-0.55, 0), (-0.76, 0.08), (-0.8, 0.3), (-0.68, 0.48)], 0.14)
    _feet(pen, _CREAM, -0.38, 0.35, stride)
    blob(pen, fur, _taper((-0.34, 0, 0.32), (0, 0, 0.3)))
    for x in (-0.5, -0.32):
        pen.line(dark, [(x, -0.18), (x, 0.18)], 0.08)
    for side in _SIDES:
        plate(pen, fur, [(0.36, 0.44 * side), (-0.2, 0.6 * side), (-0.02, 0.1 * side)])
    blob(pen, fur, _taper((0.36, -0.1, 0.39), (0.36, 0.1, 0.39)))
    for side in _SIDES:
        pen.polygon(_PINK, [(0.1, 0.46 * side), (-0.11, 0.53 * side), (-0.04, 0.32 * side)])
        for tip in ((0.56, 0.68 * side), (0.74, 0.6 * side)):
            pen.line(OUTLINE, [(0.56, 0.3 * side), tip], 0.035)
    _eyes(pen, 0.36, 0.21, 0.09)
    pen.polygon(OUTLINE, [(0.5, -0.08), (0.5, 0.08), (0.62, 0)])


def _rabbit(pen: Pen, fur: Colour, stride: int) -> None:
    _feet(pen, _CREAM, -0.4, 0.38, stride, 0.11)
    blob(pen, WHITE, [(-0.72, 0, 0.15)])
    blob(pen, fur, _taper((-0.26, 0, 0.36), (0.1, 0, 0.28)))
    for side in _SIDES:
        blob(pen, fur, _taper((0.24, 0.18 * side, 0.1), (-0.42, 0.56 * side, 0.17)))
        pen.line(_PINK, [(0, 0.32 * side), (-0.42, 0.56 * side)], 0.13)
    blob(pen, fur, _taper((0.4, 0, 0.35), (0.54, 0, 0.28)))
    _eyes(pen, 0.47, 0.17, 0.075)
    pen.disc(OUTLINE, (0.72, 0), 0.09)
    pen.disc(_PINK, (0.72, 0), 0.055)


def _fox(pen: Pen, fur: Colour, stride: int) -> None:
    dark, swish = mix(fur, BLACK, 0.55), 0.16 + 0.06 * stride
    _feet(pen, dark, -0.16, 0.32, stride, 0.08)
    tip = _taper((-0.68, swish, 0.19), (-0.83, swish + 0.16, 0.05))
    blob(pen, fur, [*_taper((-0.3, 0, 0.1), (-0.6, swish * 0.7, 0.23)), *tip])
    for x, y, radius in tip:
        pen.disc(WHITE, (x, y), radius)
    blob(pen, fur, _taper((-0.16, 0, 0.27), (0.1, 0, 0.27)))
    for side in _SIDES:
        plate(pen, dark, [(0.3, 0.46 * side), (-0.2, 0.54 * side), (0.06, 0.12 * side)])
    plate(pen, WHITE, [(0.04, -0.24), (0.34, -0.56), (0.86, 0), (0.34, 0.56), (0.04, 0.24)])
    brow = [(0.04, 0.24), (0.28, 0.5), (0.42, 0.3), (0.56, 0.1)]
    pen.polygon(fur, [*brow, (0.86, 0), *((x, -y) for x, y in brow[::-1])])
    _eyes(pen, 0.42, 0.2)
    pen.disc(OUTLINE, (0.84, 0), 0.1)


def _frog(pen: Pen, fur: Colour, stride: int) -> None:
    for side in _SIDES:
        heel = -0.66 - 0.08 * stride, 0.52 * side
        limb(pen, fur, [(-0.4, 0.2 * side), (-0.14, 0.62 * side), heel], 0.17)
        limb(pen, fur, [(0.1, 0.3 * side), (0.3, 0.66 * side)], 0.11)
    blob(pen, fur, _taper((-0.26, 0, 0.33), (0.3, 0, 0.45)))
    for x, y in ((-0.34, 0.08), (-0.12, -0.14), (-0.02, 0.16)):
        pen.disc(mix(fur, BLACK, 0.25), (x, y), 0.08)
    for side in _SIDES:
        blob(pen, WHITE, [(0.3, 0.28 * side, 0.17)])
    _eyes(pen, 0.34, 0.28, 0.1)
    pen.line(OUTLINE, [(0.58, -0.18), (0.64, -0.07), (0.64, 0.07), (0.58, 0.18)], 0.05)


def _turtle(pen: Pen, fur: Colour, stride: int) -> None:
    skin, dark = (206, 226, 150), mix(fur, BLACK, 0.4)
    plate(pen, skin, [(-0.6, -0.08), (-0.86, 0), (-0.6, 0.08)])
    _feet(pen, skin, -0.48, 0.48, stride, 0.13)
    _feet(pen, skin, 0.24, 0.5, -stride, 0.13)
    blob(pen, skin, _taper((0.4, 0, 0.16), (0.64, 0, 0.24)))
    _eyes(pen, 0.7, 0.11, 0.06)
    blob(pen, fur, [(-0.12, 0, 0.54)])
    inner, outer = (star(3, radius, radius, (-0.12, 0)) for radius in (0.26, 0.52))
    pen.polygon(mix(fur, WHITE, 0.35), inner)
    for seam in ([*inner, inner[0]], *zip(inner, outer, strict=True)):
        pen.line(dark, seam, 0.06)


def _ladybird(pen: Pen, fur: Colour, stride: int) -> None:
    for side in _SIDES:
        for x in (-0.5, -0.14, 0.22):
            pen.line(OUTLINE, [(-0.1, 0), (x + 0.08 * stride * side, 0.73 * side)], 0.08)
        limb(pen, _CREAM, [(0.6, 0.1 * side), (0.82, 0.3 * side)], 0.02)
    blob(pen, (84, 74, 96), [(0.46, 0, 0.27)])
    blob(pen, fur, [(-0.14, 0, 0.56)])
    pen.line(OUTLINE, [(-0.7, 0), (0.42, 0)], 0.06)
    for side in _SIDES:
        for x, y, radius in ((-0.44, 0.2, 0.09), (-0.16, 0.35, 0.11), (0.12, 0.2, 0.09)):
            pen.disc(OUTLINE, (x, y * side), radius)
        pen.disc(WHITE, (0.59, 0.13 * side), 0.1)
    _eyes(pen, 0.61, 0.13, 0.055)


def _hedgehog(pen: Pen, fur: Colour, stride: int) -> None:
    _feet(pen, _CREAM, 0.3, 0.46, stride, 0.08)
    plate(pen, mix(fur, BLACK, 0.2), star(13, 0.72, 0.52, (-0.16, 0)))
    pen.polygon(fur, star(9, 0.5, 0.34, (-0.12, 0)))
    pen.polygon(mix(fur, WHITE, 0.35), star(6, 0.24, 0.13, (-0.12, 0)))
    blob(pen, _CREAM, _taper((0.4, 0, 0.29), (0.76, 0, 0.07)))
    _eyes(pen, 0.48, 0.13, 0.06)
    pen.disc(OUTLINE, (0.83, 0), 0.1)


_DRAW = {
    Animal.MOUSE: _mouse,
    Animal.CAT: _cat,
    Animal.RABBIT: _rabbit,
    Animal.FOX: _fox,
    Animal.FROG: _frog,
    Animal.TURTLE: _turtle,
    Animal.LADYBIRD: _ladybird,
    Animal.HEDGEHOG: _hedgehog,
}
FACING_YOU = 90
"""At this angle a face is the right way up."""


def animal(
    size: int,
    kind: Animal,
    fur: Colour,
    angle: int,
    stretch: float = 1,
    stride: int = 0,
    hat: Hat = Hat.NONE,
) -> pygame.Surface:
    # A cache tells a default from the same value written out, and would draw the picture twice.
    return _animal(size, kind, fur, angle, stretch, stride, hat)


@lru_cache(maxsize=1024)
def _animal(
    size: int, kind: Animal, fur: Colour, angle: int, stretch: float, stride: int, hat: Hat
) -> pygame.Surface:
    if rest := angle - angle % 90:
        # A quarter turn loses nothing, and is far quicker than drawing.
        unturned = animal(size, kind, fur, angle % 90, stretch, stride, hat)
        return pygame.transform.rotate(unturned, -rest)
    return draw_animal(Pen(size, OUTLINE, angle, stretch), kind, fur, stride, hat)


def draw_animal(
    pen: Pen, kind: Animal, fur: Colour, stride: int, hat: Hat = Hat.NONE
) -> pygame.Surface:
    _DRAW[kind](pen, fur, stride)
    draw_hat(pen, hat, BROWS[kind])
    return pen.done()


@lru_cache(maxsize=512)
def faded(picture: pygame.Surface, alpha: int) -> pygame.Surface:
    faded = picture.copy()
    faded.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return faded


def portrait(
    size: int, look: Look, theme: Theme, angle: int = FACING_YOU, alpha: int = 255
) -> pygame.Surface:
    picture = animal(size, look.animal, fur_of(look.coat, theme), angle, hat=look.hat)
    return picture if alpha == 255 else faded(picture, alpha)
