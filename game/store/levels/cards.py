"""Levels for a menu: read in the background, and again only when they change."""

import time
from dataclasses import dataclass
from itertools import chain, takewhile

from game import language
from game.errors import MazerunError
from game.formats.level.reader import name_from_file
from game.maze.level import Level
from game.maze.maze import Maze
from game.store.assets.shipped_words import level_title
from game.store.files import FileError, Stamp, stamp_at
from game.store.levels.finding import build_file
from game.store.levels.packs import Listing
from game.store.levels.warnings import remarks_on

_MOST_PREVIEW_CELLS = 250_000
_MOMENT = 0.15


@dataclass(frozen=True)
class Card:
    """A card holds a level, or its problem."""

    name: str
    level: Level | None = None
    maze: Maze | None = None
    """Missing if the level is too large to build just for a thumbnail."""
    problem: str = ""
    """For a level that opens, what its author should know."""

    @property
    def title(self) -> str:
        return level_title(self.level) if self.level and self.level.name else self.name


class LevelCache:
    def __init__(self) -> None:
        self._cards: dict[Listing, tuple[Stamp | None, Card]] = {}
        self._language = language.installed()

    def cards(self, shown: list[Listing], pack: list[Listing]) -> dict[Listing, Card]:
        """Reads those shown afresh, and as many unread ones of the pack as a moment allows."""
        if self._language is not language.installed():
            self._cards, self._language = {}, language.installed()
        deadline = time.monotonic() + _MOMENT
        unread = (listing for listing in pack if listing not in self._cards)
        others = takewhile(lambda _: time.monotonic() < deadline, unread)
        return {listing: self._card(listing) for listing in chain(shown, others)}

    def _card(self, listing: Listing) -> Card:
        stamp = stamp_at(listing.path)
        if stamp and listing in self._cards and self._cards[listing][0] == stamp:
            return self._cards[listing][1]
        try:
            file = listing.open()
            small = file.level.states <= _MOST_PREVIEW_CELLS
            maze = build_file(file).solved() if small else None
            card = Card(
                file.level.name, file.level, maze, remarks_on(listing, file, maze, thorough=False)
            )
        except MazerunError as error:
            card = Card(name_from_file(listing.file_name), problem=error.brief)
            stamp = None if isinstance(error, FileError) else stamp
        self._cards[listing] = stamp, card
        return card
