"""What a run's view and a match's view have in common."""

import math

from pygame import FRect

from game.formats.theme_file import Theme
from game.maze.maze import Maze
from game.ui.draw import sprites
from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import Spot
from game.ui.maze_view.ground.camera import Camera
from game.ui.maze_view.ground.chunks import Chunks
from game.ui.maze_view.ground.props import fixed_props
from game.ui.maze_view.moving.effects import Effects

MOST_FLAGS = 12


class Stage:
    """A stage is a maze under a camera, with its flags and effects. Subclasses add the runners."""

    def __init__(self, maze: Maze, theme: Theme, dark: bool = False) -> None:
        self.maze = maze
        self.camera = Camera(maze.width, maze.height, dark)
        self.calm = False
        """Whether the player has asked for reduced motion."""
        self._chunks = Chunks(maze.level, maze.cells, fixed_props(maze), theme)
        self._effects = Effects()
        self._exits: list[Spot] = [maze.point(cell) for cell in sorted(maze.exits)[:MOST_FLAGS]]
        self._drawn_at = 0.0

    def _begin_frame(self, canvas: Canvas, box: FRect, now: float) -> float:
        """Fits the maze and the clip to the box, and returns the seconds since the last frame."""
        seconds, self._drawn_at = min(now - self._drawn_at, 0.1), now
        self.camera.frame(canvas.pixels(box), canvas.scale)
        self._chunks.set_style(self.camera.size, canvas.theme)
        canvas.surface.set_clip(self.camera.view)
        return seconds

    def _draw_flags(self, canvas: Canvas, now: float, lowered: float, bold: bool) -> None:
        """A `bold` flag has a halo, and stays large in tiny cells, so that it is easy to find."""
        camera, accent = self.camera, canvas.theme.accent
        phase = 0 if self.calm or lowered else int(now * 12) % sprites.FLAG_PHASES
        size = max(round(camera.size * 1.6), canvas.px(44) if bold else 0)
        swell = 0.5 if self.calm else (1 + math.sin(now * 3)) / 2
        halo = round(size * (0.62 + round(swell * 6) / 30))
        for centre in map(camera.to_screen, self._exits):
            if camera.view.inflate(size, size).collidepoint(centre):
                if bold and not lowered:
                    canvas.stamp(sprites.dot(halo, accent, 80), centre)
                canvas.stamp(sprites.flag(size, accent, phase, lowered), centre)
