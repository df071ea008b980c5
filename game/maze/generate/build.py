"""From a level to its maze: carve, remove walls, add walls, place teleports and pieces."""

import itertools
from collections.abc import Callable
from dataclasses import replace

from game.errors import Kind, LevelError, Problem
from game.language import tr
from game.maze.checks import find_problems
from game.maze.generate.carve import carve
from game.maze.generate.lair import add_minotaur
from game.maze.grid import SOLID
from game.maze.level import Level, Share, asked
from game.maze.maze import Maze, partners
from game.maze.piece_kinds import PIECE_KEYS
from game.maze.pieces import Pieces
from game.maze.proof import NoRouteError
from game.maze.routes import UNREACHED

Report = Callable[[float], None]
"""Hears how much is done, from 0 to 1. It may raise to stop the work."""


def build(level: Level, report: Report = lambda _: None) -> Maze:
    """Builds the level's maze. The level has its seed by now, if it needs one."""
    if problems := find_problems(level):
        raise LevelError(problems)
    pairs = [(level.cell(a), level.cell(b)) for a, b in level.portals]
    if level.layout and level.drawn:
        cells = level.layout.cells.replace(bytes([SOLID]), b"\0")
    else:
        cells = carve(level, lambda done: report(0.6 * done))
    removed = added = 0, 0
    teleports = []
    if level.remove_walls or level.add_walls or level.teleports:
        # These load numpy, which takes as long as opening the window does.
        from game.maze.generate import extras, walls

        grid, pads = walls.Walls.from_cells(cells, level.width), partners(pairs)
        report(0.6)
        removed = extras.remove_walls(grid, level, pads) if level.remove_walls else removed
        report(0.7)
        added = extras.add_walls(grid, level, pads) if level.add_walls else added
        report(0.8)
        cells = grid.cells()
        teleports = extras.place_teleports(cells, level, pads) if level.teleports else []
    report(0.9)
    maze = Maze(
        level=_with_counts(level, removed[1], added[1]),
        cells=cells,
        start=level.cell(level.start_point()),
        exits=frozenset(map(level.cell, level.exit_points())),
        pairs=tuple(sorted((min(pair), max(pair)) for pair in pairs + teleports)),
        shortfalls=_shortfalls(
            remove_walls=removed, add_walls=added, teleports=(level.teleports, len(teleports))
        ),
        pieces=replace(Pieces.placed_in(level), minotaur=()),
    )
    # A carved rectangle is all of one piece, so only a layout or a piece can hide its exit.
    if (level.layout or maze.pieces) and maze.route_steps == UNREACHED:
        raise NoRouteError(replace(maze, pieces=Pieces.placed_in(level)))
    maze = _with_random_pieces(maze, report)
    return add_minotaur(maze) if level.minotaur else maze


def _with_random_pieces(maze: Maze, report: Report) -> Maze:
    counts = {key: asked(getattr(maze.level, key)) for key in PIECE_KEYS if key != "minotaur"}
    if not any(counts.values()):
        return maze
    from game.maze.generate.random_pieces import add_random_pieces

    # Nobody knows how many searches it will take, so each goes part of what is left.
    searches = itertools.count()
    maze = add_random_pieces(maze, lambda: report(1 - 0.1 * 0.85 ** next(searches)))
    fitted = {key: (count, len(getattr(maze.pieces, key))) for key, count in counts.items()}
    return replace(maze, shortfalls=maze.shortfalls + _shortfalls(**fitted))


def _with_counts(level: Level, removed: int, added: int) -> Level:
    """What fitted gives the same maze as the shares did, and is always within the limits."""
    if isinstance(level.remove_walls, Share) or isinstance(level.add_walls, Share):
        return replace(level, remove_walls=removed, add_walls=added)
    return level


def _shortfalls(**counts: tuple[int, int]) -> tuple[Problem, ...]:
    return tuple(
        Problem(
            Kind.SHORTFALL,
            tr(
                "{key} asks for {asked}, but only {fitted} fit in this maze",
                key=key,
                asked=asked,
                fitted=fitted,
            ),
            key,
        )
        for key, (asked, fitted) in counts.items()
        if fitted < asked
    )
