"""Where a runner is between two ticks, and how it looks there."""

import math

import pygame

from game.formats.theme_file import Colour
from game.maze.grid import VECTOR, Direction
from game.rules.looks import Animal
from game.rules.run import Run
from game.ui.draw import sprites
from game.ui.draw.animals import animal
from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import ANGLE, Spot
from game.ui.maze_view.camera import Camera

_TURN_SPEED = 40.0
_SQUASH_SECONDS = 0.16


def position(run: Run, time: float) -> Spot:
    """In cells, at a time in ticks that is at most a tick behind the run's."""
    step = run.latest_step
    if step is None or time >= step.tick + step.ticks:
        return run.maze.point(run.cell)
    done = (time - step.tick) / step.ticks if time > step.tick else 0
    (y, x), (dx, dy) = divmod(step.origin, run.maze.level.width), VECTOR[step.direction]
    return x + dx * done, y + dy * done


def stride_of(run: Run, time: float) -> int:
    """Which foot is forward, as 1 or -1. Standing still is 0."""
    if not run.step:
        return 0
    return 1 if int(time / 5) % 2 else -1


def sprite_size(cell_size: int) -> int:
    """A little larger than life in small cells, where it would be lost."""
    return round(max(cell_size * 0.95, min(cell_size * 1.7, 24)))


def draw_thread_end(canvas: Canvas, camera: Camera, anchor: Spot, place: Spot) -> None:
    """From the centre of the last cell that the thread reaches, to the runner."""
    if 0 < math.dist(anchor, place) <= 1:
        (ax, ay), (bx, by) = camera.to_screen(anchor), camera.to_screen(place)
        width = sprites.thread_width(camera.size)
        rect = pygame.Rect(min(ax, bx), min(ay, by), abs(ax - bx), abs(ay - by))
        rect.inflate_ip(width, width)
        pygame.draw.rect(canvas.surface, canvas.theme.thread, rect, border_radius=width // 2)
        canvas.drawn.append(rect)


class Runner:
    """One that somebody here is steering, which turns smoothly and bumps."""

    def __init__(self, facing: Direction) -> None:
        self.facing = facing
        self._angle = float(ANGLE[facing])
        self._bumped = -math.inf

    def bump(self, side: Direction, now: float) -> None:
        self.facing, self._bumped = side, now

    def turn(self, seconds: float) -> None:
        gap = (ANGLE[self.facing] - self._angle + 180) % 360 - 180
        self._angle += gap * (1 - math.exp(-_TURN_SPEED * max(seconds, 0.016)))

    def draw(
        self,
        canvas: Canvas,
        centre: Spot,
        cell_size: int,
        kind: Animal,
        fur: Colour,
        stride: int,
        now: float,
    ) -> None:
        age = (now - self._bumped) / _SQUASH_SECONDS
        squash = round(2 * math.sin(math.pi * age)) if age < 1 else 0
        angle = round(self._angle / 15) * 15 % 360
        picture = animal(sprite_size(cell_size), kind, fur, angle, 1 - 0.11 * squash, stride)
        dx, dy = VECTOR[self.facing]
        lean = 0.05 * squash * cell_size
        canvas.stamp(picture, (centre[0] + dx * lean, centre[1] + dy * lean))
