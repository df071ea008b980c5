"""Keeps a pupil's game in touch with a room, away from the frame loop."""

import time
from collections.abc import Callable
from pathlib import Path

from game.formats.text.clean import name_key
from game.jobs import Jobs
from game.room.folder import Round, fits_room
from game.room.pupil import Pupil, PupilView
from game.room.standings import Standing
from game.rules.replay import Replay

SYNC_SECONDS = 1.0
NOT_ANSWERING = "the folder is not answering"


class Connection:
    def __init__(self, folder: Path, jobs: Jobs, changed: Callable[[], None]) -> None:
        self.folder = folder
        self.view = PupilView()
        self.pupil = Pupil(folder)
        self._jobs = jobs
        self._changed = changed
        self._job = jobs.repeat(self.pupil.sync, self._seen, SYNC_SECONDS)

    def _seen(self, view: PupilView) -> None:
        if view != self.view:
            self.view = view
            self._changed()

    @property
    def trouble(self) -> str:
        return NOT_ANSWERING if self._job.hung else self.view.trouble

    @property
    def open_round(self) -> Round | None:
        return self.view.room.open_round if self.view.room else None

    @property
    def latest_round(self) -> Round | None:
        return self.view.room.latest if self.view.room else None

    def standing_of(self, player: str) -> Standing | None:
        mine = (one for one in self.view.standings if one.result.player_key == name_key(player))
        return next(mine, None)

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
