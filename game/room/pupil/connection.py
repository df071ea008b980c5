"""A connection runs a pupil's side of a room on threads, away from the frame loop."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from game.errors import MazerunError
from game.jobs import Jobs
from game.room.folder import not_answering, room_levels
from game.room.links.folder_pupil import FolderPupilLink
from game.room.links.web.address import JoinAddress
from game.room.model.handouts import fits_room
from game.room.pupil.own_key import own_signer
from game.room.pupil.plain_runs import PlainRuns
from game.room.pupil.pupil_game import PupilGame
from game.rules.replay import Replay
from game.store.files import unique_id
from game.store.levels.packs import Listing

PULSE_SECONDS, SYNC_SECONDS, BROWSE_SECONDS = 0.25, 1.0, 5.0


def join_folder(folder: Path, now: Callable[[], float] = time.monotonic) -> PupilGame:
    signer, session = own_signer(), unique_id()
    link = FolderPupilLink(folder, signer, session, now)
    return PupilGame(link, signer, session, now, PlainRuns(folder))


def join_address(address: JoinAddress, now: Callable[[], float] = time.monotonic) -> PupilGame:
    # A game in a folder need not wait for the network's library to load.
    from game.room.links.web.pupil_link import WebPupilLink

    signer = own_signer()
    return PupilGame(WebPupilLink(address, signer, now), signer, unique_id(), now)


class Connection:
    def __init__(self, place: Path | JoinAddress, jobs: Jobs) -> None:
        self.place, self._jobs = place, jobs
        self.folder = place if isinstance(place, Path) else None
        self.pupil = join_folder(place) if isinstance(place, Path) else join_address(place)
        self.levels: tuple[Listing, ...] = ()
        self._listened = threading.Event()
        self._pulsing = jobs.keep_doing(self._pulse, PULSE_SECONDS)
        self._syncing = jobs.keep_doing(self._sync, SYNC_SECONDS)
        self._browsing = jobs.keep_doing(self._browse, BROWSE_SECONDS)

    def _pulse(self) -> None:
        self.pupil.pulse()
        self._listened.set()

    def _sync(self) -> None:
        # Until the first look, it is not known whether the room has a book.
        if self._listened.wait(SYNC_SECONDS):
            self.pupil.sync()

    def _browse(self) -> None:
        with suppress(MazerunError):
            self.levels = room_levels(self.folder) if self.folder else ()

    @property
    def code_is_wrong(self) -> bool:
        """It says whether the host has refused the code, so that only another is worth trying."""
        return getattr(self.pupil.link, "code_is_wrong", False)

    @property
    def trouble(self) -> str:
        if self.folder and (self._syncing.hung or self._pulsing.hung):
            return not_answering()
        return self.pupil.news.trouble or self.pupil.trouble or self.pupil.news.missing

    def wake(self) -> None:
        self._pulsing.wake()
        self._syncing.wake()

    def post(self, work: Callable[[], None]) -> None:
        """Put something in the outbox, and deliver it at once."""
        self._jobs.write(work, lambda _: self.wake())

    def hand_in(self, replay: Replay) -> None:
        if fits_room(replay.level):
            self.post(self.pupil.addressed(replay))

    def close(self, patience: float = 0) -> None:
        deadline = time.monotonic() + patience
        self.wake()
        while patience and self.pupil.undelivered() and time.monotonic() < deadline:
            time.sleep(0.02)
        for job in (self._syncing, self._pulsing, self._browsing):
            job.cancel()
        # Closing a file on a hung share can hang too.
        threading.Thread(target=self.pupil.link.close, daemon=True).start()
