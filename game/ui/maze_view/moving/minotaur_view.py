"""The Minotaur in a run: his two hops, the walls that he butts, and whom he has caught."""

import math
from collections.abc import Callable

from game.maze.grid import DOWN, LEFT, RIGHT, UP, VECTOR, Direction
from game.maze.maze import Maze
from game.rules.events import Stepped
from game.rules.run import Run
from game.ui.draw import piece_sprites
from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import Spot
from game.ui.draw.piece_sprites import Mood
from game.ui.maze_view.ground.camera import Camera
from game.ui.maze_view.moving.runner import beats_of, sprite_size

_TOSS_SECONDS = 0.7
_ON_HIS_HEAD = 0.56


def wanted_way(him: Spot, runner: Spot) -> Direction | None:
    """Returns the way that he tries first, which is where he looks and what he butts."""
    if him[0] != runner[0]:
        return RIGHT if him[0] < runner[0] else LEFT
    return None if him[1] == runner[1] else DOWN if him[1] < runner[1] else UP


def is_stuck(maze: Maze, step: Stepped, hop: int) -> bool:
    """Says whether something bars his first hop (0) or his second (1) in this turn."""
    stands = step.chase[hop] == step.chase[hop + 1] != step.landing
    return stands and not maze.terrain.is_finish(step.landing, step.carried)


def tossed(place: Spot, seconds: float) -> tuple[Spot, float]:
    """Returns the place and spin of a caught runner, who somersaults onto his head."""
    share = min(seconds / _TOSS_SECONDS, 1)
    height = _ON_HIS_HEAD * share + 0.8 * math.sin(math.pi * share)
    return (place[0], place[1] - height), 720 * share


class MinotaurView:
    def __init__(self, maze: Maze, camera: Camera, is_seen: Callable[[Spot], bool]) -> None:
        self._maze, self._camera, self._is_seen = maze, camera, is_seen

    def draw(self, canvas: Canvas, run: Run, time: float, now: float, calm: bool) -> None:
        if run.minotaur is None:
            return
        point, step = self._maze.point, run.latest_step
        if not step:
            way = wanted_way(point(run.minotaur), point(run.cell))
            self._draw_him(canvas, point(run.minotaur), Mood.KEEN, way)
            return
        hops = min(max(beats_of(step, time) - 1, 0), 2)
        hop = min(int(hops), 1)
        self._draw_tracks(canvas, step, math.ceil(hops))
        (x, y), (to_x, to_y), share = point(step.chase[hop]), point(step.chase[hop + 1]), hops - hop
        stuck, swing = is_stuck(self._maze, step, hop), 0 if calm else math.sin(math.pi * share)
        spot = x + (to_x - x) * share, y + (to_y - y) * share
        way = wanted_way(spot, point(step.landing))
        if stuck and way:
            dx, dy = VECTOR[way]
            lunged = x + 0.24 * dx * swing, y + 0.24 * dy * swing
            self._draw_him(canvas, lunged, Mood.CROSS, way)
            if hops:
                self._draw_temper(canvas, spot, way, 0.5 if calm else now * 1.3 % 1)
        else:
            lift = 0.22 * swing * ((x, y) != (to_x, to_y))
            mood = Mood.GLAD if run.caught else Mood.KEEN
            self._draw_him(canvas, (spot[0], spot[1] - lift), mood, way)

    def _draw_him(self, canvas: Canvas, spot: Spot, mood: Mood, way: Direction | None) -> None:
        """Where the runner has not yet seen the maze, his eyes still tell where he is."""
        size = round(sprite_size(self._camera.size) * 1.1)
        if self._is_seen(spot):
            picture = piece_sprites.minotaur(size, canvas.theme, mood, way)
        else:
            picture = piece_sprites.minotaur_eyes(size, way)
        canvas.stamp(picture, self._camera.to_screen(spot))

    def _draw_tracks(self, canvas: Canvas, step: Stepped, hops: int) -> None:
        """Leave a pair of hoofprints for each hop of the latest turn."""
        for hop in range(hops):
            origin, target = map(self._maze.point, step.chase[hop : hop + 2])
            if (way := wanted_way(origin, target)) and self._is_seen(origin):
                prints = piece_sprites.hoofprints(self._camera.size, way, canvas.theme)
                canvas.stamp(prints, self._camera.to_screen(origin))

    def _draw_temper(self, canvas: Canvas, spot: Spot, way: Direction, age: float) -> None:
        """Draw a star on the wall that he has butted, and the steam from his ears."""
        (x, y), (dx, dy), camera = spot, VECTOR[way], self._camera
        if self._is_seen(spot):
            bang = piece_sprites.bang(round(camera.size * 0.42))
            canvas.stamp(bang, camera.to_screen((x + 0.52 * dx, y + 0.52 * dy)))
        puff = piece_sprites.steam(round(camera.size * (0.2 + round(age * 5) / 28)))
        for side in (-1, 1):
            canvas.stamp(puff, camera.to_screen((x + side * (0.44 + age / 6), y - 0.3 - age / 3)))
