"""The pupils' runners, scampering about while they wait."""

import math
from zlib import crc32

from pygame import FRect

from game.language import tr
from game.room.teacher.view import HostView
from game.ui.draw.animals import FACING_YOU
from game.ui.draw.canvas import GAP, LARGE, Canvas
from game.ui.draw.pen import ink_on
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


def draw_gathering(canvas: Canvas, box: FRect, view: HostView, now: float | None) -> None:
    """With no time, they sit still."""
    canvas.panel(box, canvas.theme.floor)
    if not (names := view.shown_players):
        canvas.text(
            tr("Pupils appear here as they join"), box, LARGE, ink_on(canvas.theme.floor), "centre"
        )
        return
    for name, place in zip(names, _boxes(box.inflate(-GAP, -GAP), len(names)), strict=True):
        # Each has a pace and a way round of its own.
        quirk, size = crc32(name.encode(errors="replace")), place.height * 0.6
        onward = 1 if quirk & 64 else -1
        turn = (now or 0) * (1.1 + quirk % 7 / 10) * onward + quirk % 360
        reach = 0 if now is None else size * 0.17
        centre = (
            place.centerx + 2 * reach * math.cos(turn),
            place.top + size * 0.74 + reach * math.sin(turn),
        )
        heading = math.degrees(math.atan2(onward * math.cos(turn), -2 * onward * math.sin(turn)))
        angle = FACING_YOU if now is None else round(heading / 15) * 15 % 360
        canvas.runner(view.look_of(name), centre, size, angle)
        words = strip(place, -place.height * 0.3, place.height * 0.3).inflate(-4, 0)
        canvas.text(
            name,
            words,
            min(LARGE, place.height * 0.23),
            ink_on(canvas.theme.floor),
            "centre",
            bold=True,
        )
