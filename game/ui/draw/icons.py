"""Icons are shapes, because the font has no arrows or stars."""

import math
from functools import lru_cache

import pygame

from game.formats.theme_file import Colour
from game.ui.draw.pen import Pen, Spot, star

_STROKES: dict[str, list[list[Spot]]] = {
    "right": [[(-0.25, -0.6), (0.35, 0), (-0.25, 0.6)]],
    "tick": [[(-0.7, 0.05), (-0.25, 0.5), (0.7, -0.5)]],
    "cross": [[(-0.55, -0.55), (0.55, 0.55)], [(0.55, -0.55), (-0.55, 0.55)]],
    "pause": [[(-0.35, -0.55), (-0.35, 0.55)], [(0.35, -0.55), (0.35, 0.55)]],
    "plus": [[(-0.6, 0), (0.6, 0)], [(0, -0.6), (0, 0.6)]],
    "minus": [[(-0.6, 0), (0.6, 0)]],
    "question": [
        [
            (-0.42, -0.42),
            (-0.25, -0.7),
            (0.2, -0.72),
            (0.42, -0.4),
            (0.3, -0.12),
            (0, 0.08),
            (0, 0.2),
        ],
        [(0, 0.72), (0, 0.74)],
    ],
    "warning": [[(0, -0.7), (0, 0.2)], [(0, 0.68), (0, 0.7)]],
}
_UNDO: list[list[Spot]] = [
    [(-0.3, -0.7), (-0.72, -0.28), (-0.3, 0.14)],
    [
        (-0.7, -0.28),
        (0.25, -0.28),
        (0.58, -0.1),
        (0.7, 0.22),
        (0.58, 0.52),
        (0.25, 0.7),
        (-0.1, 0.7),
    ],
]
_FRAME: list[Spot] = [(-0.78, -0.78), (0.78, -0.78), (0.78, 0.78), (-0.78, 0.78), (-0.78, -0.78)]
_THIN: dict[str, list[list[Spot]]] = {
    "undo": _UNDO,
    "redo": [[(-x, y) for x, y in stroke] for stroke in _UNDO],
    "dice": [_FRAME, *([(at, at), (at + 0.06, at)] for at in (-0.38, -0.02, 0.34))],
    "sliders": [
        stroke
        for y, knob in ((-0.55, -0.35), (0, 0.4), (0.55, -0.1))
        for stroke in ([(-0.8, y), (0.8, y)], [(knob, y - 0.2), (knob, y + 0.2)])
    ],
    "bin": [
        [(-0.75, -0.5), (0.75, -0.5)],
        [(-0.2, -0.78), (0.2, -0.78)],
        [(-0.55, -0.5), (-0.42, 0.8), (0.42, 0.8), (0.55, -0.5)],
        [(0, -0.1), (0, 0.45)],
    ],
    "save": [
        [(0, -0.8), (0, 0.25)],
        [(-0.42, -0.15), (0, 0.28), (0.42, -0.15)],
        [(-0.78, 0.3), (-0.78, 0.78), (0.78, 0.78), (0.78, 0.3)],
    ],
    "print": [
        [(-0.45, -0.3), (-0.45, -0.8), (0.45, -0.8), (0.45, -0.3)],
        [(-0.45, 0.45), (-0.85, 0.45), (-0.85, -0.3), (0.85, -0.3), (0.85, 0.45), (0.45, 0.45)],
        [(-0.45, 0.15), (0.45, 0.15), (0.45, 0.82), (-0.45, 0.82), (-0.45, 0.15)],
    ],
    "send": [[(0.8, -0.75), (-0.8, -0.05), (-0.15, 0.2), (0.15, 0.8), (0.8, -0.75), (-0.15, 0.2)]],
    "pencil": [
        [(-0.78, 0.78), (-0.62, 0.22), (0.4, -0.8), (0.8, -0.4), (-0.22, 0.62), (-0.78, 0.78)],
        [(0.15, -0.52), (0.52, -0.15)],
    ],
    "eraser": [
        [(-0.35, 0.7), (-0.82, 0.22), (0.2, -0.8), (0.85, -0.15), (0, 0.7)],
        [(-0.35, 0.7), (0.8, 0.7)],
        [(-0.4, -0.18), (0.25, 0.45)],
    ],
}
_FILLS: dict[str, list[Spot]] = {
    "play": [(-0.5, -0.7), (0.75, 0), (-0.5, 0.7)],
    "folder": [
        (-0.85, -0.65),
        (-0.25, -0.65),
        (0, -0.35),
        (0.85, -0.35),
        (0.85, 0.65),
        (-0.85, 0.65),
    ],
    "pointer": [(0.95, 0), (-0.6, -0.75), (-0.25, 0), (-0.6, 0.75)],
    "star": star(5, 0.95, 0.42, (0, 0.08)),
    "moon": [
        *((0.85 * math.cos(turn / 10), 0.85 * math.sin(turn / 10)) for turn in range(1, 48)),
        *(
            (0.45 + 0.62 * math.cos(turn / 10), -0.4 + 0.62 * math.sin(turn / 10))
            for turn in range(38, 8, -1)
        ),
    ],
    "square": [(-0.62, -0.62), (0.62, -0.62), (0.62, 0.62), (-0.62, 0.62)],
    "diamond": [(0, -0.92), (0.7, 0), (0, 0.92), (-0.7, 0)],
    "circle": star(16, 0.68, 0.68),
    "blob": [
        (radius * math.cos(turn / 8), radius * math.sin(turn / 8))
        for turn in range(50)
        for radius in [0.72 + 0.16 * math.sin(3 * turn / 8) + 0.1 * math.cos(5 * turn / 8)]
    ],
    "bolt": [(0.3, -0.95), (-0.6, 0.15), (-0.05, 0.15), (-0.3, 0.95), (0.6, -0.2), (0.05, -0.2)],
}
_TURNED = {"down": 90, "left": 180, "up": 270}


@lru_cache(maxsize=256)
def icon(name: str, size: int, colour: Colour, angle: int = 0) -> pygame.Surface:
    if name in _TURNED:
        name, angle = "right", _TURNED[name]
    pen = Pen(size, colour, angle)
    for stroke in _STROKES.get(name, []):
        pen.line(colour, stroke, 0.32)
    for stroke in _THIN.get(name, []):
        pen.line(colour, stroke, 0.21)
    if name in ("chosen", "not chosen"):
        pen.disc(colour, (0, 0), 0.95, rim=0.2)
        pen.disc(colour, (0, 0), 0.52 * (name == "chosen"))
    elif name not in _STROKES and name not in _THIN:
        pen.polygon(colour, _FILLS[name])
    return pen.done()
