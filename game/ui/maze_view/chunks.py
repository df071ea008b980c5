"""A maze as pictures: painted in chunks when first seen, then only where something changes.

The centre of cell (x, y) is at pixel ((x + 1) * size, (y + 1) * size) of the world.
"""

from collections import OrderedDict
from functools import lru_cache
from itertools import compress, pairwise, product

import pygame
from pygame import Rect

from game.formats.theme_file import Theme
from game.maze.grid import with_border
from game.maze.level import LayoutKind, Level
from game.ui.draw import sprites
from game.ui.draw.pen import BLACK
from game.ui.maze_view.darkness import around, darken, dim
from game.ui.maze_view.marks import Marking
from game.ui.maze_view.tiles import OUTSIDE, VARIANTS, tiles_for

_CHUNK_PIXELS = 256


def bordered(cells: bytes, level: Level) -> bytearray:
    """The cells with OUTSIDE all round them, and wherever a shape has no floor."""
    if level.layout and level.layout.kind is LayoutKind.SHAPE:
        cells = (int.from_bytes(cells) | int.from_bytes(level.layout.cells)).to_bytes(len(cells))
    return bytearray(with_border(cells, level.width, OUTSIDE))


@lru_cache(maxsize=2)
def _black(size: int) -> pygame.Surface:
    return pygame.Surface((size | 1, size)).subsurface(0, 0, size, size)


@lru_cache(maxsize=32)
def _fog(size: int, seen: tuple[int, int, int, int]) -> pygame.Surface:
    """Fades from the centres of the cells that were seen to black at the others."""
    if not any(seen):
        # Scaling would leave it a little clear, and the walls behind could be made out.
        return pygame.Surface((size, size))
    small = pygame.Surface((17, 17), pygame.SRCALPHA)
    for y in range(17):
        for x in range(17):
            top, bottom = (a + (b - a) * x / 16 for a, b in (seen[:2], seen[2:]))
            light = min(1.0, (top + (bottom - top) * y / 16) * 1.5)
            small.set_at((x, y), (*BLACK, round(255 * (1 - light * light * (3 - 2 * light)))))
    return pygame.transform.smoothscale(small, (size, size))


class Chunks:
    def __init__(self, level: Level, cells: bytes, marks: dict[int, Marking], theme: Theme) -> None:
        self.width, self.height = level.width, level.height
        self.grid = bordered(cells, level)
        self.marks = marks
        self.theme = theme
        self.thread = bytearray(len(cells))
        """The sides that the thread passes through, by cell."""
        self.seen: bytearray | None = None
        """In the dark, 1 for each cell that may be shown."""
        self.size = 0
        self._span = 1
        self._pictures: OrderedDict[tuple[int, int], pygame.Surface | None] = OrderedDict()
        """None where nothing has been seen."""
        self._dimmed: dict[tuple[int, int], pygame.Surface] = {}
        self._spare: list[pygame.Surface] = []

    def forget(self) -> None:
        for key in list(self._pictures):
            self._drop(key)

    def _drop(self, key: tuple[int, int]) -> None:
        for picture in filter(None, (self._pictures.pop(key), self._dimmed.pop(key, None))):
            self._spare.append(picture.get_abs_parent())

    def _blank(self, size: tuple[int, int]) -> pygame.Surface:
        """It may hold an old picture. Fresh memory costs as much again as painting it."""
        side = max(_CHUNK_PIXELS, self._span * self.size)
        sheet = self._spare.pop() if self._spare else None
        if not sheet or sheet.height < side:
            # With an odd width SDL never takes its uncached copy, which is slow for short rows.
            sheet = pygame.Surface((side | 1, side))
        return sheet.subsurface((0, 0), size)

    def set_look(self, size: int, theme: Theme) -> None:
        if (size, theme) != (self.size, self.theme):
            self.size, self.theme = size, theme
            self._span = max(2, _CHUNK_PIXELS // size)
            self.forget()

    def draw(
        self, surface: pygame.Surface, view: Rect, origin: tuple[int, int], pool: Rect | None = None
    ) -> None:
        """Fill the view, with the world's top-left at `origin`. Beyond a `pool` it is dim."""
        pixels = self._span * self.size
        shown = Rect(origin, ((self.width + 1) * self.size, (self.height + 1) * self.size)).clip(
            view
        )
        for part in around(view, shown):
            surface.fill(self.theme.backdrop if self.seen is None else BLACK, part)
        columns = range(
            (shown.left - origin[0]) // pixels, (shown.right - 1 - origin[0]) // pixels + 1
        )
        rows = range(
            (shown.top - origin[1]) // pixels, (shown.bottom - 1 - origin[1]) // pixels + 1
        )
        blits, lit, inside = [], [], pool.clip(view) if pool else Rect()
        for row, column in product(rows, columns) if shown else ():
            key, left, top = (column, row), origin[0] + column * pixels, origin[1] + row * pixels
            if not (chunk := self._chunk(*key)):
                blits.append((_black(pixels), (left, top)))
                continue
            if part := inside.clip((left, top), chunk.size):
                lit.append((chunk, part, part.move(-left, -top)))
            if part.size != chunk.size:
                blits.append((self._dimmed_chunk(key, chunk) if pool else chunk, (left, top)))
        surface.fblits(blits)
        if pool:
            surface.blits(lit, doreturn=False)
            darken(surface, pool)
        while len(self._pictures) > (len(columns) + 2) * (len(rows) + 2):
            self._drop(next(iter(self._pictures)))

    def _chunk(self, column: int, row: int) -> pygame.Surface | None:
        if (column, row) in self._pictures:
            self._pictures.move_to_end((column, row))
        else:
            posts, chunk = self._posts(column, row), None
            if self.seen is None or any(map(any, self._seen_rows(posts))):
                chunk = self._blank((posts.width * self.size, posts.height * self.size))
                self.paint(chunk, posts, posts.topleft)
            self._pictures[column, row] = chunk
        return self._pictures[column, row]

    def _dimmed_chunk(self, key: tuple[int, int], chunk: pygame.Surface) -> pygame.Surface:
        if key not in self._dimmed:
            copy = self._dimmed[key] = self._blank(chunk.size)
            dim(copy, copy.blit(chunk))
        return self._dimmed[key]

    def _posts(self, column: int, row: int) -> Rect:
        span = self._span
        return Rect(column * span, row * span, span, span).clip(
            0, 0, self.width + 1, self.height + 1
        )

    def repaint(self, x: int, y: int, last_x: int | None = None) -> None:
        """Redraw a cell, or a row of cells, in the chunks that exist."""
        posts, span = Rect(x, y, (last_x or x) - x + 2, 2), self._span
        for row in range(posts.top // span, (posts.bottom - 1) // span + 1):
            for column in range(posts.left // span, (posts.right - 1) // span + 1):
                if (column, row) in self._pictures:
                    self._mend(column, row, posts)

    def _mend(self, column: int, row: int, posts: Rect) -> None:
        chunk, own = self._pictures[column, row], self._posts(column, row)
        if not chunk:
            del self._pictures[column, row]
            return
        self.paint(chunk, part := posts.clip(own), own.topleft)
        if dimmed := self._dimmed.get((column, row)):
            area = Rect([value * self.size for value in part.move(-own.left, -own.top)])
            dim(dimmed, dimmed.blit(chunk, area, area))

    def paint(self, surface: pygame.Surface, posts: Rect, first: tuple[int, int]) -> None:
        """Draw some posts' tiles on a surface whose top-left tile is that of post `first`."""
        size = self.size
        area = Rect([value * size for value in posts.move(-first[0], -first[1])])
        seen = self._seen_rows(posts)
        if seen and not any(map(any, seen)):
            surface.fill(BLACK, area)
            return
        tiles, stride = tiles_for(self.theme, size), self.width + 2
        blits = []
        for y in range(posts.top, posts.bottom):
            at, top = y * stride + posts.left, (y - first[1]) * size
            above = self.grid[at : at + posts.width + 1]
            below = self.grid[at + stride : at + stride + posts.width + 1]
            blits += [
                (
                    tiles[a, b, c, d, (x * x + y * y + x * y >> 1) % VARIANTS],
                    ((x - first[0]) * size, top),
                )
                for x, a, b, c, d in zip(
                    range(posts.left, posts.right), above, above[1:], below, below[1:], strict=False
                )
            ]
        blits += self._things(posts, first)
        for y, (upper, lower) in enumerate(pairwise(seen)):
            for x, corner in enumerate(zip(upper, upper[1:], lower, lower[1:], strict=False)):
                if 0 in corner:
                    blits.append((_fog(size, corner), (area.left + x * size, area.top + y * size)))
        surface.set_clip(area)
        surface.fblits(blits)
        surface.set_clip(None)

    def _seen_rows(self, posts: Rect) -> list[bytearray]:
        """For the cells round those posts. Beyond the border, as the nearest cell inside."""
        if self.seen is None:
            return []
        rows = []
        for y in range(posts.top - 1, posts.bottom):
            base = min(max(y, 0), self.height - 1) * self.width
            row = self.seen[base + max(posts.left - 1, 0) : base + min(posts.right, self.width)]
            rows.append(row[:1] * (posts.left == 0) + row + row[-1:] * (posts.right > self.width))
        return rows

    def _things(
        self, posts: Rect, first: tuple[int, int]
    ) -> list[tuple[pygame.Surface, tuple[int, int]]]:
        size, blits = self.size, []
        left, right = max(posts.left - 1, 0), min(posts.right, self.width)
        for y in range(max(posts.top - 1, 0), min(posts.bottom, self.height)):
            cells = range(y * self.width + left, y * self.width + right)
            threaded = compress(cells, self.thread[cells.start : cells.stop])
            for cell in {
                *threaded,
                *(filter(self.marks.__contains__, cells) if self.marks else ()),
            }:
                x = cell % self.width
                place = (x + 1 - first[0]) * size - size // 2, (y + 1 - first[1]) * size - size // 2
                if sides := self.thread[cell]:
                    blits.append((sprites.thread(size, self.theme.thread, sides), place))
                if cell in self.marks and (self.seen is None or self.seen[cell]):
                    blits.append((self.marks[cell].picture(size, self.theme), place))
        return blits
