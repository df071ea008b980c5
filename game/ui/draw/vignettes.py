"""Small pictures that say what a button leads to. Each fills the height of its box."""

import math

from pygame import FRect

from game.rules.looks import USUAL_LOOK, Animal, Coat, Look
from game.rules.medals import Medal
from game.ui.draw import sprites
from game.ui.draw.canvas import Canvas
from game.ui.draw.key_caps import draw_cap
from game.ui.draw.pen import OUTLINE, WHITE, Pen, Spot

_CAST = (
    Look(Animal.CAT, Coat.ORANGE),
    Look(Animal.FROG, Coat.GREEN),
    Look(Animal.RABBIT, Coat.PINK),
    Look(Animal.LADYBIRD, Coat.RED),
    Look(Animal.TURTLE, Coat.SKY),
)
_WALLS: tuple[list[Spot], ...] = (
    [(-0.3, -0.8), (0.8, -0.8), (0.8, 0.8)],
    [(0.3, 0.8), (-0.8, 0.8), (-0.8, -0.8)],
    [(-0.3, -0.8), (-0.3, 0.27), (0.27, 0.27)],
    [(0.8, -0.27), (0.27, -0.27)],
)


def _at(box: FRect, x: float, y: float = 0) -> Spot:
    """Returns the place that is (x, y) from the box's centre, counted in heights of the box."""
    return box.centerx + x * box.height, box.centery + y * box.height


def _small_maze(canvas: Canvas, centre: Spot, size: float) -> None:
    pen = Pen(canvas.px(size), canvas.theme.wall)
    pen.box(canvas.theme.floor, -0.8, -0.8, 0.8, 0.8)
    for wall in _WALLS:
        pen.line(canvas.theme.wall, wall, 0.22)
    canvas.sprite(pen.done(), centre)


def medals(canvas: Canvas, box: FRect) -> None:
    for x, size, medal in (
        (-0.7, 0.72, Medal.SILVER),
        (0.7, 0.72, Medal.BRONZE),
        (0, 1, Medal.GOLD),
    ):
        canvas.sprite(sprites.medal(canvas.px(box.height * size), medal), _at(box, x))


def friends(canvas: Canvas, box: FRect) -> None:
    for x, look in zip((-0.48, 0.48), _CAST, strict=False):
        canvas.runner(look, _at(box, x), box.height * 1.05)


def drawing(canvas: Canvas, box: FRect) -> None:
    _small_maze(canvas, _at(box, -0.35), box.height)
    canvas.icon("pencil", _at(box, 0.55), box.height * 0.75, canvas.theme.accent)


def typing(canvas: Canvas, box: FRect) -> None:
    for x, label in zip((-0.76, 0, 0.76), "8x6", strict=True):
        draw_cap(canvas, _at(box, x), box.height * 0.7, label)


def stopwatch(canvas: Canvas, box: FRect) -> None:
    theme = canvas.theme
    pen = Pen(canvas.px(box.height), theme.accent)
    pen.line(theme.accent, [(-0.2, -0.88), (0.2, -0.88), (0, -0.88), (0, 0)], 0.2)
    pen.disc(theme.accent, (0, 0.16), 0.82)
    pen.disc(WHITE, (0, 0.16), 0.64)
    turns = (math.radians(degrees) for degrees in range(0, 121, 10))
    gone = [(0.54 * math.sin(turn), 0.16 - 0.54 * math.cos(turn)) for turn in turns]
    pen.polygon(theme.thread, [(0, 0.16), *gone])
    pen.line(OUTLINE, [(0, 0.16), gone[-1]], 0.12)
    canvas.sprite(pen.done(), _at(box, 0.55))
    canvas.runner(Look(Animal.RABBIT, Coat.SKY), _at(box, -0.5, 0.06), box.height * 0.95, 0)


def pupils(canvas: Canvas, box: FRect) -> None:
    for at, look in enumerate(_CAST):
        canvas.runner(look, _at(box, 0.44 * (at - 2), 0.36 * (at % 2) - 0.18), box.height * 0.68)


def projector(canvas: Canvas, box: FRect) -> None:
    theme, screen = canvas.theme, FRect(0, 0, box.height * 1.8, box.height * 0.92)
    screen.center = box.center
    canvas.framed(screen, theme.floor, theme.muted)
    for y, reach, look in zip((-0.28, 0, 0.28), (0.1, 0.4, -0.25), _CAST, strict=False):
        left, middle = _at(box, -0.8, y)
        canvas.fill(FRect(left, middle - 2, (0.8 + reach) * box.height, 4), theme.thread)
        canvas.runner(look, _at(box, reach, y), box.height * 0.32, 0)
        canvas.sprite(sprites.exit_floor(canvas.px(box.height * 0.32)), _at(box, 0.72, y))


def tablet(canvas: Canvas, box: FRect) -> None:
    theme, case = canvas.theme, FRect(0, 0, box.height * 1.36, box.height * 0.96)
    case.center = box.center
    canvas.panel(case, theme.muted, box.height / 10)
    canvas.panel(case.inflate(-box.height / 7, -box.height / 7), theme.floor, box.height / 30)
    _small_maze(canvas, _at(box, 0.22), box.height * 0.72)
    canvas.runner(_CAST[0], _at(box, -0.34), box.height * 0.48)


def shared_folder(canvas: Canvas, box: FRect) -> None:
    canvas.icon("folder", box.center, box.height * 1.25, canvas.theme.accent)
    for x, look in zip((-0.22, 0.22), _CAST[1:], strict=False):
        canvas.runner(look, _at(box, x, 0.1), box.height * 0.48)


def tablet_and_folder(canvas: Canvas, box: FRect) -> None:
    small = box.inflate(0, -box.height * 0.32)
    tablet(canvas, small.move(-0.48 * box.height, 0))
    shared_folder(canvas, small.move(0.52 * box.height, 0))


def way_to_the_flag(canvas: Canvas, box: FRect, look: Look = USUAL_LOOK) -> None:
    for step in range(4):
        dot = sprites.dot(canvas.px(box.height / 9), canvas.theme.muted)
        canvas.sprite(dot, _at(box, 0.24 * step - 0.24, 0.08))
    canvas.runner(look, _at(box, -0.9, 0.08), box.height * 0.85, 0)
    flag = sprites.flag(canvas.px(box.height * 1.7), canvas.theme.accent)
    canvas.sprite(flag, _at(box, 0.78, 0.36))
