"""Many runners on a picture of the whole maze."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect, Rect

from game.maze.maze import Maze
from game.player.ghosts import Ghost
from game.ui.draw import sprites
from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import Spot
from game.ui.maze_view.ghosts import Ghosts
from game.ui.maze_view.overview import Overview, overview


class Still(NamedTuple):
    """A viewpoint on an overview that lies in `view`."""

    size: float
    view: Rect

    def to_screen(self, place: Spot) -> Spot:
        return self.view.left + (place[0] + 1) * self.size, self.view.top + (
            place[1] + 1
        ) * self.size


class CrowdView:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self._drawn: tuple[object, Overview, Ghosts] | None = None

    def draw(
        self, canvas: Canvas, box: FRect, ghosts: Sequence[Ghost], now: float, time: float = 0
    ) -> None:
        """It covers all that it drew the time before, and nothing else."""
        room = canvas.pixels(box)
        if not self._drawn or self._drawn[0] != (room, canvas.theme):
            picture = overview(self.maze, canvas.theme, room.size, canvas.px(70))
            flag = sprites.flag(max(canvas.px(44), round(picture.size * 1.5)), canvas.theme.accent)
            for cell in sorted(self.maze.exits)[:12]:
                picture.stamp(flag, cell)
            still = Still(picture.size, picture.surface.get_rect(center=room.center))
            self._drawn = (room, canvas.theme), picture, Ghosts(still, solid=True)
        _, picture, crowd = self._drawn
        canvas.surface.blit(picture.surface, crowd.camera.view)
        draw_crowd(canvas, crowd, ghosts, now, time)


def draw_crowd(
    canvas: Canvas, crowd: Ghosts, ghosts: Sequence[Ghost], now: float, time: float = 0
) -> None:
    canvas.surface.set_clip(crowd.camera.view)
    crowd.draw_ghosts(canvas, ghosts, time)
    crowd.draw_names(canvas, now)
    canvas.surface.set_clip(None)
