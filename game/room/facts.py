"""What a room stores: classes, their lessons, and rounds."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, TypeVar

from msgspec import Meta, Struct, structs

from game.errors import MazerunError
from game.formats.level.codes import write_code
from game.formats.level.strict import StrictLevel, from_strict
from game.formats.text.clean import digest, name_key, printable, slug
from game.formats.versioned_json import NewerVersionError, read_stored, write_stored
from game.language import tr
from game.maze.generate.build import Report, build
from game.maze.level import MAX_SECONDS, Level
from game.maze.maze import Maze
from game.room.folder import FIRST_CLASS, MAX_ROOM_FILE, check_fits, class_folder, name_set
from game.store.files import FileError, read_file, write_file

ROOM_FORMAT = 2
T = TypeVar("T")
_Seconds = Annotated[int, Meta(ge=0, le=MAX_SECONDS)]


class RoundKind(StrEnum):
    FIRST_SIGHT = "first-sight"
    BEST_TIME = "best-time"

    @property
    def label(self) -> str:
        return tr("One try, first sight") if self is RoundKind.FIRST_SIGHT else tr("Best time")


class Round(Struct, frozen=True):
    """All that its points depend on. Its level may be large, and is in a file of its own."""

    id: str
    number: int
    kind: RoundKind
    fingerprint: str
    name: str = ""
    size: str = ""
    code: str = ""
    time_limit: _Seconds = 0
    """In seconds, for one run."""
    seconds: _Seconds = 0
    """How long it stays open, if that is limited."""
    open: bool = False

    @property
    def one_try(self) -> bool:
        return self.kind is RoundKind.FIRST_SIGHT


class RoundFile(Struct, frozen=True):
    """Written once. It repeats the lesson's facts of the round, so that either may be lost."""

    format: int
    round: Round
    level: StrictLevel

    def maze(self, report: Report = lambda _: None) -> Maze:
        level = from_strict(self.level)
        check_fits(level)
        maze = build(level, report)
        if maze.fingerprint != self.round.fingerprint:
            raise MazerunError(tr("this round's maze has been altered; ask for a new round"))
        return maze


class Lesson(Struct, frozen=True):
    format: int
    id: str
    number: int
    date: str = ""
    rounds: tuple[Round, ...] = ()
    over: bool = False

    @property
    def latest(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def open_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].open else None

    def with_latest(self, **changes: object) -> "Lesson":
        changed = (structs.replace(round, **changes) for round in self.rounds[-1:])
        return structs.replace(self, rounds=(*self.rounds[:-1], *changed))


class SchoolClass(Struct, frozen=True):
    format: int
    id: str
    name: str = ""
    pupils: tuple[str, ...] = ()
    """Everybody who has joined one of its lessons."""
    hidden_names: tuple[str, ...] = ()
    hidden_runs: tuple[str, ...] = ()
    work: str = ""
    """The id of the pack that is set."""

    def shows(self, name: str) -> bool:
        return name_key(name) not in self.hidden_names


class RoomFile(Struct, frozen=True):
    format: int
    current_class: str = FIRST_CLASS
    host: str = ""
    """The id of the game that hosted last."""


class Presence(Struct, frozen=True):
    """A pupil's own file, which says that they have joined a lesson."""

    format: int
    name: str
    seat: str = ""
    """Stands for their computer and log-in."""
    sure: bool = False
    """Whether they have said that they are the pupil of this name on another seat."""
    tried: tuple[str, ...] = ()
    """The fingerprints of the set levels that they have begun."""
    runner: str = ""
    """The one that they have chosen, if any."""


def describe_round(round: Round, level: Level) -> Round:
    return structs.replace(
        round,
        name=printable(level.name, 100),
        size=f"{level.width}x{level.height}",
        code=write_code(level) or "",
        time_limit=level.time_limit or 0,
    )


def lesson_folder(room: Path, class_id: str, number: int, lesson_id: str) -> Path:
    return class_folder(room, class_id) / f"lesson-{number}-{slug(lesson_id)}"


def round_name(round: Round) -> str:
    return f"round-{round.number}-{digest(round.id)[:8]}.json"


def write_fact(path: Path, fact: Struct) -> None:
    write_file(path, write_stored(fact))


def read_fact(path: Path, kind: type[T], limit: int = MAX_ROOM_FILE) -> T:
    try:
        return read_stored(read_file(path, limit), kind, ROOM_FORMAT)
    except MazerunError as error:
        raise type(error)(tr("{file} cannot be used: {why}", file=path.name, why=error)) from None


def read_if_whole(path: Path, kind: type[T]) -> T | None:
    """None if it is lost or damaged. A share that only hiccups is an error."""
    if path.name not in name_set(path.parent):
        return None
    try:
        return read_fact(path, kind)
    except (FileError, NewerVersionError):
        raise
    except MazerunError:
        return None
