"""Runs a pupil's side of a room away from the frame loop."""

import threading
import time
from pathlib import Path

from game.jobs import Jobs
from game.language import tr
from game.room.folder import fits_room
from game.room.pupil import Pupil
from game.rules.replay import Replay

PULSE_SECONDS, SYNC_SECONDS = 0.25, 1.0


def not_answering() -> str:
    return tr("the folder is not answering")


class Connection:
    def __init__(self, folder: Path, jobs: Jobs) -> None:
        self.pupil = Pupil(folder)
        self._jobs = jobs
        self._lesson = ""
        self._syncing = jobs.keep_doing(self.pupil.sync, SYNC_SECONDS)
        self._pulsing = jobs.keep_doing(self._pulse, PULSE_SECONDS)

    def _pulse(self) -> None:
        self.pupil.pulse()
        if self._lesson != self.pupil.seat.lesson:
            self._lesson = self.pupil.seat.lesson
            self._syncing.wake()

    @property
    def trouble(self) -> str:
        if self._syncing.hung or self._pulsing.hung:
            return not_answering()
        return self.pupil.news.trouble or self.pupil.trouble or self.pupil.news.missing

    def wake(self) -> None:
        self._syncing.wake()

    def hand_in(self, replay: Replay) -> None:
        if fits_room(replay.level):
            lesson = self.pupil.lesson_for(replay)
            self._jobs.write(lambda: self.pupil.outbox.add(replay, lesson), lambda _: self.wake())

    def close(self, patience: float = 0) -> None:
        deadline = time.monotonic() + patience
        self.wake()
        while patience and self.pupil.outbox.count() and time.monotonic() < deadline:
            time.sleep(0.02)
        self._syncing.cancel()
        self._pulsing.cancel()
        # Closing a file on a hung share can hang too.
        threading.Thread(target=self.pupil.close, daemon=True).start()
