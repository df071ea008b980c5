"""A shapely maze with a runner that finds its own way, for the title."""

import math
from collections.abc import Callable
from dataclasses import replace

from pygame import FRect

from game.formats.theme_file import Theme
from game.maze.generate.build import build
from game.maze.grid import SOLID
from game.maze.level import Layout, LayoutKind, Level
from game.maze.pieces import Pieces
from game.rules.inputs import TICKS_PER_SECOND
from game.rules.perfect import perfect_replay
from game.ui.draw.canvas import Canvas
from game.ui.maze_view.moving.run_view import RunView

_SIDE, _CHEESES = 13, 3
_SPEED, _HEAD_START, _REST_SECONDS = 0.3, 0.3, 2.0
_SHAPES: tuple[Callable[[float, float], bool], ...] = (
    lambda x, y: math.hypot(x, y) < 1.1,
    lambda x, y: math.hypot(abs(x) - 0.5, y + 0.45) < 0.63 or abs(x) + 0.8 * y < 0.95 > 0.6 - y,
    lambda x, y: max(abs(x), abs(y)) > 0.2 and abs(x) + abs(y) < 1.55,
)
"""A disc, a heart and a garden round a pond, on a square from -1 to 1."""


def _level(number: int) -> Level:
    inside, half = _SHAPES[number % len(_SHAPES)], _SIDE // 2
    spots = [(x, y) for y in range(_SIDE) for x in range(_SIDE)]
    floor = [spot for spot in spots if inside(spot[0] / half - 1, spot[1] / half - 1)]
    shape = Layout(LayoutKind.SHAPE, bytes(0 if spot in floor else SOLID for spot in spots))
    return Level(
        width=_SIDE,
        height=_SIDE,
        seed=f"title-{number}",
        layout=shape,
        start=floor[0],
        exits=(floor[-1],),
    )


class Showpiece:
    def __init__(self, number: int, theme: Theme) -> None:
        bare = build(_level(number))
        # Random pieces would load numpy, which no menu should wait for.
        dead_ends = [
            cell
            for cell, sides in enumerate(bare.cells)
            if sides.bit_count() == 1 and cell != bare.start and cell not in bare.exits
        ]
        cheese = tuple(dead_ends[2 :: len(dead_ends) // _CHEESES or 1][:_CHEESES])
        maze = replace(bare, pieces=Pieces(cheese=cheese)).solved()
        replay = perfect_replay(maze)
        self.view, self._run, self._end = RunView(maze, theme), replay.start(maze), replay.ticks
        # The very first one is under way at once, so that it has a yarn to show.
        self._time = 0 if number else _HEAD_START * self._end
        self.view.follow(self._run.advance(int(self._time)), 0, quiet=True)

    @property
    def done(self) -> bool:
        return self._time > self._end + _REST_SECONDS * TICKS_PER_SECOND * _SPEED

    def advance(self, seconds: float, now: float) -> None:
        self._time += seconds * TICKS_PER_SECOND * _SPEED
        self.view.follow(self._run.advance(int(self._time) + 1), now)

    def draw(self, canvas: Canvas, box: FRect, now: float) -> None:
        self.view.draw(canvas, box, self._run, self._time, (), now)
