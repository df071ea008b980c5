"""A maze as a PNG for printing. It needs no display."""

import io
from functools import lru_cache

import pygame

from game.formats.export import paper
from game.maze.maze import Maze
from game.ui.draw import fonts
from game.ui.draw.pen import BLACK, WHITE, Pen

_LONG_SIDE = 2400


def maze_png(maze: Maze, solution: bool = False) -> bytes:
    pygame.font.init()
    size = min(max(_LONG_SIDE // max(maze.width, maze.height), 4), 64)
    wall, margin = max(1, size // 8), max(size // 2, 16)
    type_size = max(14, maze.width * size // 45)
    bottom = maze.height * size + 2 * margin + 2 * type_size
    legend = paper.legend(maze) if maze.pieces else []
    line = max(24, maze.width * size // 22)
    picture = pygame.Surface(
        (
            max(maze.width * size + 2 * margin, 20 * line if legend else 0),
            bottom + line * ((len(legend) + 1) // 2) + (margin if legend else 0),
        )
    )
    picture.fill(WHITE)
    edge = margin - wall // 2
    for y, a, b in paper.solid_spans(maze):
        picture.fill((153, 153, 153), (margin + a * size, margin + y * size, (b - a) * size, size))
    for y, a, b in paper.level_walls(maze):
        picture.fill(BLACK, (edge + a * size, edge + y * size, (b - a) * size + wall, wall))
    for x, a, b in paper.upright_walls(maze):
        picture.fill(BLACK, (edge + x * size, edge + a * size, wall, (b - a) * size + wall))

    def centre(cell: int) -> tuple[int, int]:
        x, y = maze.point(cell)
        return margin + x * size + size // 2, margin + y * size + size // 2

    for leg in maze.legs(maze.route()) if solution else ():
        points = list(map(centre, leg))
        pygame.draw.lines(picture, paper.ROUTE_COLOUR, False, points, max(1, size // 5))
        for point in points:
            pygame.draw.circle(picture, paper.ROUTE_COLOUR, point, size // 10)
    for cell, symbol in paper.symbols(maze).items():
        _draw_symbol(picture, centre(cell), symbol, max(size, 12))
    for at, (symbol, text) in enumerate(legend):
        x, y = (
            margin + line // 2 + at % 2 * (picture.width // 2 - margin),
            bottom + line * (at // 2) + line // 2,
        )
        _draw_symbol(picture, (x, y), symbol, line)
        words = fonts.render(text, line * 9 // 20, False, BLACK)
        picture.blit(words, words.get_rect(midleft=(x + line * 0.7, y)))
    caption = fonts.render(paper.caption(maze), type_size, False, BLACK, picture.width)
    picture.blit(caption, caption.get_rect(center=(picture.width / 2, bottom - 1.2 * type_size)))
    out = io.BytesIO()
    pygame.image.save(picture, out, "maze.png")
    return out.getvalue()


def _draw_symbol(
    picture: pygame.Surface, centre: tuple[int, int], symbol: paper.Symbol, size: int
) -> None:
    drawn = _symbol(symbol, size)
    picture.blit(drawn, drawn.get_rect(center=centre))


@lru_cache(maxsize=64)
def _symbol(symbol: paper.Symbol, size: int) -> pygame.Surface:
    corners = [(2 * x, 2 * y) for x, y in symbol.outline]
    fill, ink = (BLACK, WHITE) if symbol.filled else (WHITE, BLACK)
    pen = Pen(size)
    pen.polygon(fill, corners)
    pen.line(BLACK, [*corners, corners[0]], max(0.08, 2 / size))
    picture = pen.done()
    letters = fonts.render(symbol.text, max(6, round(size * symbol.type_size)), True, ink)
    picture.blit(letters, letters.get_rect(center=(size * (0.5 + symbol.text_at), size / 2)))
    return picture
