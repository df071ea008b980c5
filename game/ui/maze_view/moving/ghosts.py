"""Ghosts, and the names over runners."""

from collections.abc import Callable, Sequence

from pygame import FRect, Rect

from game.formats.theme_file import Colour
from game.maze.grid import RIGHT, Direction
from game.player.playing.ghosts import Ghost
from game.rules.looks import USUAL_LOOK, Look
from game.ui.draw import sprites
from game.ui.draw.animals import fur_of, portrait
from game.ui.draw.canvas import GAP, LARGE, SMALL, Canvas
from game.ui.draw.pen import ANGLE, Spot, ink_on
from game.ui.maze_view.ground.camera import Viewpoint
from game.ui.maze_view.moving.runner import position, sprite_size
from game.ui.toolkit.widgets import cut_left, rows

_SHY_SECONDS = 0.4
"""A name that had no room stays away this long, so that it does not flicker."""


_PLACES = ((0, -1), (0, 1), (1, 0), (-1, 0), (0, -2), (0, 2), (1, -1), (1, 1), (-1, -1), (-1, 1))
"""Where a name may stand, in its own widths and heights from its runner."""
_FAINT = 70


class Ghosts:
    def __init__(
        self,
        camera: Viewpoint,
        is_seen: Callable[[Spot], bool] = lambda _: True,
        solid: bool = False,
    ) -> None:
        """`solid` is for a screen that is all about ghosts. Names then try harder to fit."""
        self.camera, self._is_seen = camera, is_seen
        self._alpha = 255 if solid else 150
        self._places = _PLACES[: None if solid else 2]
        self._named: list[tuple[str, Colour, Spot]] = []
        self._away_until: dict[str, float] = {}

    def draw_ghosts(
        self,
        canvas: Canvas,
        ghosts: Sequence[Ghost],
        time: float = 0,
        facing: Direction = RIGHT,
        own: Look = USUAL_LOOK,
    ) -> None:
        camera, size = self.camera, self._size()
        (left, top), cell_size, view = camera.to_screen((0, 0)), camera.size, camera.view
        bodies, self._named = [], []
        for name, run, own_time, look, faded in ghosts:
            spot = position(run, time if own_time is None else own_time)
            x, y = left + spot[0] * cell_size, top + spot[1] * cell_size
            if view.collidepoint(x, y) and self._is_seen(spot):
                way = run.latest_step.direction if run.latest_step else facing
                alpha = _FAINT if faded else self._alpha
                body = portrait(size, look or own, canvas.theme, ANGLE[way], alpha)
                bodies.append((body, (x - size / 2, y - size / 2)))
                if name and not (run.over or faded):
                    self._named.append((name, fur_of((look or own).coat, canvas.theme), (x, y)))
        canvas.drawn += canvas.surface.blits(bodies) or ()

    def _size(self) -> int:
        return max(16, sprite_size(round(self.camera.size)))

    def draw_names(
        self, canvas: Canvas, now: float, first: Sequence[tuple[str, Colour, Spot]] = ()
    ) -> None:
        """Draws a name beside each runner. In a crush, only the earlier ghosts get theirs."""
        taken: list[Rect] = []
        for name, colour, (x, y) in (*first, *self._named):
            size = canvas.px(SMALL - 1)
            label = canvas.short_name(name, size, True, size * sprites.TAG_WIDTH)
            tag = sprites.name_tag(label, size, colour)
            clear = self._size() / 2
            places = (
                tag.get_rect(
                    center=(
                        x + dx * (clear + tag.width / 2),
                        y + dy * tag.height + _sign(dy) * (clear - tag.height / 2),
                    )
                ).clamp(self.camera.view)
                for dx, dy in self._places
            )
            rect = next((place for place in places if place.collidelist(taken) < 0), None)
            if not rect:
                self._away_until[name] = now + _SHY_SECONDS
            elif not taken or now >= self._away_until.get(name, now):
                canvas.drawn.append(canvas.surface.blit(tag, rect))
                taken.append(rect)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def draw_roll(canvas: Canvas, box: FRect, entries: Sequence[tuple[str, Look, str]]) -> None:
    """Lists names in the colours of their runners, each with its time once it is home."""
    canvas.fill(box, canvas.theme.backdrop)
    height = min(44, max(25, (box.height - GAP) / len(entries)))
    places = rows(box.inflate(-GAP, 0), int((box.height - GAP) / height + 0.01), height - 3, 3)
    for (name, look, time), place in zip(entries, places, strict=False):
        colour = fur_of(look.coat, canvas.theme)
        canvas.panel(place, colour, 6)
        inside, size = place.inflate(-GAP, 0), min(LARGE, height * 0.7)
        inside.width -= canvas.text(time, inside, size, ink_on(colour), "right", bold=True) + 4
        canvas.runner(look, (inside.left + size / 2, inside.centery), size * 1.3)
        canvas.text(name, cut_left(inside, size * 1.3), size, ink_on(colour), bold=True)
