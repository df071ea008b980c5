"""Packs, and the level files that were found in them."""

import re
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from game.formats.level.reader import LevelFile, name_from_file
from game.formats.text.clean import digest, natural
from game.rules.origin import Origin, OriginKind
from game.store import paths
from game.store.assets.shipped_words import pack_title

_ZIP = re.compile(r"\.zip$", re.IGNORECASE)
LEVEL_SUFFIX = re.compile(r"(\.toml\.txt|\.toml|\.txt|\.map)$", re.IGNORECASE)
_NOT_A_LEVEL = re.compile(r"\.|~\$|(read.?me|licen[cs]e)(?!.*\.toml)", re.IGNORECASE)
MOST_IN_PACK = 1000


def is_level_name(name: str) -> bool:
    return bool(LEVEL_SUFFIX.search(name)) and not _NOT_A_LEVEL.match(name)


def is_zip_name(name: str) -> bool:
    return bool(_ZIP.search(name)) and not name.startswith(".")


def in_order(name: str) -> list[tuple[int, str]]:
    """Returns a key for sorting the files of a pack."""
    return natural(LEVEL_SUFFIX.sub("", name))


class Place(Enum):
    SHIPPED = auto()
    OWN = auto()
    ROOM = auto()
    SET_WORK = auto()
    SENT = auto()
    ELSEWHERE = auto()


_LOOSE_NAMES = {Place.OWN: "My levels", Place.ROOM: "Room", Place.SENT: "Sent in"}
_PROPER_NAMES = {("7-the-minotaur",): "The Minotaur"}
"""These are the packs whose names have a capital that their folders lack."""


class Pack(NamedTuple):
    place: Place
    folders: tuple[str, ...] = ()
    """Below the place's root. None of them for its loose files."""

    @property
    def name(self) -> str:
        """Returns the name as it is stored, and as the command line gives it."""
        if self.folders in _PROPER_NAMES:
            return _PROPER_NAMES[self.folders]
        if self.folders:
            return " / ".join(name_from_file(_ZIP.sub("", name)) for name in self.folders)
        return _LOOSE_NAMES.get(self.place, "More levels")

    @property
    def title(self) -> str:
        """Returns the name as it is shown. Somebody's own folder keeps its name."""
        theirs = self.folders and self.place not in (Place.SHIPPED, Place.SET_WORK)
        return self.name if theirs else pack_title(self.name)


OWN_PACK = Pack(Place.OWN)


class Listing(NamedTuple):
    """A listing is a level file that has been found, but not yet read."""

    id: str
    pack: Pack
    path: Path
    opener: Callable[[Path], LevelFile]
    member: str = ""
    """Its entry in the zip that `path` names. Records go by this, even where it is garbled."""
    member_name: str = ""
    """That entry's name, in its right letters."""
    first_key: str = ""
    """The key of its origin, if it has been moved in the workshop."""

    @property
    def file_name(self) -> str:
        return self.member_name or self.path.name

    def open(self) -> LevelFile:
        return self.opener(self.path)

    @property
    def origin(self) -> Origin:
        """It is the same however the file was opened, and wherever the game's folders are."""
        if self.pack.place is Place.SET_WORK:
            return level_origin(self.id)
        if self.first_key:
            return Origin(OriginKind.LEVEL, self.first_key)
        return file_origin(self.path, self.member)


def file_origin(path: Path, member: str = "") -> Origin:
    path = path.absolute()
    for root in (paths.shipped("levels"), paths.user_levels()):
        if path.is_relative_to(root):
            path = path.relative_to(root)
    return level_origin(path.as_posix() + member)


def level_origin(path: str) -> Origin:
    return Origin(OriginKind.LEVEL, digest(path))
