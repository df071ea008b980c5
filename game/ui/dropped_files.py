"""Opening a file or folder that is dropped on the window."""

from pathlib import Path

from game.language import tr, trn
from game.player.dropped import DroppedRoom, identify
from game.player.maze_source import MazeSource
from game.room.roster import install_roster
from game.ui.app import App
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.race.play import PlayScene, launch
from game.ui.scenes.room.host import HostScene
from game.ui.scenes.room.lobby import join_room


def open_dropped(app: App, path: Path) -> None:
    def done(found: DroppedRoom | MazeSource) -> None:
        if isinstance(found, DroppedRoom):
            join_room(app, found.folder)
        else:
            play = next((scene for scene in app.scenes if isinstance(scene, PlayScene)), None)
            launch(app, found, replacing=play)

    def listed(count: int) -> None:
        app.tell(trn("The class list has {count} name", "The class list has {count} names", count))

    if host := next((scene for scene in app.scenes if isinstance(scene, HostScene)), None):
        room, class_id = host.host.folder, host.view.school_class.id
        wait_for(app, tr("Opening"), lambda _: install_roster(room, class_id, path), listed)
    else:
        wait_for(app, tr("Opening"), lambda _: identify(path), done)
