"""Keeping an edited level sound."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from game.errors import Kind, LevelError
from game.maze.checks import find_problems, with_number
from game.maze.grid import Point
from game.maze.level import Layout, LayoutKind, Level, asked
from game.maze.maze import Maze
from game.maze.piece_kinds import PieceKind
from game.maze.sides import merged


def sound(level: Level) -> Level:
    if problems := find_problems(level):
        raise LevelError(problems[:1])
    return level


def with_pieces_on(level: Level, stays: Callable[[Point], bool]) -> Level:
    """Keeps the pieces on the points that pass the test. A key that goes takes its doors along."""

    def kept(kind: PieceKind, pieces: tuple[Any, ...]) -> Iterator[Any]:
        for piece in pieces:
            first, *others = kind.points(piece)
            if stays(first):
                yield kind.at([first, *filter(stays, others)], piece)

    return level.with_pieces(kept)


def fitted(level: Level) -> Level:
    """Takes out whatever has lost its floor or its room."""
    taken = set[Point]()

    def on_floor(point: Point) -> bool:
        inside = point[0] < level.width and point[1] < level.height
        return inside and level.is_floor(level.cell(point))

    def claim(point: Point) -> bool:
        free = point not in taken and on_floor(point)
        taken.add(point)
        return free

    if not level.has_room:
        return sound(level)
    start = level.start if level.start and claim(level.start) else None
    first = level.carve_from if level.carve_from and on_floor(level.carve_from) else None
    level = replace(level, start=start, carve_from=first, exits=tuple(filter(claim, level.exits)))
    if level.start_point() in level.exit_points():
        level = replace(level, start=None, exits=())
    if level.drawn:
        # A drawing without its S and E is read with a warning.
        level = replace(level, start=level.start_point(), exits=level.exit_points())
    taken = {level.start_point(), *level.exit_points()}
    level = replace(level, portals=tuple(pair for pair in level.portals if all(map(claim, pair))))
    level = with_pieces_on(level, claim)
    bad = {problem.cell for problem in find_problems(level) if problem.kind is Kind.BAD_PAD}
    level = replace(level, portals=tuple(pair for pair in level.portals if bad.isdisjoint(pair)))
    return sound(with_number(level, "width", level.width))


def is_fixed(level: Level) -> bool:
    """Says whether nothing in it is left to a seed, or to the search for the best cell."""
    return not (level.needs_seed or asked(level.minotaur))


def fixed(level: Level, maze: Maze) -> Level:
    """Writes the level's maze out in full, so that no edit can carve it afresh."""
    if is_fixed(level):
        return level
    point = maze.point
    return replace(
        level.without_pieces().with_pieces(lambda kind, _: maze.pieces.in_points(kind, point)),
        layout=_layout_of(maze),
        seed=None,
        carve_from=None,
        remove_walls=0,
        add_walls=0,
        teleports=0,
        start=point(maze.start),
        exits=tuple(map(point, sorted(maze.exits))),
        portals=tuple((point(a), point(b)) for a, b in maze.pairs),
    )


def _layout_of(maze: Maze) -> Layout:
    level = maze.level
    as_drawn = not (level.add_walls or level.remove_walls)
    if level.layout and level.layout.kind is LayoutKind.BLOCKS and as_drawn:
        return level.layout
    return Layout(LayoutKind.LINES, merged(maze.cells, level.shape) if level.shape else maze.cells)
