"""Noticing when the file of a level that is being edited no longer holds what it did."""

from pathlib import Path
from typing import NamedTuple

from game.errors import MazerunError
from game.maze.level import Level
from game.store.files import FileError, Stamp, stamp_at
from game.store.levels.drafts import Original, original_at
from game.store.levels.finding import open_level


class Change(NamedTuple):
    """A change is what a file held when opened or saved, and what it holds now or its fault."""

    before: Original
    now: tuple[Level, Original] | MazerunError


class EditWatcher:
    """It reads the file once after each change, when that has held still for one check."""

    def __init__(self) -> None:
        self._seen: tuple[Original, Stamp | None] | None = None
        self._is_read = False
        self._change: Change | None = None

    def check(self, original: Original) -> Change | None:
        """The very same answer is given until the file or the original changes again."""
        if not (original.in_place or original.guessed):
            return None
        stamp = stamp_at(Path(original.path))
        if not self._seen or self._seen[0] is not original or self._seen[1] != stamp:
            self._seen, self._is_read, self._change = (original, stamp), False, None
        elif not self._is_read:
            self._read(original, exists=stamp is not None)
        return self._change

    def _read(self, before: Original, exists: bool) -> None:
        self._is_read = True
        try:
            now = original_at(path := Path(before.path), before)
            if now.text != before.text or (before.guessed and not now.guessed):
                self._change = Change(before, (open_level(path).level, now))
        except MazerunError as error:
            if exists and isinstance(error, FileError):
                # An editor or a virus scanner may let go of the file in a moment.
                self._is_read = False
            else:
                self._change = Change(before, error)
