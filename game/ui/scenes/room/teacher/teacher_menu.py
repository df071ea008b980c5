"""This menu holds what a teacher needs less often."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.room.teacher.web_server import Serving
from game.ui.draw.canvas import BODY
from game.ui.scenes.common.printing import print_class_set
from game.ui.scenes.menus.my_packs import MyPacksScene
from game.ui.scenes.room.teacher.board.how_to_join import HowToJoinScene
from game.ui.scenes.room.teacher.manage.all_runs import AllRunsScene
from game.ui.scenes.room.teacher.manage.class_list import offer_found_list
from game.ui.scenes.room.teacher.manage.class_page import ClassScene
from game.ui.scenes.room.teacher.manage.classes import ClassesScene, ask_class_name
from game.ui.scenes.room.teacher.manage.progress_grid import ProgressScene, export_markbook
from game.ui.scenes.room.teacher.manage.room_menu import RoomMenuScene
from game.ui.scenes.room.teacher.projector import Projector, TeacherPage
from game.ui.scenes.room.teacher.round_setup import RoundSetupScene, SetWorkScene
from game.ui.scenes.room.teacher.sent import SentLevelsScene
from game.ui.toolkit.widgets import Button, Click, Label, Widget, columns, rows, strip

Entry = tuple[str, Click]


class TeacherMenuScene(TeacherPage):
    def __init__(self, projector: Projector, end_lesson: Click, replay_round: Click) -> None:
        super().__init__(projector)
        self._end_lesson, self._replay_round = end_lesson, replay_round

    @property
    def heading(self) -> str:
        return self._projector.view.school_class.title

    def _replay(self) -> None:
        self.app.pop()
        self._replay_round()

    def _print(self) -> None:
        view = self._projector.view
        has_list = view.school_class.has_list
        pupils = (one for one in view.members if not one.hidden and (one.listed or not has_list))
        print_class_set(self.app, view.school_class.title, [one.name for one in pupils])

    def _invite(self) -> None:
        self.app.push(HowToJoinScene(self._projector))

    def _for_the_lesson(self) -> list[Entry]:
        app, projector, view = self.app, self._projector, self._projector.view
        entries: list[Entry] = [
            (tr("Set work"), lambda: app.push(SetWorkScene(projector))),
            (tr("Progress"), lambda: app.push(ProgressScene(projector))),
            (
                tr("Levels from the class"),
                lambda: app.push(SentLevelsScene(projector, RoundSetupScene(projector).start)),
            ),
            (tr("All runs"), lambda: app.push(AllRunsScene(projector))),
        ]
        if view.ranks and not view.open_round:
            entries.append((tr("Replay the round"), self._replay))
        return [*entries, (tr("End lesson"), self._end_lesson)]

    def _for_the_class(self) -> list[Entry]:
        projector = self._projector
        rename = partial(
            ask_class_name,
            projector,
            lambda name: projector.host.change_class(name=name),
            projector.view.school_class.name,
        )
        entries: list[Entry] = [
            (tr("The class"), lambda: self.app.push(ClassScene(projector))),
            (tr("Save the markbook"), partial(export_markbook, projector)),
            (tr("Worksheets"), self._print),
            (tr("Rename the class"), rename),
        ]
        if found := projector.room.found_lists:
            entries.append((tr("Check the names"), partial(offer_found_list, projector, found[0])))
        return entries

    def _for_the_room(self) -> list[Entry]:
        app, projector = self.app, self._projector
        entries: list[Entry] = [
            (tr("Next lesson or class"), lambda: app.push(ClassesScene(projector))),
            (tr("My packs"), lambda: app.push(MyPacksScene(app))),
            (tr("The room and its book"), lambda: app.push(RoomMenuScene(projector, self._invite))),
        ]
        if projector.server.state is not Serving.OFF:
            entries.append((tr("How to join"), self._invite))
        return [*entries, (tr("Close the room"), projector.ask_to_close)]

    def body(self, box: FRect) -> list[Widget]:
        groups = {
            tr("This lesson"): self._for_the_lesson(),
            tr("Pupils"): self._for_the_class(),
            tr("The room"): self._for_the_room(),
        }
        widgets: list[Widget] = []
        for (title, entries), column in zip(groups.items(), columns(box, 1, 1, 1), strict=True):
            places = rows(strip(column, 34, 296), len(entries), 42, 8)
            widgets.append(Label(strip(column, 0, 28), title, BODY, self.theme.muted, bold=True))
            widgets += (
                Button(place, *entry, size=BODY - 1)
                for entry, place in zip(entries, places, strict=True)
            )
        notes = [
            tr("To give the class a list of names, drop its file on this window."),
            *self._projector.view.notes,
        ]
        return [
            *widgets,
            Label(strip(box, 338, 158), "\n".join(filter(None, notes)), BODY, self.theme.muted),
        ]
