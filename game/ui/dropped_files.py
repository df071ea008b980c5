"""What happens to a file or folder that is dropped on the window."""

from itertools import islice
from pathlib import Path

from game.errors import MazerunError
from game.player.maze_source import MazeSource, file_source, maze_source
from game.room.folder import ROOM_FILE, files_in
from game.room.launchers import WINDOWS_LAUNCHER
from game.store.files import is_folder
from game.store.levels import Listing, level_paths, open_level
from game.store.replays import open_replay
from game.ui.app import App
from game.ui.scenes.common.loading import launch, wait_for
from game.ui.scenes.race.play import PlayScene
from game.ui.scenes.room.host import HostScene
from game.ui.scenes.room.lobby import join_room


def _identify(path: Path) -> Path | MazeSource:
    """A room to join, a level or a pack to play, or a friend's run to race."""
    if is_folder(path) and not is_folder(path / "runs") and ROOM_FILE not in files_in(path, ""):
        pack = [Listing(str(file), "", file, open_level) for file in islice(level_paths(path), 999)]
        if not pack:
            raise MazerunError(f"{path.name} is not a room, and has no levels in it")
        return file_source(pack[0], pack[1:])
    if is_folder(path):
        return path
    if path.name == ROOM_FILE or path.stem == Path(WINDOWS_LAUNCHER).stem:
        return path.parent
    if path.suffix.lower() == ".json":
        replay, maze = open_replay(path)
        return maze_source(maze, replay)
    return file_source(Listing(str(path), "", path, open_level))


def open_dropped(app: App, path: Path) -> None:
    def done(found: Path | MazeSource) -> None:
        play = next((scene for scene in app.scenes if isinstance(scene, PlayScene)), None)
        if isinstance(found, Path):
            join_room(app, found)
        else:
            launch(app, found, replacing=play)

    if any(isinstance(scene, HostScene) for scene in app.scenes):
        app.tell("To offer a level in this room, copy it into the room's levels folder")
    else:
        wait_for(app, "Opening", lambda _: _identify(path), done)
