"""A maze as a PNG for printing. It needs no display."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pygame

from game.formats.export import paper
from game.formats.export.raster import Pixels, grey_maze, write_png
from game.maze.maze import Maze
from game.ui.draw import fonts
from game.ui.draw.pen import BLACK, WHITE, Pen

_LONG_SIDE = 2400
_BAND = 128
_POINTS_AT_ONCE = 10_000
_ROUTE = 1
"""The one entry of the palette that is not the grey of its number."""
_PALETTE = [paper.ROUTE_COLOUR if grey == _ROUTE else (grey,) * 3 for grey in range(256)]

Stamp = tuple[pygame.Surface, pygame.Rect]


def maze_png(maze: Maze, solution: bool = False) -> bytes:
    pygame.font.init()
    size = min(max(_LONG_SIDE // max(maze.width, maze.height), 4), 64)
    margin, type_size = max(size // 2, 16), max(14, maze.width * size // 45)
    bottom = maze.height * size + 2 * margin + 2 * type_size
    legend = paper.legend(maze) if maze.pieces else []
    line = max(24, maze.width * size // 22)
    width = max(maze.width * size + 2 * margin, 20 * line if legend else 0)
    height = bottom + line * ((len(legend) + 1) // 2) + (margin if legend else 0)
    legs = maze.legs(maze.route()) if solution else []
    pixels = grey_maze(maze, size, margin, width, height)
    picture = pygame.image.frombuffer(pixels.data, (width, height), "P")
    picture.set_palette([pygame.Color(colour) for colour in _PALETTE])

    def centre(cell: int) -> tuple[int, int]:
        x, y = maze.point(cell)
        return margin + x * size + size // 2, margin + y * size + size // 2

    for leg in legs:
        for at in range(0, len(leg) - 1, _POINTS_AT_ONCE):
            _draw_route(picture, list(map(centre, leg[at : at + _POINTS_AT_ONCE + 1])), size)
    stamps = [
        _centred(_symbol(symbol, max(size, 12)), centre(cell))
        for cell, symbol in paper.symbols(maze).items()
    ]
    for at, (symbol, text) in enumerate(legend):
        x = margin + line // 2 + at % 2 * (width // 2 - margin)
        y = bottom + line * (at // 2) + line // 2
        words = fonts.render(text, line * 9 // 20, False, BLACK)
        stamps.append(_centred(_symbol(symbol, line), (x, y)))
        stamps.append((words, words.get_rect(midleft=(x + line * 0.7, y))))
    caption = fonts.render(paper.caption(maze), type_size, False, BLACK, width)
    stamps.append(_centred(caption, (width / 2, bottom - 1.2 * type_size)))
    return write_png(_bands(picture, stamps), width, height, grey=not solution)


def _draw_route(picture: pygame.Surface, points: list[tuple[int, int]], size: int) -> None:
    pygame.draw.lines(picture, _ROUTE, False, points, max(1, size // 5))
    if radius := size // 10:
        for point in points:
            pygame.draw.circle(picture, _ROUTE, point, radius)


def _centred(drawn: pygame.Surface, centre: tuple[float, float]) -> Stamp:
    return drawn, drawn.get_rect(center=centre)


def _bands(picture: pygame.Surface, stamps: list[Stamp]) -> Iterator[Pixels]:
    """Smooth edges need full colour, which for the whole picture would take 270 MB."""
    places = [place for _, place in stamps]
    for top in range(0, picture.height, _BAND):
        area = picture.get_rect().clip(0, top, picture.width, _BAND)
        band = pygame.Surface(area.size, depth=32)
        band.blit(picture, (0, 0), area)
        for at in area.collidelistall(places):
            band.blit(stamps[at][0], places[at].move(0, -top))
        data = pygame.image.tobytes(band, "RGB")
        yield np.frombuffer(data, np.uint8).reshape(area.height, area.width, 3)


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
