"""This page shows a late-comer how to join, as the lobby did."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.ui.scenes.room.teacher.board.gathering import draw_gathering
from game.ui.scenes.room.teacher.board.invitation import invitation
from game.ui.scenes.room.teacher.projector import TeacherPage
from game.ui.toolkit.widgets import Picture, Widget


class HowToJoinScene(TeacherPage):
    @property
    def heading(self) -> str:
        return tr("How to join")

    def body(self, box: FRect) -> list[Widget]:
        widgets, rest = invitation(box, self._projector)
        pupils = partial(draw_gathering, view=self._projector.view, now=None)
        return [*widgets, Picture(rest, pupils)] if rest else widgets
