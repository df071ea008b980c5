"""The corner map of a maze that is larger than the window, and the pointer to its exit."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

import pygame
from pygame import FRect, Rect, Vector2

from game.formats.theme_file import Colour
from game.maze.maze import Maze
from game.ui.draw import sprites
from game.ui.draw.canvas import Canvas
from game.ui.draw.icons import icon
from game.ui.draw.pen import BLACK, OUTLINE, WHITE, Spot
from game.ui.maze_view.ground.camera import Camera
from game.ui.maze_view.ground.plain import blurred_picture

_ROOM = (150, 120)
_IS_SET = bytes(map(bool, range(256)))
_MOST_PAIRS, _MOST_SHOWN_WHOLE = 20, 150
_SPARE = 12
"""So many cells are painted beyond those shown, so that not every step needs new walls."""
_TRAIL_ALPHA = 170
_REPAINT_SECONDS = 0.1
"""Painting the map is slow, and even at top speed the trail then lags by under two cells."""
Things = Callable[[], Iterable[tuple[pygame.Surface, Spot]]]
"""Gives the pictures of flags and pieces, each with its cell. It is asked after each `touch`."""


class Minimap:
    """It shows all of the maze or, where the walls would be too fine, the runner's surroundings."""

    def __init__(self, maze: Maze, visits: bytearray, seen: bytearray | None) -> None:
        """`visits` and `seen` have a byte for every cell, and may change before any `touch`."""
        self._visits, self._seen = visits, seen
        self._maze, self._all = maze, Rect(0, 0, maze.width, maze.height)
        self._is_whole = max(maze.width, maze.height) <= _MOST_SHOWN_WHOLE
        self._walls: tuple[object, Rect, pygame.Surface] | None = None
        self._picture: pygame.Surface | None = None
        self._touched, self._painted_at = False, -math.inf
        self._stamped: tuple[pygame.Surface, pygame.Surface] | None = None

    def touch(self) -> None:
        """Has the map painted again soon."""
        self._touched = True

    def forget(self) -> None:
        self._picture = None

    def _cell_size(self, scale: float) -> float:
        if not self._is_whole:
            return 2 * max(1, round(scale * 0.9))
        return min(room * scale / side for room, side in zip(_ROOM, self._all.size, strict=True))

    def _painted(self, canvas: Canvas, shown: FRect, size: float) -> tuple[Rect, pygame.Surface]:
        """Returns some cells that include those shown, and their picture."""
        style = canvas.theme, size
        if not (self._walls and self._walls[0] == style and FRect(self._walls[1]).contains(shown)):
            cells = Rect(shown).inflate(2 * _SPARE, 2 * _SPARE).clip(self._all)
            self._walls = style, cells, blurred_picture(self._maze, canvas.theme, cells, size)
            self.forget()
        _, cells, walls = self._walls
        if not self._picture:
            self._picture = picture = walls.copy()
            self._lay_over(picture, cells, self._visits, None, canvas.theme.thread, _TRAIL_ALPHA)
            if self._seen:
                self._lay_over(picture, cells, self._seen, BLACK, None)
        return cells, self._picture

    def _lay_over(
        self,
        picture: pygame.Surface,
        cells: Rect,
        values: bytearray,
        zero: Colour | None,
        other: Colour | None,
        alpha: int | None = None,
    ) -> None:
        """Colour the cells whose value is zero, or the others."""
        width = self._maze.width
        starts = range(cells.top * width + cells.left, cells.bottom * width, width)
        flags = b"".join(values[at : at + cells.width] for at in starts).translate(_IS_SET)
        mask = pygame.image.frombuffer(flags, cells.size, "P")
        mask.set_palette([zero or WHITE, other or WHITE])
        layer = pygame.transform.scale(mask, picture.size)
        layer.set_colorkey(1 if zero else 0)
        layer.set_alpha(alpha)
        picture.blit(layer)

    def _with_things(
        self, canvas: Canvas, picture: pygame.Surface, cells: Rect, size: float, things: Things
    ) -> pygame.Surface:
        if not self._stamped or self._stamped[0] is not picture:
            stamped = picture.copy()
            for stamp, spot in chain(self._pads(canvas), things()):
                centre = (Vector2(spot) + Vector2(0.5) - cells.topleft) * size
                if stamped.get_rect().collidepoint(centre):
                    stamped.blit(stamp, stamp.get_rect(center=centre).clamp(stamped.get_rect()))
            self._stamped = picture, stamped
        return self._stamped[1]

    def _pads(self, canvas: Canvas) -> Iterator[tuple[pygame.Surface, Spot]]:
        for number, pair in enumerate(() if self._seen else self._maze.pairs[:_MOST_PAIRS]):
            yield from ((sprites.pad(canvas.px(9), number), self._maze.point(one)) for one in pair)

    def draw(
        self, canvas: Canvas, camera: Camera, runner: Spot, things: Things, now: float
    ) -> None:
        if self._touched and now - self._painted_at >= _REPAINT_SECONDS:
            self._touched, self._painted_at = False, now
            self.forget()
        size, surface, theme = self._cell_size(canvas.scale), canvas.surface, canvas.theme
        shown = FRect(self._all)
        if not self._is_whole:
            shown.size = tuple(Vector2(_ROOM) * canvas.scale // size)
            shown.center = camera.centre.x + 0.5, camera.centre.y + 0.5
            shown = shown.clamp(self._all).clip(self._all)
        cells, picture = self._painted(canvas, shown, size)
        picture = self._with_things(canvas, picture, cells, size, things)
        rect = _corner(canvas, camera, runner, Vector2(shown.size) * size)
        edge = canvas.px(3)
        frame = rect.inflate(2 * edge, 2 * edge)
        pygame.draw.rect(surface, theme.panel, frame, edge)
        canvas.drawn.append(frame)
        surface.blit(picture, rect, ((Vector2(shown.topleft) - cells.topleft) * size, rect.size))

        def place(spot: Spot | Vector2) -> Vector2:
            return (Vector2(spot) + Vector2(0.5) - shown.topleft) * size + rect.topleft

        window = FRect((0, 0), Vector2(camera.view.size) / camera.size * size)
        window.center = tuple(place(camera.centre))
        pygame.draw.rect(surface, theme.route, window.clip(rect), canvas.px(1))
        if not self._is_whole:
            _draw_bars(canvas, rect, shown, self._all)
        if rect.collidepoint(centre := place(runner)):
            for width, colour in ((9, BLACK), (6, WHITE)):
                dot = sprites.dot(canvas.px(width) // 2 * 2, colour)
                canvas.stamp(dot, centre)


def _corner(canvas: Canvas, camera: Camera, runner: Spot, size: Vector2) -> Rect:
    """Places the map at the top right, or at the top left when the runner is in the way."""
    rect, margin = Rect(0, 0, max(1, size.x), max(1, size.y)), canvas.px(16)
    rect.topright = camera.view.right - margin, camera.view.top + margin
    if rect.inflate(6 * camera.size, 6 * camera.size).collidepoint(camera.to_screen(runner)):
        rect.left = camera.view.left + margin
    return rect


def _draw_bars(canvas: Canvas, rect: Rect, shown: FRect, maze: Rect) -> None:
    """Draws scroll bars, which tell where in the maze the shown part lies."""
    thick, least = canvas.px(3), canvas.px(10)
    across = Rect(0, rect.bottom, max(least, rect.width * shown.width / maze.width), thick)
    across.centerx = round(rect.left + rect.width * shown.centerx / maze.width)
    down = Rect(rect.right, 0, thick, max(least, rect.height * shown.height / maze.height))
    down.centery = round(rect.top + rect.height * shown.centery / maze.height)
    for bar in (across, down):
        bar.clamp_ip(rect.inflate(2 * thick, 2 * thick))
        canvas.drawn.append(canvas.surface.fill(canvas.theme.accent, bar))


def draw_pointer(
    canvas: Canvas,
    camera: Camera,
    runner: Spot,
    goals: list[Spot],
    badge: pygame.Surface | None = None,
) -> None:
    """Draws an arrow at the edge of the view towards the nearest goal, unless that is in view."""
    target = Vector2(camera.to_screen(min(goals, key=lambda spot: math.dist(spot, runner))))
    if camera.view.collidepoint(target):
        return
    frame = camera.view.inflate(-canvas.px(76), -canvas.px(76))
    line = target - frame.center
    reach = min(frame.size[axis] / 2 / abs(line[axis]) for axis in (0, 1) if line[axis])
    at, theme = frame.center + line * reach, canvas.theme
    angle = round(line.as_polar()[1] / 5) * 5
    tip = at + line.normalize() * canvas.px(21)
    for picture, centre in (
        (icon("pointer", canvas.px(30), OUTLINE, angle), tip),
        (icon("pointer", canvas.px(22), theme.accent, angle), tip),
        (sprites.dot(canvas.px(34), theme.panel), at),
        (badge, at)
        if badge
        else (sprites.flag(canvas.px(44), theme.accent), at + Vector2(-7, 10) * canvas.scale),
    ):
        canvas.stamp(picture, centre)
