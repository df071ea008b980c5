"""What the editor shows of a level: its maze, and its route or where that breaks."""

from typing import NamedTuple

from game.errors import Problem
from game.maze.generate.build import Report, build
from game.maze.grid import OPPOSITE, SOLID
from game.maze.level import Layout, LayoutKind, Level
from game.maze.maze import Maze
from game.maze.pieces import Pieces
from game.maze.proof import NoRouteError

_MOST_WAYMARKS = 4000
_NO_SOLID = bytes(0 if value == SOLID else value for value in range(256))


class Survey(NamedTuple):
    maze: Maze
    route: bytearray | None = None
    """For each cell, the sum of the sides that the route passes through."""
    reached: bytes | None = None
    """Where there is no route, 1 for each cell that can be reached."""
    problems: tuple[Problem, ...] = ()
    waymarks: tuple[int, ...] = ()
    """Enough of the route's cells to show it from afar."""


def _open_sides(layout: Layout) -> bytes:
    """A stroke asks on every frame, so a huge maze is translated only where it must be."""
    if layout.kind is LayoutKind.SHAPE:
        return bytes(len(layout.cells))
    return layout.cells.translate(_NO_SOLID) if SOLID in layout.cells else layout.cells


def sketch(level: Level) -> Survey:
    """Returns at once, unproved, a fixed level's maze or a shape that is not carved yet."""
    assert level.layout
    pairs = (sorted(map(level.cell, pair)) for pair in level.portals)
    return Survey(
        Maze(
            level,
            _open_sides(level.layout),
            level.cell(level.start_point()),
            frozenset(map(level.cell, level.exit_points())),
            tuple(sorted((a, b) for a, b in pairs)),
            pieces=Pieces.placed_in(level),
        )
    )


def survey(level: Level, report: Report = lambda _: None) -> Survey:
    """Builds and proves the level's maze. The level has its seed, if it needs one."""
    try:
        maze = build(level, report)
    except NoRouteError as error:
        # Where only the Minotaur is in the way, the walls have no break to show.
        reached = None if error.problems[0].key == "minotaur" else error.reached
        return Survey(error.maze, reached=reached, problems=tuple(error.problems))
    route, waymarks = bytearray(len(maze.cells)), []
    spacing = maze.route_steps // _MOST_WAYMARKS + 1
    for step, (cell, way) in enumerate(maze.route()):
        if way:
            route[cell] |= way
            route[maze.beside(cell, way)] |= OPPOSITE[way]
        if not step % spacing:
            waymarks.append(cell)
    return Survey(maze, route, waymarks=tuple(waymarks))
