"""What happens to a file or folder that is dropped on the window."""

import os
from pathlib import Path

from game.attempts.picks import Pick, file_pick, maze_pick
from game.room.folder import ROOM_FILE
from game.room.launchers import WINDOWS_LAUNCHER
from game.store.levels import Listing, open_level
from game.store.replays import open_replay
from game.ui.app import App
from game.ui.scenes.host import HostScene
from game.ui.scenes.loading import launch, wait_for
from game.ui.scenes.play import PlayScene
from game.ui.scenes.room import join_room


def _identify(path: Path) -> Path | Pick:
    """A room to join, a level to play, or a friend's run to race."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where access is denied)
        return path
    if path.name == ROOM_FILE or path.stem == Path(WINDOWS_LAUNCHER).stem:
        return path.parent
    if path.suffix.lower() == ".json":
        replay, maze = open_replay(path)
        return maze_pick(maze, replay)
    return file_pick(Listing(str(path), "", path, open_level))


def open_dropped(app: App, path: Path) -> None:
    def done(found: Path | Pick) -> None:
        play = next((scene for scene in app.scenes if isinstance(scene, PlayScene)), None)
        if isinstance(found, Path):
            join_room(app, found)
        else:
            launch(app, found, replacing=play)

    if any(isinstance(scene, HostScene) for scene in app.scenes):
        app.tell("To offer a level in this room, copy it into the room's levels folder")
    else:
        wait_for(app, "Opening", lambda _: _identify(path), done)
