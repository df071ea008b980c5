"""Packs, and the level files that were found in them."""

from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from game.formats.level.reader import LevelFile, name_from_file
from game.formats.text.clean import digest
from game.language import tr
from game.rules.origin import Origin, OriginKind
from game.store import paths


class Place(Enum):
    SHIPPED = auto()
    OWN = auto()
    ROOM = auto()
    SET_WORK = auto()
    ELSEWHERE = auto()


class Pack(NamedTuple):
    place: Place
    folders: tuple[str, ...] = ()
    """Below the place's root. None of them for its loose files."""

    @property
    def name(self) -> str:
        if self.folders:
            return " / ".join(map(name_from_file, self.folders))
        names = {Place.OWN: tr("My levels"), Place.ROOM: tr("Room")}
        return names.get(self.place, tr("More levels"))


OWN_PACK = Pack(Place.OWN)


class Listing(NamedTuple):
    """A level file that has been found, but not yet read."""

    id: str
    pack: Pack
    path: Path
    opener: Callable[[Path], LevelFile]

    def open(self) -> LevelFile:
        return self.opener(self.path)

    @property
    def origin(self) -> Origin:
        """The same however the file was opened, and wherever the game's folders are today."""
        path = self.path.absolute()
        for root in (paths.shipped("levels"), paths.user_levels()):
            if path.is_relative_to(root):
                path = path.relative_to(root)
        return Origin(OriginKind.LEVEL, digest(path.as_posix()))
