"""The teacher names or picks the class."""

from collections.abc import Callable
from datetime import date
from functools import partial

from pygame import FRect

from game.errors import MazerunError
from game.formats.text.clean import clean_name, name_key
from game.language import tr, trn
from game.room.model.messages import LessonPhase
from game.room.teacher.view import HostView
from game.ui.draw.canvas import BODY, LARGE
from game.ui.scenes.common import labels
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.scenes.room.teacher.projector import Projector, TeacherPage
from game.ui.toolkit.widgets import Button, Click, Label, Widget, columns, grid, strip


def ask_class_name(projector: Projector, then: Callable[[str], object], text: str = "") -> None:
    def accept(typed: str) -> Click:
        if not (name := clean_name(typed)):
            raise MazerunError(tr("Type a name first."))
        taken = {name_key(one.name) for one in projector.view.classes} - {name_key(text)}
        if name_key(name) in taken:
            raise MazerunError(tr("There is already a class of that name."))
        return partial(then, name)

    prompt = tr("Such as 4b. Each class keeps its own names, points and progress.")
    projector.app.push(
        TextEntryScene(projector.app, tr("Name the class"), prompt, {tr("OK"): accept}, text)
    )


def is_unfinished(view: HostView) -> bool:
    """Says whether the room is at a lesson that was left in the middle today."""
    is_of_today = view.lesson.date == date.today().isoformat()
    return bool(view.present or view.rounds) and is_of_today and not view.lesson.over


class ClassesScene(TeacherPage):
    @property
    def heading(self) -> str:
        return tr("Which class is this?")

    def _do(self, change: Click) -> None:
        change()
        self.app.pop_to(self._projector)

    def back(self) -> None:
        if self._projector.view.phase is LessonPhase.CHOOSING:
            self._projector.ask_to_close()
        else:
            super().back()

    def _add(self) -> None:
        ask_class_name(
            self._projector, lambda name: self._do(partial(self._projector.host.add_class, name))
        )

    def body(self, box: FRect) -> list[Widget]:
        host, view = self._projector.host, self._projector.view
        current, lesson = view.school_class, view.lesson
        used = bool(view.present or view.rounds)
        add, carry_on = columns(strip(box, 0, 56), 1, 2.02, gap=8.4)
        if len(view.classes) == 1 and not (current.name or used):
            about = tr(
                "Each class keeps its own names, points and progress. You can add more later."
            )
            nameless = partial(self._do, partial(host.begin_lesson, current.id))
            return [
                Button(add, tr("Name the class"), self._add, size=LARGE),
                Button(add.move(add.width + 8.4, 0), tr("Go on without a name"), nameless),
                Label(strip(box, 72, 60), about, BODY, self.theme.muted),
            ]
        widgets: list[Widget] = [
            Button(add, tr("New class"), self._add, icon="plus"),
            Label(
                strip(box, 76, 36),
                tr("Start a new lesson, at round 1 with no points"),
                LARGE,
                bold=True,
            ),
        ]
        if used:
            text = tr(
                "Carry on with {name}, lesson {number}",
                name=current.title,
                number=view.lesson_number,
            )
            widgets.append(
                Button(
                    carry_on,
                    text,
                    partial(self._do, host.carry_on),
                    detail=labels.day(lesson.date),
                    first=is_unfinished(view),
                )
            )
        for one, place in self.paged(view.classes, grid(strip(box, 120, 376), 3, 5)):
            begin = partial(self._do, partial(host.begin_lesson, one.id))
            known = (pupil for pupil in view.pupils_by_class[one.id] if not pupil.hidden)
            count = sum(pupil.is_member for pupil in known)
            pupils = trn("{count} pupil", "{count} pupils", count)
            widgets.append(
                Button(
                    place,
                    one.title,
                    begin,
                    size=LARGE,
                    detail=pupils,
                    first=one.id == current.id,
                )
            )
        return widgets
