"""A maze as a PNG for printing. It needs no display."""

import io

import pygame

from game.formats.export import svg
from game.maze.maze import Maze
from game.ui.devices.window import check_pygame
from game.ui.draw import fonts
from game.ui.draw.pen import BLACK, WHITE

_LONG_SIDE = 2400


def maze_png(maze: Maze, solution: bool = False) -> bytes:
    check_pygame()
    pygame.font.init()
    size = min(max(_LONG_SIDE // max(maze.width, maze.height), 4), 64)
    wall, margin = max(1, size // 8), max(size // 2, 16)
    type_size = max(14, maze.width * size // 45)
    picture = pygame.Surface(
        (maze.width * size + 2 * margin, maze.height * size + 2 * margin + 2 * type_size)
    )
    picture.fill(WHITE)
    edge = margin - wall // 2
    for y, a, b in svg.solid_spans(maze):
        picture.fill((153, 153, 153), (margin + a * size, margin + y * size, (b - a) * size, size))
    for y, a, b in svg.level_walls(maze):
        picture.fill(BLACK, (edge + a * size, edge + y * size, (b - a) * size + wall, wall))
    for x, a, b in svg.upright_walls(maze):
        picture.fill(BLACK, (edge + x * size, edge + a * size, wall, (b - a) * size + wall))

    def centre(cell: int) -> tuple[int, int]:
        x, y = maze.point(cell)
        return margin + x * size + size // 2, margin + y * size + size // 2

    for leg in maze.legs(maze.route()) if solution else ():
        points = list(map(centre, leg))
        pygame.draw.lines(picture, svg.ROUTE_COLOUR, False, points, max(1, size // 5))
        for point in points:
            pygame.draw.circle(picture, svg.ROUTE_COLOUR, point, size // 10)
    for cell, text in svg.labels(maze).items():
        _label(picture, centre(cell), text, max(size, 12))
    caption = fonts.render(svg.caption(maze), type_size, False, BLACK, picture.width)
    picture.blit(
        caption, caption.get_rect(center=(picture.width / 2, picture.height - 1.2 * type_size))
    )
    out = io.BytesIO()
    pygame.image.save(picture, out, "maze.png")
    return out.getvalue()


def _label(picture: pygame.Surface, centre: tuple[int, int], text: str, size: int) -> None:
    pygame.draw.aacircle(picture, BLACK, centre, size * 0.38)
    pygame.draw.aacircle(picture, WHITE, centre, size * 0.38 - max(1, size // 24))
    letters = fonts.render(text, max(6, round(size * 1.1 / (1 + len(text)))), True, BLACK)
    picture.blit(letters, letters.get_rect(center=centre))
