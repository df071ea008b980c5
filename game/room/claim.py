"""Which game hosts a room. There are no locks on a share, so room.json names it."""

from pathlib import Path

from game.errors import MazerunError
from game.formats.versioned_json import NewerVersionError
from game.language import tr
from game.room.bulletin import SILENT_SECONDS, BulletinReader
from game.room.facts import ROOM_FORMAT, RoomFile, read_fact
from game.room.folder import ROOM_FILE, is_room
from game.room.host_view import Role
from game.room.kept_file import KeptFile
from game.store.files import FileError, unique_id


class Claim:
    def __init__(self, room: Path) -> None:
        self.id = unique_id()
        self.role = Role.OPENING
        self.insists = False
        """Whether the teacher has chosen to take the room over."""
        self.last_host = BulletinReader(room)
        self._room = room
        self._file = KeptFile(room / ROOM_FILE)
        self._current_class = ""
        self._intact = self._given_up = False
        self._listening_since: float | None = None

    def may_host(self, now: float) -> bool:
        """A host that did not close may be running or may have crashed. Only listening tells."""
        if self.role is not Role.OPENING and not self.insists:
            return False
        try:
            whole = self.last_host.read(now)
        except FileError:
            return True
        if self.insists or (whole and self.last_host_closed):
            return True
        if self._listening_since is None:
            self._listening_since = now
        if self.last_host.beaten_at >= self._listening_since:
            self.role = Role.SECOND
        return self.role is Role.OPENING and now - self._listening_since > SILENT_SECONDS

    @property
    def last_host_closed(self) -> bool:
        return self.last_host.beat is not None and not self.last_host.beat.count

    def renew(self, class_id: str) -> None:
        """Only if there is need, since another game may have written it just now."""
        if not self._given_up and (class_id != self._current_class or not self._intact):
            self._file.keep(RoomFile(ROOM_FORMAT, class_id, self.id))
            self._current_class, self._intact = class_id, True

    def take(self, class_id: str) -> None:
        self._intact = False
        self.renew(class_id)
        self.role = Role.REPLACED if self._given_up else Role.HOSTING
        self.insists = False
        self.last_host.close()

    def give_up(self) -> None:
        self._given_up, self.role = True, Role.REPLACED

    def check(self) -> None:
        if not is_room(self._room):
            raise FileError(tr("the folder {folder} cannot be found", folder=self._room))
        try:
            host = read_fact(self._room / ROOM_FILE, RoomFile).host
        except NewerVersionError:
            raise
        except MazerunError:
            host = ""
        self._intact = bool(host)
        if host not in (self.id, ""):
            self.role = Role.REPLACED
