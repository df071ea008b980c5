"""The layout of a room, and room.json. All of it may be slow, so none of it runs in a frame."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.errors import MazerunError
from game.formats.level.reader import LevelFile
from game.formats.level.strict import StrictLevel
from game.formats.spreadsheets import read_roster
from game.formats.text.decoding import FOREIGN, decode
from game.formats.versioned_json import read_stored
from game.language import grouped, tr
from game.maze.level import Level
from game.store.files import MEGABYTE, FileError, is_folder, list_files, read_file, reason
from game.store.levels import level_paths, open_level
from game.store.packs import Listing, Pack, Place

ROOM_FORMAT = 1
ROOM_FILE = "room.json"
NEW_ROOM = "Mazerun room"
MAX_ROOM_FILE = 8 * MEGABYTE
MAX_ROOM_CELLS = 250_000


class RoundKind(StrEnum):
    FIRST_SIGHT = "first-sight"
    BEST_TIME = "best-time"


class Round(msgspec.Struct, frozen=True):
    id: str
    number: int
    kind: RoundKind
    open: bool
    fingerprint: str
    level: StrictLevel

    @property
    def one_try(self) -> bool:
        return self.kind is RoundKind.FIRST_SIGHT


class Room(msgspec.Struct, frozen=True):
    format: int = ROOM_FORMAT
    rounds: tuple[Round, ...] = ()
    hidden_names: tuple[str, ...] = ()
    hidden_runs: tuple[str, ...] = ()

    @property
    def latest(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def open_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].open else None


class Presence(msgspec.Struct):
    """The file that says a player has joined."""

    format: int
    name: str


def first_failure(*steps: Callable[[], None]) -> str:
    """Take every step, though an earlier one fails. Returns the first failure's message."""
    troubles = []
    for step in steps:
        try:
            step()
        except MazerunError as error:
            troubles.append(str(error))
    return next(iter(troubles), "")


def fits_room(level: Level) -> bool:
    return level.width * level.height <= MAX_ROOM_CELLS


def check_fits(level: Level) -> None:
    if not fits_room(level):
        size = f"{level.width}x{level.height}"
        raise MazerunError(
            tr(
                "a maze in a room has at most {max_room_cells} cells, not {size}",
                max_room_cells=grouped(MAX_ROOM_CELLS),
                size=size,
            )
        )


def require_folder(folder: Path) -> None:
    if not is_folder(folder):
        raise FileError(tr("the folder {folder} cannot be found", folder=folder))


def files_in(folder: Path, name: str, suffix: str = ".json") -> dict[str, tuple[int, int]]:
    """The files in a part of the room. A vanished room is an error, not an empty one."""
    try:
        files = list_files(folder / name, suffix)
    except OSError as error:
        raise FileError(
            tr("{folder} cannot be read ({reason})", folder=folder / name, reason=reason(error))
        ) from None
    except ValueError:
        raise FileError(tr("that is not a folder's name")) from None
    if not files:
        require_folder(folder)
    return files


def make_part(folder: Path, name: str) -> Path:
    """Never makes the room itself: a vanished share must not come back as a local folder."""
    try:
        (folder / name).mkdir(exist_ok=True)
    except OSError as error:
        raise FileError(
            tr("cannot write in {folder} ({reason})", folder=folder, reason=reason(error))
        ) from None
    return folder / name


def room_at(folder: Path, subfolders: list[Path]) -> Path | None:
    """The room that a folder is, or holds under the usual name."""
    places = [folder, *(one for one in subfolders if one.name == NEW_ROOM)]
    return next((place for place in places if ROOM_FILE in files_in(place, "")), None)


def read_room(folder: Path) -> Room | None:
    """None if nobody has hosted here yet."""
    if ROOM_FILE not in files_in(folder, ""):
        return None
    try:
        return read_stored(read_file(folder / ROOM_FILE), Room, ROOM_FORMAT)
    except MazerunError as error:
        raise type(error)(
            tr("{room_file} cannot be used: {why}", room_file=ROOM_FILE, why=error)
        ) from None


class Roster(NamedTuple):
    names: tuple[str, ...] = ()
    note: str = ""
    """What the teacher should know of how it was read."""


def find_roster(folder: Path) -> Roster:
    # A workbook is only picked to say that it must be saved as CSV.
    for name in sorted(files_in(folder, "", ""), key=lambda name: (name.endswith("x"), name)):
        if name.lower().startswith("roster") and name.lower().endswith((".txt", ".csv", ".xlsx")):
            try:
                text, guess = decode(read_file(folder / name, MEGABYTE), FOREIGN)
                names = tuple(read_roster(text, spreadsheet=".csv" in name.lower()))
            except MazerunError as error:
                raise type(error)(f"{name}: {error}") from None
            note = tr(
                "The encoding of {file} was guessed. If a name looks wrong, save it as UTF-8.",
                file=name,
            )
            return Roster(names, note if guess else "")
    return Roster()


def room_levels(folder: Path) -> tuple[Listing, ...]:
    paths = level_paths(folder / "levels") if is_folder(folder / "levels") else ()
    return tuple(Listing(str(path), Pack(Place.ROOM), path, _open_room_level) for path in paths)


def _open_room_level(path: Path) -> LevelFile:
    file = open_level(path, MAX_ROOM_FILE)
    check_fits(file.level)
    return file
