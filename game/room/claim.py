"""Which game hosts a room. There are no locks on a share, so room.json names it."""

from contextlib import suppress
from pathlib import Path

from game.errors import MazerunError
from game.formats.versioned_json import NewerVersionError
from game.language import tr
from game.room.bulletin import SILENT_SECONDS, BulletinReader
from game.room.facts import RoomFile, read_fact
from game.room.folder import ROOM_FILE, is_room
from game.room.host_view import Role
from game.store.files import FileError, unique_id


class Claim:
    def __init__(self, room: Path) -> None:
        self.id = unique_id()
        self.role = Role.OPENING
        self.insists = False
        """Whether the teacher has chosen to take the room over."""
        self.last_host = BulletinReader(room)
        self._room = room
        self._listening_since: float | None = None

    def may_host(self, now: float) -> bool:
        """A host that did not close may be running or may have crashed. Only listening tells."""
        if self.role is not Role.OPENING and not self.insists:
            return False
        with suppress(FileError):
            self.last_host.read(now)
        if self.insists or not (self.last_host.beat and self.last_host.beat.count):
            return True
        if self._listening_since is None:
            self._listening_since = now
        if self.last_host.beaten_at >= self._listening_since:
            self.role = Role.SECOND
        return self.role is Role.OPENING and now - self._listening_since > SILENT_SECONDS

    def won(self) -> None:
        self.role, self.insists = Role.HOSTING, False
        self.last_host.close()

    def check(self) -> None:
        if not is_room(self._room):
            raise FileError(tr("the folder {folder} cannot be found", folder=self._room))
        try:
            host = read_fact(self._room / ROOM_FILE, RoomFile).host
        except NewerVersionError:
            raise
        except MazerunError:
            return
        if host not in (self.id, ""):
            self.role = Role.REPLACED
