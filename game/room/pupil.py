"""A pupil's side of a room."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from game.errors import MazerunError
from game.formats.replay_file import write_replay
from game.formats.text.clean import digest, name_key, slug
from game.formats.versioned_json import write_stored
from game.language import tr
from game.room.folder import (
    ROOM_FILE,
    ROOM_FORMAT,
    Presence,
    Room,
    files_in,
    find_roster,
    first_failure,
    make_part,
    read_room,
    room_levels,
)
from game.room.standings import Standing, in_round
from game.room.verified_runs import VerifiedRuns
from game.rules.replay import Replay
from game.store import paths
from game.store.files import FileError, read_file, write_file
from game.store.packs import Listing

_SYNCS_PER_BROWSE = 5


@dataclass(frozen=True)
class PupilView:
    """The room as it was last seen."""

    room: Room | None = None
    standings: tuple[Standing, ...] = ()
    """Of the latest round."""
    roster: tuple[str, ...] = ()
    levels: tuple[Listing, ...] = ()
    waiting: int = 0
    trouble: str = ""


def _prefix(round_id: str) -> str:
    return slug(round_id, "free") + "_"


class Pupil:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.player = ""
        self.racing = False
        """While this is set, others' runs are not replayed, so that play keeps the processor."""
        self._outbox = paths.home() / "outbox" / digest(str(folder))
        self._unsaved: dict[str, bytes] = {}
        self._announced = ""
        self._runs = VerifiedRuns(folder)
        self._syncs = 0
        self._view = PupilView()

    def hand_in(self, replay: Replay) -> None:
        """Keep a result on this computer until `sync` can deliver it. Touches no room."""
        name, data = f"{_prefix(replay.round)}{replay.id}.json", write_replay(replay)
        try:
            write_file(self._outbox / name, data)
        except MazerunError:
            self._unsaved[name] = data

    def sync(self) -> PupilView:
        """Read the room and deliver results."""
        trouble = first_failure(
            self._read_room, self._deliver, self._announce, self._browse, self._rank
        )
        self._syncs += 1
        self._view = replace(self._view, waiting=self.waiting(), trouble=trouble)
        return self._view

    def waiting(self) -> int:
        """How many results have not reached the room yet."""
        return len(self._outgoing()) + len(self._unsaved)

    def _read_room(self) -> None:
        self._view = replace(self._view, room=read_room(self.folder) or self._view.room)

    def _require_room(self, hosted: bool) -> None:
        """A share that is unmounted can leave an empty folder, where a result would be lost."""
        if (hosted or self._view.room) and ROOM_FILE not in files_in(self.folder, ""):
            raise FileError(
                tr("{room_file} is missing from {folder}", room_file=ROOM_FILE, folder=self.folder)
            )

    def _outgoing(self) -> list[Path]:
        """Also those for this room's rounds that were run while it had another path."""
        rounds = tuple(_prefix(one.id) for one in (self._view.room or Room()).rounds)
        try:
            files = sorted(self._outbox.parent.glob("*/*.json"))
        except OSError:
            return []
        return [
            path for path in files if path.parent == self._outbox or path.name.startswith(rounds)
        ]

    def _deliver(self) -> None:
        for name in list(self._unsaved):
            self._send(name, self._unsaved[name])
            del self._unsaved[name]
        for path in self._outgoing():
            try:
                data = read_file(path)
            except MazerunError:
                # Another game on this log-in has just delivered it.
                continue
            self._send(path.name, data)
            with suppress(OSError):
                path.unlink()

    def _send(self, name: str, data: bytes) -> None:
        """The name stays the same, so sending again after a crash makes no second result."""
        self._require_room(hosted=not name.startswith(_prefix("")))
        target = make_part(self.folder, "runs") / name
        with suppress(MazerunError):
            if read_file(target, len(data)) == data:
                return
        write_file(target, data, make_folders=False)

    def _announce(self) -> None:
        player = self.player
        if player and player != self._announced:
            self._require_room(hosted=False)
            name = f"{digest(name_key(player))}.json"
            if name not in files_in(self.folder, "players"):
                data = write_stored(Presence(ROOM_FORMAT, player))
                write_file(make_part(self.folder, "players") / name, data, make_folders=False)
            self._announced = player

    def _browse(self) -> None:
        if self._syncs % _SYNCS_PER_BROWSE == 0 and not self.racing:
            self._view = replace(self._view, levels=room_levels(self.folder))
            # A roster that cannot be read is the teacher's to mend, and the host says so.
            with suppress(MazerunError):
                self._view = replace(self._view, roster=find_roster(self.folder).names)

    def _rank(self) -> None:
        room = self._view.room
        if room and room.latest:
            try:
                if not self.racing:
                    self._runs.refresh(_prefix(room.latest.id), seconds=0.3)
            finally:
                standings = in_round(self._runs.results, room, room.latest)
                self._view = replace(self._view, standings=tuple(standings))
