"""A maze as pictures: painted in chunks when first seen, then only where something changes.

A zoom or a jump needs a whole screen of them at once. Those that a frame has no time for are
rough for a moment: the old picture stretched, or bare floor.
"""

import math
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from itertools import product

import pygame
from pygame import Rect

from game.formats.theme_file import Colour, Theme
from game.maze.level import Level
from game.ui.draw.areas import around
from game.ui.draw.budget import Budget
from game.ui.draw.pen import BLACK
from game.ui.maze_view.ground.props import Prop
from game.ui.maze_view.ground.tile_map import TileMap

_WIDTH, _HEIGHT = 257, 200
"""An odd width keeps SDL from its uncached copy, which is slow for short rows."""
_Key = tuple[int, int]


def _scaled(area: Rect, factor: float) -> Rect:
    """Scales an area by its corners, so that neighbours still meet."""
    left, top, right, bottom = (round(at * factor) for at in (*area.topleft, *area.bottomright))
    return Rect(left, top, right - left, bottom - top)


class Chunks(TileMap):
    def __init__(self, level: Level, cells: bytes, props: dict[int, Prop], theme: Theme) -> None:
        super().__init__(level, cells, props, theme)
        self._pictures: OrderedDict[_Key, pygame.Surface | None] = OrderedDict()
        """The chunks, least recently drawn first. One with nothing to show yet is None."""
        self._rough: set[_Key] = set()
        self._in_view: tuple[range, range] | None = None
        """The columns and rows that were last prepared, while all of them are still sharp."""
        self._filled, self._changed = Rect(), Rect()
        self._before_zoom: list[tuple[Rect, pygame.Surface]] = []
        """Pictures of the last size, with the areas that they now stand for."""
        self._spare: list[pygame.Surface] = []

    def set_style(self, size: int, theme: Theme) -> None:
        if (size, theme) == (self.size, self.theme):
            return
        self._drop_old_size()
        for key, picture in self._pictures.items():
            if picture:
                self._before_zoom.append((_scaled(self._area_of(key), size / self.size), picture))
        self._pictures.clear()
        self._rough.clear()
        self._in_view = None
        self.size, self.theme = size, theme

    def forget(self) -> None:
        """Have all of it painted afresh."""
        self._rough.update(self._pictures)
        self._in_view = None

    def draw(
        self,
        surface: pygame.Surface,
        view: Rect,
        origin: tuple[int, int],
        budget: Budget | None = None,
    ) -> None:
        """Fill the view, with the world's top-left at `origin`."""
        self.prepare(view, origin, view.center, budget or Budget())
        self.copy(surface, view, origin)

    def prepare(
        self, view: Rect, origin: tuple[int, int], middle: tuple[int, int], budget: Budget
    ) -> Rect:
        """Paint what the view lacks, from the middle out. Returns the area that has pictures."""
        x, y = origin
        in_view = self._covering(view.move(-x, -y).clip(self.world))
        if in_view != self._in_view:
            self._bring_in(*in_view, (middle[0] - x, middle[1] - y), budget)
            self._in_view = None if budget.ran_out else in_view
        return self._filled.move(origin)

    def _bring_in(
        self, columns: range, rows: range, middle: tuple[int, int], budget: Budget
    ) -> None:
        keys = list(product(columns, rows))
        if due := [key for key in keys if key in self._rough or key not in self._pictures]:
            due.sort(key=lambda key: math.dist(self._area_of(key).center, middle))
            self._paint_chunks(due, budget)
        for key in keys:
            self._pictures.move_to_end(key)
        while len(self._pictures) > (len(columns) + 1) * (len(rows) + 1):
            self._drop(next(iter(self._pictures)))
        self._filled = self._area_round(
            keys if self.seen is None else filter(self._pictures.get, keys)
        )

    def copy(self, surface: pygame.Surface, area: Rect, origin: tuple[int, int]) -> bool:
        """Fill a part of the prepared view. Returns whether anything but black may be in it."""
        x, y = origin
        inside, blits, empty = self._filled.move(origin).clip(area), [], []
        for key in product(*self._covering(inside.move(-x, -y))):
            left, top = x + key[0] * _WIDTH, y + key[1] * _HEIGHT
            part = inside.clip(left, top, _WIDTH, _HEIGHT)
            if chunk := self._pictures[key]:
                blits.append((chunk, part, part.move(-left, -top)))
            else:
                empty.append(part)
        for part in around(area, inside):
            surface.fill(self._if_lit(self.theme.backdrop), part)
        for part in empty:
            surface.fill(self._if_lit(self.theme.floor), part)
        surface.blits(blits, doreturn=False)
        return bool(blits) or self.seen is None

    def _if_lit(self, colour: Colour) -> Colour:
        """In the dark, what is not known stays black."""
        return colour if self.seen is None else BLACK

    def pictured_cells(self) -> Rect:
        """Returns a box round the cells that have chunks. A change elsewhere needs no `repaint`."""
        if not self._pictures:
            return Rect()
        posts = self._posts_in(self._area_round(self._pictures))
        return posts.union(posts.move(-1, -1)).clip(0, 0, self.width, self.height)

    def take_changed(self) -> Rect:
        """Returns an area of the world round all that has changed since the last call."""
        changed, self._changed = self._changed, Rect()
        return changed

    def _note_change(self, area: Rect) -> None:
        self._changed = self._changed.union(area) if self._changed else area

    def repaint(self, x: int, y: int, last_x: int | None = None) -> None:
        """Redraw a cell, or a row of cells, in the chunks that exist."""
        if len(self._pictures) == len(self._rough):
            return
        size = self.size
        area = Rect(x * size, y * size, ((last_x or x) - x + 2) * size, 2 * size)
        self._note_change(area)
        for key in product(*self._covering(area)):
            if key in self._rough:
                continue
            if chunk := self._pictures.get(key):
                own = self._area_of(key)
                self.paint(chunk, area.clip(own), own.topleft)
            else:
                self._pictures.pop(key, None)
                self._in_view = None

    def _covering(self, area: Rect) -> tuple[range, range]:
        """Returns the columns and the rows of the chunks that cover an area of the world."""
        if not area:
            return range(0), range(0)
        return (
            range(area.left // _WIDTH, (area.right - 1) // _WIDTH + 1),
            range(area.top // _HEIGHT, (area.bottom - 1) // _HEIGHT + 1),
        )

    def _area_of(self, key: _Key) -> Rect:
        return self.world.clip(key[0] * _WIDTH, key[1] * _HEIGHT, _WIDTH, _HEIGHT)

    def _area_round(self, keys: Iterable[_Key]) -> Rect:
        areas = list(map(self._area_of, keys))
        return areas[0].unionall(areas) if areas else Rect()

    def _paint_chunks(self, keys: list[_Key], budget: Budget) -> None:
        put_off = []
        for key in keys:
            area = self._area_of(key)
            if key in self._rough:
                self._note_change(area)
            if self.is_unseen(area):
                self._drop(key)
                self._pictures[key] = None
            elif budget.allows_more():
                self._drop(key)
                chunk = self._pictures[key] = self._blank(area.size)
                self.paint(chunk, area, area.topleft)
            elif key not in self._pictures:
                put_off.append(key)
        self._make_rough(sorted(put_off))

    def _make_rough(self, keys: list[_Key]) -> None:
        """Makes stand-ins column by column, so that one column's old pictures serve the next."""
        areas = list(map(self._area_of, keys))
        for at, key in enumerate(keys):
            self._drop_old_size(wanted=areas[at:])
            self._pictures[key] = self._stand_in(areas[at])
        self._rough.update(keys)
        self._drop_old_size()

    def _stand_in(self, area: Rect) -> pygame.Surface | None:
        old = [one for one in self._before_zoom if area.colliderect(one[0])]
        if not old:
            return None
        chunk = self._blank(area.size)
        chunk.fill(self._if_lit(self.theme.floor))
        for covered, picture in old:
            part = area.clip(covered)
            source = _scaled(part.move(-covered.x, -covered.y), picture.width / covered.width)
            if source := source.clip(picture.get_rect()):
                target = chunk.subsurface(part.move(-area.x, -area.y))
                pygame.transform.scale(picture.subsurface(source), part.size, target)
        return chunk

    def _blank(self, size: tuple[int, int]) -> pygame.Surface:
        """Returns a surface that may hold an old picture, as fresh memory is slow to get."""
        sheet = self._spare.pop() if self._spare else pygame.Surface((_WIDTH, _HEIGHT))
        return sheet.subsurface((0, 0), size)

    def _drop(self, key: _Key) -> None:
        self._rough.discard(key)
        if picture := self._pictures.pop(key, None):
            self._spare.append(picture.get_abs_parent())

    def _drop_old_size(self, wanted: Sequence[Rect] = ()) -> None:
        """Frees the pictures from before a zoom, except those that show a wanted area."""
        old, self._before_zoom = self._before_zoom, []
        for covered, picture in old:
            if covered.collidelist(wanted) >= 0:
                self._before_zoom.append((covered, picture))
            else:
                self._spare.append(picture.get_abs_parent())
