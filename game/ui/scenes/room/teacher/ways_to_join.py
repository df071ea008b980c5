"""The teacher says how pupils will join. Nothing listens on the network before that."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.language import tr
from game.room.teacher.share.own_room import own_room
from game.room.teacher.web_server import Port, WebServer
from game.store.settings import WayToJoin
from game.ui.app import App
from game.ui.draw import vignettes
from game.ui.draw.canvas import BODY, LARGE, Canvas
from game.ui.scenes.room.folder_picker import FolderPickerScene, Wanted, start_folder
from game.ui.scenes.room.teacher.opening import host_room
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Tile, Widget, columns, strip

Paint = Callable[[Canvas, FRect], None]


class WaysToJoinScene(Page[App]):
    @property
    def heading(self) -> str:
        return tr("How will your pupils join?")

    def _choose(self, way: WayToJoin) -> None:
        app = self.app
        app.preferences.change(way_to_join=way)

        def host(folder: Path) -> None:
            app.pop_to(app.scenes[0])
            host_room(app, folder, WebServer(None if way == "folder" else Port()))

        if way == "browser":
            host(own_room())
        else:
            app.push(FolderPickerScene(app, start_folder(app), host, Wanted.ROOM_TO_HOST))

    def body(self, box: FRect) -> list[Widget]:
        ways: tuple[tuple[WayToJoin, Paint, str, str], ...] = (
            (
                "browser",
                vignettes.tablet,
                tr("In a browser"),
                tr("For Chromebooks and tablets. Pupils open an address, with nothing to install."),
            ),
            (
                "folder",
                vignettes.shared_folder,
                tr("Through a shared folder"),
                tr("For computers that have the game, and a folder that they can all open."),
            ),
            (
                "both",
                vignettes.tablet_and_folder,
                tr("Both ways"),
                tr("Some use a browser and some the folder. They all race together."),
            ),
        )
        settings = self.app.settings
        last = settings.way_to_join or ("folder" if settings.last_hosted_room else "browser")
        return [
            Tile(
                place,
                name,
                partial(self._choose, way),
                partial(_draw_way, paint, name, about),
                first=way == last,
            )
            for (way, paint, name, about), place in zip(
                ways, columns(strip(box, 24, 400), 1, 1, 1, gap=20), strict=True
            )
        ]


def _draw_way(paint: Paint, name: str, about: str, canvas: Canvas, box: FRect) -> None:
    inside = box.inflate(-36, -56)
    paint(canvas, strip(inside, 8, 120))
    canvas.paragraph(name, strip(inside, 148, 66), LARGE, align="centre", bold=True)
    canvas.paragraph(about, strip(inside, 216, 128), BODY, canvas.theme.muted, "centre")
