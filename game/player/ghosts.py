"""The runs that a player can race."""

from functools import partial
from typing import NamedTuple, get_args

from game.maze.maze import Maze
from game.player.profile import Profile
from game.rules.perfect import perfect_replay
from game.rules.replay import Replay
from game.rules.run import Run
from game.store.replays import open_replay
from game.store.runs import Record
from game.store.settings import GhostChoice

_CHOICES: tuple[GhostChoice, ...] = get_args(GhostChoice)


class Ghost(NamedTuple):
    name: str
    run: Run


class Rivals:
    """The replays on offer in one maze."""

    def __init__(self, profile: Profile, maze: Maze) -> None:
        self._profile = profile
        self._maze = maze
        self._replays: dict[GhostChoice, Replay] = {}
        self._asked = self._bot_asked = False
        self.choice: GhostChoice = profile.settings.ghost

    def _fetch_own(self) -> None:
        """Read the best and the last run from disk, once, in the background."""
        history = self._profile.records.on_maze(self._maze.fingerprint)
        if self._asked or not self._profile.loaded:
            return
        self._asked = True
        if history.runs:
            self._fetch("last", history.runs[-1])
        if history.best:
            self._fetch("best", history.best)

    def _fetch(self, choice: GhostChoice, record: Record) -> None:
        self._profile.jobs.write(
            lambda: open_replay(record.path, lambda _: self._maze)[0],
            partial(self._arrived, choice),
            lambda why: self._profile.notices.append(f"No ghost: {why}"),
        )

    def _arrived(self, choice: GhostChoice, replay: Replay) -> None:
        self._replays.setdefault(choice, replay)
        self._profile.touch()

    def finished(self, replay: Replay, best: bool) -> None:
        self._replays["last"] = replay
        if best:
            self._replays["best"] = replay

    def befriend(self, replay: Replay) -> None:
        self._replays["friend"] = replay
        self.choice = "friend"

    def _offered(self, choice: GhostChoice) -> bool:
        if choice == "perfect":
            return self._maze.fingerprint in self._profile.records.mazes
        return choice in ("best", "none", *self._replays)

    @property
    def current(self) -> GhostChoice:
        return self.choice if self._offered(self.choice) else "best"

    def cycle(self) -> None:
        offered = [choice for choice in _CHOICES if self._offered(choice)]
        self.choice = offered[(offered.index(self.current) + 1) % len(offered)]
        if self.choice != "friend":
            self._profile.change(ghost=self.choice)

    def ghosts(self) -> list[Ghost]:
        self._fetch_own()
        choice = self.current
        if choice == "perfect" and not self._bot_asked:
            self._bot_asked = True
            self._profile.jobs.start(
                lambda _: perfect_replay(self._maze), partial(self._arrived, choice)
            )
        if replay := self._replays.get(choice):
            name = replay.player if choice == "friend" else ""
            return [Ghost(name, replay.start(self._maze))]
        return []
