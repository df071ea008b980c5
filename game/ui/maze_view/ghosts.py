"""Ghosts, and the names over runners."""

from collections.abc import Callable, Sequence

from pygame import FRect, Rect

from game.formats.theme_file import Colour
from game.maze.grid import Direction
from game.player.ghosts import Ghost
from game.ui.draw import sprites
from game.ui.draw.canvas import BODY, GAP, LARGE, Canvas
from game.ui.draw.pen import Spot, ink_on
from game.ui.maze_view.camera import Camera
from game.ui.maze_view.runner import ANGLE, position, sprite_size
from game.ui.toolkit.widgets import rows

_SHY_SECONDS = 0.4
"""A name that had no room stays away this long, so that it does not flicker."""


class Ghosts:
    def __init__(self, camera: Camera, is_seen: Callable[[Spot], bool]) -> None:
        self._camera, self._is_seen = camera, is_seen
        self._named: list[tuple[str, Colour, Spot]] = []
        self._away_until: dict[str, float] = {}

    def draw_ghosts(
        self, canvas: Canvas, ghosts: Sequence[Ghost], time: float, facing: Direction
    ) -> None:
        camera, size = self._camera, sprite_size(self._camera.size)
        left, top = camera.to_screen((0, 0))
        bodies, self._named = [], []
        for number, (name, run) in enumerate(ghosts):
            spot = position(run, time)
            x, y = left + spot[0] * camera.size, top + spot[1] * camera.size
            if camera.view.collidepoint(x, y) and self._is_seen(spot):
                colour = sprites.pad_colour(number)
                angle = ANGLE[run.latest_step.direction if run.latest_step else facing]
                bodies.append((sprites.ghost(size, colour, angle), (x - size / 2, y - size / 2)))
                if name and not run.over:
                    self._named.append((name, colour, (x, y)))
        canvas.surface.fblits(bodies)

    def draw_names(self, canvas: Canvas, leader: str, centre: Spot, now: float) -> None:
        """Above or else below each runner. In a crush, the earlier ghosts get theirs."""
        taken: list[Rect] = []
        first = [(leader, canvas.theme.accent, centre)] if leader else []
        for name, colour, (x, y) in first + self._named:
            tag = sprites.name_tag(name, canvas.px(BODY - 2), colour)
            reach = (sprite_size(self._camera.size) + tag.height) / 2
            places = (
                tag.get_rect(center=(x, y + side * reach)).clamp(self._camera.view)
                for side in (-1, 1)
            )
            rect = next((place for place in places if place.collidelist(taken) < 0), None)
            if not rect:
                self._away_until[name] = now + _SHY_SECONDS
            elif not taken or now >= self._away_until.get(name, now):
                canvas.surface.blit(tag, rect)
                taken.append(rect)


def draw_roll(canvas: Canvas, box: FRect, entries: Sequence[tuple[str, str]]) -> None:
    """Names in the colours of their runners, each with its time once it is home."""
    canvas.fill(box, canvas.theme.backdrop)
    height = min(44, max(25, (box.height - GAP) / len(entries)))
    places = rows(box.inflate(-GAP, 0), int((box.height - GAP) / height + 0.01), height - 3, 3)
    for number, ((name, time), place) in enumerate(zip(entries, places, strict=False)):
        colour = sprites.pad_colour(number - 1) if number else canvas.theme.accent
        canvas.panel(place, colour, 6)
        inside, size = place.inflate(-GAP, 0), min(LARGE, height * 0.7)
        inside.width -= canvas.text(time, inside, size, ink_on(colour), "right", bold=True) + 4
        canvas.text(name, inside, size, ink_on(colour), bold=True)
