"""What stands in the cells of a pictured maze: dots, and the game's own symbols."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
from PIL import Image

from game.formats.export import paper
from game.formats.export.paper import Symbol
from game.formats.picture.ink import Floats, Ink
from game.formats.picture.plan import Plan
from game.formats.picture.regions import Mask, box_of, rooms
from game.formats.picture.sampling import in_cells, on_walls
from game.formats.picture.symbols import LEAST_SYMBOL, SIDE, SLACK, recognise
from game.maze.grid import Point
from game.maze.piece_kinds import FIGURES

_MOST_SYMBOLS = 250
_NOTICED = 0.03
"""A mark covers at least this share of its cell."""


@dataclass
class Marks:
    """These are the maze's cells, by what stands in them. Green and red dots count as S and E."""

    symbols: defaultdict[Symbol, list[Point]] = field(default_factory=lambda: defaultdict(list))
    dots: list[Point] = field(default_factory=list)
    """Those of any other colour."""
    unknown: list[Point] = field(default_factory=list)
    printed: bool = False
    """Whether the game's own start was among them."""


def points_of(cells: Mask, plan: Plan) -> list[Point]:
    """Returns the maze's cells that a mask of its plan has, in reading order."""
    return [(x, y) for y, x in np.argwhere(cells[plan.box]).tolist()]


def marks_of(ink: Ink, plan: Plan) -> Marks | None:
    """None means that too many cells hold something for this to be the picture's grid."""
    inked = in_cells(ink.strength > 0.4 * plan.full_ink, plan.grid)
    drawn = plan.floor & (inked > _NOTICED)
    if drawn.sum() > min(_MOST_SYMBOLS, 12 + 0.4 * plan.floor.sum()):
        return None
    marks = Marks()
    green, red = _spots(ink.green, plan, _NOTICED), _spots(ink.red, plan, _NOTICED)
    # A JPEG smears the walls' hue into others, so it takes more of those.
    other = _spots(ink.foreign, plan, 0.2)
    pitch = min(plan.grid.across.pitch, plan.grid.down.pitch)
    known, legible = _known_symbols(int(drawn.sum())), pitch >= LEAST_SYMBOL
    plain = drawn & ~green & ~red & ~other
    for point in points_of(drawn, plan):
        cell = point[1] + plan.box[0].start, point[0] + plan.box[1].start
        patch = _patch(ink, plan, *cell)
        if legible and (symbol := recognise(patch, known, pitch)):
            marks.symbols[symbol].append(point)
        elif plain[cell]:
            is_dot = legible and _is_dot(patch > 0.4 * plan.full_ink)
            (marks.dots if is_dot else marks.unknown).append(point)
    marks.printed = bool(marks.symbols[paper.START])
    if not marks.printed:
        marks.symbols[paper.START] += points_of(green, plan)
        marks.symbols[paper.EXIT] += points_of(red & ~green, plan)
        marks.dots += points_of(other & ~green & ~red, plan)
        marks.dots.sort(key=lambda point: point[::-1])
    return marks


def _spots(colour: Mask, plan: Plan, least: float) -> Mask:
    """Returns the floor cells with a spot of a colour in them, or just outside their opening.

    A line through several cells is a solution, and no spot.
    """
    if not colour.any():
        return np.zeros_like(plan.floor)
    across, down, _ = plan.grid
    shares = in_cells(colour, plan.grid) * ~plan.solid
    cells, values = shares > _NOTICED, colour.view(np.uint8)
    right = cells[:, 1:] & cells[:, :-1] & ~plan.upright & (on_walls(values, across, down)[-1] > 0)
    below = cells[1:] & cells[:-1] & ~plan.level & (on_walls(values.T, down, across)[-1].T > 0)
    stroke = rooms(right, below)
    cells &= np.bincount(stroke[plan.floor], minlength=stroke.size)[stroke] < 3
    # A spot that strays into a second cell belongs to the one that has most of it.
    most = np.zeros(stroke.size)
    np.maximum.at(most, stroke[cells], shares[cells])
    cells &= (shares == most[stroke]) & (shares > least)
    return np.asarray(plan.floor & (cells | plan.reached_from(cells & ~plan.floor)))


def _patch(ink: Ink, plan: Plan, y: int, x: int) -> Floats:
    """Returns the ink in and just round a cell, at the size at which symbols are compared."""
    left, right = plan.grid.across.lines[x : x + 2]
    top, bottom = plan.grid.down.lines[y : y + 2]
    slack = np.array([right - left, bottom - top]) * SLACK / SIDE
    box = np.array([(left, top), (right, bottom)]) + np.outer((-1, 1), slack)
    corner = np.floor(box[0]).astype(int) - 2
    far = np.ceil(box[1]).astype(int) + 2
    near = corner.clip(0)
    image = Image.new("L", tuple((far - corner).tolist()))
    part = ink.strength[near[1] : far[1], near[0] : far[0]]
    image.paste(Image.fromarray(part), tuple((near - corner).tolist()))
    size = SIDE + 2 * SLACK
    patch = image.resize((size, size), Image.Resampling.BICUBIC, tuple((box - corner).ravel()))
    return np.asarray(patch, np.float64)


def _known_symbols(count: int) -> list[Symbol]:
    """Returns the symbols that a maze with so many of them can have."""
    return [
        *(paper.START, paper.EXIT),
        *map(paper.pad_symbol, range(1, max(2, count // 2))),
        *map(paper.piece_symbol, FIGURES),
    ]


def _is_dot(inked: Mask) -> bool:
    """Says whether the middle of a cell holds one round or square spot."""
    rim = SLACK + SIDE // 6
    middle = inked[rim:-rim, rim:-rim]
    spot = middle[box_of(middle)]
    return bool(spot.size and spot.mean() > 0.72 and max(spot.shape) < 1.4 * min(spot.shape))
