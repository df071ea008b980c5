"""What an author should know of a level that builds."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from game.errors import Kind, MazerunError, Problem
from game.formats.level.reader import LevelFile
from game.language import tr
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.maze.proof import piece_warnings
from game.rules.inputs import TICKS_PER_SECOND
from game.rules.perfect import perfect_ticks
from game.rules.time_text import show_time
from game.store.assets.themes import theme_names
from game.store.levels.finding import build_file
from game.store.levels.packs import Listing, Place

_MOST_REMARKS = 2


def remarks_on(listing: Listing, file: LevelFile, maze: Maze | None, thorough: bool) -> str:
    """Lists what the window should say of a level that opens. A shipped level's traps are meant."""
    problems: Iterator[Problem] = iter(file.notes)
    if maze and listing.pack.place not in (Place.SHIPPED, Place.SET_WORK):
        problems = chain(problems, warnings_of(maze, theme_names(), thorough))
    first = file.locate(islice(problems, _MOST_REMARKS))
    # A level that was sent in has a file name that means nothing to anybody.
    sent = listing.pack.place is Place.SENT
    return "\n".join(one.message if sent else one.brief(file.source) for one in first)


class Finding(NamedTuple):
    """A finding is one error or warning in a pack."""

    listing: Listing
    text: str
    is_error: bool
    opens: bool = True
    """Whether the level can be read, and so be mended in the editor."""


def check_pack(listings: Sequence[Listing], report: Report = lambda _: None) -> list[Finding]:
    """Returns every level's errors, and then the warnings."""
    findings: list[Finding] = []
    for done, listing in enumerate(listings):
        report(done / len(listings))
        findings += _findings(listing, report)
    return sorted(findings, key=lambda one: not one.is_error)


def _findings(listing: Listing, report: Report) -> list[Finding]:
    file = None
    try:
        file = listing.open()
        maze = build_file(file, report)
    except MazerunError as error:
        return [Finding(listing, line, True, bool(file)) for line in error.brief.splitlines()]
    problems = file.locate([*file.notes, *warnings_of(maze, theme_names(), report=report)])
    texts = [one.brief(file.source) for one in problems]
    if maze.level.seed != file.level.seed:
        texts.append(
            tr(
                "{file} has no seed, so it is another maze each time. "
                "Save it in the editor to keep one.",
                file=listing.file_name,
            )
        )
    return [Finding(listing, text, False) for text in texts]


def warnings_of(
    maze: Maze, themes: Collection[str], thorough: bool = True, report: Report = lambda _: None
) -> Iterator[Problem]:
    """Being `thorough` takes a search for each piece."""
    yield from maze.shortfalls
    level, perfect = maze.level, perfect_ticks(maze)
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
