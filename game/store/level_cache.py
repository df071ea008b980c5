"""Level files as the window needs them: read in the background, and again when they change."""

import time
from dataclasses import dataclass, replace
from itertools import chain, takewhile

from game.errors import MazerunError
from game.formats.level.reader import name_from_file
from game.maze.level import Level
from game.maze.maze import Maze
from game.store.files import FileError, Stamp, stamp_of
from game.store.levels import Listing, build_file

_MOST_PREVIEW_CELLS = 250_000
_MOMENT = 0.15


@dataclass(frozen=True)
class Card:
    """A level, or its problem."""

    name: str
    level: Level | None = None
    maze: Maze | None = None
    """Missing if the level is too large to build just for a thumbnail."""
    problem: str = ""


def _stamp(listing: Listing) -> Stamp | None:
    try:
        return stamp_of(listing.path.stat())
    except OSError:
        return None


class LevelCache:
    def __init__(self) -> None:
        self._cards: dict[Listing, tuple[Stamp | None, Card]] = {}

    def cards(self, shown: list[Listing], pack: list[Listing]) -> dict[Listing, Card]:
        """Those shown, as they are now; and as many unread ones of the pack as a moment allows."""
        deadline = time.monotonic() + _MOMENT
        unread = (listing for listing in pack if listing not in self._cards)
        others = takewhile(lambda _: time.monotonic() < deadline, unread)
        return {listing: self._card(listing) for listing in chain(shown, others)}

    def _card(self, listing: Listing) -> Card:
        stamp = _stamp(listing)
        if stamp and listing in self._cards and self._cards[listing][0] == stamp:
            return self._cards[listing][1]
        try:
            file = listing.open()
            small = file.level.width * file.level.height <= _MOST_PREVIEW_CELLS
            card = Card(file.level.name, file.level, build_file(file) if small else None)
        except MazerunError as error:
            card = Card(name_from_file(listing.path.name), problem=str(error))
            stamp = None if isinstance(error, FileError) else stamp
        self._cards[listing] = stamp, card
        return card


class Watcher:
    """Notices when a level's file is saved."""

    def __init__(self, listing: Listing, maze: Maze | None = None) -> None:
        self._listing, self._maze = listing, maze
        self._seen: Stamp | None = None
        self._loaded: Stamp | None = None

    def check(self) -> Maze | str | None:
        """The file's maze or its problems: once to begin with, and then after each save."""
        stamp, before = _stamp(self._listing), self._seen
        self._seen = stamp
        # Editors empty a file before they fill it, so it has to hold still for one check.
        if stamp is None or stamp != before or stamp == self._loaded:
            return None
        self._loaded = stamp
        try:
            return self._load()
        except MazerunError as error:
            if isinstance(error, FileError):
                self._loaded = None
            return str(error)

    def _load(self) -> Maze:
        file, maze = self._listing.open(), self._maze
        # A level without a seed keeps the one it has, so that only the edit shows.
        level = replace(file.level, seed=file.level.seed or (maze.level.seed if maze else None))
        if not maze or level != maze.level:
            maze = self._maze = build_file(replace(file, level=level)).solved()
        return maze
