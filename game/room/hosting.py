"""Runs a host away from the frame loop."""

import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.errors import MazerunError
from game.formats.text.clean import name_key
from game.jobs import Jobs
from game.maze.maze import Maze
from game.room.connection import not_answering
from game.room.facts import Round, RoundFile, lesson_folder, read_fact, round_name
from game.room.host import Host
from game.room.host_view import HostView
from game.room.live_lines import drain
from game.room.live_runners import PROJECTOR_DELAY, LiveRace, Status
from game.room.relay import SWEEPERS
from game.store.files import FileError

SYNC_SECONDS, BEAT_SECONDS, SWEEP_SECONDS, DISCOVER_SECONDS = 0.5, 0.25, 0.05, 1.0


class Hosting:
    def __init__(self, folder: Path, jobs: Jobs, now: Callable[[], float] = time.monotonic) -> None:
        self.host = host = Host(folder, now)
        self.view = HostView()
        self.race: LiveRace | None = None
        """The latest round as it happens, once its maze is built."""
        self._jobs = jobs
        self._building = ""
        self._syncing = jobs.repeat(host.sync, self._seen, SYNC_SECONDS)
        relay = host.relay
        self._others = [
            jobs.keep_doing(host.beat, BEAT_SECONDS),
            jobs.keep_doing(relay.discover, DISCOVER_SECONDS),
            jobs.keep_doing(relay.pass_on, SWEEP_SECONDS),
            *(
                jobs.keep_doing(partial(relay.sweep, number), SWEEP_SECONDS)
                for number in range(SWEEPERS)
            ),
        ]

    @property
    def trouble(self) -> str:
        return not_answering() if self._syncing.hung else self.view.trouble

    def _seen(self, view: HostView) -> None:
        if view.read[0] < view.read[1] and not view.trouble:
            self._syncing.wake()
        self.view, round = view, view.lesson.latest
        if self.race and self.race.round_id != (round and round.id):
            self.race = None
        if round and round.id != self._building and not view.trouble:
            self._building = round.id
            path = lesson_folder(
                self.host.folder, view.school_class.id, view.lesson.number, view.lesson.id
            ) / round_name(round)
            self._jobs.start(
                lambda _: read_fact(path, RoundFile).maze().solved(),
                partial(self._built, round),
                self._not_built,
            )

    def _not_built(self, error: MazerunError) -> None:
        if isinstance(error, FileError):
            self._building = ""

    def _built(self, round: Round, maze: Maze) -> None:
        if round.id == self._building:
            self.race = LiveRace(round.id, maze, PROJECTOR_DELAY)

    def update(self, now: float) -> None:
        """For every frame."""
        if self.host.unsaved and not self.view.trouble:
            self._syncing.wake()
        if self.race:
            shows = self.view.school_class.shows
            self.race.hear(
                (line for line in drain(self.host.relay.heard) if shows(line.player)), now
            )
            self.race.play(now)
        elif not self.view.lesson.latest:
            self.host.relay.heard.clear()

    def statuses(self, now: float) -> dict[str, Status]:
        """Of each pupil, by name. One with a hint is as much home as any other."""
        runners, statuses = self.race.runners if self.race else {}, {}
        for name in self.view.shown_players:
            runner = runners.get(name_key(name))
            status = runner.status(now) if runner else Status.GONE
            done = name_key(name) in self.view.home and not status.racing
            statuses[name] = Status.HOME if done else status
        return statuses

    def close(self) -> None:
        for job in (self._syncing, *self._others):
            job.cancel()
        # A hung share must not keep the window open.
        closing = threading.Thread(target=self.host.close, daemon=True)
        closing.start()
        closing.join(0.5)
