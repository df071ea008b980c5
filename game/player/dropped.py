"""This module works out what a file or folder dropped on the window is."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.errors import MazerunError
from game.player.playing.maze_source import MazeSource, file_source, maze_source
from game.player.playing.pack_run import BuiltPack, pack_against
from game.player.playing.watch_list import WatchList, read_for_watching
from game.room.folder import ROOM_FILE, looks_like_room
from game.rules.verify import Verdict
from game.store.files import is_folder, read_file
from game.store.levels.finding import listing_of, pack_at
from game.store.levels.packs import MOST_IN_PACK, Listing, Pack, Place, is_level_name, is_zip_name
from game.store.levels.pictures import is_picture
from game.store.levels.sharing import is_kept
from game.store.progress.replays import open_run


class DroppedRoom(NamedTuple):
    folder: Path


class DroppedPack(NamedTuple):
    path: Path
    listings: list[Listing]
    kept: bool


class DroppedPicture(NamedTuple):
    path: Path


Dropped = DroppedRoom | DroppedPack | DroppedPicture | MazeSource | BuiltPack


def identify(path: Path) -> Dropped:
    """Returns a room to join, a level or pack to play, a picture, or a friend's run to race."""
    if is_folder(path) and looks_like_room(path):
        return DroppedRoom(path)
    if is_folder(path) or is_zip_name(path.name):
        return DroppedPack(path, pack_at(path)[:MOST_IN_PACK], is_kept(path))
    if path.name == ROOM_FILE:
        return DroppedRoom(path.parent)
    if is_picture(path):
        return DroppedPicture(path)
    if path.suffix.lower() == ".json" and not _is_a_grid(path):
        return race_against(open_run(path))
    return file_source(listing_of(path))


def identify_together(files: list[Path]) -> DroppedPack | WatchList | None:
    """Returns a pack for levels of one folder, a watch list for runs of one maze, or None."""
    folder = files[0].parent
    if all(is_level_name(one.name) and one.parent == folder for one in files):
        pack = Pack(Place.ELSEWHERE, (folder.absolute().name,))
        listings = [listing_of(one)._replace(pack=pack) for one in files[:MOST_IN_PACK]]
        return DroppedPack(folder, listings, is_kept(folder))
    if all(one.suffix.lower() == ".json" for one in files):
        # Opened by itself, each says what is wrong with it.
        with suppress(MazerunError):
            return read_for_watching(files)
    return None


def race_against(valid: Verdict) -> MazeSource | BuiltPack:
    if valid.pack_proof:
        return pack_against(*valid.pack_proof)
    assert valid.proof
    return maze_source(valid.proof[1], valid.proof[0])


def _is_a_grid(path: Path) -> bool:
    """Every file that the game stores has a format, and rows of walls in JSON have none."""
    try:
        return b'"format"' not in (data := read_file(path)) and b"[" in data
    except MazerunError:
        return False
