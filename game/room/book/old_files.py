"""These are the plain files of a room in format 1 or 2, from before it had a book."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta, Struct

from game.errors import MazerunError
from game.formats.level.strict import StrictLevel
from game.formats.replay_file import read_replay
from game.formats.text.clean import clean_name, digest, name_key, slug
from game.formats.text.unicode_14 import is_newer
from game.formats.versioned_json import read_stored
from game.room.folder import FIRST_CLASS, FIRST_LESSON, names_in
from game.room.model.facts import NO_NAME, ROOM_FORMAT, RoundKind, Seconds
from game.room.model.handouts import MAX_ROOM_FILE
from game.room.model.judge import Judge, ProvedRun
from game.store.files import FileError, cannot_use, read_file
from game.store.progress.replays import refusal

OLD_PARTS = ("classes", "runs", "players", "live", "bulletin.jsonl", "feed.jsonl", ".upgrade")
T = TypeVar("T")
_Count = Annotated[int, Meta(ge=0, le=2**31)]
_LESSON = re.compile(r"lesson-([0-9]{1,6})-(\w+)")


class OldRound(Struct):
    id: str
    number: _Count
    kind: RoundKind
    fingerprint: str
    name: str = ""
    size: str = ""
    code: str = ""
    time_limit: Seconds = 0
    seconds: Seconds = 0
    open: bool = False
    level: StrictLevel | None = None


class OldRoomFile(Struct):
    """In format 1 it held the rounds, and in format 2 only the current class."""

    format: int = 0
    rounds: tuple[OldRound, ...] = ()
    hidden_names: tuple[str, ...] = ()
    hidden_runs: tuple[str, ...] = ()
    current_class: str = FIRST_CLASS


class OldClass(Struct):
    name: str = ""
    pupils: tuple[str, ...] = ()
    hidden_names: tuple[str, ...] = ()
    hidden_runs: tuple[str, ...] = ()
    work: str = ""


class OldLesson(Struct):
    date: str = ""
    rounds: tuple[OldRound, ...] = ()
    over: bool = False


class OldRoundFile(Struct):
    round: OldRound
    level: StrictLevel


class OldSetLevel(Struct):
    name: str
    fingerprint: str
    route_steps: _Count
    level: StrictLevel


class OldWork(Struct):
    id: str
    name: str
    levels: tuple[OldSetLevel, ...]


class OldPresence(Struct):
    name: str
    tried: tuple[str, ...] = ()
    runner: str = ""


class OldBeat(Struct):
    count: int = 1
    """It was 0 once the host had closed."""
    seconds_left: float | None = None


class OldRun(NamedTuple):
    path: Path
    proved: ProvedRun

    @property
    def player(self) -> str:
        return clean_name(self.proved.replay.player) or NO_NAME

    def hiding_keys(self) -> set[str]:
        """A hidden run was stored under one of these, depending on the Python that hid it."""
        spellings = {name_key(self.player), unicodedata.normalize("NFKC", self.player).casefold()}
        return set(map(self.key, spellings))

    def key(self, player_key: str) -> str:
        replay, fingerprint = self.proved.replay, self.proved.fingerprint
        what = player_key, fingerprint, replay.category.value, replay.round, replay.assisted
        text = repr((what, replay.style.value, replay.inputs))
        # `repr` escapes the characters that this Python does not know.
        for char in filter(is_newer, player_key):
            text = text.replace(repr(char)[1:-1], char)
        return digest(text)


def read_old(path: Path, kind: type[T], limit: int = MAX_ROOM_FILE) -> T:
    try:
        return read_stored(read_file(path, limit), kind, ROOM_FORMAT)
    except MazerunError as error:
        raise type(error)(cannot_use(path.name, error)) from None


def read_all(folder: Path, start: str, kind: type[T]) -> Iterator[T]:
    """It skips damaged files. A share that only hiccups is an error, so that nothing is missed."""
    for name in names_in(folder, ".json"):
        if name.startswith(start):
            try:
                yield read_old(folder / name, kind)
            except FileError:
                raise
            except MazerunError:
                continue


def read_one(path: Path, kind: type[T]) -> T | None:
    """Returns None if it is lost or damaged."""
    return next(read_all(path.parent, path.name, kind), None)


def read_old_beat(room: Path) -> OldBeat:
    with suppress(MazerunError):
        return read_stored(read_file(room / "bulletin.jsonl").partition(b"\n")[0], OldBeat, 2)
    return OldBeat()


def lesson_folders(class_folder: Path) -> dict[str, Path]:
    """Returns them in order, by the id of each lesson."""
    found = filter(None, map(_LESSON.fullmatch, names_in(class_folder)))
    return {one[2]: class_folder / one[0] for one in sorted(found, key=lambda one: int(one[1]))}


def class_folders(folder: Path) -> dict[str, dict[str, Path]]:
    """Returns each class's lessons. A copy of a class's folder has a longer name, and gets none."""
    owners: dict[str, str] = {}
    found = {name: lesson_folders(folder / name) for name in names_in(folder)}
    for name in sorted(found, key=len):
        found[name] = {
            id: path for id, path in found[name].items() if owners.setdefault(id, name) == name
        }
    return {name: lessons for name, lessons in found.items() if lessons}


def part_of(room: Path, part: str, lesson: str) -> Path:
    """Returns the folder of a lesson's runs or players. The first's lie where format 1 had them."""
    return room / part if lesson == FIRST_LESSON else room / part / slug(lesson)


def read_runs(folder: Path, judge: Judge, skipped: dict[Path, str]) -> list[OldRun]:
    """Returns each valid run once, however many copies there are."""
    runs: dict[str, OldRun] = {}
    for path in (folder / name for name in names_in(folder, ".json")):
        try:
            data = read_file(path, MAX_ROOM_FILE)
            replay = read_replay(data)
        except MazerunError as error:
            if isinstance(error, FileError) and os.path.isfile(path):  # noqa: PTH113
                raise FileError(cannot_use(path, error)) from None
            skipped[path] = str(refusal(error).error)
            continue
        try:
            run = OldRun(path, judge.prove(replay, data))
            runs.setdefault(run.key(name_key(run.player)), run)
        except MazerunError as error:
            skipped[path] = str(error)
    return list(runs.values())
