"""The corner map of a maze that is larger than the window, and the pointer to its exit."""

import math

import pygame
from pygame import Rect, Vector2

from game.formats.theme_file import Theme
from game.maze.maze import Maze
from game.ui.draw import sprites
from game.ui.draw.canvas import Canvas
from game.ui.draw.icons import icon
from game.ui.draw.pen import BLACK, OUTLINE, WHITE, Spot
from game.ui.maze_view.camera import Camera
from game.ui.maze_view.marks import Marking
from game.ui.maze_view.overview import overview

_ROOM = (150, 120)
_MOST_PAIRS = 20


class Minimap:
    def __init__(self, maze: Maze, theme: Theme, scale: float, dark: bool) -> None:
        self.look = theme, scale
        self._maze = maze
        self._dark = dark
        self._whole = overview(
            maze, theme, (round(_ROOM[0] * scale), round(_ROOM[1] * scale)), pieces=False
        )
        for number, pair in enumerate(() if dark else maze.pairs[:_MOST_PAIRS]):
            for pad in pair:
                self._whole.stamp(sprites.pad(round(9 * scale), number), pad)
        self._shown = self._whole.surface.copy()
        self.clear()

    def clear(self) -> None:
        if self._dark:
            self._shown.fill(BLACK)
        else:
            self._shown.blit(self._whole.surface, (0, 0))

    def reveal(self, y: int, first_x: int, last_x: int) -> None:
        left, top = map(round, self._whole.place((first_x - 0.5, y - 0.5)))
        right, bottom = map(round, self._whole.place((last_x + 0.5, y + 0.5)))
        area = Rect(left, top, max(1, right - left), max(1, bottom - top))
        self._shown.blit(self._whole.surface, area, area)

    def visit(self, cell: int) -> None:
        x, y = self._whole.spot(cell)
        side = max(round(1.6 * self.look[1]), round(self._whole.size / 2))
        self._shown.fill(self.look[0].thread, (x - side / 2 + 0.5, y - side / 2 + 0.5, side, side))

    def draw(
        self,
        canvas: Canvas,
        camera: Camera,
        runner: Spot,
        exits: list[Spot],
        pieces: list[tuple[Spot, Marking]],
    ) -> None:
        view, surface, margin = camera.view, canvas.surface, canvas.px(16)
        rect = self._shown.get_rect(topright=(view.right - margin, view.top + margin))
        if rect.inflate(6 * camera.size, 6 * camera.size).collidepoint(camera.to_screen(runner)):
            rect.left = view.left + margin
        surface.fill(canvas.theme.panel, rect.inflate(canvas.px(3) * 2, canvas.px(3) * 2))
        surface.blit(self._shown, rect)
        corner = Vector2(rect.topleft)
        window = pygame.FRect((0, 0), Vector2(view.size) / camera.size * self._whole.size)
        window.center = tuple(corner + self._whole.place((camera.centre.x, camera.centre.y)))
        pygame.draw.rect(surface, canvas.theme.route, window.clip(rect), canvas.px(1))
        flag = sprites.flag(canvas.px(24), canvas.theme.accent)
        for spot in exits:
            surface.blit(flag, flag.get_rect(center=corner + self._whole.place(spot)))
        for spot, mark in pieces:
            picture = mark.picture(canvas.px(14), canvas.theme)
            surface.blit(picture, picture.get_rect(center=corner + self._whole.place(spot)))
        for size, colour in ((9, BLACK), (6, WHITE)):
            dot = sprites.dot(canvas.px(size) // 2 * 2, colour)
            surface.blit(dot, dot.get_rect(center=corner + self._whole.place(runner)))


def draw_pointer(
    canvas: Canvas,
    camera: Camera,
    runner: Spot,
    goals: list[Spot],
    badge: pygame.Surface | None = None,
) -> None:
    """An arrow at the edge of the view, towards the nearest goal, unless that is in the view."""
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
        canvas.surface.blit(picture, picture.get_rect(center=centre))
