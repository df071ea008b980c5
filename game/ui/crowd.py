"""Ghosts, and the names over runners."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.attempts.ghosts import Ghost
from game.formats.theme_file import Colour
from game.maze.grid import Direction
from game.ui import sprites
from game.ui.actor import ANGLE, position, sprite_size
from game.ui.camera import Camera
from game.ui.canvas import BODY, Canvas
from game.ui.pen import Spot

_SHY_SECONDS = 0.7
"""A name that had no room stays away this long, so that it does not flicker."""


class Crowd:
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
        """Where two would overlap, the one earlier in the list of ghosts is shown."""
        taken: list[Rect] = []
        first = [(leader, canvas.theme.accent, centre)] if leader else []
        for name, colour, (x, y) in first + self._named:
            tag = sprites.name_tag(name, canvas.px(BODY - 2), colour)
            above = x, y - sprite_size(self._camera.size) / 2
            rect = tag.get_rect(midbottom=above).clamp(self._camera.view)
            if rect.collidelist(taken) >= 0:
                self._away_until[name] = now + _SHY_SECONDS
            elif not taken or now >= self._away_until.get(name, now):
                canvas.surface.blit(tag, rect)
                taken.append(rect)
