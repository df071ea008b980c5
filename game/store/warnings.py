"""What an author should know of a level that builds."""

from collections.abc import Collection, Iterator
from itertools import chain, islice

from game.errors import Kind, Problem
from game.formats.level.reader import LevelFile
from game.language import tr
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.maze.proof import piece_warnings
from game.rules.inputs import TICKS_PER_SECOND
from game.rules.perfect import perfect_ticks
from game.rules.time_text import show_time
from game.store.packs import Listing, Place
from game.store.themes import theme_names

_MOST_REMARKS = 2


def remarks_on(listing: Listing, file: LevelFile, maze: Maze | None, thorough: bool) -> str:
    """What the window should say of a level that opens. A shipped level's traps are meant."""
    problems: Iterator[Problem] = iter(file.notes)
    if maze and listing.pack.place not in (Place.SHIPPED, Place.SET_WORK):
        problems = chain(problems, warnings_of(maze, theme_names(), thorough))
    first = file.locate(islice(problems, _MOST_REMARKS))
    # A level that was sent in has a file name that means nothing to anybody.
    sent = listing.pack.place is Place.SENT
    return "\n".join(one.message if sent else one.brief(file.source) for one in first)


def warnings_of(
    maze: Maze, themes: Collection[str], thorough: bool = True, report: Report = lambda _: None
) -> Iterator[Problem]:
    """Being `thorough` takes a search for each piece."""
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
    if maze.pieces and thorough:
        yield from piece_warnings(maze, lambda: report(0))
