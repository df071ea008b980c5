"""Hosting runs a room's work on threads, away from the frame loop."""

import threading
from collections.abc import Callable
from functools import partial

from game.formats.text.clean import name_key
from game.jobs import Jobs
from game.maze.maze import Maze
from game.room.folder import not_answering
from game.room.links.base import drain
from game.room.links.folder_inbox import SWEEPERS
from game.room.model.facts import Round
from game.room.model.handouts import read_handout
from game.room.model.live_runners import PROJECTOR_DELAY, LiveRace, RunnerState
from game.room.teacher.share.shared_room import SharedRoom
from game.room.teacher.view import HostView

SYNC_SECONDS, BEAT_SECONDS, SWEEP_SECONDS, MAIL_SECONDS = 0.5, 0.25, 0.05, 0.1
_CLOSING_SECONDS = 3.0


class Hosting:
    def __init__(self, room: SharedRoom, jobs: Jobs) -> None:
        self.room, self.host, self._jobs = room, room.host, jobs
        self.view, self.role = HostView(), room.role
        self.race: LiveRace | None = None
        """This is the latest round as it happens, once its maze is built."""
        self._building = ""
        self._syncing = jobs.repeat(partial(room.attempt, room.sync), self._synced, SYNC_SECONDS)
        self._tending = jobs.keep_doing(self._tend, SYNC_SECONDS)
        self._beating = jobs.keep_doing(partial(room.attempt, room.link.tend), BEAT_SECONDS)
        work: list[tuple[Callable[[], None], float]] = [
            (partial(room.attempt, room.keep_copies), SYNC_SECONDS),
            (partial(room.attempt, room.link.collect), SYNC_SECONDS),
            (self.host.check_mail, MAIL_SECONDS),
            (self._relay, SWEEP_SECONDS),
            (room.link.feed, SWEEP_SECONDS),
            *(
                (partial(room.link.inbox.sweep, number), SWEEP_SECONDS)
                for number in range(SWEEPERS)
            ),
        ]
        self._others = [jobs.keep_doing(*one) for one in work]

    def _tend(self) -> None:
        self.room.attempt(self.room.tend)
        if self.room.host_lock.role is not self.room.role:
            self._syncing.wake()

    def _relay(self) -> None:
        self.host.relay()
        if self.host.has_news and not self.view.trouble:
            self._syncing.wake()

    @property
    def trouble(self) -> str:
        return not_answering() if self._tending.hung or self._beating.hung else self.room.trouble

    @property
    def skipped(self) -> dict[str, str]:
        return self.view.skipped | self.room.link.inbox.skipped

    def _synced(self, _: None) -> None:
        self.role, self.view = self.room.role, self.host.view
        round = self.view.round
        if self.race and self.race.round_id != (round and round.id):
            self.race = None
        if round and round.id != self._building:
            self._building = round.id
            self._jobs.start(lambda _: self._maze_of(round), partial(self._built, round))

    def _maze_of(self, round: Round) -> Maze | None:
        file = self.host.book.file_of(round)
        return read_handout(file).maze(round.fingerprint).solved() if file else None

    def _built(self, round: Round, maze: Maze | None) -> None:
        if maze and round.id == self._building:
            self.race = LiveRace(round.id, maze, PROJECTOR_DELAY)

    def update(self, now: float) -> None:
        """This is for every frame."""
        if self.race:
            self.race.hear(drain(self.host.heard), now)
            self.race.keep_only(self.view.shown_keys)
            self.race.play(now)
        elif not self.view.round:
            self.host.heard.clear()

    def statuses(self, now: float) -> dict[str, RunnerState]:
        """Returns each pupil's, by name. One with a hint is as much home as any other."""
        runners, statuses = self.race.runners if self.race else {}, {}
        for name in self.view.shown_players:
            runner = runners.get(name_key(name))
            status = runner.status(now) if runner else RunnerState.GONE
            done = name_key(name) in self.view.home and not status.racing
            statuses[name] = RunnerState.HOME if done else status
        return statuses

    def close(self) -> None:
        for job in (self._syncing, self._tending, self._beating, *self._others):
            job.cancel()
        # A hung share must not keep the window open.
        closing = threading.Thread(target=self.room.close, daemon=True)
        closing.start()
        closing.join(_CLOSING_SECONDS)
