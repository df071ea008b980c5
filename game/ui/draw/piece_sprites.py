"""Keys, doors, cheese and gates. A key and its doors share a shape as well as a colour."""

import math
from functools import lru_cache

import pygame

from game.formats.theme_file import Colour, Theme
from game.maze.grid import Direction
from game.ui.draw.pen import ANGLE, BLACK, OUTLINE, WHITE, Pen, Spot, ink_on, mix, star

KEY_COLOURS: tuple[Colour, ...] = ((232, 62, 72), (44, 124, 240), (166, 84, 226), (250, 140, 30))
CHEESE = (255, 208, 60)
_CRUST = (226, 150, 24)
DOOR_FRAMES = 6


def _emblem(number: int, centre: Spot, radius: float) -> list[Spot]:
    """A heart, a drop, a clover or a hexagon. No pad has any of them."""
    turns = [math.tau * step / 48 for step in range(48)]
    outlines = (
        [
            (
                1.05 * math.sin(t) ** 3,
                -(13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t))
                / 15
                - 0.12,
            )
            for t in turns
        ],
        [(1.05 * math.sin(t) * math.sin(t / 2), -1.1 * math.cos(t) - 0.08) for t in turns],
        [
            (r * math.sin(t), -r * math.cos(t) + 0.1)
            for t in turns
            for r in [0.5 + 0.6 * abs(math.cos(1.5 * t))]
        ],
        star(3, 1, 1),
    )
    return [(centre[0] + x * radius, centre[1] + y * radius) for x, y in outlines[number]]


def _rim(theme: Theme) -> Colour:
    """What sets a piece off from this theme's floor."""
    return OUTLINE if ink_on(theme.floor) == BLACK else WHITE


def _pen(size: int, colour: Colour, theme: Theme, angle: float = 0) -> Pen:
    glows = theme.wall_style == "glow"
    pen = Pen(size, colour if glows else _rim(theme), angle)
    for ring in range(8 if glows else 0):
        pen.disc((*colour, 12 * (ring + 1)), (0, 0), 1 - ring / 14)
    return pen


def _outlined(
    pen: Pen, corners: list[Spot], colour: Colour, rim: Colour, width: float = 0.14
) -> None:
    pen.line(rim, [*corners, corners[0]], width)
    pen.polygon(colour, corners)


@lru_cache(maxsize=64)
def key(size: int, number: int, theme: Theme) -> pygame.Surface:
    colour, rim = KEY_COLOURS[number], _rim(theme)
    pen = _pen(size, colour, theme)
    strokes = [(0, -0.1), (0, 0.76)], [(0, 0.72), (0.32, 0.72)], [(0, 0.42), (0.26, 0.42)]
    bow = _emblem(number, (0, -0.36), 0.46)
    pen.line(rim, [*bow, bow[0]], 0.14)
    for ink, width in ((rim, 0.32), (colour, 0.18)):
        for stroke in strokes:
            pen.line(ink, stroke, width)
    pen.polygon(colour, bow)
    pen.polygon(WHITE, _emblem(number, (0, -0.36), 0.2))
    return pen.done()


@lru_cache(maxsize=96)
def door(size: int, number: int, theme: Theme, frame: int = 0) -> pygame.Surface:
    """Seen from the front. It swings on its left side, and is wide open at DOOR_FRAMES."""
    colour, rim = KEY_COLOURS[number], _rim(theme)
    pen, turned = Pen(size, rim), frame / DOOR_FRAMES * 1.36
    arch = [
        (-0.68 * math.cos(step * math.pi / 12), -0.2 - 0.56 * math.sin(step * math.pi / 12))
        for step in range(13)
    ]
    shape = [(-0.68, 0.76), *arch, (0.68, 0.76)]

    def swung(corners: list[Spot]) -> list[Spot]:
        return [
            (-0.68 + (x + 0.68) * math.cos(turned), y + 0.13 * (x + 0.68) * math.sin(turned))
            for x, y in corners
        ]

    if frame:
        pen.line(mix(colour, theme.floor, 0.45), shape, 0.1)
    _outlined(pen, swung(shape), colour, rim, 0.13)
    for x in (-0.24, 0.24):
        pen.line(mix(colour, BLACK, 0.25), swung([(x, -0.68), (x, 0.72)]), 0.05)
    _outlined(pen, swung(_emblem(number, (0, 0.04), 0.4)), WHITE, mix(colour, BLACK, 0.45), 0.1)
    return pen.done()


@lru_cache(maxsize=32)
def cheese(size: int, theme: Theme) -> pygame.Surface:
    pen, rim = _pen(size, CHEESE, theme), _rim(theme)
    whole: list[Spot] = [
        (-0.72, 0.0),
        (0.28, -0.56),
        (0.56, -0.4),
        (0.72, -0.12),
        (0.72, 0.46),
        (-0.72, 0.54),
    ]
    _outlined(pen, whole, CHEESE, rim)
    pen.polygon(mix(CHEESE, WHITE, 0.5), whole[:4])
    for x, y, radius in (
        (-0.36, 0.27, 0.12),
        (0.08, 0.17, 0.15),
        (0.46, 0.27, 0.1),
        (0.24, -0.28, 0.09),
    ):
        pen.disc(_CRUST, (x, y), radius)
    return pen.done()


@lru_cache(maxsize=32)
def gate(size: int, way: Direction, theme: Theme) -> pygame.Surface:
    """Bare chevrons on the floor, where a pad is always a disc."""
    rim = _rim(theme)
    pen = Pen(size, rim, ANGLE[way])
    for ink, width in ((rim, 0.34), (theme.route, 0.2)):
        for x in (-0.3, 0.26):
            pen.line(ink, [(x - 0.2, -0.42), (x + 0.2, 0), (x - 0.2, 0.42)], width)
    return pen.done()


@lru_cache(maxsize=16)
def wish(size: int, number: int, theme: Theme) -> pygame.Surface:
    """A speech bubble with the key that a door wants. Its tip is at the bottom."""
    pen = Pen(size, OUTLINE)
    for ink, grow in ((OUTLINE, 0.07), (WHITE, 0)):
        pen.polygon(ink, [(-0.24 - grow, 0.4), (0.24 + grow, 0.4), (0, 0.86 + 2 * grow)])
        pen.disc(ink, (0, -0.2), 0.72 + grow)
    picture = pen.done()
    wanted = key(round(size * 0.62), number, theme)
    picture.blit(wanted, wanted.get_rect(center=(size / 2, size * 0.4)))
    return picture
