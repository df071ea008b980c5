"""Short films without words, each of which shows what one kind of piece does.

A film plays on a corridor of five cells. Its places count in cells, and its times in seconds.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import FRect

from game.maze import piece_kinds
from game.maze.grid import RIGHT
from game.rules.looks import Look
from game.ui.draw import piece_sprites, sprites
from game.ui.draw.canvas import Canvas

CELLS, SECONDS = 5, 4.0
PADS = "pads"
_Track = tuple[tuple[float, float], ...]
"""A track is some moments in order, each with a place."""


def _place(track: _Track, time: float) -> float:
    for (start, origin), (end, target) in pairwise(track):
        if time < end:
            return origin + (target - origin) * _share(time, start, end)
    return track[-1][1]


def _share(time: float, start: float, end: float) -> float:
    return min(max((time - start) / (end - start), 0), 1)


class _Set(NamedTuple):
    """A set is the corridor of one frame. `number` says which key or pad the film is about."""

    canvas: Canvas
    box: FRect
    look: Look
    number: int

    @property
    def size(self) -> int:
        return self.canvas.px(self.box.height)

    def spot(self, place: float, lift: float = 0) -> tuple[float, float]:
        cell = self.box.height
        return self.box.left + (place + 0.5) * cell, self.box.centery - lift * cell

    def put(self, picture: pygame.Surface, place: float, lift: float = 0) -> None:
        self.canvas.sprite(picture, self.spot(place, lift))

    def wall(self, place: float) -> None:
        wall = FRect(0, 0, self.box.height / 5, self.box.height)
        wall.center = self.spot(place)
        self.canvas.fill(wall, self.canvas.theme.wall)

    def flag(self, lowered: float = 0) -> None:
        size, colour = round(1.5 * self.size), self.canvas.theme.accent
        self.put(sprites.flag(size, colour, 0, round(6 * lowered) / 6), CELLS - 1.15, -0.3)

    def sign(self, icon: str, place: float, lift: float = 0) -> None:
        theme = self.canvas.theme
        self.canvas.icon(icon, self.spot(place, lift), self.box.height * 0.42, theme.route)

    def runner(self, track: _Track, time: float) -> float:
        """Draw the runner, facing the way that it last set off, and return its place."""
        moves = [b - a for (start, a), (_, b) in pairwise(track) if start <= time and a != b]
        strides = [move for move in moves if abs(move) > 0.5] or moves or [1]
        place = _place(track, time)
        self.canvas.runner(self.look, self.spot(place), self.box.height, 180 * (strides[-1] < 0))
        return place


def _keys(scene: _Set, time: float) -> None:
    theme, found = scene.canvas.theme, time >= 1.8
    frame = round(piece_sprites.DOOR_FRAMES * _share(time, 2.3, 2.7))
    scene.flag()
    scene.put(piece_sprites.door(scene.size, scene.number, theme, frame), 3)
    track = (0, 1.4), (0.6, 2.25), (0.8, 2), (1.1, 2), (1.8, 0), (2, 0), (3.4, 4)
    place = scene.runner(track, time)
    if time < 2.7:
        key = piece_sprites.key(scene.size, scene.number, theme)
        scene.put(key, place + 0.6 * _share(time, 1.8, 2.1) if found else 0)


def _cheese(scene: _Set, time: float) -> None:
    track = (0.4, 0), (1, 1.3), (1.3, 1.3), (1.9, 2.6), (2.8, 2.6), (3.4, 4)
    scene.flag(lowered=1 - _share(time, 2, 2.6))
    for place, eaten in ((1.3, 1), (2.6, 1.9)):
        if time < eaten:
            scene.put(piece_sprites.cheese(scene.size, scene.canvas.theme), place)
    scene.runner(track, time)


def _gates(scene: _Set, time: float) -> None:
    scene.put(piece_sprites.gate(scene.size, RIGHT, scene.canvas.theme), 2)
    there = (0.3, 0), (1.6, 4), (1.9, 4)
    scene.runner((*there, (2.4, 2.7), (2.6, 3.1), (2.8, 2.7), (3, 3.1)), time)
    if time >= 2.4:
        scene.wall(2.4)
        scene.sign("cross", 1.1)


def _pads(scene: _Set, time: float) -> None:
    scene.wall(2)
    for place in (1, 3):
        scene.put(sprites.pad(scene.size, scene.number), place)
    for dot in range(round(5 * _share(time, 1.3, 2))):
        spark = sprites.dot(max(2, scene.size // 6), sprites.pad_colour(scene.number))
        scene.put(spark, 1.4 + 0.3 * dot, 0.36 - 0.06 * (dot - 2) ** 2)
    if not 1.4 < time < 2:
        scene.runner(((0.4, 0), (1.1, 1)) if time < 2 else ((2.4, 3), (3.1, 4)), time)


def _minotaur(scene: _Set, time: float) -> None:
    """He takes two steps for the runner's one, and then a wall holds him up."""
    scene.wall(2.5)
    for step, (place, taken) in enumerate(((0.1, 1.2), (1, 1.7))):
        for dot in range(step + 1) if time >= taken else ():
            pip = sprites.dot(max(2, scene.size // 5), scene.canvas.theme.route)
            scene.put(pip, place + 0.26 * (dot - step / 2))
    scene.runner(((0.3, 3), (0.7, 4), (2.2, 4), (2.5, 3.15)), time)
    steps = (0.9, 0), (1.2, 1), (1.4, 1), (1.7, 2)
    knocks = (2.7, 2), (2.8, 2.2), (3, 1.9), (3.1, 2.2), (3.3, 1.9)
    him = piece_sprites.PICTURES[piece_kinds.MINOTAUR](scene.size, 0, scene.canvas.theme)
    scene.put(him, _place((*steps, *knocks), time))


class Film(NamedTuple):
    frame: Callable[[_Set, float], None]
    still: float
    """This moment tells the most, and is all that is shown with reduced motion."""


FILMS = {
    "keys": Film(_keys, 2.42),
    "cheese": Film(_cheese, 0.5),
    "gates": Film(_gates, 3),
    "minotaur": Film(_minotaur, 2.6),
    PADS: Film(_pads, 3.1),
}
"""There is one for the key of each kind of piece, and one for pads."""


def draw_film(
    canvas: Canvas, box: FRect, kind: str, number: int, look: Look, time: float | None
) -> None:
    """Draw one frame, or the still if there is no time. The box is CELLS times as wide as high."""
    film = FILMS[kind]
    canvas.panel(box.inflate(12, 10), canvas.theme.accent, 10)
    canvas.panel(box.inflate(6, 4), canvas.theme.floor, 7)
    film.frame(_Set(canvas, box, look, number), film.still if time is None else time % SECONDS)
