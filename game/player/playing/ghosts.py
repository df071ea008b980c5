"""The runs that a player can race."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple, get_args

from game.jobs import Jobs
from game.maze.maze import Maze
from game.player.progress.tracker import Progress
from game.room.model.live_runners import FADE_SECONDS, LiveRace
from game.rules.looks import Look
from game.rules.perfect import perfect_replay
from game.rules.replay import Replay
from game.rules.run import Run, tick_limit
from game.rules.splits import splits_of
from game.store.progress.replays import open_replay
from game.store.progress.runs import Record
from game.store.settings import GhostChoice

_CHOICES: tuple[GhostChoice, ...] = get_args(GhostChoice)


class Ghost(NamedTuple):
    name: str
    run: Run
    time: float | None = None
    """A ghost that is on a clock of its own has its time here, in ticks."""
    look: Look | None = None
    """The player's own ghost has no look."""
    faded: bool = False


def live_ghosts(race: LiveRace, now: float, look_of: Callable[[str], Look]) -> list[Ghost]:
    """Returns a ghost for each classmate who is running, or fell silent a moment ago."""
    return [
        Ghost(
            runner.name,
            attempt.run,
            attempt.time,
            look_of(runner.name),
            faded=now - runner.raced_at > FADE_SECONDS,
        )
        for runner in race.runners.values()
        for attempt in islice(runner.attempts, 1)
        if not attempt.run.over and now - runner.raced_at < 3 * FADE_SECONDS
    ]


class Rival(NamedTuple):
    replay: Replay
    splits: tuple[int, ...]


class Rivals:
    def __init__(self, maze: Maze, choice: GhostChoice, progress: Progress, jobs: Jobs) -> None:
        self._maze, self._progress, self._jobs = maze, progress, jobs
        self._replays: dict[GhostChoice, Rival] = {}
        self._asked: set[GhostChoice] = set()
        self.choice = choice

    def fetch(self) -> None:
        """Load the replays that may be wanted, once, in the background."""
        history = self._progress.records.on_maze(self._maze.fingerprint)
        if self._progress.loaded and "best" not in self._asked:
            self._asked.add("best")
            if history.runs:
                self._read("last", history.runs[-1])
            if history.best:
                self._read("best", history.best)
        if self.current == "perfect" and "perfect" not in self._asked:
            self._asked.add("perfect")
            self._jobs.start(
                lambda _: self._timed(perfect_replay(self._maze)), partial(self._arrived, "perfect")
            )

    def _read(self, choice: GhostChoice, record: Record) -> None:
        # Records outlive a change of the time limit, and a slower run would never arrive.
        if record.ticks > tick_limit(self._maze):
            return
        # In turn with the writes, since the run may only just have been saved.
        self._jobs.write(
            lambda: Rival(open_replay(record.path, lambda _: self._maze)[0], record.splits),
            partial(self._arrived, choice),
        )

    def _timed(self, replay: Replay) -> Rival:
        return Rival(replay, splits_of(replay, self._maze))

    def _arrived(self, choice: GhostChoice, rival: Rival) -> None:
        self._replays.setdefault(choice, rival)

    def finished(self, rival: Rival, best: bool) -> None:
        self._replays["last"] = rival
        if best:
            self._replays["best"] = rival

    def befriend(self, rival: Rival) -> None:
        self._replays["friend"] = rival
        self.choice = "friend"

    def take_as_best(self, rival: Rival) -> None:
        """In a pack run, the record to beat is the pack's, not the level's."""
        self._replays["best"] = rival

    @property
    def best(self) -> Rival | None:
        return self._replays.get("best") or self._replays.get("last")

    def _offered(self, choice: GhostChoice) -> bool:
        if choice == "perfect":
            return self._maze.fingerprint in self._progress.records.mazes
        return choice in ("best", "none", *self._replays)

    @property
    def current(self) -> GhostChoice:
        return self.choice if self._offered(self.choice) else "best"

    def cycle(self) -> None:
        offered = [choice for choice in _CHOICES if self._offered(choice)]
        self.choice = offered[(offered.index(self.current) + 1) % len(offered)]

    @property
    def chosen(self) -> Rival | None:
        return self._replays.get(self.current)

    def ghosts(self) -> list[Ghost]:
        if rival := self.chosen:
            replay, run = rival.replay, rival.replay.start(self._maze)
            is_friend = self.current == "friend"
            return [Ghost(replay.player, run, look=replay.look) if is_friend else Ghost("", run)]
        return []
