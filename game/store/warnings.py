"""What an author should know of a level that builds."""

from collections.abc import Collection, Iterator

from game.errors import Kind, Problem
from game.language import tr
from game.maze.maze import Maze
from game.maze.proof import piece_warnings
from game.rules.inputs import TICKS_PER_SECOND
from game.rules.perfect import perfect_ticks
from game.rules.time_text import show_time


def warnings_of(maze: Maze, themes: Collection[str]) -> Iterator[Problem]:
    yield from maze.shortfalls
    level, perfect = maze.level, perfect_ticks(maze.route_steps)
    if level.time_limit and level.time_limit * TICKS_PER_SECOND < perfect:
        message = tr("even a perfect run takes {time}; raise time_limit", time=show_time(perfect))
        yield Problem(Kind.NO_TIME, message, "time_limit")
    if level.theme and level.theme not in themes:
        message = tr(
            "there is no theme {theme}; use {themes}",
            theme=repr(level.theme),
            themes=", ".join(themes),
        )
        yield Problem(Kind.UNKNOWN_THEME, message, "theme")
    if maze.pieces:
        yield from piece_warnings(maze)
