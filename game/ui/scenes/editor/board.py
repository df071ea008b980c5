"""The maze in the editor: all of it, lit, with its route or with what can be reached."""

import math
from collections.abc import Iterable
from itertools import chain, compress, count, islice

import pygame
from pygame import FRect, Rect, Vector2

from game.formats.theme_file import Colour, Theme
from game.maze.editing.strokes import Tool, brush_at, cell_at, nearest_edge
from game.maze.editing.survey import Survey
from game.maze.editing.walls import has_blocks, has_shape
from game.maze.grid import RIGHT, Point
from game.rules.looks import USUAL_LOOK
from game.ui.draw import sprites
from game.ui.draw.animals import portrait
from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import BLACK, WHITE, Spot, mix
from game.ui.maze_view.marks import changing_marks, fixed_marks
from game.ui.maze_view.plain import OPEN_RIGHT_AND_DOWN, SMALLEST_WALLS, plain_picture
from game.ui.maze_view.runner import sprite_size
from game.ui.scenes.editor.ground import Tiling

_SMALLEST_TILE, _LARGEST = 5, 64
_MOST_FLAGS, _MOST_STAMPS = 12, 1000
_ALWAYS_TILED, _MOST_TILES = 40_000, 10_000
"""A larger maze is seen by zooming, and then each frame has to lay all the tiles in view."""
_REACHED = (255, 70, 160)


class Board:
    """Its picture is painted again only when the survey, the zoom or the window changes."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.view = Rect(0, 0, 1, 1)
        self.size = 1.0
        """Of a cell, in pixels."""
        self._zoom = 1.0
        self._origin = Vector2()
        """Where the centre of cell (-1, -1) is, from the view's corner."""
        self._tiling = Tiling()
        self._sheet = pygame.Surface((0, 0))
        self._painted: tuple[Survey, object] | None = None

    def reserve(self, size: tuple[int, int]) -> None:
        """Memory for its picture, which can take as long to get as a frame takes to draw."""
        if not self._sheet.get_rect().contains((0, 0), size):
            self._sheet = pygame.Surface(size)

    def frame(self, view: Rect, scale: float) -> None:
        self.view, self._scale, maze = view, scale, self.survey.maze
        whole = min(
            view.width / (maze.width + 1), view.height / (maze.height + 1), _LARGEST * scale
        )
        self._zoom = min(max(self._zoom, 1), _LARGEST * scale / whole)
        size = whole * self._zoom
        self.size = int(size) if size >= SMALLEST_WALLS else size
        for axis, cells in enumerate((maze.width, maze.height)):
            spare = view.size[axis] - (cells + 1) * self.size
            self._origin[axis] = round(
                spare / 2 if spare > 0 else min(0, max(spare, self._origin[axis]))
            )

    def zoom(self, steps: int, about: Spot) -> None:
        before, size = self.to_screen(about), self.size
        self._zoom *= 1.4**steps
        self.frame(self.view, self._scale)
        if self.size == size == SMALLEST_WALLS:
            # From 2 pixels to 2.9 would be no change to see.
            self._zoom *= 1.4**steps
            self.frame(self.view, self._scale)
        self.pan(Vector2(before) - self.to_screen(about))

    def pan(self, pixels: Vector2) -> None:
        self._origin += pixels
        self.frame(self.view, self._scale)

    def show(self, spot: Spot) -> None:
        place = Rect(self.to_screen(spot), (0, 0)).inflate(3 * self.size, 3 * self.size)
        self.pan(Vector2(place.clamp(self.view).topleft) - place.topleft)

    def to_screen(self, spot: Spot) -> Spot:
        x, y = self._local(spot)
        return x + self.view.left, y + self.view.top

    def _local(self, spot: Spot) -> Spot:
        return self._origin.x + (spot[0] + 1) * self.size, self._origin.y + (
            spot[1] + 1
        ) * self.size

    def spot_at(self, pixel: Spot) -> Spot:
        x, y = (Vector2(pixel) - self.view.topleft - self._origin) / self.size
        return x - 1, y - 1

    def _cells_in_view(self) -> Rect:
        first, last = (
            cell_at(self.spot_at(corner)) for corner in (self.view.topleft, self.view.bottomright)
        )
        maze = self.survey.maze
        return Rect(first, (last[0] - first[0] + 1, last[1] - first[1] + 1)).clip(
            0, 0, maze.width, maze.height
        )

    def draw(self, canvas: Canvas) -> None:
        look = self.view.size, self.size, tuple(self._origin), canvas.theme
        self.reserve(self.view.size)
        picture = self._sheet.subsurface((0, 0), self.view.size)
        if not self._painted or self._painted[0] is not self.survey or self._painted[1] != look:
            self._paint(picture, canvas)
            self._painted = self.survey, None if canvas.budget.ran_out else look
        canvas.surface.blit(picture, self.view)

    def _paint(self, picture: pygame.Surface, canvas: Canvas) -> None:
        maze, theme, size = self.survey.maze, canvas.theme, round(self.size)
        cells = self._cells_in_view()
        few = len(maze.cells) <= _ALWAYS_TILED or cells.width * cells.height <= _MOST_TILES
        if self.size >= _SMALLEST_TILE and few:
            origin = round(self._origin.x), round(self._origin.y)
            chunks = self._tiling.of(self.survey, size, theme)
            chunks.draw(picture, picture.get_rect(), origin, budget=canvas.budget)
            self._dot_posts(picture, theme)
        else:
            picture.fill(theme.backdrop)
            plain, (x, y) = plain_picture(maze, theme, cells, self.size), FRect(cells).center
            picture.blit(plain, plain.get_rect(center=self._local((x - 0.5, y - 0.5))))
            self._dot_route(picture, theme)
            self._stamp_marks(picture, theme, max(size, canvas.px(14)))
        if has_shape(maze.level):
            self._outline_grid(picture, theme)
        if self.survey.reached:
            self._tint(picture, self.survey.reached)
        flag = sprites.flag(max(round(size * 1.5), canvas.px(36)), theme.accent)
        for cell in sorted(maze.exits)[:_MOST_FLAGS]:
            picture.blit(flag, flag.get_rect(center=self._local(maze.point(cell))))
        runner = portrait(max(sprite_size(size), canvas.px(18)), USUAL_LOOK, theme, 0)
        picture.blit(runner, runner.get_rect(center=self._local(maze.point(maze.start))))

    def _corner(self) -> Spot:
        cells = self._cells_in_view()
        return self._local((cells.left - 0.5, cells.top - 0.5))

    def _stamp_marks(self, picture: pygame.Surface, theme: Theme, size: int) -> None:
        """Larger than life, or an author would place a key and see nothing."""
        maze = self.survey.maze
        marks = chain(changing_marks(maze).items(), fixed_marks(maze).items())
        for cell, mark in islice(marks, _MOST_STAMPS):
            stamp = mark.picture(size, theme)
            picture.blit(stamp, stamp.get_rect(center=self._local(maze.point(cell))))

    def _outline_grid(self, picture: pygame.Surface, theme: Theme) -> None:
        """Nothing else shows how far a shape can be painted."""
        maze = self.survey.maze
        size = (maze.width + 1) * self.size, (maze.height + 1) * self.size
        pygame.draw.rect(picture, theme.muted, (self._origin, size), 1)

    def _dot_posts(self, picture: pygame.Surface, theme: Theme) -> None:
        """On an empty floor, they show where walls can go."""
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
        # One line of pixels serves a whole row of cells, which saves a screen of fresh memory.
        height = int(self.size) if self.size >= SMALLEST_WALLS else 1
        tint = pygame.transform.scale_by(mask.subsurface(cells), (self.size, self.size / height))
        tint.set_colorkey(0)
        # Blending straight from a palette takes five times as long.
        tint = tint.convert_alpha()
        tint.set_alpha(90)
        left, top = map(math.floor, self._corner())
        lines = range(tint.height * height)
        picture.blits([(tint, (left, top + y), (0, y // height, tint.width, 1)) for y in lines])

    def ring(self, canvas: Canvas, point: Point, colour: Colour) -> None:
        radius = max(self.size * 0.75, canvas.px(12))
        for ink, grow in ((BLACK, 2), (colour, 0)):
            pygame.draw.circle(
                canvas.surface, ink, self.to_screen(point), radius + grow, canvas.px(3) + 2 * grow
            )

    def draw_pointer(self, canvas: Canvas, tool: Tool, spot: Spot) -> None:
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
        first, last = map(self.to_screen, corners)
        box = Rect(first, Vector2(last) - first).inflate(4, 4)
        for ink, grow in ((BLACK, 2), (WHITE, 0)):
            pygame.draw.rect(canvas.surface, ink, box.inflate(grow, grow), 2 + grow, 4)
