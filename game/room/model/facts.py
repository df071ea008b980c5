"""Facts are what a book holds. They are only ever added, so merging two books is their union."""

from enum import StrEnum
from typing import Annotated, TypedDict

from msgspec import Meta, Struct

from game.formats.text.clean import digest
from game.language import tr
from game.maze.level import MAX_SECONDS
from game.rules.inputs import Category

ROOM_FORMAT = 3
FIRST_POINTS = (25, 20, 17, 15, *range(14, 0, -1))
"""This is the table of every round from before rounds stored their own."""
POINTS = (25, 22, 20, 19, 18, 17, 16, 15, 14, 13)
"""Finishing earns at least half of winning."""
UNRANKED_POINTS = (20,)
WORK_POINTS = 5
NO_NAME = "Anonymous"
NO_CLASS = ""
"""A run that was made in a room, but in none of its classes, has this for its class."""
Seconds = Annotated[int, Meta(ge=0, le=MAX_SECONDS)]


class RoundKind(StrEnum):
    FIRST_SIGHT = "first-sight"
    BEST_TIME = "best-time"

    @property
    def label(self) -> str:
        return tr("One try, first sight") if self is RoundKind.FIRST_SIGHT else tr("Best time")


class PlayMode(StrEnum):
    SOLO = "solo"
    TEAMS = "teams"
    GOAL = "goal"

    @property
    def label(self) -> str:
        return {
            PlayMode.SOLO: tr("Each for themselves"),
            PlayMode.TEAMS: tr("Teams"),
            PlayMode.GOAL: tr("Class goal"),
        }[self]


class Fact(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="fact", tag=True):
    """A fact names the class, the lesson and the pupil that it belongs to, where it has them."""

    id: str
    order: int = 0
    """It is above that of every fact that the book had before. No clock is ever asked."""
    class_id: str = NO_CLASS
    lesson: str = ""
    pupil: str = ""

    @property
    def file(self) -> str:
        """This is the name of the file that the book keeps with it, if there is one."""
        return ""


class SchoolClass(Fact, frozen=True, kw_only=True):
    name: str = ""
    work: str = ""
    """This is the id of the work that is set now."""
    has_list: bool = False
    approves_names: bool = False
    no_rankings: bool = False
    no_making: bool = False
    """These three are the teacher's settings for the class."""

    @property
    def title(self) -> str:
        return self.name or tr("My class")


class Pupil(Fact, frozen=True, kw_only=True):
    """A pupil is an id within a class. The name is only a label."""

    name: str
    listed: bool = False
    attended: bool = False
    """It says whether they have ever joined a lesson or handed something in."""
    hidden: bool = False
    runner: str = ""
    """This is the runner that they have wished for."""
    waiting: bool = False
    """They handed work in while nobody hosted, under a name that the teacher has not seen yet."""
    former_names: str = ""
    """These are the names that they had before being renamed, one to a line."""
    same_as: str = ""
    """They were merged into the pupil with this id."""

    @property
    def is_shown(self) -> bool:
        return not (self.hidden or self.waiting)

    @property
    def is_member(self) -> bool:
        """They are on the list or have been in a lesson, hidden or not."""
        return (self.listed or self.attended) and not self.waiting


class Lesson(Fact, frozen=True, kw_only=True):
    date: str = ""
    over: bool = False
    opened: int = 0
    """The lesson for which this is highest is the one that the room is at."""
    imported: bool = False
    """It is from before the room had a book."""


class Round(Fact, frozen=True, kw_only=True):
    """A round holds all that its points depend on. Its level may be large, and is in its file."""

    number: int
    kind: RoundKind
    fingerprint: str
    points: tuple[int, ...]
    """These go to the ranks in order. The last goes to every later rank too."""
    hint_points: int = 0
    """These go to a pupil who finished only with a hint."""
    mode: PlayMode = PlayMode.SOLO
    teams: int = 0
    maker: str = ""
    """This is the id of the pupil who drew the maze, if one did."""
    name: str = ""
    size: str = ""
    code: str = ""
    time_limit: Seconds = 0
    """It limits one run, in seconds."""
    seconds: Seconds = 0
    """It says how long the round stays open, if that is limited."""
    open: bool = False
    imported: bool = False
    turns: bool = False
    """Its maze goes by turns, so it is won in the fewest steps."""

    @property
    def label(self) -> str:
        if self.turns:
            return tr("One try, fewest steps") if self.one_try else tr("Fewest steps")
        return self.kind.label

    @property
    def is_secret(self) -> bool:
        """Says whether another's route would be the answer to the round, and so is not shown."""
        return self.turns and self.open

    @property
    def shown_code(self) -> str:
        """It is empty while the code would let a pupil study the maze outside the round."""
        return "" if self.open and (self.one_try or self.turns) else self.code

    @property
    def one_try(self) -> bool:
        return self.kind is RoundKind.FIRST_SIGHT

    @property
    def file(self) -> str:
        return "round.json"


class SetLevel(Struct, frozen=True):
    name: str
    fingerprint: str
    route_steps: int
    turns: bool = False


class Work(Fact, frozen=True, kw_only=True):
    """Work is a pack that the teacher has set. Its file has the levels, with every seed fixed."""

    name: str
    levels: tuple[SetLevel, ...]
    points: int = 0
    """These go to a pupil for each level that they finish."""
    set_in: str = ""
    """This is the id of the lesson in which it was set."""

    @property
    def file(self) -> str:
        return "work.json"


class Joined(Fact, frozen=True, kw_only=True):
    """A pupil was in a lesson, and their name was tied to the key of the game that they used."""

    key: str = ""


class Try(Fact, frozen=True, kw_only=True):
    """A pupil began their one try at a first-sight round."""

    round: str
    attempt: str
    began: float
    """This is what the round's clock showed, in seconds."""
    hinted: bool = False
    void: bool = False
    """The teacher has made way for another."""


class TeamPlace(Fact, frozen=True, kw_only=True):
    """A pupil is in one of a round's teams, which count from 0."""

    round: str
    team: int


class Began(Fact, frozen=True, kw_only=True):
    """A pupil began a level of the set work."""

    fingerprint: str


class Result(Fact, frozen=True, kw_only=True):
    """A result is a run that the host has replayed. Its file is the replay."""

    fingerprint: str
    maze: str
    category: Category
    ticks: int
    turns: bool = False
    assisted: bool = False
    round: str = ""
    attempt: str = ""
    """A try that was taken up again can end twice, and both results then have its id here."""
    hidden: bool = False
    spare: bool = False
    """The pupil was given another try after it, and it counts unless that is better."""
    moved_from: str = ""
    """The teacher gave this pupil a copy of the result with this id."""

    @property
    def file(self) -> str:
        return "run.json"


class SentLevel(Fact, frozen=True, kw_only=True):
    """A pupil sent the class a level. A later one in the same slot takes its place."""

    slot: str
    sent: int = 0

    @property
    def file(self) -> str:
        return "level.toml"


class Correction(Fact, frozen=True, kw_only=True):
    """A correction gives new values to fields of another fact. The latest wins."""

    subject: str
    values: dict[str, str | int | bool]


class Gone(Fact, frozen=True, kw_only=True):
    """A pupil or a class was deleted for good. Only this is left, so no merge brings them back."""

    subject: str


AnyFact = (
    SchoolClass
    | Pupil
    | Lesson
    | Round
    | Work
    | Joined
    | Try
    | TeamPlace
    | Began
    | Result
    | SentLevel
    | Correction
    | Gone
)


def correction(id: str, fact: Fact, **values: str | int | bool) -> Correction:
    """It belongs where its subject does, so it is loaded, copied and deleted with it."""
    return Correction(
        id=id,
        class_id=fact.class_id,
        lesson=fact.lesson,
        pupil=fact.pupil,
        subject=fact.id,
        values=values,
    )


class OfPupil(TypedDict):
    id: str
    class_id: str
    lesson: str
    pupil: str


def of_pupil(pupil: Pupil, lesson: str, what: str) -> OfPupil:
    """Returns the common fields of a fact about a pupil. To hear it twice gives the same id."""
    id = digest(f"{pupil.id} {lesson} {what}")
    return {"id": id, "class_id": pupil.class_id, "lesson": lesson, "pupil": pupil.id}
