"""A maze as tiles, with its yarn, props and fog.

The centre of cell (x, y) is at pixel ((x + 1) * size, (y + 1) * size) of the world.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import compress, pairwise

import pygame
from pygame import Rect

from game.formats.theme_file import Theme
from game.maze.grid import with_border
from game.maze.level import Level
from game.maze.sides import merged
from game.ui.draw import sprites
from game.ui.draw.pen import BLACK
from game.ui.maze_view.ground.props import Prop
from game.ui.maze_view.ground.tiles import OUTSIDE, VARIANTS, tiles_for

_Blit = tuple[pygame.Surface, tuple[int, int]]
_Corners = tuple[int, int, int, int]


def bordered(cells: bytes, level: Level) -> bytearray:
    """Returns the cells with OUTSIDE all round them, and wherever a shape has no floor."""
    if level.shape:
        cells = merged(cells, level.shape)
    return bytearray(with_border(cells, level.width, OUTSIDE))


@cache
def _small_fog(seen: _Corners) -> pygame.Surface:
    small = pygame.Surface((17, 17), pygame.SRCALPHA)
    for x in range(17):
        top, bottom = (a + (b - a) * x / 16 for a, b in (seen[:2], seen[2:]))
        for y in range(17):
            light = min(1.0, (top + (bottom - top) * y / 16) * 1.5)
            small.set_at((x, y), (*BLACK, round(255 * (1 - light * light * (3 - 2 * light)))))
    return small


@lru_cache(maxsize=32)
def _fog(size: int, seen: _Corners) -> pygame.Surface:
    """Fades from the centres of the cells that were seen to black at the others."""
    if not any(seen):
        # Scaling would leave it a little clear, and the walls behind could be made out.
        return pygame.Surface((size, size))
    return pygame.transform.smoothscale(_small_fog(seen), (size, size))


class TileMap:
    def __init__(self, level: Level, cells: bytes, props: dict[int, Prop], theme: Theme) -> None:
        self.width, self.height = level.width, level.height
        self.grid = bordered(cells, level)
        self.props = props
        self.theme = theme
        self.yarn = bytearray(len(cells))
        """The sides that the yarn passes through, by cell."""
        self.seen: bytearray | None = None
        """In the dark, 1 for each cell that may be shown."""
        self.size = 0

    @property
    def world(self) -> Rect:
        return Rect(0, 0, (self.width + 1) * self.size, (self.height + 1) * self.size)

    def is_unseen(self, area: Rect) -> bool:
        return self.seen is not None and not any(map(any, self._seen_rows(self._posts_in(area))))

    def paint(self, surface: pygame.Surface, area: Rect, corner: tuple[int, int]) -> None:
        """Draw an area of the world, on a surface whose top-left is that `corner` of it."""
        posts, size = self._posts_in(area), self.size
        blits = self._tiles(posts, corner)
        blits += self._things(posts, corner)
        for y, (upper, lower) in enumerate(pairwise(self._seen_rows(posts)), posts.top):
            fours = zip(upper, upper[1:], lower, lower[1:], strict=False)
            for x, four in enumerate(fours, posts.left):
                if 0 in four:
                    blits.append((_fog(size, four), (x * size - corner[0], y * size - corner[1])))
        surface.set_clip(area.move(-corner[0], -corner[1]))
        surface.fblits(blits)
        surface.set_clip(None)

    def _posts_in(self, area: Rect) -> Rect:
        """Returns the posts whose tiles cover the area."""
        size = self.size
        left, top = area.left // size, area.top // size
        return Rect(left, top, -(-area.right // size) - left, -(-area.bottom // size) - top)

    def _tiles(self, posts: Rect, corner: tuple[int, int]) -> list[_Blit]:
        size, stride, left = self.size, self.width + 2, corner[0]
        tiles, columns, blits = tiles_for(self.theme, size), range(posts.left, posts.right), []
        for y in range(posts.top, posts.bottom):
            at, top = y * stride + posts.left, y * size - corner[1]
            above = self.grid[at : at + posts.width + 1]
            below = self.grid[at + stride : at + stride + posts.width + 1]
            blits += [
                (tiles[a, b, c, d, (x * x + y * y + x * y >> 1) % VARIANTS], (x * size - left, top))
                for x, a, b, c, d in zip(columns, above, above[1:], below, below[1:], strict=False)
            ]
        return blits

    def _seen_rows(self, posts: Rect) -> list[bytearray]:
        """Returns `seen` round those posts. A cell beyond the border copies the nearest inside."""
        if self.seen is None:
            return []
        rows = []
        for y in range(posts.top - 1, posts.bottom):
            base = min(max(y, 0), self.height - 1) * self.width
            row = self.seen[base + max(posts.left - 1, 0) : base + min(posts.right, self.width)]
            rows.append(row[:1] * (posts.left == 0) + row + row[-1:] * (posts.right > self.width))
        return rows

    def _things(self, posts: Rect, corner: tuple[int, int]) -> Iterator[_Blit]:
        size, props = self.size, self.props
        left, right = max(posts.left - 1, 0), min(posts.right, self.width)
        for y in range(max(posts.top - 1, 0), min(posts.bottom, self.height)):
            cells = range(y * self.width + left, y * self.width + right)
            with_yarn = compress(cells, self.yarn[cells.start : cells.stop])
            for cell in {*with_yarn, *filter(props.__contains__, cells)}:
                x = (cell % self.width + 1) * size - size // 2 - corner[0]
                place = x, (y + 1) * size - size // 2 - corner[1]
                if sides := self.yarn[cell]:
                    yield sprites.yarn(size, self.theme.thread, sides), place
                if cell in props and (self.seen is None or self.seen[cell]):
                    yield props[cell].picture(size, self.theme), place
