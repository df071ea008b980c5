"""Who sits at this computer, and whether the class knows them."""

import socket
from dataclasses import dataclass
from enum import Enum, auto

from game.formats.text.clean import digest, name_key
from game.room.bulletin import Bulletin, LessonPhase
from game.room.facts import ROOM_FORMAT, Presence
from game.room.listener import News
from game.rules.looks import Look
from game.store import paths


class Naming(Enum):
    UNASKED = auto()
    WAITING = auto()
    """Named, but no lesson is there to join."""
    TAKEN = auto()
    """A pupil on another seat has the name."""
    LEFT_OVER = auto()
    """The name was given in another class."""
    JOINED = auto()

    @property
    def in_doubt(self) -> bool:
        return self in (Naming.TAKEN, Naming.LEFT_OVER)


def seat_id() -> str:
    return digest(f"{socket.gethostname()}:{paths.home()}")


@dataclass
class Seat:
    id: str
    player: str = ""
    sure: bool = False
    class_id: str = ""
    lesson: str = ""
    """These two are of the lesson that the player last joined."""
    tried: tuple[str, ...] = ()

    def is_taken(self, name: str, bulletin: Bulletin) -> bool:
        return self.id not in bulletin.seats.get(name_key(name), (self.id,))

    def naming(self, news: News) -> Naming:
        bulletin = news.bulletin
        if not self.player:
            return Naming.UNASKED
        if not bulletin.lesson:
            return Naming.WAITING
        if self.class_id not in ("", bulletin.class_id):
            return Naming.LEFT_OVER
        if not self.sure and self.is_taken(self.player, bulletin):
            return Naming.TAKEN
        # The next class may arrive before its teacher, and must not land in the last one's lesson.
        going_on = news.hosted or bulletin.format == 1
        welcome = bulletin.phase is LessonPhase.ON and going_on
        joined = self.lesson == bulletin.lesson
        return (
            Naming.JOINED if joined or welcome or belongs(self.player, bulletin) else Naming.WAITING
        )

    def presence(self, look: Look | None = None) -> Presence:
        return Presence(ROOM_FORMAT, self.player, self.id, self.sure, self.tried, str(look or ""))


def belongs(name: str, bulletin: Bulletin) -> bool:
    return name_key(name) in map(name_key, bulletin.pupils)
