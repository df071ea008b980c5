"""The map at the finish: your path beside the shortest, and where the time went."""

import math
from collections.abc import Sequence

import pygame
from pygame import FRect

from game.language import tr
from game.maze.maze import Maze
from game.player.ghosts import Ghost
from game.rules.events import Event, Stepped
from game.rules.inputs import Style
from game.rules.losses import Cause, find_losses
from game.rules.time_text import show_time
from game.ui.draw import sprites
from game.ui.draw.canvas import SMALL, Canvas
from game.ui.draw.icons import icon
from game.ui.draw.pen import BLACK, Spot
from game.ui.maze_view.crowd_view import Still, draw_crowd
from game.ui.maze_view.ghosts import Ghosts
from game.ui.maze_view.overview import Overview, overview
from game.ui.toolkit.widgets import columns, cut_left, strip

_MARKS = {
    Cause.WRONG_TURN: ("cross", (255, 128, 118)),
    Cause.STOP: ("pause", (255, 214, 90)),
    Cause.SCRAPE: ("bolt", (150, 215, 255)),
}
_MOST_MARKS = 12
_LEGEND = 54


def _mark(size: int, cause: Cause) -> pygame.Surface:
    name, colour = _MARKS[cause]
    picture = sprites.dot(size, BLACK).copy()
    for layer in (
        sprites.dot(size - 2 * max(1, size // 16), colour),
        icon(name, size - size // 5 * 2, BLACK),
    ):
        picture.blit(layer, layer.get_rect(center=(size / 2, size / 2)))
    return picture


def _total(cause: Cause, time: str) -> str:
    return {
        Cause.WRONG_TURN: tr("Wrong turns {time}", time=time),
        Cause.STOP: tr("Stops {time}", time=time),
        Cause.SCRAPE: tr("Scrapes {time}", time=time),
    }[cause]


class RouteMap:
    def __init__(self, maze: Maze, style: Style, events: Sequence[Event]) -> None:
        self._maze = maze
        self._steps = [(one.origin, one.direction) for one in events if isinstance(one, Stepped)]
        self._losses = find_losses(maze, style, events)
        self.totals = {
            cause: sum(loss.ticks for loss in self._losses if loss.cause is cause)
            for cause in Cause
        }
        self._drawn: tuple[object, pygame.Surface, Ghosts] | None = None

    def draw(self, canvas: Canvas, box: FRect, classmates: Sequence[Ghost], now: float) -> None:
        room = canvas.pixels(strip(box, 0, box.height - _LEGEND))
        if not self._drawn or self._drawn[0] != (room, canvas.theme):
            picture = self._paint(canvas, room.size)
            still = Still(picture.size, picture.surface.get_rect(center=room.center))
            self._drawn = (room, canvas.theme), picture.surface, Ghosts(still, solid=True)
        _, surface, crowd = self._drawn
        canvas.surface.blit(surface, crowd.camera.view)
        draw_crowd(canvas, crowd, classmates, now)
        legend = strip(box, -_LEGEND, _LEGEND)
        self._draw_legend(canvas, legend.inflate(min(0, 540 - legend.width), 0))

    def _paint(self, canvas: Canvas, room: tuple[int, int]) -> Overview:
        maze, theme = self._maze, canvas.theme
        picture = overview(maze, theme, room, canvas.px(70))
        # The two lie side by side, and differ in width as well as colour.
        width = max(2, round(picture.size / 6.5))
        picture.trace(maze.legs(maze.route()), theme.route, max(1, width // 2), width * 0.6)
        picture.trace(maze.legs(self._steps), theme.thread, width, -width * 0.5)
        picture.stamp(
            sprites.flag(max(canvas.px(40), round(picture.size * 1.5)), theme.accent),
            min(maze.exits),
        )
        marked: list[Spot] = []
        for loss in self._losses[:_MOST_MARKS]:
            spot = picture.spot(loss.cell)
            if all(math.dist(spot, other) >= canvas.px(20) for other in marked):
                picture.stamp(_mark(canvas.px(20), loss.cause), loss.cell)
                marked.append(spot)
        return picture

    def _draw_legend(self, canvas: Canvas, box: FRect) -> None:
        theme = canvas.theme
        lines = ((tr("Your path"), theme.thread, 5), (tr("Shortest route"), theme.route, 2.5))
        for (name, colour, width), place in zip(
            lines, columns(strip(box, 4, 24), 1, 1, 1), strict=False
        ):
            canvas.panel(FRect(place.left, place.centery - 7, 22, 14), theme.floor, 3)
            canvas.fill(FRect(place.left, place.centery - width / 2, 22, width), colour)
            canvas.text(name, cut_left(place, 30), SMALL, theme.muted)
        if self._losses:
            note = columns(strip(box, 4, 24), 1, 1, 1)[2]
            canvas.text(tr("The worst are marked"), note, SMALL, theme.muted)
        for (cause, ticks), place in zip(
            self.totals.items(), columns(strip(box, 30, 24), 1, 1, 1), strict=True
        ):
            canvas.sprite(_mark(canvas.px(20), cause), (place.left + 11, place.centery))
            canvas.text(_total(cause, show_time(ticks)), cut_left(place, 30), SMALL, theme.muted)
