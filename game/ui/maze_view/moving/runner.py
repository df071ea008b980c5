"""Where a runner is between two ticks, and how it and its yarn are drawn there."""

import math

import pygame

from game.formats.theme_file import Colour
from game.maze.grid import VECTOR, Direction
from game.rules.events import Stepped
from game.rules.looks import Look
from game.rules.run import Run
from game.rules.trail import Yarn
from game.ui.draw import sprites
from game.ui.draw.animals import animal, fur_of
from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import ANGLE, Spot
from game.ui.maze_view.ground.camera import Camera

_TURN_SPEED = 40.0
_SQUASH_SECONDS = 0.16


def beats_of(step: Stepped, time: float) -> float:
    """Returns how much of a step is shown. The runner has one beat, and a Minotaur two more."""
    return max(0, time - step.tick) / step.ticks * (3 if step.chase else 1)


def position(run: Run, time: float) -> Spot:
    """Returns the runner's place in cells, at a time that is at most a tick behind the run's."""
    step = run.latest_step
    if step is None or step.origin == step.target or time >= step.tick + step.ticks:
        return run.maze.point(run.cell)
    if (done := beats_of(step, time)) >= 1:
        return run.maze.point(step.landing)
    (y, x), (dx, dy) = divmod(step.origin, run.maze.level.width), VECTOR[step.direction]
    return x + dx * done, y + dy * done


def stride_of(run: Run, time: float) -> int:
    """Returns which foot is forward as 1 or -1, or 0 when the runner stands still."""
    if not run.step or run.step.origin == run.step.target or beats_of(run.step, time) > 1:
        return 0
    return 1 if int(time / 5) % 2 else -1


def sprite_size(cell_size: int) -> int:
    """A runner is drawn a little larger than life in small cells, where it would be lost."""
    return round(max(cell_size * 0.95, min(cell_size * 1.7, 24)))


def draw_yarn_end(canvas: Canvas, camera: Camera, anchor: Spot, place: Spot) -> None:
    """Draws the yarn from the centre of the last cell that it reaches, to the runner."""
    if 0 < math.dist(anchor, place) <= 1:
        (ax, ay), (bx, by) = camera.to_screen(anchor), camera.to_screen(place)
        width = sprites.yarn_width(camera.size)
        rect = pygame.Rect(min(ax, bx), min(ay, by), abs(ax - bx), abs(ay - by))
        rect.inflate_ip(width, width)
        pygame.draw.rect(canvas.surface, canvas.theme.thread, rect, border_radius=width // 2)
        canvas.drawn.append(rect)


class Reel:
    """It lays a runner's yarn up to the centre of a cell. The rest is drawn in each frame."""

    def __init__(self, yarn: Yarn, start: int) -> None:
        self.yarn, self.anchor = yarn, start
        self.unrolling: Stepped | None = None

    def begin(self, step: Stepped) -> bool:
        """Returns whether the step wound the yarn back."""
        self.arrive()
        if back := self.yarn.retraces(step):
            self.yarn.wind_back()
        self.unrolling, self.anchor = (None, step.target) if back else (step, step.origin)
        return back

    def arrive(self) -> Stepped | None:
        """Lays the yarn along the step that was unrolling it, if any, and returns that step."""
        if step := self.unrolling:
            self.yarn.unroll(step)
            self.unrolling, self.anchor = None, step.target
        return step


class Runner:
    """A runner that is steered at this computer turns smoothly, and is squashed by a bump."""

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
        look: Look,
        stride: int,
        now: float,
        tint: Colour | None = None,
        spin: float = 0,
    ) -> None:
        age = (now - self._bumped) / _SQUASH_SECONDS
        squash = round(2 * math.sin(math.pi * age)) if age < 1 else 0
        angle = round((self._angle + spin) / 15) * 15 % 360
        size, fur = sprite_size(cell_size), tint or fur_of(look.coat, canvas.theme)
        picture = animal(size, look.animal, fur, angle, 1 - 0.11 * squash, stride, look.hat)
        dx, dy = VECTOR[self.facing]
        lean = 0.05 * squash * cell_size
        canvas.stamp(picture, (centre[0] + dx * lean, centre[1] + dy * lean))
