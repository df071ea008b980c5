"""The things in a maze, medals and the logo, drawn at any size."""

import math
from functools import lru_cache

import pygame

from game.formats.theme_file import Colour, Theme
from game.maze.grid import VECTOR
from game.rules.looks import Animal
from game.rules.medals import Medal
from game.ui.draw import fonts
from game.ui.draw.animals import animal
from game.ui.draw.icons import icon
from game.ui.draw.pen import BLACK, OUTLINE, WHITE, Pen, ink_on, mix, star

PALETTE: tuple[Colour, ...] = (
    (0, 114, 206),
    (236, 130, 0),
    (170, 70, 200),
    (0, 158, 130),
    (226, 60, 110),
    (245, 215, 50),
    (100, 195, 245),
    (140, 95, 50),
)
PAD_SYMBOLS = ("moon", "star", "diamond", "square", "plus", "bolt", "circle", "cross")
MEDAL_COLOURS = {
    Medal.FINISH: (122, 168, 140),
    Medal.BRONZE: (205, 127, 70),
    Medal.SILVER: (196, 204, 216),
    Medal.GOLD: (255, 200, 50),
    Medal.MASTER: (190, 130, 255),
    Medal.PERFECT: (110, 235, 245),
}


def pad_colour(pair: int) -> Colour:
    return PALETTE[pair % len(PALETTE)]


@lru_cache(maxsize=128)
def pad(size: int, pair: int) -> pygame.Surface:
    """The first pairs have a symbol each, and the rest their number."""
    colour = pad_colour(pair)
    pen = Pen(size, OUTLINE)
    for ink, radius in ((OUTLINE, 0.78), (WHITE, 0.73), (colour, 0.64)):
        pen.disc(ink, (0, 0), radius)
    picture = pen.done()
    if pair < len(PAD_SYMBOLS):
        symbol = icon(PAD_SYMBOLS[pair], size - size // 4 * 2, ink_on(colour))
    else:
        number = str(pair + 1)
        symbol = fonts.render(number, max(4, size * 3 // (4 + len(number))), True, ink_on(colour))
    picture.blit(symbol, symbol.get_rect(center=(size / 2, size / 2)))
    return picture


@lru_cache(maxsize=16)
def exit_floor(size: int) -> pygame.Surface:
    pen = Pen(size, OUTLINE)
    pen.box(OUTLINE, -0.68, -0.68, 0.68, 0.68)
    for x in range(4):
        for y in range(x % 2, 4, 2):
            pen.box(WHITE, 0.31 * (x - 2), 0.31 * (y - 2), 0.31 * (x - 1), 0.31 * (y - 1))
    return pen.done()


@lru_cache(maxsize=16)
def spool(size: int, yarn: Colour) -> pygame.Surface:
    """Draws the ball of yarn that lies on the start."""
    pen = Pen(size, OUTLINE, -30)
    pen.disc(OUTLINE, (0, 0), 0.5)
    pen.disc(yarn, (0, 0), 0.44)
    for y, reach in ((-0.2, 0.28), (0, 0.36), (0.2, 0.28)):
        pen.line(
            mix(yarn, BLACK, 0.35), [(-reach, y + 0.03), (0, y - 0.03), (reach, y + 0.03)], 0.06
        )
    return pen.done()


FLAG_PHASES = 12
_FURLED = (160, 160, 170)


@lru_cache(maxsize=64)
def flag(size: int, colour: Colour, phase: int = 0, lowered: float = 0) -> pygame.Surface:
    """A flag's pole stands on the middle of its picture. `lowered` is a share of the way down."""
    pen = Pen(size, OUTLINE)
    wave = [
        (0.1 * n, 0.012 * n * math.sin(n * 0.8 - phase * math.tau / FLAG_PHASES)) for n in range(9)
    ]
    cloth = [(x, -0.88 + y + 0.3 * x) for x, y in wave] + [
        (x, -0.36 + y - 0.3 * x) for x, y in wave[::-1]
    ]
    cloth = [(x * (1 - 0.45 * lowered), y + lowered * (0.36 + 0.3 * x)) for x, y in cloth]
    colour = mix(colour, _FURLED, lowered)
    pen.line(OUTLINE, cloth, 0.11)
    pen.polygon(colour, cloth)
    pen.line(OUTLINE, [(0, 0.05), (0, -0.9)], 0.17)
    pen.line(WHITE, [(0, 0.05), (0, -0.9)], 0.07)
    return pen.done()


def yarn_width(size: int) -> int:
    return max(2, size // 15 * 2)


@lru_cache(maxsize=64)
def yarn(size: int, colour: Colour, sides: int) -> pygame.Surface:
    """Draws one cell's piece of yarn, on whole pixels so that the pieces meet."""
    picture = pygame.Surface((size, size), pygame.SRCALPHA)
    half, middle = yarn_width(size) // 2, size // 2
    picture.blit(dot(2 * half, colour), (middle - half, middle - half))
    for way, (dx, dy) in VECTOR.items():
        if sides & way:
            arm = pygame.Rect(middle, middle, dx * size, dy * size)
            arm.normalize()
            picture.fill(
                colour, arm.inflate(2 * half * abs(dy), 2 * half * abs(dx)).clip(picture.get_rect())
            )
    return picture


@lru_cache(maxsize=256)
def dot(size: int, colour: Colour, alpha: int = 255) -> pygame.Surface:
    pen = Pen(size, colour)
    pen.disc((*colour, alpha), (0, 0), 1)
    return pen.done()


@lru_cache(maxsize=48)
def medal(size: int, kind: Medal) -> pygame.Surface:
    """Each medal has its own emblem, so that none is told by colour alone."""
    colour = MEDAL_COLOURS[kind]
    dark = mix(colour, BLACK, 0.6)
    pen = Pen(size, dark)
    if kind >= Medal.MASTER:
        pen.polygon(colour, star(12, 1, 0.8))
    for ink, radius in ((dark, 0.86), (mix(colour, WHITE, 0.45), 0.8), (colour, 0.68)):
        pen.disc(ink, (0, 0), radius)
    if kind is Medal.FINISH:
        pen.line(dark, [(-0.35, 0.02), (-0.1, 0.28), (0.36, -0.25)], 0.18)
    elif kind is Medal.MASTER:
        crown = [
            (-0.4, 0.3),
            (-0.47, -0.28),
            (-0.2, -0.02),
            (0, -0.42),
            (0.2, -0.02),
            (0.47, -0.28),
        ]
        pen.polygon(dark, [*crown, (0.4, 0.3)])
    elif kind is Medal.PERFECT:
        pen.polygon(dark, [(-0.48, -0.12), (-0.26, -0.38), (0.26, -0.38), (0.48, -0.12), (0, 0.48)])
    else:
        places = (
            [(0, 0.03)],
            [(-0.3, 0.02), (0.3, 0.02)],
            [(0, -0.27), (-0.29, 0.22), (0.29, 0.22)],
        )
        radius = 0.5 if kind is Medal.BRONZE else 0.31
        for centre in places[kind - Medal.BRONZE]:
            pen.polygon(dark, star(5, radius, radius * 0.45, centre))
    return pen.done()


@lru_cache(maxsize=4)
def emblem(size: int, theme: Theme) -> pygame.Surface:
    """Draws the logo's runner and its yarn."""
    pen = Pen(size, theme.accent)
    pen.line(theme.accent, [(-0.7, -0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, 0.7), (-0.7, -0.7)], 0.56)
    pen.box(theme.accent, -0.7, -0.7, 0.7, 0.7)
    tail = [(-0.66, -0.62), (-0.66, 0.66), (-0.3, 0.66), (-0.3, 0.3), (0, 0)]
    pen.line((200, 40, 36), tail, 0.13)
    picture = pen.done()
    mouse = animal(size * 4 // 5, Animal.MOUSE, (251, 247, 242), -45)
    picture.blit(mouse, mouse.get_rect(center=(size * 0.59, size * 0.43)))
    return picture


TAG_WIDTH = 7
"""A name tag is at most this many times as wide as its letters are high."""


@lru_cache(maxsize=192)
def name_tag(name: str, size: int, colour: Colour) -> pygame.Surface:
    text = fonts.render(name, size, True, ink_on(colour), size * TAG_WIDTH)
    tag = pygame.Surface((text.width + size // 2, text.height))
    tag.fill(colour)
    tag.blit(text, (size // 4, 0))
    return tag
