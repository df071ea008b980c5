"""Many runners on a picture of the whole maze."""

from collections.abc import Sequence

from pygame import FRect, Rect

from game.maze.maze import Maze
from game.player.playing.ghosts import Ghost
from game.ui.draw import sprites
from game.ui.draw.canvas import Canvas
from game.ui.maze_view.ground.camera import Viewpoint
from game.ui.maze_view.moving.ghosts import Ghosts
from game.ui.maze_view.moving.stage import MOST_FLAGS
from game.ui.maze_view.pictures.overview import Overview, overview


class CrowdView:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self._drawn: tuple[object, Overview, Ghosts] | None = None

    def draw(
        self, canvas: Canvas, box: FRect, ghosts: Sequence[Ghost], now: float, time: float = 0
    ) -> None:
        """Each call covers all that the last one drew, and nothing else."""
        room = canvas.pixels(box)
        if not self._drawn or self._drawn[0] != (room, canvas.theme):
            picture = overview(self.maze, canvas.theme, room.size, canvas.px(70))
            flag = sprites.flag(max(canvas.px(44), round(picture.size * 1.5)), canvas.theme.accent)
            for cell in sorted(self.maze.exits)[:MOST_FLAGS]:
                picture.stamp(flag, cell)
            self._drawn = (room, canvas.theme), picture, crowd_on(picture, room)
        _, picture, crowd = self._drawn
        canvas.surface.blit(picture.surface, crowd.camera.view)
        draw_crowd(canvas, crowd, ghosts, now, time)


def crowd_on(picture: Overview, room: Rect) -> Ghosts:
    still = Viewpoint(picture.maze.width, picture.maze.height)
    still.view, still.size = picture.surface.get_rect(center=room.center), picture.size
    still.origin = still.view.topleft
    return Ghosts(still, solid=True)


def draw_crowd(
    canvas: Canvas, crowd: Ghosts, ghosts: Sequence[Ghost], now: float, time: float = 0
) -> None:
    canvas.surface.set_clip(crowd.camera.view)
    crowd.draw_ghosts(canvas, ghosts, time)
    crowd.draw_names(canvas, now)
    canvas.surface.set_clip(None)
