"""A picture as a level: a pixel maze gives its walls, and anything else a shape to carve."""

import io
import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import pygame

from game.errors import MazerunError
from game.formats.level.reader import name_from_file
from game.language import tr
from game.maze.editing import walls
from game.maze.editing.fitting import fitted, sound
from game.maze.grid import DOWN, LEFT, RIGHT, UP
from game.maze.level import MIN_SIDE, Layout, LayoutKind, Level
from game.store.files import MEGABYTE, read_file
from game.ui.draw.pen import WHITE

_Mask = npt.NDArray[np.bool_]
_MOST_BYTES, _MOST_PIXELS = 32 * MEGABYTE, 30_000_000
_SHAPE_SIDE, _WORKING_SIDE = 32, 256
_SPECK = 4
"""An island of fewer cells is dirt."""


def level_of_picture(path: Path, seed: str) -> Level:
    colours = _load(path)
    level = Level(name=name_from_file(path.stem) or tr("My maze"))
    return _as_maze(colours, level) or _as_shape(colours, replace(level, seed=seed))


def _load(path: Path) -> npt.NDArray[np.uint8]:
    """Rows of red, green and blue, with white behind whatever is clear."""
    try:
        data = read_file(path, _MOST_BYTES)
        # A small PNG can unpack to gigabytes, and its size stands at its start.
        if (
            data.startswith(b"\x89PNG")
            and int.from_bytes(data[16:20]) * int.from_bytes(data[20:24]) > _MOST_PIXELS
        ):
            raise MazerunError(tr("it has over 30 million pixels; make it smaller"))
        picture = pygame.image.load(io.BytesIO(data))
    except pygame.error:
        why = tr("it is damaged, or is not a PNG, JPEG, GIF, BMP or WebP picture")
        raise MazerunError(f"{path.name}: {why}") from None
    except MazerunError as error:
        raise MazerunError(f"{path.name}: {error}") from None
    paper = pygame.Surface(picture.size, depth=32)
    paper.fill(WHITE)
    paper.blit(picture)
    return np.asarray(pygame.surfarray.array3d(paper).swapaxes(0, 1), np.uint8)


def _cropped(mask: _Mask) -> _Mask:
    ys, xs = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return mask[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1] if len(ys) else mask[:0, :0]


def _border(grid: npt.NDArray[Any]) -> npt.NDArray[Any]:
    return np.concatenate([grid[0], grid[-1], grid[1:-1, 0], grid[1:-1, -1]])


def _changes(mask: _Mask) -> list[int]:
    """The rows that differ from the one above."""
    return [0, *(np.flatnonzero((mask[1:] != mask[:-1]).any(axis=1)) + 1).tolist()]


def _as_maze(colours: npt.NDArray[np.uint8], level: Level) -> Level | None:
    dark = _cropped(colours.max(axis=2) < 128)
    if min(dark.shape) < 3:
        return None
    ys, xs = _changes(dark), _changes(dark.T)
    unit = math.gcd(*ys, *xs, *dark.shape)
    blocks, lines = dark[::unit, ::unit], dark[np.ix_(ys, xs)]
    if _has_corridors(blocks):
        floor = ~blocks
        return _with_openings(level, floor, walls.block_layout(floor.tobytes(), floor.shape[1]), 1)
    # Thin walls between wide cells: posts and cells take turns, whatever their sizes.
    in_turns = min(lines.shape) >= 5 and len(ys) % 2 == len(xs) % 2 == 1
    if in_turns and not lines[1::2, 1::2].any() and _has_corridors(lines):
        return _with_openings(level, ~lines, _line_layout(~lines), 2)
    return None


def _has_corridors(dark: _Mask) -> bool:
    light = ~dark
    roomy = light[1:, 1:] & light[:-1, 1:] & light[1:, :-1] & light[:-1, :-1]
    walled = min(dark.shape) >= 3 and np.count_nonzero(_border(dark)) >= 0.75 * len(_border(dark))
    return bool(walled and light.mean() > 0.2 and roomy.sum() < 0.4 * light.sum())


def _line_layout(light: _Mask) -> Layout:
    right, down = light[1::2, 2::2].copy(), light[2::2, 1::2].copy()
    right[:, -1] = down[-1] = False
    cells = right * RIGHT + down * DOWN + np.roll(right, 1, 1) * LEFT + np.roll(down, 1, 0) * UP
    return Layout(LayoutKind.LINES, cells.astype(np.uint8).tobytes())


def _with_openings(level: Level, light: _Mask, layout: Layout, pitch: int) -> Level:
    """The first gap in the outer wall is the start, and the last is the exit."""
    height, width = (side // pitch for side in light.shape)
    outer = light.copy()
    outer[1:-1, 1:-1] = False
    gaps = [
        (min(x // pitch, width - 1), min(y // pitch, height - 1))
        for y, x in np.argwhere(outer).tolist()
    ]
    level = replace(level, width=width, height=height, layout=layout)
    sound(level)
    return fitted(replace(level, start=gaps[0], exits=(gaps[-1],)) if len(gaps) > 1 else level)


def _as_shape(colours: npt.NDArray[np.uint8], level: Level) -> Level:
    paper = np.median(_border(colours), axis=0).astype(np.int16)
    ink = _cropped((np.abs(colours - paper) > 48).any(axis=2))
    if not ink.size:
        raise MazerunError(tr("this picture is blank; paint a blob in it"))
    solid = _scaled(ink, _WORKING_SIDE, 0.02)
    filled = _filled(solid)
    # An outline stands for all that it encloses, while a solid shape keeps its holes.
    floor = _without_specks(
        _scaled(filled if solid.sum() < 0.45 * filled.sum() else solid, _SHAPE_SIDE, 0.4)
    )
    floor = np.pad(floor := _cropped(floor), [(0, max(0, MIN_SIDE - side)) for side in floor.shape])
    if not floor.any():
        raise MazerunError(tr("this picture's lines are too thin; fill the shape in"))
    layout = walls.shape_layout(floor.tobytes())
    return sound(replace(level, width=floor.shape[1], height=floor.shape[0], layout=layout))


def _surface(mask: _Mask) -> pygame.Surface:
    return pygame.surfarray.make_surface(np.repeat(mask.T[..., None] * np.uint8(255), 3, axis=2))


def _scaled(mask: _Mask, side: int, share: float) -> _Mask:
    size = [max(1, round(length * side / max(mask.shape))) for length in mask.shape[::-1]]
    return np.asarray(
        255 * share
        < pygame.surfarray.array_red(pygame.transform.smoothscale(_surface(mask), size)).T
    )


def _bits(mask: _Mask) -> pygame.Mask:
    return pygame.mask.from_threshold(_surface(mask), WHITE, (1, 1, 1))


def _array(bits: pygame.Mask) -> _Mask:
    return np.asarray(pygame.surfarray.array_red(bits.to_surface()).T > 0)


def _filled(mask: _Mask) -> _Mask:
    outside = _bits(~np.pad(mask, 1)).connected_component((0, 0))
    return ~_array(outside)[1:-1, 1:-1]


def _without_specks(mask: _Mask) -> _Mask:
    """A cell that touches others only at a corner could never be walked to."""
    padded = np.pad(mask, 1)
    mask = mask & (padded[2:, 1:-1] | padded[:-2, 1:-1] | padded[1:-1, 2:] | padded[1:-1, :-2])
    kept = np.zeros_like(mask)
    # On a mask that is one cell wide, pygame finds wrong islands or crashes.
    for island in _bits(np.pad(mask, 1)).connected_components(_SPECK):
        kept |= _array(island)[1:-1, 1:-1]
    return kept
