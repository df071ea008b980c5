"""Keeps a pupil's game in touch with a room, away from the frame loop."""

import time
from pathlib import Path

from game.jobs import Jobs
from game.language import tr
from game.room.folder import fits_room
from game.room.pupil import Pupil, PupilView
from game.rules.replay import Replay

SYNC_SECONDS = 1.0


def not_answering() -> str:
    return tr("the folder is not answering")


class Connection:
    def __init__(self, folder: Path, jobs: Jobs) -> None:
        self.folder = folder
        self.view = PupilView()
        self.pupil = Pupil(folder)
        self._jobs = jobs
        self.revision = 0
        self._job = jobs.repeat(self.pupil.sync, self._seen, SYNC_SECONDS)

    def _seen(self, view: PupilView) -> None:
        if view != self.view:
            self.view = view
            self.revision += 1

    @property
    def trouble(self) -> str:
        return not_answering() if self._job.hung else self.view.trouble

    def announce(self, player: str) -> None:
        self.pupil.player = player
        self._job.wake()

    def hand_in(self, replay: Replay) -> None:
        if fits_room(replay.level):
            self._jobs.write(lambda: self.pupil.hand_in(replay), lambda _: self._job.wake())

    def close(self, wait: float = 0) -> None:
        """Results that are still waiting get `wait` seconds more, then stay for next time."""
        deadline = time.monotonic() + wait
        self._job.wake()
        while wait and self.pupil.waiting() and time.monotonic() < deadline:
            time.sleep(0.02)
        self._job.cancel()
