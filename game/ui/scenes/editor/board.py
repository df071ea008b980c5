"""The maze in the editor: all of it, lit, with its route or with what can be reached."""

import math
from collections.abc import Iterable
from itertools import chain, compress, count, islice

import pygame
from pygame import FRect, Rect, Vector2

from game.formats.theme_file import Colour, Theme
from game.maze.editing.strokes import AnyTool, Tool, brush_at, cell_at, nearest_edge
from game.maze.editing.survey import Survey
from game.maze.editing.walls import has_blocks, has_shape
from game.maze.grid import RIGHT, Point
from game.rules.looks import USUAL_LOOK
from game.ui.draw import sprites
from game.ui.draw.animals import portrait
from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import BLACK, WHITE, Spot, mix
from game.ui.maze_view.ground.camera import Viewpoint
from game.ui.maze_view.ground.plain import OPEN_RIGHT_AND_DOWN, SMALLEST_WALLS, plain_picture
from game.ui.maze_view.ground.props import changing_props, fixed_props
from game.ui.maze_view.moving.runner import sprite_size
from game.ui.maze_view.moving.stage import MOST_FLAGS
from game.ui.scenes.editor.tiling import Tiling

_SMALLEST_TILE, _LARGEST = 5, 64
_MOST_STAMPS = 1000
_ALWAYS_TILED, _MOST_TILES = 40_000, 10_000
"""A larger maze is seen by zooming, and then each frame has to lay all the tiles in view."""
_REACHED = (255, 70, 160)


class Board:
    """The board's picture is painted again only when the survey, the zoom or the window changes."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.viewpoint = Viewpoint(survey.maze.width, survey.maze.height)
        self._zoom = 1.0
        self._tiling = Tiling()
        self._picture = pygame.Surface((0, 0))
        self._painted: tuple[Survey, object] | None = None

    def frame(self, view: Rect, scale: float) -> None:
        viewpoint, maze, self._scale = self.viewpoint, self.survey.maze, scale
        whole = min(
            view.width / (maze.width + 1), view.height / (maze.height + 1), _LARGEST * scale
        )
        self._zoom = min(max(self._zoom, 1), _LARGEST * scale / whole)
        size = whole * self._zoom
        viewpoint.view, viewpoint.cells = view, Vector2(maze.width, maze.height)
        viewpoint.size = int(size) if size >= SMALLEST_WALLS else size
        viewpoint.pan(Vector2())

    def zoom(self, steps: int, about: Spot) -> None:
        viewpoint = self.viewpoint
        before, size = viewpoint.to_screen(about), viewpoint.size
        for _ in range(2):
            self._zoom *= 1.4**steps
            self.frame(viewpoint.view, self._scale)
            # From 2 pixels to 2.9 would be no change to see, so that takes a second step.
            if not viewpoint.size == size == SMALLEST_WALLS:
                break
        viewpoint.pan(Vector2(before) - viewpoint.to_screen(about))

    def show(self, spot: Spot) -> None:
        viewpoint = self.viewpoint
        place = Rect(viewpoint.to_screen(spot), (0, 0)).inflate([3 * viewpoint.size] * 2)
        viewpoint.pan(Vector2(place.clamp(viewpoint.view).topleft) - place.topleft)

    @property
    def size(self) -> float:
        return self.viewpoint.size

    def _local(self, spot: Spot) -> Spot:
        x, y = Vector2(self.viewpoint.to_screen(spot)) - self.viewpoint.view.topleft
        return x, y

    def _cells_in_view(self) -> Rect:
        view, maze = self.viewpoint.view, self.survey.maze
        first, last = (
            cell_at(self.viewpoint.spot_at(at)) for at in (view.topleft, view.bottomright)
        )
        cells = Rect(first, Vector2(last) - first + (1, 1))
        return cells.clip(0, 0, maze.width, maze.height)

    def draw(self, canvas: Canvas) -> None:
        view = self.viewpoint.view
        style = view.size, self.size, self._local((0, 0)), canvas.theme
        if self._picture.size != view.size:
            self._picture = pygame.Surface(view.size)
        if not self._painted or self._painted[0] is not self.survey or self._painted[1] != style:
            self._paint(self._picture, canvas)
            self._painted = self.survey, None if canvas.budget.ran_out else style
        canvas.surface.blit(self._picture, view)

    def _paint(self, picture: pygame.Surface, canvas: Canvas) -> None:
        maze, theme, size = self.survey.maze, canvas.theme, round(self.size)
        cells = self._cells_in_view()
        few = len(maze.cells) <= _ALWAYS_TILED or cells.width * cells.height <= _MOST_TILES
        if self.size >= _SMALLEST_TILE and few:
            left, top = map(round, self._local((-1, -1)))
            chunks = self._tiling.of(self.survey, size, theme)
            chunks.draw(picture, picture.get_rect(), (left, top), budget=canvas.budget)
            self._dot_posts(picture, theme)
        else:
            picture.fill(theme.backdrop)
            plain, (x, y) = plain_picture(maze, theme, cells, self.size), FRect(cells).center
            picture.blit(plain, plain.get_rect(center=self._local((x - 0.5, y - 0.5))))
            self._dot_route(picture, theme)
            self._stamp_props(picture, theme, max(size, canvas.px(14)))
        if has_shape(maze.level):
            self._outline_grid(picture, theme)
        if self.survey.reached:
            self._tint(picture, self.survey.reached)
        flag = sprites.flag(max(round(size * 1.5), canvas.px(36)), theme.accent)
        for cell in sorted(maze.exits)[:MOST_FLAGS]:
            picture.blit(flag, flag.get_rect(center=self._local(maze.point(cell))))
        runner = portrait(max(sprite_size(size), canvas.px(18)), USUAL_LOOK, theme, 0)
        picture.blit(runner, runner.get_rect(center=self._local(maze.point(maze.start))))

    def _stamp_props(self, picture: pygame.Surface, theme: Theme, size: int) -> None:
        """Draws the props larger than life, or an author would place a key and see nothing."""
        maze = self.survey.maze
        props = chain(changing_props(maze).items(), fixed_props(maze).items())
        for cell, prop in islice(props, _MOST_STAMPS):
            stamp = prop.picture(size, theme)
            picture.blit(stamp, stamp.get_rect(center=self._local(maze.point(cell))))

    def _outline_grid(self, picture: pygame.Surface, theme: Theme) -> None:
        """Outlines the grid, since nothing else shows how far a shape can be painted."""
        maze = self.survey.maze
        size = (maze.width + 1) * self.size, (maze.height + 1) * self.size
        pygame.draw.rect(picture, theme.muted, (self._local((-1, -1)), size), 1)

    def _dot_posts(self, picture: pygame.Surface, theme: Theme) -> None:
        """Dots the bare posts, to show where walls can go on an empty floor."""
        maze, cells = self.survey.maze, self._cells_in_view()
        if self.size >= 12 and not has_blocks(maze.level):
            dot = sprites.dot(max(3, round(self.size / 9)), mix(theme.floor, theme.wall, 0.6))
            left, top = dot.get_rect(center=self._local((0.5, 0.5))).topleft
            size = int(self.size)
            first = left + cells.left * size
            for y in range(cells.top, cells.bottom):
                row = maze.cells[y * maze.width + cells.left : y * maze.width + cells.right]
                bare = compress(count(first, size), row.translate(OPEN_RIGHT_AND_DOWN))
                picture.fblits([(dot, (x, top + y * size)) for x in bare])

    def _dot_route(self, picture: pygame.Surface, theme: Theme) -> None:
        route, width = self.survey.route, self.survey.maze.width
        shown: Iterable[int] = self.survey.waymarks
        if route and self.size >= _SMALLEST_TILE:
            cells = self._cells_in_view()
            starts = range(cells.top * width + cells.left, cells.bottom * width, width)
            rows = (compress(count(at), route[at : at + cells.width]) for at in starts)
            shown = chain.from_iterable(rows)
        dot = pygame.Surface([max(2, round(self.size / 2))] * 2)
        dot.fill(theme.thread)
        (left, top), size = dot.get_rect(center=self._local((0, 0))).topleft, self.size
        picture.fblits((dot, (left + n % width * size, top + n // width * size)) for n in shown)

    def _tint(self, picture: pygame.Surface, reached: bytes) -> None:
        maze, cells = self.survey.maze, self._cells_in_view()
        mask = pygame.image.frombuffer(reached, (maze.width, maze.height), "P")
        mask.set_palette([(0, 0, 0), _REACHED])
        tint = pygame.transform.scale_by(mask.subsurface(cells), self.size)
        tint.set_colorkey(0)
        # Blending straight from a palette takes five times as long.
        tint = tint.convert_alpha()
        tint.set_alpha(90)
        left, top = self._local((cells.left - 0.5, cells.top - 0.5))
        picture.blit(tint, (math.floor(left), math.floor(top)))

    def ring(self, canvas: Canvas, point: Point, colour: Colour) -> None:
        radius = max(self.size * 0.75, canvas.px(12))
        for ink, grow in ((BLACK, 2), (colour, 0)):
            pygame.draw.circle(
                canvas.surface,
                ink,
                self.viewpoint.to_screen(point),
                radius + grow,
                canvas.px(3) + 2 * grow,
            )

    def draw_pointer(self, canvas: Canvas, tool: AnyTool, spot: Spot) -> None:
        """Outlines what the tool would change."""
        level, cell = self.survey.maze.level, cell_at(spot)
        xs, ys = brush_at(level, cell) if tool is Tool.SHAPE else (cell[:1], cell[1:])
        corners = (xs[0] - 0.5, ys[0] - 0.5), (xs[-1] + 0.5, ys[-1] + 0.5)
        if tool is Tool.WALL and not has_blocks(level):
            (x, y), side = nearest_edge(spot)
            thin = (x + 0.42, y - 0.5) if side is RIGHT else (x - 0.5, y + 0.42)
            corners = thin, (x + 0.58, y + 0.58)
            if spot[0] % 1 == spot[1] % 1 == 0.5:
                corners = (spot[0] - 0.15, spot[1] - 0.15), (spot[0] + 0.15, spot[1] + 0.15)
        first, last = map(self.viewpoint.to_screen, corners)
        box = Rect(first, Vector2(last) - first).inflate(4, 4)
        for ink, grow in ((BLACK, 2), (WHITE, 0)):
            pygame.draw.rect(canvas.surface, ink, box.inflate(grow, grow), 2 + grow, 4)
