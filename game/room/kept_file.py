"""A file whose truth is in the host's memory. If it is deleted or damaged, it is put back."""

from pathlib import Path

from msgspec import Struct

from game.errors import MazerunError
from game.formats.text.clean import digest
from game.formats.versioned_json import NewerVersionError, read_stored, write_stored
from game.room.facts import ROOM_FORMAT
from game.store.files import Stamp, read_file, stamp_at, write_file


class KeptFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._written: tuple[Struct, Stamp | None] | None = None

    def keep(self, fact: Struct) -> None:
        stamp = stamp_at(self.path)
        if self._written == (fact, stamp):
            return
        data = write_stored(fact)
        known = self._written is not None and self._written[1] == stamp
        if not stamp or known or self._differs(data, type(fact)):
            write_file(self.path, data)
        self._written = fact, stamp_at(self.path)

    def _differs(self, data: bytes, kind: type[Struct]) -> bool:
        """What cannot be read is first set aside. Its content names it, so that happens once."""
        found = read_file(self.path)
        try:
            read_stored(found, kind, ROOM_FORMAT)
        except NewerVersionError:
            raise
        except MazerunError:
            aside = self.path.with_name(f"{self.path.stem}-damaged-{digest(found.hex())[:8]}.txt")
            if not stamp_at(aside):
                write_file(aside, found)
        return found != data
