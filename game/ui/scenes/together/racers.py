"""These helpers find the racer behind a key or gamepad, and show racers and their wins."""

from collections.abc import Hashable, Iterable

from pygame import FRect

from game.player.together.match import WINS_NEEDED, Racer
from game.ui.devices.controls import Controls
from game.ui.devices.gamepads import Gamepads
from game.ui.devices.stations import ARROW_KEYS, KEYPAD, Press
from game.ui.draw.canvas import Canvas
from game.ui.draw.key_caps import ARROWS, draw_four_caps
from game.ui.scenes.common import labels


def racer_at(press: Press, racers: Iterable[Racer], gamepads: Gamepads) -> Racer | None:
    """Returns whose press it is. A gamepad that is nobody's goes to a racer who lost theirs."""
    station, owners = press.station, {racer.station: racer for racer in racers}
    if station in owners or not (press.down and isinstance(station, int)):
        return owners.get(station)
    if racer := owners.get(gamepads.replaced_by(station, owners)):
        racer.station = station
    return racer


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
