"""What a file or a folder that is dropped on the window turns out to be."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple

from game.errors import MazerunError
from game.language import tr
from game.player.maze_source import MazeSource, file_source, maze_source
from game.room.folder import ROOM_FILE, looks_like_room
from game.room.launchers import WINDOWS_LAUNCHER
from game.store.files import is_folder
from game.store.levels import level_paths, listing_of
from game.store.replays import open_replay

_MOST_LEVELS = 1000


class DroppedRoom(NamedTuple):
    folder: Path


def identify(path: Path) -> DroppedRoom | MazeSource:
    """A room to join, a level or a pack to play, or a friend's run to race."""
    if is_folder(path):
        if looks_like_room(path):
            return DroppedRoom(path)
        pack = [listing_of(file) for file in islice(level_paths(path), _MOST_LEVELS)]
        if not pack:
            raise MazerunError(
                tr("{folder} is not a room, and has no levels in it", folder=path.name)
            )
        return file_source(pack[0], pack[1:])
    if path.name == ROOM_FILE or path.stem == Path(WINDOWS_LAUNCHER).stem:
        return DroppedRoom(path.parent)
    if path.suffix.lower() == ".json":
        replay, maze = open_replay(path)
        return maze_source(maze, replay)
    return file_source(listing_of(path))
