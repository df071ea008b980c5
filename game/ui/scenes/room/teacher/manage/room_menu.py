"""This is what a teacher does to the room itself, perhaps once a year."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.language import tr
from game.room.model.facts import SchoolClass
from game.room.teacher.share.launchers import save_launchers
from game.room.teacher.web_server import Serving
from game.ui.draw.canvas import BODY
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice, show_in_files
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.room.folder_picker import FolderPickerScene, Wanted
from game.ui.scenes.room.teacher.password import choose_password
from game.ui.scenes.room.teacher.projector import Projector, TeacherPage
from game.ui.toolkit.widgets import (
    Button,
    Click,
    Label,
    Widget,
    chooser,
    columns,
    grid,
    rows,
    step_through,
    strip,
)

Entry = tuple[str, Click, str]
"""An entry is a button's words, what it does, and a sentence about it."""


def make_launcher(projector: Projector) -> None:
    app, room = projector.app, projector.room

    def made(path: Path) -> None:
        room.launcher, projector.focus = path, None
        app.pop_to(projector)

    def save(folder: Path) -> None:
        wait_for(app, tr("Saving"), lambda _: save_launchers(room.folder, folder, room.book), made)

    def check(folder: Path) -> None:
        if not room.folder.is_relative_to(folder):
            save(folder)
            return
        why = tr("A pupil who can change the launcher can run anything as a classmate.")
        choices = back_choice(), Choice(tr("They can only read"), partial(save, folder))
        app.push(Dialog(app, tr("Can pupils write in this folder?"), why, choices))

    app.push(FolderPickerScene(app, room.folder.parent, check, Wanted.LAUNCHER))


class RoomMenuScene(TeacherPage):
    def __init__(self, projector: Projector, show_how_to_join: Click) -> None:
        super().__init__(projector)
        self._show_how_to_join = show_how_to_join

    @property
    def heading(self) -> str:
        return tr("The room and its book")

    def _change_password(self, password: str) -> None:
        self._projector.host.change_password(password)
        self.app.tell(tr("The password is changed"))

    def _let_browsers_in(self) -> None:
        self._projector.server.start()
        self.app.pop_to(self._projector)
        if self._projector.view.round:
            self._show_how_to_join()

    def _of_a_shared_folder(self) -> list[Entry]:
        projector, server = self._projector, self._projector.server
        browsers: Entry = (
            (
                tr("Let browsers join"),
                self._let_browsers_in,
                tr("Chromebooks and tablets then join by an address on the projector."),
            )
            if server.state is Serving.OFF
            else (
                tr("Stop letting browsers join"),
                server.stop,
                tr("Pupils who joined by the address are cut off. Their results stay."),
            )
        )
        return [
            (
                tr("Make a launcher"),
                partial(make_launcher, projector),
                tr("Pupils double-click it to join. Put it where they can only read."),
            ),
            browsers,
            (
                tr("Change the password"),
                partial(choose_password, self.app, self._change_password),
                tr("Every copy in the room is sealed afresh."),
            ),
            (
                tr("Open the room's folder"),
                partial(show_in_files, self.app, projector.room.folder),
                tr("Levels that you put in its levels folder are offered to everybody."),
            ),
        ]

    def body(self, box: FRect) -> list[Widget]:
        app, projector, room = self.app, self._projector, self._projector.room
        entries: list[Entry] = [
            *(self._of_a_shared_folder() if room.is_shared else []),
            (
                tr("Open the book's folder"),
                partial(show_in_files, app, room.book.folder),
                tr("It holds every result, and only you can reach it."),
            ),
            (
                tr("Delete for good"),
                lambda: app.push(DeleteScene(projector)),
                tr("A pupil or a class leaves the book and its sealed copies."),
            ),
        ]
        widgets: list[Widget] = []
        for (text, click, about), row in zip(entries, rows(box, len(entries), 56, 20), strict=True):
            button, words = columns(row, 2, 3, gap=24)
            widgets += [Button(button, text, click), Label(words, about, BODY, self.theme.muted)]
        return widgets


class DeleteScene(TeacherPage):
    def __init__(self, projector: Projector) -> None:
        super().__init__(projector)
        self._class_id = projector.view.school_class.id

    @property
    def heading(self) -> str:
        return tr("Delete for good")

    @property
    def _class(self) -> SchoolClass:
        view = self._projector.view
        return next((one for one in view.classes if one.id == self._class_id), view.school_class)

    def _step(self, by: int) -> None:
        self._class_id, self.page = (
            step_through(self._projector.view.classes, self._class, by).id,
            0,
        )

    def _delete(self, subject: str, name: str) -> None:
        self._projector.host.delete(subject)
        self.app.tell(tr("{name} is deleted", name=name))
        self.focus = None

    def _ask(self, subject: str, name: str, text: str) -> None:
        choices = back_choice(), Choice(tr("Delete for good"), partial(self._delete, subject, name))
        self.app.push(Dialog(self.app, tr("Delete {name}?", name=name), text, choices))

    def body(self, box: FRect) -> list[Widget]:
        owner = self._class
        which, whole = columns(strip(box, 0, 44), 1, 1)
        of_class = tr("Its pupils, lessons and results are erased. This cannot be undone.")
        of_pupil = tr(
            "Their name and all their runs are erased, and those behind them move up a place. "
            "This cannot be undone."
        )
        pupils = self._projector.view.pupils_by_class.get(owner.id, [])
        return [
            chooser(which, tr("Class"), owner.title, self._step),
            Button(
                whole,
                tr("Delete the whole class"),
                partial(self._ask, owner.id, owner.title, of_class),
                icon="bin",
            ),
            *(
                Button(
                    place, one.name, partial(self._ask, one.id, one.name, of_pupil), size=BODY - 1
                )
                for one, place in self.paged(pupils, grid(strip(box, 64, 432), 4, 9))
            ),
        ]
