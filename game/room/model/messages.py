"""These are the messages between a host and its pupils, whichever link carries them."""

from enum import StrEnum
from itertools import pairwise
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from game.formats.text.clean import MAX_NAME
from game.room.model.facts import Round
from game.room.model.standings import Total
from game.room.model.teams import Goal, TeamScore
from game.rules.inputs import ACTIONS, MAX_TICKS, Style

_Id = Annotated[str, Meta(max_length=200)]
_Name = Annotated[str, Meta(max_length=MAX_NAME)]
_Count = Annotated[int, Meta(ge=0, le=MAX_TICKS)]


class Line(Struct, frozen=True, omit_defaults=True):
    """A line shows a run as it happens, and is only for show: results come from replays.

    Without an attempt, it only says that the player is there.
    """

    player: _Name
    round: _Id = ""
    attempt: _Id = ""
    style: Style = Style.MANUAL
    first: _Count = 0
    """This is the index of the first of these inputs."""
    tick: _Count = 0
    """The sender has played every tick before this one."""
    inputs: tuple[tuple[_Count, str], ...] = ()
    prompt: bool = False
    """Its sender says each step at once, so the projector need hardly play behind it."""

    def __post_init__(self) -> None:
        in_order = all(a[0] <= b[0] for a, b in pairwise(self.inputs))
        if not (in_order and all(action in ACTIONS for _, action in self.inputs)):
            raise ValueError("inputs")


class Message(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=True):
    """A pupil's game sends these."""


class Hello(Message, frozen=True, kw_only=True):
    """A hello says who sits at a game. It is sent again and again, so one may be lost."""

    channel: _Id
    """It repeats the bulletin's, so that a hello from another day is worth nothing."""
    session: _Id
    """It stands for one start of the game."""
    serial: int
    name_count: int = 0
    """It goes up with each name and each answer that the pupil gives."""
    name: _Name = ""
    pupil: _Id = ""
    """This is the id that the host has given them, once it has."""
    same_pupil: bool = False
    """They have said that they are the pupil who had this name on another computer."""
    in_class: bool = False
    """They have said that they are in this class."""
    runner: _Id = ""
    round: _Id = ""
    attempt: _Id = ""
    began: float = 0
    hinted: bool = False
    """These four are of the one try that they have begun."""


class Steps(Message, frozen=True, kw_only=True):
    pupil: _Id
    line: Line


class Letter(Message, frozen=True, kw_only=True):
    """A letter is kept and sent again until the host gives a receipt.

    It names its class and its lesson, so it lands in the right place however late it comes.
    """

    id: _Id
    class_id: _Id = ""
    lesson: _Id = ""
    pupil: _Id = ""
    """It is empty where no host was there to say who the name is."""
    name: _Name = ""


class RunLetter(Letter, frozen=True, kw_only=True):
    replay: bytes
    attempt: _Id = ""
    """This is the try that the run belongs to, in a first-sight round."""
    plain: bool = False
    """The run was made before the room had a book."""


class BeganLetter(Letter, frozen=True, kw_only=True):
    fingerprint: _Id


class LevelLetter(Letter, frozen=True, kw_only=True):
    slot: _Id
    text: str
    sent: int = 0
    """It puts the levels of one slot in order, by the clock of the one computer that has it."""


AnyLetter = RunLetter | BeganLetter | LevelLetter
AnyMessage = Hello | Steps | AnyLetter


class Arrival(NamedTuple):
    sender: str
    """This stands for the game that sent it. The link has made sure of it."""
    message: AnyMessage


class LessonPhase(StrEnum):
    CHOOSING = "choosing"
    ON = "on"
    OVER = "over"


class Rank(Struct, frozen=True, array_like=True):
    rank: int
    """It is 0 where the place is not told: with a hint, with no rankings, or far behind."""
    player: str
    ticks: int
    points: int
    had_seen: bool
    turns: bool = False


class Bulletin(Struct, frozen=True):
    """The bulletin is for everybody. It holds the class's names and what the projector shows."""

    phase: LessonPhase = LessonPhase.CHOOSING
    channel: str = ""
    """It is new for each lesson, and for each start of the host."""
    class_id: str = ""
    class_name: str = ""
    lesson: str = ""
    round: Round | None = None
    """This is the latest."""
    eyes_up: bool = False
    work: str = ""
    work_name: str = ""
    set_levels: tuple[str, ...] = ()
    """These are the fingerprints of all the levels that the class has ever been set."""
    ranks: tuple[Rank, ...] = ()
    totals: tuple[Total, ...] = ()
    """These two hold the leaders only."""
    finishers: int = 0
    teams: tuple[TeamScore, ...] = ()
    goal: Goal | None = None
    maker: str = ""
    """This is the name of the pupil who drew the round's maze."""
    approves_names: bool = False
    no_rankings: bool = False
    no_making: bool = False
    leader_run: str = ""
    """This is the id of the leader's replay, which can be fetched."""
    pupils: tuple[str, ...] = ()
    """These have been in one of the class's lessons."""
    listed: tuple[str, ...] = ()
    runners: dict[str, str] = {}
    """It gives the runner of each pupil in the lesson, by the key of their name."""
    receipts: dict[str, bool] = {}
    """It says of each letter that was dealt with lately whether it was taken in."""


class Welcome(StrEnum):
    """This is the host's answer to a name."""

    JOINED = "joined"
    WAITING = "waiting"
    """No lesson is there to join."""
    TAKEN = "taken"
    """The name has been used on another computer in this lesson."""
    IN_USE = "in-use"
    """The name is being used on another computer right now."""
    STRANGER = "stranger"
    """The class is under way and does not know the name, so it may be from the next class."""
    UNAPPROVED = "unapproved"
    """The name waits for the teacher."""
    GONE = "gone"
    """The teacher has deleted this pupil, or has turned the name down."""


class Note(Struct, frozen=True, omit_defaults=True):
    """A note is for one game alone, and says how its pupil stands."""

    name_count: int
    welcome: Welcome
    pupil: str = ""
    name: str = ""
    rank: Rank | None = None
    total: Total | None = None
    home: bool = False
    """It says whether they have a run in the round, ranked or not."""
    attempt: str = ""
    began: float = 0
    hinted: bool = False
    """These three are of their one try at the round, if they have begun it."""
    void_tries: tuple[str, ...] = ()
    team: int | None = None
