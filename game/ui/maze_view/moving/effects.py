"""Passing decoration. It lives in cells and seconds, and nothing ever waits for it."""

import math
from collections import deque
from random import Random
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.formats.theme_file import Colour
from game.ui.draw import sprites
from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import WHITE, Spot
from game.ui.maze_view.ground.camera import Camera

_SPARK = (255, 150, 20)
_DRAG = 3.0


class _Particle(NamedTuple):
    born: float
    life: float
    place: Vector2
    speed: Vector2
    colour: Colour
    size: float


class _Beam(NamedTuple):
    born: float
    origin: Spot
    landing: Spot
    colour: Colour


class Effects:
    def __init__(self) -> None:
        self._chance = Random()
        self._particles: deque[_Particle] = deque(maxlen=160)
        self._streak: deque[tuple[float, Spot]] = deque(maxlen=40)
        self._beam: _Beam | None = None

    def _burst(
        self,
        now: float,
        place: Spot,
        angle: float,
        spread: float,
        speed: float,
        life: float,
        colour: Colour,
    ) -> None:
        pick = self._chance.uniform
        velocity = Vector2(speed * pick(0.3, 1), 0).rotate(angle + pick(-spread, spread))
        self._particles.append(
            _Particle(now, life * pick(0.6, 1), Vector2(place), velocity, colour, pick(0.1, 0.2))
        )

    def sparks(self, now: float, place: Spot, side: tuple[int, int], still: bool) -> None:
        wall = place[0] + 0.36 * side[0], place[1] + 0.36 * side[1]
        away = math.degrees(math.atan2(-side[1], -side[0]))
        for colour in (_SPARK, _SPARK, WHITE) * 2:
            self._burst(now, wall, away, 85, 0 if still else 5, 0.35, colour)

    def pop(self, now: float, place: Spot, colour: Colour) -> None:
        for ink in (colour, colour, WHITE) * 6:
            self._burst(now, place, 0, 180, 7, 0.55, ink)

    def confetti(self, now: float, place: Spot) -> None:
        for colour in sprites.PALETTE * 12:
            self._burst(now, place, 0, 180, 14, 1.2, colour)

    def teleport(self, now: float, origin: Spot, landing: Spot, colour: Colour) -> None:
        self._beam = _Beam(now, origin, landing, colour)

    def streak(self, now: float, place: Spot) -> None:
        self._streak.append((now, place))

    def draw_under(
        self, canvas: Canvas, camera: Camera, now: float, colour: Colour, length: float
    ) -> None:
        """Draws the streak behind a runner, `length` seconds long."""
        for born, place in self._streak:
            if now - born < length:
                left = round(4 * (1 - (now - born) / length)) / 4
                dot = sprites.dot(
                    round(camera.size * (0.2 + 0.4 * left)), colour, round(50 + 70 * left)
                )
                canvas.stamp(dot, camera.to_screen(place))

    def draw_over(self, canvas: Canvas, camera: Camera, now: float) -> None:
        surface = canvas.surface
        while self._particles and now - self._particles[0].born > self._particles[0].life:
            self._particles.popleft()
        origin, unit = (
            Vector2(camera.to_screen((0, 0))),
            min(max(camera.size, 22), surface.height / 14),
        )
        for born, life, place, speed, colour, size in self._particles:
            if (age := now - born) < life:
                flown = speed * (1 - math.exp(-_DRAG * age)) / _DRAG
                radius = size * unit * (1 - age / life) ** 0.5 * 0.7
                centre = origin + place * camera.size + flown * unit
                canvas.drawn.append(pygame.draw.circle(surface, colour, centre, radius))
        if self._beam and (left := 1 - (now - self._beam.born) / 0.55) > 0:
            self._draw_beam(canvas, camera, self._beam, left, unit)

    def _draw_beam(
        self, canvas: Canvas, camera: Camera, beam: _Beam, left: float, unit: float
    ) -> None:
        """Draws a link that thins away, and a ring that closes in on where the runner now is."""
        surface, landing = canvas.surface, camera.to_screen(beam.landing)
        line = camera.view.inflate(40, 40).clipline(camera.to_screen(beam.origin), landing)
        for colour, share in ((WHITE, 0.2), (beam.colour, 0.12)):
            width = max(1, round(unit * share * left))
            if line:
                canvas.drawn.append(pygame.draw.line(surface, colour, line[0], line[1], width))
            radius = camera.size * 0.5 + unit * 2 * left * left + width / 2
            canvas.drawn.append(pygame.draw.aacircle(surface, colour, landing, radius, width))
