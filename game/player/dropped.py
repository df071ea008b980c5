"""What a file or a folder that is dropped on the window turns out to be."""

from pathlib import Path
from typing import NamedTuple

from game.errors import MazerunError
from game.player.maze_source import MazeSource, file_source, maze_source
from game.player.pack_run import Course, course_against
from game.room.folder import ROOM_FILE, looks_like_room
from game.room.launchers import WINDOWS_LAUNCHER
from game.rules.verify import Verdict
from game.store.files import is_folder, read_file
from game.store.levels import listing_of, pack_at
from game.store.packs import MOST_IN_PACK, Listing, is_zip_name
from game.store.replays import open_run
from game.store.sharing import is_kept

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")


class DroppedRoom(NamedTuple):
    folder: Path


class DroppedPack(NamedTuple):
    path: Path
    listings: list[Listing]
    kept: bool


class DroppedPicture(NamedTuple):
    path: Path


Dropped = DroppedRoom | DroppedPack | DroppedPicture | MazeSource | Course


def is_picture_name(path: Path) -> bool:
    return path.suffix.lower() in _PICTURES


def identify(path: Path) -> Dropped:
    """A room to join, a level or a pack to play, a picture to carve, or a friend's run to race."""
    if is_folder(path) and looks_like_room(path):
        return DroppedRoom(path)
    if is_folder(path) or is_zip_name(path.name):
        return DroppedPack(path, pack_at(path)[:MOST_IN_PACK], is_kept(path))
    if path.name == ROOM_FILE or path.stem == Path(WINDOWS_LAUNCHER).stem:
        return DroppedRoom(path.parent)
    if is_picture_name(path):
        return DroppedPicture(path)
    if path.suffix.lower() == ".json" and not _is_a_grid(path):
        return race_against(open_run(path))
    return file_source(listing_of(path))


def race_against(valid: Verdict) -> MazeSource | Course:
    if valid.pack_proof:
        return course_against(*valid.pack_proof)
    assert valid.proof
    return maze_source(valid.proof[1], valid.proof[0])


def _is_a_grid(path: Path) -> bool:
    """Every file that the game stores has a format, and rows of walls in JSON have none."""
    try:
        return b'"format"' not in (data := read_file(path)) and b"[" in data
    except MazerunError:
        return False
