"""Keeping a list of the levels up to date, without listing thousands of files again and again."""

import os
from pathlib import Path

from game.store import paths
from game.store.files import Stamp, stamp_at
from game.store.levels.finding import find_levels
from game.store.levels.packs import Listing, is_zip_name


class LevelFinder:
    """A folder's stamp changes when a file comes or goes, so only folders and zips are watched."""

    def __init__(self) -> None:
        self._found: list[Listing] = []
        self._stamps: dict[Path, Stamp | None] = {}
        self._is_settled = False

    def doubt(self) -> None:
        """Some file systems stamp no folders."""
        self._is_settled = False

    def find(self) -> list[Listing]:
        stamps = self._stamps.items()
        if not (self._is_settled and all(stamp_at(path) == stamp for path, stamp in stamps)):
            before, self._stamps = self._stamps, {path: stamp_at(path) for path in _holders()}
            self._found = find_levels()
            # A second change can get the stamp of the first, so each is followed by one more look.
            self._is_settled = self._stamps == before
        return self._found


def _holders() -> list[Path]:
    found = [paths.shipped("levels"), paths.user_levels()]
    for root in tuple(found):
        for parent, folders, names in os.walk(root):
            folders[:] = (name for name in folders if not name.startswith("."))
            found += (Path(parent, name) for name in (*folders, *filter(is_zip_name, names)))
    return found
