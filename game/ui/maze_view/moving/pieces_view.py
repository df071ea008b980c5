"""Keys, doors and cheese as a run changes them."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product

import pygame

from game.formats.theme_file import Theme
from game.maze.maze import Maze
from game.maze.piece_kinds import DOOR
from game.rules.events import Locked
from game.ui.draw import piece_sprites
from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import Spot
from game.ui.maze_view.ground.camera import Camera
from game.ui.maze_view.ground.props import Prop, changing_props

_BLOCK = 16
"""Doors may be many, so they are looked up by blocks of this many cells a side."""
_SWING_SECONDS, _POP_SECONDS, _WISH_SECONDS, _RISE_SECONDS = 0.45, 0.3, 1.6, 0.7


class PiecesView:
    def __init__(self, maze: Maze) -> None:
        self._maze, self._props = maze, changing_props(maze)
        self._blocks: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for cell in maze.pieces.minotaur:
            del self._props[cell]
        for cell in self._props:
            x, y = maze.point(cell)
            self._blocks[x // _BLOCK, y // _BLOCK].append(cell)
        self.reset()

    def reset(self) -> None:
        self._taken: dict[int, float] = {}
        """When each key or cheese was picked up, by its cell."""
        self._wish: tuple[Locked, float] | None = None

    def take(self, cell: int, when: float) -> None:
        self._taken.setdefault(cell, when)

    def keep_only(self, carried: int) -> None:
        pickups = self._maze.terrain.pickups
        self._taken = {cell: -math.inf for cell, bit in pickups.items() if carried & bit}

    def knock(self, locked: Locked, now: float) -> None:
        self._wish = locked, now

    def remaining(self) -> Iterator[tuple[int, Prop]]:
        """The keys and cheese that still lie about, and the first few doors of those keys."""
        locks = {lock[0]: lock[:4] for lock in self._maze.pieces.keys}
        for pickup in self._maze.terrain.pickups:
            if pickup not in self._taken:
                yield from ((cell, self._props[cell]) for cell in locks.get(pickup, [pickup]))

    def cheese_left(self) -> list[Spot]:
        return [
            self._maze.point(cell) for cell in self._maze.pieces.cheese if cell not in self._taken
        ]

    def flag_lowered(self, now: float) -> float:
        cheese = self._maze.pieces.cheese
        last = max((self._taken.get(cell, math.inf) for cell in cheese), default=-math.inf)
        return 1 - round(6 * min(max((now - last) / _RISE_SECONDS, 0), 1)) / 6

    def _in_view(self, camera: Camera) -> Iterator[int]:
        reach = [
            range(
                int((start - origin) / camera.size - 2) // _BLOCK,
                int((end - origin) / camera.size) // _BLOCK + 1,
            )
            for start, end, origin in zip(
                camera.view.topleft, camera.view.bottomright, camera.origin, strict=True
            )
        ]
        for x, y in product(*reach):
            yield from self._blocks.get((x, y), ())

    def draw(
        self,
        canvas: Canvas,
        camera: Camera,
        is_seen: Callable[[Spot], bool],
        now: float,
        calm: bool,
    ) -> None:
        size = max(camera.size, min(canvas.px(20), round(1.7 * camera.size)))
        for cell in self._in_view(camera):
            if is_seen(spot := self._maze.point(cell)):
                x, y = camera.to_screen(spot)
                if picture := self._picture(cell, size, canvas.theme, now):
                    loose = self._props[cell].thing is not DOOR and not calm
                    y += size * 0.04 * math.sin(3 * now + cell) if loose else 0
                    canvas.stamp(picture, (x, y))

    def _picture(self, cell: int, size: int, theme: Theme, now: float) -> pygame.Surface | None:
        prop = self._props[cell]
        if prop.thing is DOOR:
            age = now - self._taken.get(self._maze.pieces.keys[prop.number][0], math.inf)
            frame = round(piece_sprites.DOOR_FRAMES * min(max(age / _SWING_SECONDS, 0), 1))
            return piece_sprites.door(size, prop.number, theme, frame)
        picture, age = (
            prop.picture(size, theme),
            (now - self._taken.get(cell, math.inf)) / _POP_SECONDS,
        )
        if age < 0:
            return picture
        if age >= 1:
            return None
        popped = pygame.transform.smoothscale_by(picture, 1 + 1.2 * age)
        popped.set_alpha(round(255 * (1 - age)))
        return popped

    def draw_wish(self, canvas: Canvas, camera: Camera, now: float) -> None:
        if self._wish and now - self._wish[1] < _WISH_SECONDS:
            locked = self._wish[0]
            bubble = piece_sprites.wish(
                max(canvas.px(56), round(camera.size * 1.3)), locked.key, canvas.theme
            )
            x, y = camera.to_screen(self._maze.point(locked.door))
            place = bubble.get_rect(midbottom=(x, y - camera.size * 0.3)).clamp(camera.view)
            canvas.stamp(bubble, place.center)
