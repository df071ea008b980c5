"""The class's page says who is here, who is absent and who waits. Only the teacher opens it."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.room.model.facts import Pupil
from game.room.teacher import amendments
from game.ui.draw.canvas import BODY
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.scenes.room.teacher.manage.class_settings import ClassSettingsScene
from game.ui.scenes.room.teacher.manage.pupil_page import (
    PickPupilScene,
    PupilScene,
    ask_pupils_name,
    undo_button,
)
from game.ui.scenes.room.teacher.projector import TeacherPage
from game.ui.toolkit.widgets import Button, Click, Label, Widget, columns, grid, strip


class ClassScene(TeacherPage):
    @property
    def heading(self) -> str:
        return self._projector.view.school_class.title

    def _add(self, name: str) -> None:
        add = partial(
            amendments.add_pupil, class_id=self._projector.view.school_class.id, name=name
        )
        self._projector.host.put_right(tr("Add {name}", name=name), add)

    def _ask_about(self, name: str) -> None:
        host, class_id = self._projector.host, self._projector.view.school_class.id

        def take_for(pupil: Pupil) -> None:
            same = partial(amendments.take_for, class_id=class_id, name=name, into=pupil.id)
            host.put_right(tr("Merge {name}", name=name), same)

        pick = partial(PickPupilScene, self._projector, tr("Who is {name}?", name=name), take_for)
        choices = (
            Choice(tr("Let in"), partial(self._add, name)),
            Choice(tr("Is on the list"), lambda: self.app.push(pick())),
            Choice(tr("Turn down"), partial(host.turn_down, name)),
            back_choice(),
        )
        text = tr("Nobody else sees this name until you let it in.")
        self.app.push(Dialog(self.app, name, text, choices))

    def _entries(self) -> list[tuple[str, Click, str, str]]:
        """Those who wait come first. Each has a name, a click, an icon and a word."""
        view = self._projector.view
        entries: list[tuple[str, Click, str, str]] = [
            (name, partial(self._ask_about, name), "question", tr("waiting"))
            for name in view.unapproved
        ]
        for pupil in view.members:
            opened = partial(self.app.push, PupilScene(self._projector, pupil.id))
            entries.append((pupil.name, opened, *self._state_of(pupil)))
        return entries

    def _state_of(self, pupil: Pupil) -> tuple[str, str]:
        view = self._projector.view
        if pupil.hidden:
            return "cross", tr("hidden")
        icon, word = ("tick", "") if pupil.id in view.here else ("pause", tr("gone"))
        if pupil not in view.present:
            icon, word = "minus", tr("absent")
        is_unlisted = view.school_class.has_list and not pupil.listed
        return icon, tr("not on the list") if is_unlisted else word

    def body(self, box: FRect) -> list[Widget]:
        projector, view = self._projector, self._projector.view
        absent = sum(one not in view.present and not one.hidden for one in view.members)
        counts = labels.joined(
            tr("Here: {number}", number=len(view.shown_players)),
            tr("Absent: {number}", number=absent),
            tr("Waiting: {number}", number=len(view.unapproved)),
        )
        widgets: list[Widget] = [Label(strip(box, 0, 30), counts, BODY, self.theme.muted)]
        for (name, click, icon, word), place in self.paged(
            self._entries(), grid(strip(box, 34, 404), 4, 9, 5)
        ):
            widgets.append(Button(place, name, click, icon=icon, detail=word, size=BODY - 2))
        add, settings, undo = columns(strip(box, -46, 46), 1, 1, 1.4)
        return [
            *widgets,
            Button(
                add, tr("Add a pupil"), partial(ask_pupils_name, projector, self._add), icon="plus"
            ),
            Button(
                settings,
                tr("Settings"),
                lambda: self.app.push(ClassSettingsScene(projector)),
                icon="sliders",
            ),
            *undo_button(projector, undo),
        ]
