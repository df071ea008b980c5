"""Edits to the walls, the shape and the size."""

from collections.abc import Iterable
from dataclasses import replace

from game.maze.editing.fitting import fitted, sound
from game.maze.grid import DOWN, OPPOSITE, RIGHT, SOLID, VECTOR, Direction, Point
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
    """An empty grid with the level's size and words."""
    cells = b"".join(_empty_rows(level.width, level.height))
    return replace(
        level.without_pieces(),
        layout=Layout(LayoutKind.LINES, cells),
        seed=None,
        remove_walls=0,
        add_walls=0,
        teleports=0,
        portals=(),
        start=(0, 0),
        exits=((level.width - 1, level.height - 1),),
    )


def carved(level: Level, seed: str) -> Level:
    """New walls from a seed. A shape stays, and so does all that was placed."""
    return fitted(replace(level, seed=seed, layout=level.layout if has_shape(level) else None))


def with_walls(level: Level, edges: Iterable[Edge], standing: bool) -> Level:
    """For a fixed level that is drawn in lines. The outer wall always stands."""
    assert level.layout
    cells, changes = level.layout.cells, dict[int, int]()
    for (x, y), side in edges:
        other = x + VECTOR[side][0], y + VECTOR[side][1]
        if min(x, y) >= 0 and other[0] < level.width and other[1] < level.height:
            for cell, bit in ((level.cell((x, y)), side), (level.cell(other), OPPOSITE[side])):
                sides = changes.get(cell, cells[cell])
                changes[cell] = sides & ~bit if standing else sides | bit
    return sound(replace(level, layout=Layout(LayoutKind.LINES, _patched(cells, changes))))


def _patched(cells: bytes, changes: dict[int, int]) -> bytes:
    """In a single copy, since each one of a huge maze takes a good part of a frame."""
    whole, parts, at = memoryview(cells), list[bytes | memoryview](), 0
    for cell, sides in sorted(changes.items()):
        parts += whole[at:cell], bytes([sides])
        at = cell + 1
    return b"".join([*parts, whole[at:]])


def with_blocks(level: Level, points: Iterable[Point], standing: bool) -> Level:
    """For a fixed level that is drawn in blocks. Its border, and cells in use, are spared."""
    floor = bytearray(level.floor())
    pads = (point for pair in level.portals for point in pair)
    used = {level.start_point(), *level.exit_points(), *pads, *level.piece_points()}
    for x, y in set(points) - used:
        if 0 < x < level.width - 1 and 0 < y < level.height - 1:
            floor[level.cell((x, y))] = not standing
    if floor == level.floor():
        return level
    layout = block_layout(bytes(floor), level.width)
    return sound(
        replace(level, layout=layout, start=level.start_point(), exits=level.exit_points())
    )


def painted(level: Level, boxes: Iterable[Box], inside: bool, seed: str) -> Level:
    """With cells added to its shape or taken out. A level with no shape begins an empty one."""
    cells = bytearray(level.shape or bytes([SOLID]) * (level.width * level.height))
    paint = bytes([0 if inside else SOLID])
    for columns, rows in boxes:
        for line in _lines_of(level, columns, rows):
            cells[line.start : line.stop : line.step] = paint * len(line)
    layout = Layout(LayoutKind.SHAPE, bytes(cells))
    return fitted(replace(level, layout=layout, seed=level.seed or seed))


def _lines_of(level: Level, columns: range, rows: range) -> list[range]:
    """The cells of a box that are inside the level, as rows or columns, whichever are fewer."""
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
    if not level.layout:
        return fitted(sized)

    def cut(cells: bytes, filler: bytes, across: int = width, down: int = height) -> bytes:
        starts = range(0, down * level.width, level.width)
        rows = (cells[at : at + min(across, level.width)] for at in starts)
        return b"".join(row.ljust(width, filler) for row in rows).ljust(width * height, filler)

    if has_shape(level):
        layout = shape_layout(cut(level.floor(), b"\0"))
    elif has_blocks(level):
        # A cut edge gets a border of its own.
        kept = width - (width < level.width), height - (height < level.height)
        layout = block_layout(cut(level.floor(), b"\0", *kept), width)
    else:
        layout = _resized_lines(level.layout.cells, level.width, width, height)
    return fitted(replace(sized, layout=layout))


def _resized_lines(old: bytes, old_width: int, width: int, height: int) -> Layout:
    across, down = min(width, old_width), min(height, len(old) // old_width)
    whole, rows, parts = memoryview(old), _empty_rows(width, height), list[bytes | memoryview]()
    for y, empty in enumerate(rows[:down]):
        kept: bytes | memoryview = whole[y * old_width : y * old_width + across]
        # The outer wall moves to the new edge.
        if y == down - 1:
            kept = _with_side_of(kept, empty, int(DOWN))
        parts += kept[:-1], _with_side_of(kept[-1:], empty[across - 1 :], int(RIGHT))
        parts.append(empty[across:])
    return Layout(LayoutKind.LINES, b"".join([*parts, *rows[down:]]))


def _with_side_of(cells: Iterable[int], others: bytes, side: int) -> bytes:
    return bytes(cell & ~side | other & side for cell, other in zip(cells, others, strict=False))


def _empty_rows(width: int, height: int) -> list[bytes]:
    rows = passages(b"\1" * (3 * width), width)
    return [rows[:width], *[rows[width:-width]] * (height - 2), rows[-width:]]
