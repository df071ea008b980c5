"""A solution written out move by move. A line cannot show a wait, or a cell passed twice."""

from collections.abc import Sequence
from itertools import groupby

from game.maze.grid import DIRECTIONS
from game.maze.maze import Maze

_MOST_CELLS = 2000
"""Every maze with a Minotaur is within it. A larger one's moves would fill the page."""


def directions(maze: Maze, names: Sequence[str]) -> str:
    """Counts the moves of a maze that goes by turns. The names are for the four ways and a wait."""
    if not maze.by_turns or len(maze.cells) > _MOST_CELLS:
        return ""
    name = dict(zip((*DIRECTIONS, None), names, strict=True))
    runs = groupby(way for _, way in maze.route())
    return ", ".join(f"{name[way]}{len(list(moves))}" for way, moves in runs)
