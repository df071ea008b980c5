"""The first three of a round."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.language import tr
from game.room.standings import Standing
from game.rules.medals import Medal
from game.rules.time_text import show_time
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw import sprites
from game.ui.draw.canvas import HEADING, HUGE, LARGE, Canvas
from game.ui.draw.pen import ink_on
from game.ui.toolkit.scene import Scene, page_of
from game.ui.toolkit.widgets import Label, Picture, Widget, columns, strip

if TYPE_CHECKING:
    from game.ui.scenes.room.host import HostScene

_STEPS = {1: (Medal.GOLD, 220), 2: (Medal.SILVER, 170), 3: (Medal.BRONZE, 130)}


class PodiumScene(Scene[App]):
    def __init__(self, host: HostScene) -> None:
        super().__init__(host.app)
        self._host = host
        host.app.speaker.play("finish")

    def layout(self, area: FRect) -> list[Widget]:
        page, view = page_of(area), self._host.view
        standings = view.rounds[-1] if view.rounds else []
        second, first, third = columns(strip(page, 76, 396), 1, 1, 1)
        tied = [one.result.player for one in standings[3:] if one.rank <= 3]
        note, onward = columns(strip(page, -48, 48), 3, 1)
        return [
            Label(
                strip(page, 0, 72),
                tr("Round {number}", number=len(view.rounds)),
                HUGE,
                align="centre",
                bold=True,
            ),
            *(
                Picture(box, partial(_draw_step, one))
                for one, box in zip(standings, (first, second, third), strict=False)
            ),
            Label(note, tr("Tied with them: {tied}", tied=", ".join(tied)) if tied else "", LARGE),
            self.button(onward, tr("All the times"), self.back, Action.BACK),
        ]


def _draw_step(standing: Standing, canvas: Canvas, box: FRect) -> None:
    medal, height = _STEPS[standing.rank]
    step, colour = strip(box, -height, height), sprites.MEDAL_COLOURS[medal]
    canvas.panel(step, colour)
    canvas.text(
        str(standing.rank), strip(step, 6, 70), HUGE + 10, ink_on(colour), "centre", bold=True
    )
    canvas.text(
        show_time(standing.result.ticks),
        strip(step, 76, 42),
        HEADING,
        ink_on(colour),
        "centre",
        bold=True,
    )
    canvas.paragraph(
        standing.result.player, strip(step, 0, 86).move(0, -90), HEADING, align="centre", bold=True
    )
    for picture in (
        sprites.dot(canvas.px(84), colour),
        sprites.runner(canvas.px(76), canvas.theme.runner, 300),
    ):
        canvas.sprite(picture, (step.centerx, step.top - 130))
