"""An identity is who plays at this computer, and how they stand with the class."""

from dataclasses import dataclass
from enum import Enum, auto

from game.formats.text.clean import name_key
from game.room.model.messages import Bulletin, LessonPhase, Note, Welcome


class Naming(Enum):
    UNASKED = auto()
    WAITING = auto()
    """They have a name, but no host has let them in yet."""
    TAKEN = auto()
    IN_USE = auto()
    """These two are the host's answers to a name that another computer has."""
    UNAPPROVED = auto()
    """The name waits for the teacher."""
    WHICH_CLASS = auto()
    """They may be in another class than the one that the room is at."""
    LEFT_OVER = auto()
    """The name was given in another class, or the teacher has deleted it or turned it down."""
    JOINED = auto()

    @property
    def in_doubt(self) -> bool:
        return self not in (Naming.UNASKED, Naming.WAITING, Naming.UNAPPROVED, Naming.JOINED)


class Known(Enum):
    """This is what a log-in remembers of a name's class."""

    NOT_AT_ALL = auto()
    HERE = auto()
    ELSEWHERE = auto()
    """The name has joined another class on this log-in, so there may be two such pupils."""


_ANSWERS = {
    Welcome.TAKEN: Naming.TAKEN,
    Welcome.IN_USE: Naming.IN_USE,
    Welcome.STRANGER: Naming.WHICH_CLASS,
    Welcome.UNAPPROVED: Naming.UNAPPROVED,
    Welcome.GONE: Naming.LEFT_OVER,
}


@dataclass(frozen=True)
class Identity:
    name_count: int = 0
    player: str = ""
    same_pupil: bool = False
    in_class: str = ""
    not_in_class: str = ""
    """These two are the ids of classes that they have answered for."""
    class_id: str = ""
    lesson: str = ""
    pupil: str = ""
    """These three are of the lesson that the host last let them into."""

    def is_named(self, name: str) -> bool:
        return name_key(name) == name_key(self.player)

    def answer_in(self, note: Note | None) -> Note | None:
        """A note may still be about the name before this one."""
        return note if note and note.name_count == self.name_count else None

    def is_sure_of(self, bulletin: Bulletin) -> bool:
        return bulletin.class_id in (self.class_id, self.in_class)

    def may_ask_to_join(self, bulletin: Bulletin, known: Known) -> bool:
        if self.class_id not in ("", bulletin.class_id) or self.not_in_class == bulletin.class_id:
            return False
        return known is not Known.ELSEWHERE or self.is_sure_of(bulletin) or not bulletin.class_name

    def naming(self, bulletin: Bulletin, note: Note | None, known: Known, hosted: bool) -> Naming:
        if not self.player:
            return Naming.UNASKED
        if not bulletin.lesson or self.not_in_class == bulletin.class_id:
            return Naming.WAITING
        if self.class_id not in ("", bulletin.class_id):
            return Naming.LEFT_OVER
        if (answer := self.answer_in(note)) and answer.welcome in _ANSWERS:
            return _ANSWERS[answer.welcome]
        if self.lesson == bulletin.lesson:
            return Naming.JOINED
        is_on = hosted and bulletin.phase is LessonPhase.ON
        if not self.may_ask_to_join(bulletin, known):
            return Naming.WHICH_CLASS if is_on or bulletin.work else Naming.WAITING
        names = map(name_key, (*bulletin.pupils, *bulletin.listed))
        is_new = name_key(self.player) not in names and not self.is_sure_of(bulletin)
        # With no host to ask, set work would be put down to whichever class was here last.
        asks = is_new and not is_on and bulletin.work and bulletin.class_name
        return Naming.WHICH_CLASS if asks else Naming.WAITING

    def is_in(self, bulletin: Bulletin, known: Known, for_set_work: bool) -> bool:
        """Returns whether a run may be put down to the bulletin's class, with no host's word."""
        if not (bulletin.lesson and self.may_ask_to_join(bulletin, known)):
            return False
        if self.is_sure_of(bulletin) or known is Known.HERE:
            return True
        return for_set_work and known is Known.NOT_AT_ALL
