"""What the host knows at one moment, for the projector and for the bulletin."""

from dataclasses import dataclass, field
from enum import Enum, auto

from game.formats.text.clean import name_key
from game.room.bulletin import Bulletin, LessonPhase, Rank
from game.room.facts import ROOM_FORMAT, Lesson, SchoolClass
from game.room.folder import FIRST_CLASS, FIRST_LESSON
from game.room.roster import Roster
from game.room.standings import Standing, Total, had_seen, leaders
from game.room.verified_runs import Result
from game.rules.looks import Look, look_by_name
from game.store.packs import Listing


class Role(Enum):
    OPENING = auto()
    HOSTING = auto()
    SECOND = auto()
    """Another game is hosting the room."""
    REPLACED = auto()
    """Another game has taken the room over."""


@dataclass(frozen=True)
class HostView:
    role: Role = Role.OPENING
    phase: LessonPhase = LessonPhase.CHOOSING
    classes: tuple[SchoolClass, ...] = ()
    school_class: SchoolClass = SchoolClass(ROOM_FORMAT, FIRST_CLASS)  # noqa: RUF009 (it is frozen)
    lesson: Lesson = Lesson(ROOM_FORMAT, FIRST_LESSON, 1)  # noqa: RUF009
    eyes_up: bool = False
    players: tuple[str, ...] = ()
    """Everybody in the lesson, hidden or not."""
    seats: dict[str, tuple[str, ...]] = field(default_factory=dict)
    looks: dict[str, Look] = field(default_factory=dict)
    """By the key of each name."""
    roster: Roster = field(default_factory=Roster)
    levels: tuple[Listing, ...] = ()
    sent: int = 0
    """How many levels pupils have sent in this lesson."""
    results: tuple[Result, ...] = ()
    standings: list[Standing] | None = None
    """Of the latest round. None until its runs have all been read."""
    home: tuple[str, ...] = ()
    hidden_tries: tuple[str, ...] = ()
    totals: tuple[Total, ...] | None = None
    """None until the lesson's runs have all been read."""
    read: tuple[int, int] = (0, 0)
    """How many of the runs that were waiting have been read, and how many there were."""
    skipped: dict[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    trouble: str = ""
    """Why the folder cannot be used just now."""

    @property
    def shown_players(self) -> list[str]:
        return list(filter(self.school_class.shows, self.players))

    def look_of(self, name: str) -> Look:
        key = name_key(name)
        return self.looks.get(key) or look_by_name(key)

    @property
    def ranks(self) -> list[Rank]:
        round = self.lesson.latest
        return [
            Rank(
                one.rank,
                one.result.player,
                one.result.ticks,
                one.points,
                had_seen(one, round),
                one.result.path.name,
            )
            for one in self.standings or ()
            if round
        ]

    @property
    def leaders(self) -> int:
        """How many places the projector may show."""
        return leaders(len(self.shown_players))

    def bulletin(self, feed: str) -> Bulletin:
        if self.phase is LessonPhase.CHOOSING:
            return Bulletin()
        school_class = self.school_class
        return Bulletin(
            phase=self.phase,
            class_id=school_class.id,
            class_name=school_class.name,
            lesson=self.lesson.id,
            lesson_number=self.lesson.number,
            round=self.lesson.latest,
            feed=feed,
            eyes_up=self.eyes_up,
            work=school_class.work,
            ranks=tuple(self.ranks),
            home=self.home,
            hidden_tries=self.hidden_tries,
            totals=self.totals or (),
            pupils=tuple(filter(school_class.shows, school_class.pupils)),
            roster=self.roster.names,
            hidden=school_class.hidden_names,
            seats=self.seats,
            runners={key: str(look) for key, look in self.looks.items()},
        )
