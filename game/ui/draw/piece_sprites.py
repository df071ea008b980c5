"""The pieces and the Minotaur. A key and its doors share a shape as well as a colour."""

import math
from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache

import pygame

from game.formats.theme_file import Colour, Theme
from game.maze import piece_kinds
from game.maze.grid import DIRECTIONS, VECTOR, Direction
from game.maze.piece_kinds import Part
from game.ui.draw.pen import ANGLE, BLACK, OUTLINE, WHITE, Pen, Spot, ink_on, mix, star

KEY_COLOURS: tuple[Colour, ...] = ((232, 62, 72), (68, 153, 253), (117, 23, 195), (250, 150, 30))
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


@lru_cache(maxsize=4)
def ring(size: int, theme: Theme) -> pygame.Surface:
    """A ring points a piece out, and leaves it and the walls round it in view."""
    pen = Pen(size, _rim(theme))
    pen.disc(_rim(theme), (0, 0), 0.98, 0.13)
    pen.disc(theme.accent, (0, 0), 0.955, 0.08)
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


class Mood(Enum):
    KEEN = auto()
    CROSS = auto()
    GLAD = auto()


def _eyes(pen: Pen, way: Direction | None) -> None:
    dx, dy = VECTOR[way] if way else (0, 0)
    for side in (-1, 1):
        pen.disc(WHITE, (0.23 * side, -0.13), 0.18)
        pen.disc(OUTLINE, (0.23 * side + 0.08 * dx, -0.13 + 0.08 * dy), 0.095)


def _bull(pen: Pen, inks: tuple[Colour, Colour, Colour], grow: float) -> None:
    """Draws his horns, ears, head and muzzle, each larger by `grow`."""
    horn, hide, muzzle = inks
    for side in (-1, 1):
        curve = [
            (0.3, -0.5),
            (0.56, -0.56),
            (0.66, -0.86),
            (0.83, -0.58),
            (0.74, -0.33),
            (0.4, -0.2),
        ]
        _outlined(pen, [(x * side, y) for x, y in curve], horn, horn, 0.04 + 2 * grow)
        pen.line(hide, [(0.5 * side, -0.05), (0.76 * side, 0.02)], 0.22 + 2 * grow)
    pen.disc(hide, (0, -0.03), 0.58 + grow)
    pen.line(muzzle, [(-0.24, 0.42), (0.24, 0.42)], 0.62 + 2 * grow)


@lru_cache(maxsize=48)
def minotaur(
    size: int, theme: Theme, mood: Mood = Mood.KEEN, way: Direction | None = None
) -> pygame.Surface:
    """Draws the Minotaur's face. He looks the `way` that he wants to go."""
    rim = _rim(theme)
    pen, hide = Pen(size, rim), (206, 74, 52) if mood is Mood.CROSS else (150, 90, 54)
    _bull(pen, (rim, rim, rim), 0.065)
    _bull(pen, ((255, 238, 190), hide, (246, 196, 164)), 0)
    for x in (-0.15, 0, 0.15):
        pen.disc((84, 48, 34), (x, -0.53 + abs(x) / 4), 0.125)
    if mood is not Mood.GLAD:
        _eyes(pen, way)
    for side in (-1, 1):
        pen.disc((110, 56, 44), (0.22 * side, 0.3), 0.09 if mood is Mood.CROSS else 0.065)
        if mood is Mood.GLAD:
            pen.line(
                OUTLINE,
                [(x * side, y) for x, y in ((0.1, -0.08), (0.23, -0.22), (0.36, -0.08))],
                0.08,
            )
        elif mood is Mood.CROSS:
            pen.line(OUTLINE, [(0.07 * side, -0.23), (0.42 * side, -0.36)], 0.1)
    bend = {Mood.KEEN: 0.07, Mood.CROSS: -0.06, Mood.GLAD: 0.1}[mood]
    if mood is Mood.GLAD:
        pen.line((236, 92, 120), [(0, 0.66), (0, 0.78)], 0.26)
    pen.line(OUTLINE, [(x / 9, 0.53 + bend * (1 - x * x / 2)) for x in range(-2, 3)], 0.06)
    return pen.done()


@lru_cache(maxsize=8)
def minotaur_eyes(size: int, way: Direction | None) -> pygame.Surface:
    """Draws what shows of him in the dark: a dim shape with two bright eyes."""
    pen, dim = Pen(size, OUTLINE), (62, 68, 104)
    _bull(pen, (dim, dim, dim), 0)
    _eyes(pen, way)
    return pen.done()


@lru_cache(maxsize=16)
def hoofprints(size: int, way: Direction, theme: Theme) -> pygame.Surface:
    ink = mix(theme.floor, _rim(theme), 0.55)
    pen = Pen(size, ink, ANGLE[way])
    for x, y in ((-0.16, -0.2), (0.24, 0.2)):
        for toe in (-1, 1):
            pen.line(ink, [(x - 0.08, y + 0.085 * toe), (x + 0.1, y + 0.07 * toe)], 0.115)
    return pen.done()


@lru_cache(maxsize=4)
def bang(size: int) -> pygame.Surface:
    pen = Pen(size, OUTLINE)
    _outlined(pen, star(6, 0.88, 0.42), CHEESE, OUTLINE, 0.18)
    return pen.done()


@lru_cache(maxsize=16)
def steam(size: int) -> pygame.Surface:
    pen = Pen(size, OUTLINE)
    for ink, radius in ((OUTLINE, 0.56), (WHITE, 0.45)):
        for centre in ((-0.4, 0.2), (0.4, 0.2), (0, -0.25)):
            pen.disc(ink, centre, radius)
    return pen.done()


PICTURES: dict[Part, Callable[[int, int, Theme], pygame.Surface]] = {
    piece_kinds.KEY: key,
    piece_kinds.DOOR: door,
    piece_kinds.CHEESE: lambda size, _, theme: cheese(size, theme),
    piece_kinds.GATE: lambda size, number, theme: gate(size, DIRECTIONS[number], theme),
    piece_kinds.MINOTAUR: lambda size, _, theme: minotaur(size, theme),
}
"""Each draws a part from its size, its figure's number and the theme."""
