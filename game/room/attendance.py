"""Who has joined a lesson, by the files that pupils' games write."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from game.errors import MazerunError
from game.formats.text.clean import clean_name, name_key, natural
from game.room.facts import Presence, read_fact
from game.room.folder import names_in
from game.store.files import Stamp, stamp_at

_MAX_PRESENCE = 16 * 1024


class Attendance:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, tuple[Stamp | None, Presence]] = {}
        """In the order of their arrival."""

    def refresh(self, changes: bool = False) -> None:
        """Read the new files, and with `changes` also those that were written again."""
        names = names_in(self._folder, ".json")
        for name in self._files.keys() - set(names):
            del self._files[name]
        wanted = (name for name in names if changes or name not in self._files)
        stamps = {name: stamp_at(self._folder / name) or (0, 0) for name in wanted}
        for name in sorted(stamps, key=lambda name: stamps[name][1]):
            if name not in self._files or self._files[name][0] != stamps[name]:
                with suppress(MazerunError):
                    self._files[name] = (
                        stamps[name],
                        read_fact(self._folder / name, Presence, _MAX_PRESENCE),
                    )

    @property
    def present(self) -> list[Presence]:
        return [one for _, one in self._files.values() if clean_name(one.name)]

    def seats(self) -> dict[str, tuple[str, ...]]:
        """For each name, the seat that took it first, and any that say they are that pupil."""
        seats: dict[str, tuple[str, ...]] = {}
        for one in self.present:
            key = name_key(one.name)
            if one.seat and (one.sure or key not in seats):
                seats[key] = (*seats.get(key, ()), one.seat)
        return seats


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Each pupil once, as first spelt, in alphabetical order."""
    found: dict[str, str] = {}
    for name in dict.fromkeys(names):
        found.setdefault(name_key(name), clean_name(name))
    return tuple(found[key] for key in sorted(found, key=_alphabetical))


def _alphabetical(key: str) -> list[tuple[int, str]]:
    return natural(unicodedata.normalize("NFD", key))
