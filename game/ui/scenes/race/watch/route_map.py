"""The map at the finish: your path beside the shortest, and where the time went."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import pygame
from pygame import FRect, Rect

from game.jobs import Jobs
from game.language import tr
from game.maze.maze import Maze
from game.player.playing.ghosts import Ghost
from game.rules.events import Event, Stepped
from game.rules.inputs import Style
from game.rules.losses import Cause, Loss, find_losses
from game.rules.time_text import show_figure, show_gap
from game.ui.draw import fonts, sprites
from game.ui.draw.canvas import SMALL, Canvas
from game.ui.draw.icons import icon
from game.ui.draw.pen import BLACK
from game.ui.maze_view.moving.ghosts import Ghosts
from game.ui.maze_view.pictures.crowd_view import crowd_on, draw_crowd
from game.ui.maze_view.pictures.overview import Overview, overview
from game.ui.toolkit.widgets import columns, cut_left, strip

_LOSS_ICONS = {
    Cause.WRONG_TURN: ("cross", (255, 128, 118)),
    Cause.STOP: ("hourglass", (255, 214, 90)),
    Cause.SCRAPE: ("bolt", (150, 215, 255)),
}
_MOST_MARKS, _MOST_POINTS = 8, 4000
_AT_ONCE = 2000
"""A run of up to this many events is studied at once, in a small part of a frame."""
_LEGEND = 54


def loss_icon(size: int, cause: Cause) -> pygame.Surface:
    name, colour = _LOSS_ICONS[cause]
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


def _price_tag(canvas: Canvas, loss: Loss, by_turns: bool) -> pygame.Surface:
    name, colour = _LOSS_ICONS[loss.cause]
    words, height = (
        fonts.render(show_gap(loss.ticks, by_turns), canvas.px(SMALL - 1), True, BLACK),
        canvas.px(20),
    )
    tag = pygame.Surface((words.width + height + canvas.px(5), height), pygame.SRCALPHA)
    for ink, inset in ((BLACK, 0), (colour, -2)):
        pygame.draw.rect(tag, ink, tag.get_rect().inflate(inset, inset), border_radius=height // 3)
    symbol = icon(name, height * 3 // 5, BLACK)
    tag.blit(symbol, symbol.get_rect(center=(height * 0.55, height / 2)))
    tag.blit(words, words.get_rect(midleft=(height, height / 2)))
    return tag


class _Study(NamedTuple):
    path: list[list[int]]
    route: list[list[int]]
    losses: list[Loss]


def _thinned(legs: list[list[int]]) -> list[list[int]]:
    """Drop points from a very long path, whose cells are only about a pixel wide."""
    stride = sum(map(len, legs)) // _MOST_POINTS + 1
    return [[*leg[:-1:stride], leg[-1]] for leg in legs[:_MOST_POINTS]]


def _study(maze: Maze, style: Style, events: Sequence[Event]) -> _Study:
    moves = (one for one in events if isinstance(one, Stepped) and one.origin != one.target)
    steps = ((one.origin, one.direction) for one in moves)
    return _Study(
        _thinned(maze.legs(steps)),
        _thinned(maze.legs(maze.route())),
        find_losses(maze, style, events),
    )


def _room(canvas: Canvas, box: FRect) -> Rect:
    return canvas.pixels(strip(box, 0, box.height - _LEGEND))


class RouteMap:
    def __init__(
        self,
        maze: Maze,
        style: Style,
        events: Sequence[Event],
        jobs: Jobs,
        ready: Callable[[], None],
    ) -> None:
        self._maze, self._jobs, self._ready = maze, jobs, ready
        turns = (one for one in reversed(events) if isinstance(one, Stepped))
        lair = next(turns).chase[-1:] if maze.pieces.minotaur and events else ()
        self._as_it_ended = (
            replace(maze, pieces=replace(maze.pieces, minotaur=lair)) if lair else maze
        )
        self._ground: tuple[object, Overview] | None = None
        """This caches the bare maze, with the size and theme that it was painted for."""
        self._study: _Study | None = None
        self.totals: dict[Cause, int] = {}
        self._drawn: tuple[object, pygame.Surface, Ghosts] | None = None
        if len(events) <= _AT_ONCE:
            self._studied(_study(maze, style, events))
        else:
            jobs.start(lambda _: _study(maze, style, events), self._studied)

    def prepare(self, canvas: Canvas, box: FRect) -> None:
        """Paint the maze in the background, since tiles of a new size take over a frame."""

        def painted(ground: tuple[object, Overview]) -> None:
            self._ground = ground
            self._ready()

        self._jobs.start(lambda _: self._ground_for(canvas, _room(canvas, box)), painted)

    def _ground_for(self, canvas: Canvas, room: Rect) -> tuple[object, Overview]:
        drawn_for = room.size, canvas.theme
        if self._ground and self._ground[0] == drawn_for:
            return self._ground
        return drawn_for, overview(self._as_it_ended, canvas.theme, room.size, canvas.px(70))

    def _studied(self, study: _Study) -> None:
        self._study, self._drawn = study, None
        causes = [Cause.WRONG_TURN] if self._maze.by_turns else list(Cause)
        self.totals = {
            cause: sum(one.ticks for one in study.losses if one.cause is cause) for cause in causes
        }
        self._ready()

    def draw(
        self, canvas: Canvas, box: FRect, analysis: bool, classmates: Sequence[Ghost], now: float
    ) -> None:
        room = _room(canvas, box)
        if not self._study:
            canvas.text(tr("Drawing the map…"), box, colour=canvas.theme.muted, align="centre")
        if not (self._study and self._ground):
            return
        if not self._drawn or self._drawn[0] != (room, canvas.theme, analysis):
            picture = self._paint(canvas, room, self._study, analysis)
            self._drawn = (room, canvas.theme, analysis), picture.surface, crowd_on(picture, room)
        _, surface, crowd = self._drawn
        canvas.surface.blit(surface, crowd.camera.view)
        draw_crowd(canvas, crowd, classmates, now)
        if analysis:
            legend = strip(box, -_LEGEND, _LEGEND)
            self._draw_legend(canvas, legend.inflate(min(0, 540 - legend.width), 0))

    def _paint(self, canvas: Canvas, room: Rect, study: _Study, analysis: bool) -> Overview:
        maze, theme = self._maze, canvas.theme
        _, ground = self._ground = self._ground_for(canvas, room)
        picture = ground._replace(surface=ground.surface.copy())
        # The two lie side by side, and differ in width as well as colour.
        width = max(2, round(picture.size / 6.5))
        # The shortest route is the answer to a maze that goes by turns, so that is not shown.
        if analysis and not maze.by_turns:
            picture.trace(study.route, theme.route, max(1, width // 2), width * 0.6)
        picture.trace(study.path, theme.thread, width, -width * 0.5 if analysis else 0)
        picture.stamp(
            sprites.flag(max(canvas.px(40), round(picture.size * 1.5)), theme.accent),
            min(maze.exits),
        )
        taken: list[Rect] = []
        for loss in study.losses[:_MOST_MARKS] if analysis else ():
            tag = _price_tag(canvas, loss, maze.by_turns)
            place = tag.get_rect(center=picture.spot(loss.cell)).clamp(picture.surface.get_rect())
            if place.collidelist(taken) < 0:
                picture.stamp(tag, loss.cell)
                taken.append(place)
        return picture

    def _draw_legend(self, canvas: Canvas, box: FRect) -> None:
        theme, by_turns = canvas.theme, self._maze.by_turns
        lines = ((tr("Your path"), theme.thread, 5), (tr("Shortest route"), theme.route, 2.5))
        for (name, colour, width), place in zip(
            lines[: 1 if by_turns else 2], columns(strip(box, 4, 24), 1, 1, 1), strict=False
        ):
            canvas.panel(FRect(place.left, place.centery - 7, 22, 14), theme.floor, 3)
            canvas.fill(FRect(place.left, place.centery - width / 2, 22, width), colour)
            canvas.text(name, cut_left(place, 30), SMALL, theme.muted)
        for (cause, ticks), place in zip(
            self.totals.items(), columns(strip(box, 30, 24), 1, 1, 1), strict=False
        ):
            canvas.sprite(loss_icon(canvas.px(20), cause), (place.left + 11, place.centery))
            canvas.text(
                _total(cause, show_figure(ticks, by_turns)), cut_left(place, 30), SMALL, theme.muted
            )
