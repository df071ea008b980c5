"""The three ways in which a custom maze is played, and keeping the Minotaur's ones playable."""

from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto

from game.maze.checks import with_number
from game.maze.generate.build import Report, build
from game.maze.level import MAX_STATES, Level
from game.maze.maze import Maze
from game.maze.proof import NoRouteError

_SIDE = 9
"""A maze that is too large for the Minotaur gets sides of at most this."""
_CELLS_TO_A_LOOP, _MORE_LOOPS = 4, 8


class Pace(Enum):
    CLOCK = auto()
    TURNS = auto()
    MINOTAUR = auto()


def pace_of(level: Level) -> Pace:
    return Pace.MINOTAUR if level.minotaur else Pace.TURNS if level.turns else Pace.CLOCK


def with_pace(level: Level, pace: Pace) -> Level:
    """The Minotaur gets a maze that is small enough, and loops if it has none."""
    level = replace(level, turns=pace is Pace.TURNS, minotaur=int(pace is Pace.MINOTAUR))
    if level.minotaur and level.states > MAX_STATES:
        level = replace(level, width=min(level.width, _SIDE), height=min(level.height, _SIDE))
    if level.minotaur and not level.remove_walls:
        level = replace(level, remove_walls=level.width * level.height // _CELLS_TO_A_LOOP)
    return with_number(level, "width", level.width)


def playable(level: Level, report: Report) -> Maze:
    """Builds it, with more loops if he cannot be escaped. If those do not help, he is left out."""
    loops = level.remove_walls
    if level.minotaur and isinstance(loops, int):
        for more in range(_MORE_LOOPS + 1):
            with suppress(NoRouteError):
                return build(with_number(level, "remove_walls", loops + more), report)
        level = with_pace(level, Pace.TURNS)
    return build(level, report)
