"""Finding a room among the folders."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from pathlib import Path

from pygame import FRect

from game.errors import MazerunError
from game.jobs import Job
from game.language import tr
from game.room.folder import NEW_ROOM, room_at
from game.store.folders import drives, subfolders
from game.ui.app import App
from game.ui.draw.canvas import BODY
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Widget, columns, grid, strip

Found = tuple[list[Path], Path | None]
"""A folder's subfolders, and the room that it is or holds."""


class Wanted(Enum):
    ROOM_TO_JOIN = auto()
    ROOM_TO_HOST = auto()
    """A folder that has no room can be given one."""
    LAUNCHER = auto()


def start_folder(app: App) -> Path:
    hosted = app.settings.last_hosted_room
    return Path(hosted) if hosted else Path.home()


class FolderPickerScene(Page[App]):
    def __init__(
        self, app: App, start: Path, done: Callable[[Path], object], wanted: Wanted
    ) -> None:
        super().__init__(app)
        self._done, self._wanted = done, wanted
        self._may_create = wanted is Wanted.ROOM_TO_HOST
        self._job: Job | None = None
        self._go(start)

    @property
    def heading(self) -> str:
        if self._wanted is Wanted.LAUNCHER:
            return tr("Pick a folder that pupils can only read")
        return (
            tr("Pick a folder that the class shares")
            if self._may_create
            else tr("Find your class's room")
        )

    def _go(self, folder: Path) -> None:
        self.folder, self.page, self.focus = folder, 0, None
        self._listing: Found | None = None
        self._trouble = ""
        self.close()
        self._job = self.app.jobs.start(lambda _: _look_in(folder), self._listed, self._failed)

    def close(self) -> None:
        if self._job:
            self._job.cancel()

    def _listed(self, listing: Found) -> None:
        self._listing = listing
        self.refresh()

    def _failed(self, why: MazerunError) -> None:
        self._trouble = why.brief
        self.refresh()

    def _type_path(self) -> None:
        def accept(text: str) -> Click:
            if not text.strip(' "'):
                raise MazerunError(tr("Type a folder's path first."))
            return partial(self._go, Path(text.strip(' "')).absolute())

        prompt = tr("Type or paste it, such as S:\\Class 4b or \\\\server\\shared.")
        self.app.push(
            TextEntryScene(
                self.app, tr("Go to a folder"), prompt, {tr("Go"): accept}, str(self.folder)
            )
        )

    def _choose(self, room: Path) -> None:
        self.app.pop()
        self._done(room)

    def body(self, box: FRect) -> list[Widget]:
        use, up, typed = columns(strip(box, 40, 46), 1, 1, 1, gap=8.4)
        widgets: list[Widget] = [
            Label(strip(box, 0, 30), str(self.folder)[-95:], BODY, self.theme.accent, bold=True)
        ]
        folders, room = self._listing or ([], None)
        if self._listing and self._wanted is Wanted.LAUNCHER:
            here = partial(self._choose, self.folder)
            widgets.append(Button(use, tr("Put it here"), here, icon="tick"))
        elif room:
            verb = tr("Host this room") if self._may_create else tr("Join this room")
            widgets.append(Button(use, verb, partial(self._choose, room), icon="tick"))
        elif self._listing and self._may_create:
            create = partial(self._choose, self.folder / NEW_ROOM)
            widgets.append(Button(use, tr("Make a room here"), create, icon="plus"))
        elif self._listing:
            widgets.append(
                Label(use, tr("There is no room here"), BODY, self.theme.muted, "centre")
            )
        else:
            widgets.append(
                Label(
                    strip(box, 160, 100),
                    self._trouble or tr("Looking…"),
                    BODY,
                    self.theme.muted,
                    "centre",
                )
            )
        widgets.append(
            Button(up, tr("Up one folder"), partial(self._go, self.folder.parent), icon="up")
        )
        widgets.append(Button(typed, tr("Type a path"), self._type_path, icon="right"))
        places = self.paged([*drives(), *folders], grid(strip(box, 106, 390), 3, 8))
        for folder, place in places:
            first = not room and folder is places[0][0]
            widgets.append(
                Button(
                    place,
                    folder.name or str(folder),
                    partial(self._go, folder),
                    icon="folder",
                    size=BODY - 1,
                    first=first,
                )
            )
        return widgets


def _look_in(folder: Path) -> Found:
    folders = subfolders(folder)
    return folders, room_at(folder, folders)
