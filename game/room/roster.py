"""Finding a class's list of names."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from game.errors import MazerunError
from game.formats.spreadsheets import doubtful_heading, read_roster, write_csv
from game.formats.text.decoding import FOREIGN, decode
from game.language import tr
from game.room.folder import FIRST_CLASS, class_folder, names_in
from game.store.files import MEGABYTE, read_file, stamp_at, write_file, write_new

_CANDIDATE = re.compile(r"roster.*\.(csv|txt|xlsx)", re.IGNORECASE)
_EXACT = ("roster.csv", "roster.txt", "roster.csv.csv", "roster.csv.txt", "roster.txt.txt")
"""In order of preference. Windows hides endings, so people type them twice."""


class Roster(NamedTuple):
    names: tuple[str, ...] = ()
    note: str = ""
    """What the teacher should know of how it was read."""


def find_roster(room: Path, class_id: str) -> Roster:
    """In the class's folder. The first class's may also lie in the room itself."""
    for folder in [class_folder(room, class_id), *([room] if class_id == FIRST_CLASS else [])]:
        if candidates := [name for name in names_in(folder) if _CANDIDATE.fullmatch(name)]:
            return _read(folder, candidates)
    return Roster()


def _read(folder: Path, candidates: list[str]) -> Roster:
    # A workbook is only picked to say that it must be saved as CSV.
    readable = [name for name in candidates if not name.lower().endswith("x")] or candidates[:1]
    exact = [name for wanted in _EXACT for name in readable if name.lower() == wanted]
    if len(readable) > 1 and not exact:
        files = ", ".join(readable)
        raise MazerunError(
            tr("{files} could each be the class list; name one roster.csv", files=files)
        )
    name = (exact or readable)[0]
    roster = read_roster_file(folder / name)
    if others := ", ".join(other for other in readable if other != name):
        unused = tr("The names are from {file}, not from {others}.", file=name, others=others)
        return roster._replace(note=f"{unused} {roster.note}".strip())
    return roster


def read_roster_file(path: Path) -> Roster:
    spreadsheet = ".csv" in path.name.lower()
    try:
        text, guess = decode(read_file(path, MEGABYTE), FOREIGN)
        names = tuple(read_roster(text, spreadsheet))
    except MazerunError as error:
        raise type(error)(f"{path.name}: {error}") from None
    return Roster(names, " ".join(_doubts(path.name, guess, doubtful_heading(text, spreadsheet))))


def _doubts(file: str, guess: str | None, heading: str) -> Iterator[str]:
    if heading:
        yield tr(
            "{word} in {file} was read as a heading. If it is a pupil, move it to the end.",
            word=repr(heading),
            file=file,
        )
    if guess:
        yield tr(
            "The encoding of {file} was guessed. If a name looks wrong, save it as UTF-8.",
            file=file,
        )


def install_roster(room: Path, class_id: str, path: Path) -> Roster:
    """Make a file the class's list. The copy is clean, so only the result has the file's note."""
    if not path.name.lower().endswith((".csv", ".txt", ".xlsx")):
        raise MazerunError(
            tr("Drop a class list here, or copy a level into the room's levels folder")
        )
    roster, folder = read_roster_file(path), class_folder(room, class_id)
    if stamp_at(target := folder / _EXACT[0]):
        write_new(folder, "earlier-roster", ".csv", read_file(target))
    write_file(target, write_csv([name] for name in ("Name", *roster.names)), make_folders=False)
    return roster
