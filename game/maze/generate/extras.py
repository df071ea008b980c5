"""The three extras. docs/generator.md fixes every choice made here, for good."""

import numpy as np

from game.maze.generate.loops import loop_closers
from game.maze.generate.walls import Mask, Numbers, Walls
from game.maze.grid import DIRECTIONS, offsets
from game.maze.level import Amount, LayoutKind, Level, Share
from game.maze.routes import UNREACHED, descend, flood
from game.maze.seeds import stream


def shuffled(items: Numbers, level: Level, stage: str) -> Numbers:
    """Sorts ascending items by a random number each. Ties keep their order."""
    keys = np.frombuffer(stream(level.seed or "", stage, 4 * len(items)), ">u4")
    packed = keys.astype(np.uint64) << np.uint64(32) | items.astype(np.uint64)
    packed.sort()
    return np.asarray(packed & np.uint64(0xFFFFFFFF), np.intp)


def _count(amount: Amount, possible: int) -> int:
    return possible * amount.parts // amount.whole if isinstance(amount, Share) else amount


def _floor(level: Level) -> Mask:
    return np.frombuffer(level.floor(), np.bool_).reshape(level.height, level.width).copy()


def _mask(level: Level, cells: dict[int, int]) -> Mask:
    mask = np.zeros(level.width * level.height, np.bool_)
    mask[list(cells)] = True
    return mask.reshape(level.height, level.width)


def remove_walls(walls: Walls, level: Level, pads: dict[int, int]) -> tuple[int, int]:
    """Open inner walls. Returns how many were asked for and how many fitted."""
    if level.layout and level.layout.kind is LayoutKind.BLOCKS:
        return _remove_blocks(walls, level)
    standing = Walls.between(_floor(level)).edges & ~walls.edges
    asked = _count(level.remove_walls, int(np.count_nonzero(standing)))
    standing &= ~Walls.between(_mask(level, pads)).edges
    chosen = shuffled(np.flatnonzero(standing), level, "remove")[:asked]
    walls.edges[chosen] = True
    return asked, len(chosen)


def _remove_blocks(walls: Walls, level: Level) -> tuple[int, int]:
    """In a block drawing, a wall is an inner block with floor on just two opposite sides."""
    floor = _floor(level)
    up, down, left, right = floor[:-2, 1:-1], floor[2:, 1:-1], floor[1:-1, :-2], floor[1:-1, 2:]
    standing = np.zeros_like(floor)
    standing[1:-1, 1:-1] = ~floor[1:-1, 1:-1] & (up == down) & (left == right) & (up != left)
    blocks = shuffled(np.flatnonzero(standing), level, "remove")
    asked = _count(level.remove_walls, len(blocks))
    floor.reshape(-1)[blocks[:asked]] = True
    walls.edges[:] = Walls.between(floor).edges
    return asked, len(blocks[:asked])


def add_walls(walls: Walls, level: Level, pads: dict[int, int]) -> tuple[int, int]:
    """Close loops, then side branches. Returns how many were asked for and how many fitted."""
    passages = shuffled(np.flatnonzero(walls.edges), level, "add")
    asked = _count(level.add_walls, len(passages))
    closers = loop_closers(walls, passages, asked)
    walls.edges[closers] = False
    if len(closers) == asked:
        return asked, asked
    spare = walls.edges & ~_vital_edges(walls, level, pads)
    sealers = passages[spare[passages]][: asked - len(closers)]
    walls.edges[sealers] = False
    return asked, len(closers) + len(sealers)


def _vital_edges(walls: Walls, level: Level, pads: dict[int, int]) -> Mask:
    """Finds the passages of every pad, and those of a shortest way from each exit to the start."""
    vital = ~Walls.between(~_mask(level, pads)).edges
    cells, steps = walls.cells(), offsets(level.width)
    distances = flood(cells, level.width, [level.cell(level.start_point())], pads)
    passed = bytearray(len(cells))
    for point in level.exit_points():
        for cell, way in descend(cells, level.width, distances, pads, level.cell(point)):
            if passed[cell]:
                break
            passed[cell] = True
            vital[walls.edge(cell, cell + steps[way])] = True
    return vital


def place_teleports(cells: bytes, level: Level, pads: dict[int, int]) -> list[tuple[int, int]]:
    """Pairs up dead ends that the runner can reach without crossing an exit."""
    start = level.cell(level.start_point())
    exits = [level.cell(point) for point in level.exit_points()]
    walkable = bytearray(cells)
    for cell in exits:
        walkable[cell] = 0
    reached = np.asarray(flood(bytes(walkable), level.width, [start], pads)) != UNREACHED
    dead_end = bytes(sides in DIRECTIONS for sides in range(256))
    free = reached & np.frombuffer(cells.translate(dead_end), np.bool_)
    free[[start, *exits, *pads, *map(level.cell, level.piece_points())]] = False
    steps = offsets(level.width)
    free[[pad + steps[way] for pad in pads for way in DIRECTIONS if cells[pad] & way]] = False
    chosen = shuffled(np.flatnonzero(free), level, "teleports")[: 2 * level.teleports].tolist()
    return list(zip(chosen[::2], chosen[1::2], strict=False))
