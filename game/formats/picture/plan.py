"""The floor and the walls that a picture shows on a grid."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.formats.picture.grid import Axis, Grid
from game.formats.picture.ink import Floats, Ink, Pixels
from game.formats.picture.regions import Mask, Numbers, box_of, grown, rooms
from game.formats.picture.sampling import ALL_ALONG, AT_ENDS, in_cells, on_walls
from game.formats.picture.symbols import LEAST_SYMBOL
from game.maze.grid import DOWN, LEFT, RIGHT, SOLID, UP
from game.maze.level import Layout, LayoutKind


@dataclass(frozen=True)
class Plan:
    """A plan is a maze on a grid that has at least one spare cell all round it.

    `upright` has a wall to the right of each cell but a row's last, and `level` has those below.
    """

    grid: Grid
    floor: Mask
    solid: Mask
    upright: Mask
    level: Mask
    unclear: Mask
    """The cells that have a wall which is neither surely there nor surely missing."""
    full_ink: float = 100
    """How strong the ink of a wall is."""

    @cached_property
    def box(self) -> tuple[slice, slice]:
        return box_of(self.floor | self.solid)

    @cached_property
    def passages(self) -> tuple[Mask, Mask]:
        """Says which cells lead to the right, and which lead down."""
        right, down = _both(self.floor)
        return right & ~self.upright, down & ~self.level

    @cached_property
    def openings(self) -> Mask:
        """Returns the floor cells that have a gap in the outer wall."""
        return self.floor & self.reached_from(~self.floor & ~self.solid)

    def reached_from(self, cells: Mask) -> Mask:
        """Returns the cells that are one step from one of `cells`, with no wall between."""
        found = np.zeros_like(cells)
        found[:, 1:] |= cells[:, :-1] & ~self.upright
        found[:, :-1] |= cells[:, 1:] & ~self.upright
        found[1:] |= cells[:-1] & ~self.level
        found[:-1] |= cells[1:] & ~self.level
        return found

    @cached_property
    def largest_room(self) -> int:
        """Counts the cells in the largest connected part of the floor."""
        return int(np.bincount(rooms(*self.passages)[self.floor]).max(initial=0))

    @cached_property
    def inner_walls(self) -> int:
        """Counts the walls that have floor on both sides."""
        right, down = _both(self.floor)
        return int((right & self.upright).sum() + (down & self.level).sum())

    @property
    def is_ringed(self) -> bool:
        """Says whether a corridor runs all round, as when a margin is taken for a wall."""
        rows, columns = box_of(self.floor)
        right, down = self.passages
        ends = right[[rows.start, rows.stop - 1], columns.start : columns.stop - 1]
        sides = down[rows.start : rows.stop - 1, [columns.start, columns.stop - 1]]
        return bool(ends.all() and sides.all())

    @property
    def has_thick_border(self) -> bool:
        """Says whether several rows of solid cells lie outside the floor, like a margin."""
        sizes = zip(self.floor[self.box].shape, self.floor[box_of(self.floor)].shape, strict=True)
        return any(whole > floor + 2 for whole, floor in sizes)

    @property
    def has_corridors(self) -> bool:
        """Says whether it is a maze, and not a letter, an outline or a table."""
        cells, (right, down) = self.floor.sum(), self.passages
        roomy = _bare_posts(~right, ~down).sum() >= 0.4 * cells
        in_shreds = self.openings.sum() > 4 and self.largest_room < 0.8 * cells
        fits = self._is_maze_of_blocks() if self.grid.blocks else self._is_maze_of_lines()
        return bool(fits and not roomy and not in_shreds)

    def _is_maze_of_blocks(self) -> bool:
        floor = self.floor[self.box]
        walled = self.openings.sum() <= sum(floor.shape) / 2 - 1 and floor.mean() > 0.2
        least = 40 if self.has_thick_border else 7
        return bool(walled and min(floor.shape) >= 5 and self.largest_room >= least)

    def _is_maze_of_lines(self) -> bool:
        cells = self.floor.sum()
        thickness = max(axis.wall / axis.pitch for axis in (self.grid.across, self.grid.down))
        if thickness > (0.5 if self.is_ringed else 0.9 if cells >= 12 else 0.35):
            return False
        walled = self.inner_walls >= 2 and self.openings.sum() <= max(2, cells / 5)
        open_enough = self.solid.sum() < cells / 2 and self.largest_room >= max(6, cells / 8)
        return bool(walled and open_enough and min(self.floor[self.box].shape) >= 2)

    def layout(self) -> Layout:
        right, down = self.passages
        cells = np.where(self.floor, 0, SOLID).astype(np.uint8)
        cells[:, :-1] += right * np.uint8(RIGHT)
        cells[:, 1:] += right * np.uint8(LEFT)
        cells[:-1] += down * np.uint8(DOWN)
        cells[1:] += down * np.uint8(UP)
        in_blocks = self.solid.any() and not self.inner_walls
        return Layout(
            LayoutKind.BLOCKS if in_blocks else LayoutKind.LINES, cells[self.box].tobytes()
        )


def plan_of(ink: Ink, grid: Grid) -> Plan:
    height, width = ink.strength.shape
    wide = grid._replace(across=_widened(grid.across, width), down=_widened(grid.down, height))
    inside = np.outer(_within(wide.down, grid.down), _within(wide.across, grid.across))
    return (_in_blocks if grid.blocks else _in_lines)(ink, wide, inside)


def _widened(axis: Axis, size: int) -> Axis:
    """Grey cells may lie anywhere beyond the outermost lines."""
    start, end = (0, size) if axis.wall else (axis.lines[0], axis.lines[-1])
    return axis.spanning(start - axis.pitch, end + axis.pitch)


def _within(wide: Axis, axis: Axis) -> Mask:
    return np.asarray((wide.lines[:-1] >= axis.lines[0]) & (wide.lines[1:] <= axis.lines[-1]))


def _both(cells: Mask) -> tuple[Mask, Mask]:
    """Says, for each upright wall and each level one, whether both its cells are given."""
    return cells[:, :-1] & cells[:, 1:], cells[:-1] & cells[1:]


def _beside(upright: Mask, level: Mask) -> Mask:
    """Returns the cells on either side of some walls."""
    sideways = np.pad(upright, ((0, 0), (1, 0))) | np.pad(upright, ((0, 0), (0, 1)))
    return sideways | np.pad(level, ((1, 0), (0, 0))) | np.pad(level, ((0, 1), (0, 0)))


def _bare_posts(upright: Mask, level: Mask) -> Mask:
    """Returns the corners between four cells that no wall touches."""
    return ~(upright[1:] | upright[:-1] | level[:, 1:] | level[:, :-1])


def _in_blocks(ink: Ink, grid: Grid, inside: Mask) -> Plan:
    tone = in_cells(ink.strength, grid)
    full = float(np.percentile(tone[inside], 85))
    solid = inside & (tone > 0.5 * full)
    right, down = _both(~solid)
    unclear = inside & (np.abs(tone - 0.5 * full) < 0.17 * full)
    return Plan(grid, inside & ~solid, solid, ~right, ~down, unclear, full)


def _in_lines(ink: Ink, grid: Grid, inside: Mask) -> Plan:
    tone = in_cells(ink.strength, grid)
    samples = (
        _upright_walls(ink.strength, grid.across, grid.down, tone),
        _upright_walls(ink.strength.T, grid.down, grid.across, tone.T).swapaxes(1, 2),
    )
    near = zip(samples, _both(~inside), strict=True)
    middles = np.concatenate([each[2][~neither] for each, neither in near])
    full = float(np.median(middles[middles >= 0.5 * np.percentile(middles, 97)]))
    solid = _grey_cells(ink, grid, inside, full)
    upright, level = (
        (each[1] > 0.38 * full) & ~both & ~neither
        for each, both, neither in zip(samples, _both(solid), _both(~inside), strict=True)
    )
    floor = _floor(upright, level, inside & ~solid, solid, tone > 0.03 * full)
    doubtful = [
        np.where(wall, each[1] < 0.44 * full, each[3] > 0.32 * full) & ~neither
        for each, wall, neither in zip(samples, (upright, level), _both(~floor), strict=True)
    ]
    right, down = _both(~floor & ~solid)
    # A wall with no floor on either side shows that some of the outer wall is missing.
    stray = grown(grown(_beside(upright & right, level & down)))
    return Plan(grid, floor, solid, upright, level, (_beside(*doubtful) | stray) & floor, full)


def _upright_walls(strength: Pixels, across: Axis, down: Axis, tone: Floats) -> Pixels:
    """The walls of a photo stray from their lines, and a symbol may lie against a missing one."""
    empty, _ = _both(tone < 3)
    beside_symbol = on_walls(strength, across, down, 0, AT_ENDS if down.pitch > 11 else ALL_ALONG)
    return np.where(empty, on_walls(strength, across, down, 0.16), beside_symbol)


def _grey_cells(ink: Ink, grid: Grid, inside: Mask, full: float) -> Mask:
    """Returns the cells that are filled in, as the solid ones of an exported maze are."""
    filled = in_cells(ink.strength > 0.25 * full, grid) > 0.97
    if filled[inside].mean() > 0.02:
        found = rooms(*_both(filled | inside))
        return np.asarray(filled & (found == found[inside][0]))
    # So few among the walls say nothing of a grey page, and in tiny cells they are symbols.
    return filled & inside & (grid.across.pitch >= LEAST_SYMBOL)


def _floor(upright: Mask, level: Mask, inside: Mask, solid: Mask, marked: Mask) -> Mask:
    """Returns the cells within the outer wall, which need not be a rectangle."""
    right, down = _both(~solid)
    room = rooms(right & ~upright, down & ~level)
    outside = room == room[0, 0]
    right, down = _both(outside)
    if not ((right & upright).any() or (down & level).any()):
        is_shape = bool((inside & outside).any())
        used = marked if is_shape else marked | grown(outside)
        return np.asarray(inside & ~outside & ~_holes(room, upright, level, used, is_shape))
    # The outer wall has gaps. The outside is what can be reached without entering a corridor.
    if (_beside(*_rim(inside, ~upright, ~level)) & inside).sum() <= max(4, _rim_length(inside) / 8):
        return inside
    roomy = _round_posts(_bare_posts(upright, level)) | ~inside
    right, down = _both(roomy)
    room = rooms(right & ~upright, down & ~level)
    return np.asarray(inside & (room != room[0, 0]))


def _rim(inside: Mask, upright: Mask, level: Mask) -> tuple[Mask, Mask]:
    """Returns those of some walls that are on the edge of an area."""
    return upright & (inside[:, 1:] != inside[:, :-1]), level & (inside[1:] != inside[:-1])


def _rim_length(inside: Mask) -> int:
    return 2 * sum(inside[box_of(inside)].shape)


def _round_posts(posts: Mask) -> Mask:
    """Returns the four cells round each of some corners."""
    wide = np.pad(posts, 1)
    return wide[1:, 1:] | wide[1:, :-1] | wide[:-1, 1:] | wide[:-1, :-1]


def _holes(room: Numbers, upright: Mask, level: Mask, marked: Mask, is_shape: bool) -> Mask:
    """Finds the closed rooms with no wall or mark in them. In a rectangle, only wide ones count."""
    sideways = upright & (room[:, 1:] == room[:, :-1])
    used = room[_beside(sideways, level & (room[1:] == room[:-1])) | marked]
    wide = room if is_shape else room[_round_posts(_bare_posts(upright, level))]
    return np.isin(room, np.setdiff1d(wide, used))
