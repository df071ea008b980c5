"""What a teacher needs less often."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.language import tr
from game.room.folder import class_folder
from game.room.markbook import class_title
from game.ui.app import App
from game.ui.draw.canvas import BODY
from game.ui.scenes.common.dialog import show_in_files
from game.ui.scenes.room.classes import ClassesScene, ask_class_name
from game.ui.scenes.room.moderation import ModerationScene
from game.ui.scenes.room.progress_grid import ProgressScene, export_markbook
from game.ui.scenes.room.round_setup import RoundSetupScene, SetWorkScene
from game.ui.scenes.room.sent import SentLevelsScene
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Widget, grid, strip

if TYPE_CHECKING:
    from game.ui.scenes.room.host import HostScene


class TeacherMenuScene(Page[App]):
    def __init__(self, host: HostScene) -> None:
        super().__init__(host.app)
        self._host = host

    @property
    def heading(self) -> str:
        return class_title(self._host.view.school_class)

    def _replay(self) -> None:
        self.app.pop()
        self._host.replay_round()

    def body(self, box: FRect) -> list[Widget]:
        app, host, view = self.app, self._host, self._host.view
        folder = class_folder(host.host.folder, view.school_class.id)
        entries: list[tuple[str, Click]] = [
            (tr("Set work"), lambda: app.push(SetWorkScene(host))),
            (tr("Progress"), lambda: app.push(ProgressScene(host))),
            (
                tr("Levels from the class"),
                lambda: app.push(SentLevelsScene(host, RoundSetupScene(host).start)),
            ),
            (tr("Save the markbook"), partial(export_markbook, host)),
            (tr("Hide names and runs"), lambda: app.push(ModerationScene(host))),
            (tr("Next lesson or class"), lambda: app.push(ClassesScene(host))),
            (
                tr("Rename the class"),
                partial(ask_class_name, host, host.host.rename_class, view.school_class.name),
            ),
            (tr("Open the class's folder"), partial(show_in_files, app, folder)),
            (tr("End lesson"), host.end_lesson),
            (tr("Close the room"), host.ask_to_close),
        ]
        if view.standings and not view.lesson.open_round:
            entries.append((tr("Replay the round"), self._replay))
        notes = [
            tr("To give the class a list of names, drop its file on this window."),
            view.roster.note,
            *view.notes,
        ]
        places = grid(strip(box, 0, 310), 2, 6)
        return [
            *(Button(place, *entry) for entry, place in zip(entries, places, strict=False)),
            Label(strip(box, 324, 170), "\n".join(filter(None, notes)), BODY, self.theme.muted),
        ]
