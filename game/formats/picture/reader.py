"""A picture file as a level: the walls of the maze that it shows, or its shape."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from PIL import Image

from game.errors import MazerunError
from game.formats.picture.decoding import decode_picture
from game.formats.picture.exact import exact_maze
from game.formats.picture.grid import chief_parts, is_texture
from game.formats.picture.ink import inks_of
from game.formats.picture.maze import PicturedMaze, maze_in
from game.formats.picture.photo import straightened
from game.formats.picture.regions import Mask, box_of, parts_of, runs_of
from game.formats.picture.shape import ink_of, shape_of
from game.language import tr
from game.maze.grid import Point
from game.maze.level import Level

_WORKING_PIXELS = 2_500_000
_ROOMY = 16
"""A cell of this many pixels has lost nothing in a picture that was made smaller."""


class Reading(NamedTuple):
    """A reading is a picture's level. It is sure to be right only if there are no `doubts`."""

    level: Level
    doubts: tuple[str, ...] = ()
    unclear: tuple[Point, ...] = ()
    """These are the cells to compare with the picture."""


class PictureReader:
    """A reader makes a level of a picture in either way. A shape is carved with `seed`."""

    def __init__(self, data: bytes, name: str, seed: str) -> None:
        self._picture, self._level, self._seed = decode_picture(data), Level(name=name), seed
        image = self._picture.image
        factor = math.ceil(math.sqrt(image.width * image.height / _WORKING_PIXELS))
        self.small = image.reduce(factor)

    @cached_property
    def _maze(self) -> PicturedMaze | None:
        best = None
        for found in _mazes(self._picture.image, self.small):
            if not best or found.rank > best.rank:
                best = found
            if not best.doubts() or best.is_beyond_doubt:
                break
        return best

    @property
    def has_walls(self) -> bool:
        return self._maze is not None

    def walls(self) -> Reading:
        if not (maze := self._maze):
            raise MazerunError(
                tr("No walls can be read. They must be sharp and straight, on a square grid.")
            )
        unclear = *maze.unclear, *maze.doubtful_ends()
        return Reading(maze.level(self._level), tuple(maze.doubts()), unclear)

    def shape(self, scale: float = 1) -> Reading:
        """Returns the picture's outline, at `scale` times its usual size."""
        level = shape_of(self._ink, replace(self._level, seed=self._seed), scale)
        if self._hides_maze:
            doubt = tr(
                "If it is a maze, its walls cannot be read: they must be sharp and straight, on a "
                "square grid. Its outline can be carved as a shape."
            )
            return Reading(level, (doubt,))
        return Reading(level)

    @cached_property
    def _ink(self) -> Mask:
        return ink_of(self._picture._replace(image=self.small))

    @cached_property
    def _hides_maze(self) -> bool:
        image, small = self._picture.image, self.small
        return not self.has_walls and (_looks_like_maze(small) or _has_fine_lines(image, small))


def _mazes(image: Image.Image, small: Image.Image) -> Iterator[PicturedMaze]:
    """Yields the mazes that are found by ever slower means."""
    found = exact_maze(small) or maze_in(small)
    if found and (small.size == image.size or found.plan.grid.across.pitch >= _ROOMY):
        yield found
    if small.size != image.size and (found or _has_fine_lines(image, small)):
        yield from filter(None, [maze_in(image)])
    page = straightened(small) if not found or found.may_be_askew else None
    found = maze_in(page) if page else None
    # Squared up, a single letter or a smudge can pass for a tiny maze.
    if found and found.plan.grid.across.pitch >= 7:
        least = 60 if found.plan.grid.blocks else 16
        if found.plan.floor.sum() >= least:
            yield found


def _has_fine_lines(image: Image.Image, small: Image.Image) -> bool:
    """Says whether the middle of a large picture shows a maze that shrinking may have blurred."""
    x, y = image.width // 2, image.height // 2
    wide, high = min(x, 300), min(y, 300)
    middle = image.crop((x - wide, y - high, x + wide, y + high))
    return small.size != image.size and min(wide, high) > 0 and _looks_like_maze(middle)


def _looks_like_maze(image: Image.Image) -> bool:
    """Says whether a drawing has more lines, both across and down, than a shape or a word would."""
    for mask in (ink.strength > least for ink in inks_of(image) for least in (45, 18)):
        if mask.any() and not is_texture(mask):
            parts = parts_of(mask)
            chief = parts.painted(chief_parts(parts), mask.shape)
            for drawing in (mask[box_of(chief)], mask[box_of(mask)]):
                if _is_busy(drawing) and _is_busy(drawing.T):
                    return True
    return False


def _is_busy(mask: Mask) -> bool:
    """Says whether its rows cross many lines. Fewer will do if the lines are straight."""
    runs = runs_of(mask)
    return len(runs.row) >= len(mask) * (2.6 if runs.straight().mean() > 0.8 else 3.5)
