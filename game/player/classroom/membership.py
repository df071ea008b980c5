"""The classroom is the room that this game has joined. Outside one, every answer is empty."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from game.formats.text.clean import name_key
from game.jobs import Jobs
from game.maze.maze import Maze
from game.rules.looks import USUAL_LOOK, Look, look_by_name, read_look
from game.rules.replay import Replay

if TYPE_CHECKING:
    from game.player.classroom.class_memory import ClassMemory
    from game.room.links.web.address import JoinAddress
    from game.room.model.facts import Round
    from game.room.model.live_runners import LiveRace
    from game.room.model.messages import Bulletin, Note, Rank
    from game.room.pupil.connection import Connection
    from game.room.pupil.pupil_game import PupilGame
    from game.store.levels.packs import Listing


class Classroom:
    def __init__(self, jobs: Jobs, classes: Callable[[], Mapping[str, str]] = dict) -> None:
        """`classes` returns the current value of `Settings.classes`."""
        self._jobs, self._classes = jobs, classes
        self._connection: Connection | None = None
        self.memory: ClassMemory | None = None

    def join(self, place: Path | JoinAddress) -> None:
        # Most starts join no room, and need not wait for its code to load.
        from game.player.classroom.class_memory import ClassMemory
        from game.room.pupil.connection import Connection

        self.leave()
        self._connection = connection = Connection(place, self._jobs)
        self.memory = ClassMemory(str(place), connection.pupil, self._classes)
        connection.pupil.known = self.memory.known

    def leave(self, patience: float = 0) -> None:
        """Leaves the room. Unsent results get `patience` seconds, then wait for next time."""
        if self._connection:
            self._connection.close(0 if self.trouble else patience)
        self._connection = self.memory = None

    @property
    def pupil(self) -> PupilGame | None:
        return self._connection.pupil if self._connection else None

    @property
    def joined(self) -> bool:
        return self._connection is not None

    @property
    def place(self) -> Path | JoinAddress | None:
        """Returns the room's folder, or its address."""
        return self._connection.place if self._connection else None

    @property
    def needs_code(self) -> JoinAddress | None:
        """Returns the room's address, if its code is missing or the host has turned it down."""
        connection = self._connection
        if not connection or isinstance(address := connection.place, Path):
            return None
        return address if connection.code_is_wrong or not address.code else None

    @property
    def state(self) -> object:
        """Returns a value that differs whenever something that a screen may show has changed."""
        if pupil := self.pupil:
            lesson = pupil.news, pupil.naming, self.round, self.hosted
            return lesson, self.levels, pupil.waiting, self.trouble, self.needs_code
        return None

    @property
    def trouble(self) -> str:
        return self._connection.trouble if self._connection else ""

    @property
    def hosted(self) -> bool:
        """Says whether the host is heard now."""
        return bool(self.pupil and self.pupil.reader.hosted)

    @property
    def bulletin(self) -> Bulletin | None:
        return self.pupil.news.bulletin if self.pupil else None

    @property
    def note(self) -> Note | None:
        return self.pupil.note if self.pupil else None

    @property
    def round(self) -> Round | None:
        """Returns the latest round, open or not, once its maze has been fetched."""
        news = self.pupil.news if self.pupil else None
        round = news.bulletin.round if news else None
        if not (news and round and news.round_id == round.id):
            return None
        return structs.replace(round, open=False) if self.seconds_left == 0 else round

    @property
    def seconds_left(self) -> float:
        return self.pupil.reader.seconds_left if self.pupil else inf

    @property
    def eyes_up(self) -> bool:
        """Says whether the teacher has called for attention. A stopped host holds nobody."""
        return bool(self.bulletin and self.bulletin.eyes_up and self.hosted)

    @property
    def name_in_doubt(self) -> bool:
        return bool(self.pupil and self.pupil.naming.in_doubt)

    @property
    def ranks(self) -> tuple[Rank, ...]:
        return self.bulletin.ranks if self.bulletin and self.round else ()

    @property
    def has_leader_run(self) -> bool:
        return bool(self.ranks and self.bulletin and self.bulletin.leader_run)

    @property
    def levels(self) -> tuple[Listing, ...]:
        connection = self._connection
        return (*connection.pupil.news.work_levels, *connection.levels) if connection else ()

    def rank_of(self, player: str) -> Rank | None:
        """The host tells each game of its own pupil's place only."""
        is_own = self.pupil and self.pupil.identity.is_named(player)
        return self.note.rank if is_own and self.note and self.round else None

    def look_of(self, name: str) -> Look:
        key = name_key(name)
        return read_look(self.bulletin and self.bulletin.runners.get(key)) or look_by_name(key)

    def _label(self, player: str) -> str:
        return self.pupil.label if self.pupil and self.pupil.identity.is_named(player) else player

    def looks_of_others(self, player: str) -> set[Look]:
        runners, own = self.bulletin.runners if self.bulletin else {}, name_key(self._label(player))
        looks = (read_look(text) for key, text in runners.items() if key != own)
        return {look.bare for look in looks if look}

    def granted(self, player: str, wish: Look | None) -> Look:
        """Returns the look that the player gets: their wish, unless a classmate has it."""
        if not (self.bulletin and name_key(self._label(player)) in self.bulletin.runners):
            return wish or USUAL_LOOK
        return (
            wish
            if wish and wish.bare not in self.looks_of_others(player)
            else self.look_of(self._label(player))
        )

    def wish_for(self, look: Look | None) -> None:
        if self.pupil:
            self.pupil.wish = look

    def announce(self, player: str, sure: bool = False) -> None:
        if self._connection:
            self._connection.pupil.give_name(player, sure)
            self._connection.wake()

    def note_attempt(self, player: str, maze: Maze) -> None:
        """Tells the teacher's grid that a set level is being tried."""
        connection, bulletin = self._connection, self.bulletin
        if connection and bulletin and maze.fingerprint in bulletin.set_levels:
            connection.post(partial(connection.pupil.tell_of_beginning, player, maze.fingerprint))

    def hand_in(self, replay: Replay) -> None:
        if self._connection:
            self._connection.hand_in(replay)

    def classmates(self, maze: Maze, now: float) -> LiveRace | None:
        """Returns the classmates in the round's maze. Call it on every frame that shows them."""
        return self.pupil.classmates(maze, now) if self.pupil else None
