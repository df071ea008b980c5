"""How a racer, their keys and their wins are shown."""

from collections.abc import Hashable

from pygame import FRect

from game.player.match import WINS_NEEDED, Racer
from game.ui.devices.controls import Controls
from game.ui.devices.stations import ARROW_KEYS, KEYPAD
from game.ui.draw.canvas import Canvas
from game.ui.draw.key_caps import ARROWS, draw_four_caps
from game.ui.scenes.common import labels


def name_of(racer: Racer) -> str:
    return racer.name or labels.animal(racer.look.animal)


def draw_station(
    controls: Controls, station: Hashable, canvas: Canvas, box: FRect, held: int = 0
) -> None:
    if not isinstance(station, tuple):
        canvas.icon("gamepad", box.center, box.height * 1.2, canvas.theme.accent if held else None)
        return
    known = {ARROW_KEYS: ARROWS, KEYPAD: tuple("8456")}
    names = known.get(station) or tuple(map(controls.legend, station))
    draw_four_caps(canvas, box.center, box.height / 2.1, names, held)


def draw_wins(racer: Racer, canvas: Canvas, box: FRect) -> None:
    count, theme = max(WINS_NEEDED, racer.wins), canvas.theme
    size = min(box.height, box.width / count)
    for at in range(count):
        centre = box.centerx + (at - (count - 1) / 2) * size, box.centery
        canvas.icon(
            "star", centre, size * 0.92, theme.accent if at < racer.wins else theme.backdrop
        )
