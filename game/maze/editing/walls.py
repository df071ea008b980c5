"""Edits to the walls, the shape and the size."""

from collections.abc import Iterable
from dataclasses import replace

from game.maze.editing.fitting import fitted, sound
from game.maze.grid import DOWN, OPPOSITE, RIGHT, SOLID, VECTOR, Direction, Point, offsets
from game.maze.level import MAX_SIDE, MIN_SIDE, Layout, LayoutKind, Level
from game.maze.sides import block_cells, passages, solid_cells

Edge = tuple[Point, Direction]
"""A cell, and its right or lower side."""
Box = tuple[range, range]
"""Some columns, and some rows."""


def block_layout(floor: bytes, width: int) -> Layout:
    return Layout(LayoutKind.BLOCKS, block_cells(floor, width))


def shape_layout(floor: bytes) -> Layout:
    return Layout(LayoutKind.SHAPE, solid_cells(floor))


def has_blocks(level: Level) -> bool:
    return bool(level.layout and level.layout.kind is LayoutKind.BLOCKS)


def has_shape(level: Level) -> bool:
    return level.shape is not None


def cleared(level: Level) -> Level:
    """Returns an empty grid with the level's size and words."""
    cells = b"".join(_empty_rows(level.width, level.height))
    return replace(
        level.without_pieces(),
        layout=Layout(LayoutKind.LINES, cells),
        seed=None,
        carve_from=None,
        remove_walls=0,
        add_walls=0,
        teleports=0,
        portals=(),
        start=(0, 0),
        exits=((level.width - 1, level.height - 1),),
    )


def carved(level: Level, seed: str) -> Level:
    """Carves new walls from a seed. A shape stays, and so does all that was placed."""
    layout = Layout(LayoutKind.SHAPE, level.shape) if level.shape else None
    return fitted(replace(level, seed=seed, carve_from=None, layout=layout))


def with_walls(level: Level, edges: Iterable[Edge], standing: bool) -> Level:
    """Changes a fixed level that is drawn in lines. The outer wall, or a shape's, always stands."""
    assert level.layout
    cells = bytearray(level.layout.cells)
    for (x, y), side in edges:
        other = x + VECTOR[side][0], y + VECTOR[side][1]
        inside = min(x, y) >= 0 and other[0] < level.width and other[1] < level.height
        if inside and SOLID not in (cells[level.cell((x, y))], cells[level.cell(other)]):
            for cell, bit in ((level.cell((x, y)), side), (level.cell(other), OPPOSITE[side])):
                cells[cell] = _with_wall(cells[cell], bit, standing)
    return sound(replace(level, layout=Layout(LayoutKind.LINES, bytes(cells))))


def _with_wall(sides: int, side: int, standing: bool) -> int:
    return sides & ~side if standing else sides | side


def with_blocks(level: Level, points: Iterable[Point], standing: bool) -> Level:
    """Changes a fixed level that is drawn in blocks. Its border, and cells in use, are spared."""
    assert level.layout
    cells = bytearray(level.layout.cells)
    used = {level.start_point(), *level.exit_points(), *level.pad_points(), *level.piece_points()}
    for x, y in set(points) - used:
        inside = 0 < x < level.width - 1 and 0 < y < level.height - 1
        if inside and level.is_floor(cell := level.cell((x, y))) == standing:
            cells[cell] = SOLID if standing else 0
            for way, step in offsets(level.width).items():
                if (sides := cells[cell + step]) != SOLID:
                    cells[cell + step] = _with_wall(sides, OPPOSITE[way], standing)
                    cells[cell] = _with_wall(cells[cell], way, standing)
    if cells == level.layout.cells:
        return level
    layout = Layout(LayoutKind.BLOCKS, bytes(cells))
    return sound(
        replace(level, layout=layout, start=level.start_point(), exits=level.exit_points())
    )


def painted(level: Level, boxes: Iterable[Box], inside: bool, seed: str) -> Level:
    """Adds cells to the shape or takes them out. A level with no shape begins an empty one."""
    cells = bytearray(level.shape or bytes([SOLID]) * (level.width * level.height))
    paint = bytes([0 if inside else SOLID])
    for columns, rows in boxes:
        for line in _lines_of(level, columns, rows):
            cells[line.start : line.stop : line.step] = paint * len(line)
    layout = Layout(LayoutKind.SHAPE, bytes(cells))
    return fitted(replace(level, layout=layout, seed=level.seed or seed))


def _lines_of(level: Level, columns: range, rows: range) -> list[range]:
    """Gives a box's cells inside the level as rows or as columns, whichever are fewer."""
    width = level.width
    xs = range(max(columns.start, 0), min(columns.stop, width))
    ys = range(max(rows.start, 0), min(rows.stop, level.height))
    if len(xs) < len(ys):
        return [range(ys.start * width + x, ys.stop * width, width) for x in xs]
    return [range(y * width + xs.start, y * width + xs.stop) for y in ys]


def resized(level: Level, width: int, height: int) -> Level:
    """It grows and shrinks at the right and the bottom. An exit in that corner goes along."""
    width, height = (min(max(side, MIN_SIDE), MAX_SIDE) for side in (width, height))
    sized = replace(level, width=width, height=height)
    corner = (level.width - 1, level.height - 1)
    if level.exits == (corner,) and not (has_shape(level) or has_blocks(level)):
        sized = replace(sized, exits=((width - 1, height - 1),))
    if level.layout:
        cells = _resized_cells(level.layout, level.width, width, height)
        sized = replace(sized, layout=Layout(level.layout.kind, cells))
    return fitted(sized)


def _resized_cells(layout: Layout, old_width: int, width: int, height: int) -> bytes:
    # In blocks, a cut edge gets a border of its own.
    border, old_height = layout.kind is LayoutKind.BLOCKS, len(layout.cells) // old_width
    across = width - border if width < old_width else old_width
    down = height - border if height < old_height else old_height
    in_lines = layout.kind is LayoutKind.LINES and SOLID not in layout.cells
    rows = _empty_rows(width, height) if in_lines else [bytes([SOLID]) * width] * height
    whole, parts = memoryview(layout.cells), list[bytes | memoryview]()
    for y, empty in enumerate(rows[:down]):
        kept: bytes | memoryview = whole[y * old_width : y * old_width + across]
        # The outer wall moves to the new edge.
        if y == down - 1:
            kept = _with_side_of(kept, empty, int(DOWN))
        parts += kept[:-1], _with_side_of(kept[-1:], empty[across - 1 :], int(RIGHT))
        parts.append(empty[across:])
    return b"".join([*parts, *rows[down:]])


def _with_side_of(cells: Iterable[int], others: bytes, side: int) -> bytes:
    return bytes(cell & ~side | other & side for cell, other in zip(cells, others, strict=False))


def _empty_rows(width: int, height: int) -> list[bytes]:
    rows = passages(b"\1" * (3 * width), width)
    return [rows[:width], *[rows[width:-width]] * (height - 2), rows[-width:]]
