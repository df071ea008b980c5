"""The maze stays on the window from frame to frame, and slides with the camera.

Only what has come into view, has changed, or was under something is drawn again.
"""

from typing import NamedTuple

import pygame
from pygame import Rect

from game.ui.draw.areas import around, clusters
from game.ui.draw.canvas import Canvas
from game.ui.maze_view.ground.camera import Camera
from game.ui.maze_view.ground.chunks import Chunks
from game.ui.maze_view.ground.darkness import darken


class _Frame(NamedTuple):
    style: object
    """The view, the size of a cell and the theme."""
    origin: tuple[int, int]
    pool: Rect | None
    filled: Rect
    """The area that has pictures. All beyond it is of one colour."""
    drawn: list[Rect]
    """The canvas's own list, which goes on growing until that frame is shown."""


class Scroller:
    def __init__(self, chunks: Chunks) -> None:
        self._chunks = chunks
        self._last: _Frame | None = None

    def draw(self, canvas: Canvas, camera: Camera, pool: Rect | None) -> None:
        """Fill the camera's view with the maze alone. Beyond a `pool` it is dim."""
        chunks, surface, view, origin = self._chunks, canvas.surface, camera.view, camera.origin
        filled = chunks.prepare(view, origin, (pool or view).center, canvas.budget)
        changed = chunks.take_changed().move(origin)
        frame = _Frame((view, chunks.size, chunks.theme), origin, pool, filled, canvas.drawn)
        last, self._last = self._last, frame
        stale = [view]
        # Another scene, or a countdown, may have had a frame in between.
        if last and last.drawn is canvas.drawn_before and last.style == frame.style:
            stale = _slide(surface, view, last, frame, changed)
        for area in stale:
            if chunks.copy(surface, area := area.clip(view), origin) and pool:
                darken(surface, area, pool)


def _slide(
    surface: pygame.Surface, view: Rect, last: _Frame, now: _Frame, changed: Rect
) -> list[Rect]:
    """Move the last frame to where this one has it. Returns the areas that are then wrong."""
    shift = now.origin[0] - last.origin[0], now.origin[1] - last.origin[1]
    moved = last.filled.union(now.filled).clip(view) if any(shift) else Rect()
    if moved:
        surface.set_clip(moved)
        surface.scroll(*shift)
        surface.set_clip(view)
    # What was drawn over the maze has moved with it, or has stayed beyond `moved`.
    covered = (area.union(area.move(shift)) for area in clusters(last.drawn + now.drawn))
    relit = _relit(view, last.pool and last.pool.move(shift), now.pool)
    stale = clusters([relit, changed, *filter(view.colliderect, covered)])
    return stale + around(moved, moved.move(shift))


def _relit(view: Rect, old_pool: Rect | None, pool: Rect | None) -> Rect:
    """Returns the area in which the light has changed."""
    if old_pool == pool:
        return Rect()
    return old_pool.union(pool) if old_pool and pool else view
