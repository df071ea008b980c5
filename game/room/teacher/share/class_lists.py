"""Class lists are kept out of the room, where every pupil could read them."""

import re
from pathlib import Path
from typing import NamedTuple

from game.errors import MazerunError
from game.formats.class_list.names import ClassList, read_class_lists
from game.formats.text.clean import digest, slug
from game.room.folder import FIRST_CLASS, names_in
from game.store import paths
from game.store.files import MEGABYTE, is_folder, move_file, read_file

MAX_LIST_FILE = 8 * MEGABYTE
ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
_UNCHECKED = "not checked yet"
_OLD_COPY = re.compile(r"earlier-roster|~\$", re.IGNORECASE)
"""A list that was replaced, or Excel's lock on an open one, needs no checking."""


class FoundList(NamedTuple):
    """This list lay in the room, and waits in the teacher's folder to be checked."""

    path: Path
    class_id: str


def open_class_lists(path: Path) -> list[ClassList]:
    try:
        return read_class_lists(read_file(path, MAX_LIST_FILE))
    except MazerunError as error:
        raise type(error)(f"{path.name}: {error}") from None


def lists_folder(room: Path) -> Path:
    return paths.home() / "class-lists" / f"{slug(room.name, 'room')}-{digest(str(room))[:6]}"


def move_lists_out(room: Path) -> None:
    """Move every class's lists to the teacher's folder. One that is stuck holds up no other."""
    folders = [(room, FIRST_CLASS)]
    folders += [(room / "classes" / name, name) for name in names_in(room / "classes")]
    errors = []
    for folder, class_id in folders:
        for name in names_in(folder):
            if "roster" in name.lower() and not is_folder(folder / name):
                due = name.lower().endswith(ENDINGS) and not _OLD_COPY.match(name)
                try:
                    move_file(folder / name, lists_folder(room) / class_id / (_UNCHECKED * due))
                except MazerunError as error:
                    errors.append(error)
    if errors:
        raise errors[0]


def take_out_of_room(room: Path, path: Path) -> Path:
    """Returns where a list is now, which is elsewhere if it lay in the room."""
    if room.resolve() not in path.resolve().parents:
        return path
    return move_file(path, lists_folder(room))


def found_lists(room: Path) -> tuple[FoundList, ...]:
    folder = lists_folder(room)
    return tuple(
        FoundList(folder / class_id / _UNCHECKED / name, class_id)
        for class_id in names_in(folder)
        for name in names_in(folder / class_id / _UNCHECKED)
    )


def put_away(found: FoundList) -> None:
    """The teacher has seen it, and is not asked again."""
    move_file(found.path, found.path.parent.parent)
