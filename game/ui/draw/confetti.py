"""Confetti over a whole screen."""

import math
from random import Random

from pygame import FRect

from game.ui.draw import sprites
from game.ui.draw.canvas import Canvas

CONFETTI_SECONDS = 4.0
_PIECES = 140


def draw_confetti(canvas: Canvas, age: float) -> None:
    """The same pieces fall every time, so it needs no state but its age in seconds."""
    if not 0 <= age < CONFETTI_SECONDS:
        return
    chance, area = Random(1), canvas.area
    for number in range(_PIECES):
        x, delay, speed, sway = (chance.random() for _ in range(4))
        y = (age - delay * 1.4) * area.height * (0.4 + 0.3 * speed) - 12
        turn = age * (4 + 5 * sway) + number
        piece = FRect(x * area.width + 18 * math.sin(turn / 2), y, 9, 3 + 8 * abs(math.sin(turn)))
        canvas.fill(piece, sprites.PALETTE[number % (len(sprites.PALETTE) - 1)])
