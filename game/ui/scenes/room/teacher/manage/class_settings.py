"""The teacher's settings for a class hold in all its lessons."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.ui.draw.canvas import BODY
from game.ui.scenes.common import labels
from game.ui.scenes.room.teacher.projector import TeacherPage
from game.ui.toolkit.widgets import Button, Label, Widget, columns, rows


class ClassSettingsScene(TeacherPage):
    @property
    def heading(self) -> str:
        return tr("Settings of the class")

    def body(self, box: FRect) -> list[Widget]:
        school_class, change = self._projector.view.school_class, self._projector.host.change_class
        checks = school_class.approves_names
        switches = (
            (
                tr("Approve new names"),
                checks,
                partial(change, approves_names=not checks),
                tr("A typed name waits for you. A class list switches this on."),
            ),
            (
                tr("No rankings"),
                school_class.no_rankings,
                partial(change, no_rankings=not school_class.no_rankings),
                tr("Each pupil sees only their own progress, and every round is a class goal."),
            ),
            (
                tr("Make a maze"),
                not school_class.no_making,
                partial(change, no_making=not school_class.no_making),
                tr("Pupils can reach the editor from the lobby."),
            ),
        )
        widgets: list[Widget] = []
        for (text, on, click, about), row in zip(switches, rows(box, 3, 56, 20), strict=True):
            button, words = columns(row, 2, 3, gap=24)
            widgets += [
                Button(
                    button,
                    text,
                    click,
                    icon="tick" if on else "cross",
                    detail=labels.on_off(on),
                ),
                Label(words, about, BODY, self.theme.muted),
            ]
        return widgets
