"""A room that only browsers join lies in the teacher's own folder, and asks for no password."""

import secrets
from pathlib import Path

from msgspec import Struct

from game.errors import MazerunError
from game.formats.versioned_json import NewerVersionError, read_stored, write_stored
from game.language import tr
from game.maze.generate.build import Report
from game.room.book.opening import Opened, PasswordError, open_book
from game.store import paths
from game.store.files import FileError, read_file, stamp_at, write_file

_FORMAT = 1


class _Kept(Struct):
    format: int
    password: str


def own_room() -> Path:
    return paths.home() / "browser-room"


def open_own_room(report: Report) -> Opened:
    try:
        return open_book(own_room(), _password(), report)
    except PasswordError:
        raise MazerunError(
            tr(
                "The keys to the room in {folder} are lost. Restore the books folder beside it "
                "from a backup, or rename the room's folder to begin a new one.",
                folder=own_room(),
            )
        ) from None


def _password() -> str:
    """Returns the random password that seals that room's copies. The first call makes it."""
    path = paths.home() / "books" / "browser-room.json"
    try:
        if stamp_at(path):
            return read_stored(read_file(path), _Kept, _FORMAT).password
    except (FileError, NewerVersionError):
        raise
    except MazerunError:
        # The book's own keys still open the room.
        pass
    write_file(path, write_stored(kept := _Kept(_FORMAT, secrets.token_urlsafe())))
    return kept.password
