"""The pictures that walls are made of.

A tile is centred on a post and covers a quarter of each of the four cells round it. So every
corner and wall end lies inside one tile, and a few dozen tiles draw any maze.
"""

import math
from functools import cache, lru_cache
from itertools import compress
from random import Random

import pygame
from pygame import Rect

from game.formats.theme_file import Colour, Theme
from game.maze.grid import DOWN, RIGHT, SOLID, VECTOR
from game.ui.draw.pen import BLACK, mix

BLOCK, OUTSIDE, FLOOR = 0, SOLID, 1
VARIANTS = 3
_RIGHT, _DOWN = int(RIGHT), int(DOWN)
_KINDS = [cell if cell in (BLOCK, OUTSIDE) else FLOOR for cell in range(256)]
_MOST_ROLLS = 140
Arms = tuple[tuple[int, int], ...]
Corner = tuple[int, int, int, int, int]
"""The cells at a post's top-left, top-right, bottom-left and bottom-right, and a variant."""


def _wall(first: int, second: int, side: int) -> bool:
    return not first & side and not (first == second and first in (BLOCK, OUTSIDE))


@cache
def _shape_of(a: int, b: int, c: int, d: int) -> tuple[Arms, tuple[int, ...]]:
    """Returns the walls that leave a post, and what kind of cell lies in each quarter."""
    walls = _wall(a, b, _RIGHT), _wall(b, d, _DOWN), _wall(c, d, _RIGHT), _wall(a, c, _DOWN)
    kinds = (_KINDS[a], _KINDS[b], _KINDS[c], _KINDS[d])
    return tuple(compress(VECTOR.values(), walls)), kinds


@cache
def _dice(arms: Arms, variant: int) -> tuple[float, ...]:
    """A tile's random numbers are the same at every size, so that no leaf moves in a zoom."""
    chance = Random(repr((arms, variant)))
    return tuple(chance.random() for _ in range(_MOST_ROLLS))


class Tiles(dict[Corner, pygame.Surface]):
    """Draws each tile when it is first asked for."""

    def __init__(self, theme: Theme, size: int) -> None:
        self._theme = theme
        self._size = size
        self._drawn: dict[object, pygame.Surface] = {}
        self._varied = size >= 14 and (
            theme.wall_style == "leafy" or theme.floor_style == "pebbles"
        )

    def __missing__(self, corner: Corner) -> pygame.Surface:
        key = *_shape_of(*corner[:4]), corner[4] * self._varied
        if (tile := self._drawn.get(key)) is None:
            tile = self._drawn[key] = _Tile(self._theme, self._size, *key).draw()
        self[corner] = tile
        return tile


@lru_cache(maxsize=8)
def tiles_for(theme: Theme, size: int) -> Tiles:
    return Tiles(theme, size)


class _Tile:
    """Straight edges fall on whole pixels, which keeps walls crisp at every size."""

    def __init__(
        self,
        theme: Theme,
        size: int,
        arms: Arms,
        kinds: tuple[int, ...],
        variant: int,
    ) -> None:
        self.theme, self.size, self.arms, self.kinds = theme, size, arms, kinds
        # Scaling down by a power of two keeps flat colours exact, so tiles match the backdrop.
        self.zoom = 4 if size < 24 else 2
        self.side = size * self.zoom
        self.surface = pygame.Surface((self.side, self.side))
        self.thick = max(1, round(theme.wall_width * size))
        self.depth = round(theme.wall_depth * size) if size >= 8 else 0
        self.corner = (size - self.thick) // 2
        self.rolls = iter(_dice(arms, variant))

    def _between(self, least: float, most: float) -> float:
        return least + (most - least) * next(self.rolls)

    def draw(self) -> pygame.Surface:
        theme, up = self.theme, -(self.depth // 2)
        self.surface.fill(theme.floor)
        if self.size >= 14:
            self._pattern_floor()
        if self.depth:
            self._band(mix(theme.floor, BLACK, 0.14), up + self.depth + max(1, self.depth // 2))
        self._quarters(OUTSIDE, theme.backdrop, 0)
        if theme.wall_style == "glow":
            for grow in range(min(self.size // 5, 14), 0, -1):
                fade = (1 - grow / (min(self.size // 5, 14) + 1)) ** 2
                self._band(
                    mix(theme.floor, theme.wall, 0.42 * fade), 0, grow * max(1, self.size // 70)
                )
        if self.depth:
            self._band(theme.wall_side, up + self.depth)
        body = {"glow": theme.wall_side, "outline": theme.wall_detail}.get(
            theme.wall_style, theme.wall
        )
        self._quarters(BLOCK, body, up)
        self._band(theme.wall, up)
        if theme.wall_style == "leafy" and self.size >= 14:
            self._leaves(up)
            self._foliage()
        elif theme.wall_style in ("outline", "glow") and self.thick >= 3:
            self._band(
                theme.wall_detail,
                up,
                -max(1, self.thick // (3 if theme.wall_style == "glow" else 5)),
            )
        return pygame.transform.smoothscale(self.surface, (self.size, self.size))

    def _fill(self, colour: Colour, rect: Rect, radius: int = 0) -> None:
        large = Rect([value * self.zoom for value in rect])
        pygame.draw.rect(self.surface, colour, large, border_radius=radius)

    def _quarters(self, kind: int, colour: Colour, shift: int) -> None:
        middle, size = self.corner + self.thick // 2, self.size
        for index, cell in enumerate(self.kinds):
            if cell == kind:
                left, top = middle - size * (1 - index % 2), middle + shift - size * (index < 2)
                self._fill(colour, Rect(left, top, size, size))

    def _band(self, colour: Colour, shift: int, grow: int = 0) -> None:
        """Draws the walls that meet at this post, with round ends."""
        post = Rect(self.corner, self.corner + shift, self.thick, self.thick).inflate(
            2 * grow, 2 * grow
        )
        for dx, dy in self.arms:
            arm = post.union(post.move(dx * self.size, dy * self.size))
            self._fill(colour, arm, post.width * self.zoom // 2)

    def _leaves(self, shift: int) -> None:
        theme, thick = self.theme, self.thick * self.zoom
        middle = (self.corner + self.thick / 2) * self.zoom
        for colour, radius, spread in (
            (theme.wall, 0.36, 0.3),
            (mix(theme.wall, theme.wall_side, 0.45), 0.15, 0.3),
            (theme.wall_detail, 0.17, 0.27),
        ):
            for dx, dy in self.arms:
                for along in (0.08, 0.22, 0.37):
                    aside = self._between(-0.5, 0.5)
                    across = (aside + math.copysign(0.5, aside)) * spread * thick
                    reach = (along + self._between(-0.03, 0.02)) * self.side
                    x, y = middle + dx * reach + dy * across, middle + dy * reach + dx * across
                    pygame.draw.circle(
                        self.surface, colour, (x, y + shift * self.zoom * (not dy)), radius * thick
                    )

    def _foliage(self) -> None:
        """Scatters leaves over the blocks, which would otherwise be flat."""
        theme, half = self.theme, self.side / 2
        for index, kind in enumerate(self.kinds):
            for colour in (
                (theme.wall_detail, mix(theme.wall, theme.wall_side, 0.45)) * 3 * (kind == BLOCK)
            ):
                x, y = (half * (at + self._between(0.1, 0.9)) for at in (index % 2, index // 2))
                pygame.draw.circle(self.surface, colour, (x, y), 0.15 * self.thick * self.zoom)

    def _pattern_floor(self) -> None:
        style, colour, size = self.theme.floor_style, self.theme.floor_mark, self.size
        if style == "grid":
            for at in (0, self.corner + self.thick // 2):
                self._fill(colour, Rect(at, 0, max(1, size // 60), size))
                self._fill(colour, Rect(0, at, size, max(1, size // 60)))
        elif style == "dots":
            for spot in ((0, 0), (self.side, 0), (0, self.side), (self.side, self.side)):
                pygame.draw.circle(self.surface, colour, spot, self.side * 0.05)
        elif style == "pebbles":
            for _ in range(5):
                x, y = (self._between(0.05, 0.95) * self.side for _ in "xy")
                pygame.draw.circle(
                    self.surface, colour, (x, y), self._between(0.012, 0.03) * self.side
                )
