"""A maze as a PNG for printing. It needs no display."""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO

import numpy as np
import pygame
from PIL import Image

from game.formats.export import paper
from game.formats.export.page_layout import Line, Sheet, lay_out
from game.formats.export.raster import Pixels, grey_maze
from game.maze.maze import Maze
from game.ui.draw import fonts
from game.ui.draw.pen import BLACK, WHITE, Pen

_LONG_SIDE = 2400
_LEAST_PIXELS_PER_MM = 5
_POINTS_AT_ONCE = 10_000
_MOST_WITHOUT_PALETTE = 10_000_000
"""A picture of more pixels keeps its palette, which takes far less time and memory."""
_ROUTE = 1
"""The one entry of the palette that is not the grey of its number."""
_PALETTE = [paper.ROUTE_COLOUR if grey == _ROUTE else (grey,) * 3 for grey in range(256)]

Stamp = tuple[pygame.Surface, pygame.Rect]


def maze_png(maze: Maze, solution: bool = False) -> bytes:
    pygame.font.init()
    size = min(max(_LONG_SIDE // max(maze.width, maze.height), 4), 64)
    sheet = lay_out(maze, bool(maze.pieces), size / _LEAST_PIXELS_PER_MM, solution=solution)
    left, top, width, height = (
        round(length * size) for length in (sheet.left, sheet.top, sheet.width, sheet.height)
    )
    legs = maze.legs(maze.route()) if solution else []
    pixels = grey_maze(maze, size, left, top, width, height)
    picture = pygame.image.frombuffer(pixels.data, (width, height), "P")
    picture.set_palette([pygame.Color(colour) for colour in _PALETTE])

    def centre(cell: int) -> tuple[int, int]:
        x, y = maze.point(cell)
        return left + x * size + size // 2, top + y * size + size // 2

    for leg in legs:
        for at in range(0, len(leg) - 1, _POINTS_AT_ONCE):
            _draw_route(picture, list(map(centre, leg[at : at + _POINTS_AT_ONCE + 1])), size)
    stamps = [
        _centred(_symbol(symbol, max(size, 12)), centre(cell))
        for cell, symbol in paper.symbols(maze).items()
    ]
    stamps += [(drawn, place.move(left, top)) for drawn, place in _footer(sheet, size)]
    for drawn, place in stamps:
        _stamp(pixels, drawn, place)
    image, file = Image.frombuffer("P", (width, height), pixels, "raw", "P", 0, 1), BytesIO()
    image.putpalette([part for colour in _PALETTE for part in pygame.Color(colour)[:3]])
    if pixels.size <= _MOST_WITHOUT_PALETTE:
        image = image.convert("RGB" if solution else "L")
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _footer(sheet: Sheet, size: int) -> Iterator[Stamp]:
    """The caption and the legend, placed from the maze's corner. A cell is `size` pixels wide."""

    def words(line: Line) -> pygame.Surface:
        return fonts.render(line.text, round(line.size * size), False, BLACK)

    yield _centred(words(sheet.caption), (sheet.caption.x * size, sheet.caption.y * size))
    for symbol, x, y, side in sheet.symbols:
        yield _centred(_symbol(symbol, round(side * size)), (x * size, y * size))
    for line in sheet.legend:
        yield words(line), words(line).get_rect(midleft=(line.x * size, line.y * size))


def _draw_route(picture: pygame.Surface, points: list[tuple[int, int]], size: int) -> None:
    pygame.draw.lines(picture, _ROUTE, False, points, max(1, size // 5))
    if radius := size // 10:
        for point in points:
            pygame.draw.circle(picture, _ROUTE, point, radius)


def _centred(drawn: pygame.Surface, centre: tuple[float, float]) -> Stamp:
    return drawn, drawn.get_rect(center=centre)


def _stamp(pixels: Pixels, drawn: pygame.Surface, place: pygame.Rect) -> None:
    """Blends a grey picture in. Full colour would do that too, but takes 270 MB for a huge maze."""
    area = place.clip((0, 0), pixels.shape[::-1])
    part = drawn.subsurface(area.move(-place.x, -place.y))
    grey, cover = pygame.surfarray.array_red(part).T, pygame.surfarray.array_alpha(part).T / 255
    under = pixels[area.top : area.bottom, area.left : area.right]
    blend = np.rint(grey * cover + under * (1 - cover)).astype(np.uint8)
    blend[blend == _ROUTE] = 0
    np.copyto(under, blend, where=(under != _ROUTE) | (cover >= 0.5))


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
