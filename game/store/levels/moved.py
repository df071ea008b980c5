"""A level that the workshop moves keeps the origin that its first name gave it.

A level with no fixed maze is ticked as finished by its origin, so the tick follows it.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from game.errors import MazerunError
from game.formats.versioned_json import read_stored, write_stored
from game.store import paths
from game.store.files import read_file, stamp_at, write_file
from game.store.levels.packs import Listing, file_origin

_FORMAT = 1


class _Moved(Struct):
    format: int
    keys: dict[str, str]
    """It maps the key that a file's name gives to the key of the level that is now in it."""


def with_first_origins(listings: Iterable[Listing]) -> list[Listing]:
    keys: dict[str, str] = {}
    with suppress(MazerunError):
        keys = _read()
    return [
        one._replace(first_key=keys.get(one.origin.key, "")) if keys else one for one in listings
    ]


def note_moves(moves: Iterable[tuple[Path, Path]]) -> None:
    """Each old and new name swap their origins, so no two files ever share one."""
    with suppress(MazerunError):
        keys = _read()
        for move in moves:
            old, new = (file_origin(path).key for path in move)
            keys[old], keys[new] = keys.get(new, new), keys.get(old, old)
        moved = _Moved(_FORMAT, {key: first for key, first in keys.items() if key != first})
        write_file(_path(), write_stored(moved))


def _read() -> dict[str, str]:
    return read_stored(read_file(_path()), _Moved, _FORMAT).keys if stamp_at(_path()) else {}


def _path() -> Path:
    return paths.home() / "moved-levels.json"
