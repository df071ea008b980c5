"""Keeping an edited level sound."""

from dataclasses import replace

from game.errors import Kind, LevelError
from game.maze.checks import find_problems, with_number
from game.maze.grid import DOWN, LEFT, RIGHT, UP, Direction, Point
from game.maze.level import Layout, LayoutKind, Level, Way, asked, placed
from game.maze.maze import Maze


def sound(level: Level) -> Level:
    if problems := find_problems(level):
        raise LevelError(problems[:1])
    return level


def fitted(level: Level) -> Level:
    """Without whatever has lost its floor or its room."""
    taken = set[Point]()

    def claim(point: Point) -> bool:
        inside = point[0] < level.width and point[1] < level.height
        free = inside and point not in taken and level.is_floor(level.cell(point))
        taken.add(point)
        return free

    if not level.has_room:
        return sound(level)
    start = level.start if level.start and claim(level.start) else None
    level = replace(level, start=start, exits=tuple(filter(claim, level.exits)))
    if level.start_point() in level.exit_points():
        level = replace(level, start=None, exits=())
    if level.drawn:
        # A drawing without its S and E is read with a warning.
        level = replace(level, start=level.start_point(), exits=level.exit_points())
    taken = {level.start_point(), *level.exit_points()}
    locks = (lock for lock in placed(level.keys) if claim(lock[0]))
    level = replace(
        level,
        portals=tuple(pair for pair in level.portals if all(map(claim, pair))),
        keys=tuple((key, *filter(claim, doors)) for key, *doors in locks) or asked(level.keys),
        cheese=tuple(filter(claim, placed(level.cheese))) or asked(level.cheese),
        gates=tuple(one for one in placed(level.gates) if claim(one[:2])) or asked(level.gates),
    )
    bad = {problem.cell for problem in find_problems(level) if problem.kind is Kind.BAD_PAD}
    level = replace(level, portals=tuple(pair for pair in level.portals if bad.isdisjoint(pair)))
    return sound(with_number(level, "width", level.width))


def is_fixed(level: Level) -> bool:
    """Whether nothing in it is left to a seed."""
    return not level.needs_seed


def fixed(level: Level, maze: Maze) -> Level:
    """The level with its maze written out in full, so that no edit can carve it afresh."""
    if is_fixed(level):
        return level
    point, pieces = maze.point, maze.pieces
    ways: dict[Direction, Way] = {UP: "up", RIGHT: "right", DOWN: "down", LEFT: "left"}
    return replace(
        level,
        layout=_layout_of(maze),
        seed=None,
        remove_walls=0,
        add_walls=0,
        teleports=0,
        start=point(maze.start),
        exits=tuple(map(point, sorted(maze.exits))),
        portals=tuple((point(a), point(b)) for a, b in maze.pairs),
        keys=tuple(tuple(map(point, lock)) for lock in pieces.keys) or 0,
        cheese=tuple(map(point, pieces.cheese)) or 0,
        gates=tuple((*point(cell), ways[way]) for cell, way in pieces.gates) or 0,
    )


def _layout_of(maze: Maze) -> Layout:
    level = maze.level
    as_drawn = not (level.add_walls or level.remove_walls)
    if level.layout and level.layout.kind is LayoutKind.BLOCKS and as_drawn:
        return level.layout
    return Layout(LayoutKind.LINES, maze.cells)
