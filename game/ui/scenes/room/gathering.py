"""The pupils' runners, scampering about while they wait."""

import math
from collections.abc import Sequence

from pygame import FRect

from game.language import tr
from game.player.ghosts import tint_of
from game.ui.draw.canvas import GAP, LARGE, Canvas
from game.ui.draw.pen import ink_on
from game.ui.maze_view.ghosts import portrait
from game.ui.toolkit.widgets import strip

_LARGEST = 150


def _boxes(box: FRect, count: int) -> list[FRect]:
    """As large as fit, in rows that are each centred."""

    def side(across: int) -> float:
        return min(box.width / across / 1.25, box.height / math.ceil(count / across), _LARGEST)

    across = max(range(1, count + 1), key=lambda across: (side(across), across))
    height, down = side(across), math.ceil(count / across)
    width = min(box.width / across, height * 1.6)
    return [
        FRect(
            box.centerx + (at % across - min(across, count - at // across * across) / 2) * width,
            box.centery + (at // across - down / 2) * height,
            width,
            height,
        )
        for at in range(count)
    ]


def draw_gathering(canvas: Canvas, box: FRect, names: Sequence[str], now: float | None) -> None:
    """With no time, they sit still."""
    canvas.panel(box, canvas.theme.floor)
    if not names:
        canvas.text(
            tr("Pupils appear here as they join"), box, LARGE, ink_on(canvas.theme.floor), "centre"
        )
        return
    for name, place in zip(names, _boxes(box.inflate(-GAP, -GAP), len(names)), strict=True):
        tint, size = tint_of(name), place.height * 0.56
        turn = (now or 0) * (1.1 + tint % 7 / 10) * (1 if tint & 64 else -1) + tint % 360
        reach = 0 if now is None else size * 0.17
        centre = (
            place.centerx + 2 * reach * math.cos(turn),
            place.top + size * 0.74 + reach * math.sin(turn),
        )
        onward = 1 if tint & 64 else -1
        heading = math.degrees(math.atan2(onward * math.cos(turn), -2 * onward * math.sin(turn)))
        angle = 315 if now is None else round(heading / 15) * 15 % 360
        canvas.sprite(portrait(canvas.px(size), name, angle), centre)
        words = strip(place, -place.height * 0.3, place.height * 0.3).inflate(-4, 0)
        canvas.text(
            name,
            words,
            min(LARGE, place.height * 0.23),
            ink_on(canvas.theme.floor),
            "centre",
            bold=True,
        )
