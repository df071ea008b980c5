"""The room that this game has joined. Outside one, every answer is empty."""

from __future__ import annotations

from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from game.formats.text.clean import name_key
from game.jobs import Jobs
from game.maze.maze import Maze
from game.rules.looks import USUAL_LOOK, Look, look_by_name, read_look
from game.rules.replay import Replay
from game.rules.run import Run

if TYPE_CHECKING:
    from game.room.bulletin import Bulletin, Rank
    from game.room.connection import Connection
    from game.room.facts import Round
    from game.room.live_runners import LiveRace
    from game.room.pupil import Pupil
    from game.store.packs import Listing


class Classroom:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._link: Connection | None = None

    def join(self, folder: Path) -> None:
        # Most starts join no room, and need not wait for its code to load.
        from game.room.connection import Connection

        self.leave()
        self._link = Connection(folder, self._jobs)

    def leave(self, patience: float = 0) -> None:
        """Results that are still waiting get so many seconds more, then stay for next time."""
        if self._link:
            self._link.close(0 if self.trouble else patience)
        self._link = None

    @property
    def pupil(self) -> Pupil | None:
        return self._link.pupil if self._link else None

    @property
    def folder(self) -> Path | None:
        return self.pupil.folder if self.pupil else None

    @property
    def state(self) -> object:
        """Differs whenever something that a screen may show has changed."""
        if pupil := self.pupil:
            return (
                pupil.news,
                pupil.naming,
                pupil.levels,
                pupil.waiting,
                self.trouble,
                self.round,
                self.out_of_sight,
            )
        return None

    @property
    def trouble(self) -> str:
        return self._link.trouble if self._link else ""

    @property
    def out_of_sight(self) -> bool:
        return bool(self.pupil and self.pupil.listener.out_of_sight)

    @property
    def bulletin(self) -> Bulletin | None:
        return self.pupil.news.bulletin if self.pupil else None

    @property
    def round(self) -> Round | None:
        """The latest, open or not, once its maze has been fetched."""
        news = self.pupil.news if self.pupil else None
        round = news.bulletin.round if news else None
        if not (news and round and news.round_file and news.round_file.round.id == round.id):
            return None
        # A time limit holds even if the host has stopped.
        return structs.replace(round, open=False) if self.seconds_left == 0 else round

    @property
    def seconds_left(self) -> float:
        return self.pupil.listener.seconds_left if self.pupil else inf

    @property
    def eyes_up(self) -> bool:
        """A host that has stopped holds nobody."""
        return bool(
            self.pupil
            and self.pupil.news.hosted
            and self.pupil.news.bulletin.eyes_up
            and not self.out_of_sight
        )

    @property
    def name_in_doubt(self) -> bool:
        return bool(self.pupil and self.pupil.naming.in_doubt)

    @property
    def ranks(self) -> tuple[Rank, ...]:
        return self.bulletin.ranks if self.bulletin and self.round else ()

    @property
    def levels(self) -> tuple[Listing, ...]:
        return (*self.pupil.news.work_levels, *self.pupil.levels) if self.pupil else ()

    def rank_of(self, player: str) -> Rank | None:
        key = name_key(player)
        return next((one for one in self.ranks if name_key(one.player) == key), None)

    def is_home(self, player: str) -> bool:
        return bool(self.bulletin and name_key(player) in self.bulletin.home)

    @property
    def hidden_tries(self) -> tuple[str, ...]:
        return self.bulletin.hidden_tries if self.bulletin else ()

    def look_of(self, name: str) -> Look:
        """A classmate's runner, as the projector shows it."""
        key = name_key(name)
        return read_look(self.bulletin and self.bulletin.runners.get(key)) or look_by_name(key)

    def looks_of_others(self, player: str) -> set[Look]:
        runners, own = self.bulletin.runners if self.bulletin else {}, name_key(player)
        return {look for key, text in runners.items() if key != own and (look := read_look(text))}

    def granted(self, player: str, wish: Look | None) -> Look:
        """In a lesson, a runner that a classmate already has is not to be had."""
        if not (self.bulletin and name_key(player) in self.bulletin.runners):
            return wish or USUAL_LOOK
        return wish if wish and wish not in self.looks_of_others(player) else self.look_of(player)

    def wish_for(self, look: Look | None) -> None:
        if self.pupil:
            self.pupil.wish = look

    def announce(self, player: str, sure: bool = False) -> None:
        if self._link:
            self._link.pupil.sit_down(player, sure)
            self._link.wake()

    def note_attempt(self, maze: Maze) -> None:
        """So that the teacher's grid shows a set level as being tried."""
        if (pupil := self.pupil) and (work := pupil.news.work):
            set_levels = {one.fingerprint for one in work.levels}
            if maze.fingerprint in set_levels - set(pupil.seat.tried):
                pupil.seat.tried += (maze.fingerprint,)

    def show(self, attempt: str, round_id: str, run: Run) -> None:
        if self.pupil:
            self.pupil.show(attempt, round_id, run)

    def hand_in(self, replay: Replay) -> None:
        if self._link:
            self._link.hand_in(replay)

    def classmates(self, maze: Maze, now: float) -> LiveRace | None:
        """For every frame that shows them, in the round's maze."""
        return self.pupil.classmates(maze, now) if self.pupil else None
