"""Noticing when a level's file is saved."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from game.errors import MazerunError
from game.maze.maze import Maze
from game.store.files import FileError, Stamp, stamp_at
from game.store.levels.finding import build_file
from game.store.levels.packs import Listing
from game.store.levels.warnings import remarks_on


class Loaded(NamedTuple):
    maze: Maze
    remarks: str


class Broken(NamedTuple):
    error: MazerunError


class _State(Enum):
    CHANGING = auto()
    """Editors empty a file before they fill it, so it has to hold still for one check."""
    READ = auto()


class Watcher:
    def __init__(self, listing: Listing, maze: Maze | None = None) -> None:
        self._listing, self._maze = listing, maze
        self._stamp: Stamp | None = None
        self._state = _State.CHANGING

    def check(self) -> Loaded | Broken | None:
        """Returns the file's maze or its problems, once to begin with and then after each save."""
        stamp = stamp_at(self._listing.path)
        if stamp is None or stamp != self._stamp:
            self._stamp, self._state = stamp, _State.CHANGING
            return None
        if self._state is _State.READ:
            return None
        self._state = _State.READ
        try:
            return self._load()
        except MazerunError as error:
            if isinstance(error, FileError):
                self._state = _State.CHANGING
            return Broken(error)

    def _load(self) -> Loaded:
        file, maze = self._listing.open(), self._maze
        # A level without a seed keeps the one it has, so that only the edit shows.
        level = replace(file.level, seed=file.level.seed or (maze.level.seed if maze else None))
        if not maze or level != maze.level:
            maze = self._maze = build_file(replace(file, level=level)).solved()
        return Loaded(maze, remarks_on(self._listing, file, maze, thorough=True))
