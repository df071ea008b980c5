"""The end of a lesson: the leaders' points count up, and the last bar to stop is the champion's."""

from functools import partial

from pygame import FRect

from game.formats.text.clean import name_key
from game.language import isolated, tr, trn
from game.room.model.standings import Total
from game.rules.medals import Medal
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw import sprites
from game.ui.draw.canvas import BODY, HEADING, HUGE, Canvas
from game.ui.draw.confetti import CONFETTI_SECONDS, draw_confetti
from game.ui.draw.pen import ink_on
from game.ui.scenes.room.teacher.board.gathering import draw_gathering
from game.ui.scenes.room.teacher.manage.classes import ClassesScene
from game.ui.scenes.room.teacher.manage.progress_grid import export_markbook
from game.ui.scenes.room.teacher.projector import Projector
from game.ui.toolkit.scene import Scene, page_of
from game.ui.toolkit.widgets import Button, Label, Picture, Widget, columns, strip

_MOST = 8
_COUNTING_SECONDS = 4.0


class ChampionScene(Scene[App]):
    def __init__(self, projector: Projector) -> None:
        super().__init__(projector.app)
        self._projector = projector
        self._began: float | None = None
        self._crowned = False

    @property
    def _age(self) -> float:
        return 0 if self._began is None else self.app.now - self._began

    @property
    def moving(self) -> bool:
        return self._age < _COUNTING_SECONDS + CONFETTI_SECONDS + 0.1

    def update(self, now: float) -> None:
        if self._began is None:
            self._began = now
        if not self._crowned and self._age >= _COUNTING_SECONDS:
            self._crowned = True
            self.app.speaker.play("finish")
            self.refresh()

    def _heading(self) -> str:
        totals = self._projector.view.totals
        champions = [total.player for total in totals if total.rank == 1]
        if not champions:
            return tr("The lesson is over")
        if not self._crowned:
            return tr("And the champion is…")
        return trn(
            "Champion: {names}",
            "{count} champions: {names}",
            len(champions),
            names=", ".join(map(isolated, champions)),
        )

    def layout(self, area: FRect) -> list[Widget]:
        page, view, app = page_of(area), self._projector.view, self.app
        leading = sorted(
            view.totals[: min(view.leaders, _MOST)], key=lambda one: name_key(one.player)
        )
        bars = strip(page, 84, 416)
        bars = bars.inflate(min(0, 190 * len(leading) - bars.width), 0)
        top = max((total.points for total in leading), default=1)
        back, save, onward, close = columns(strip(page, -44, 44), 2, 3, 3, 3)
        class_picture = (
            []
            if leading
            else [Picture(strip(page, 84, 416), partial(draw_gathering, view=view, now=None))]
        )
        return [
            *class_picture,
            Label(strip(page, 0, 72), self._heading(), HUGE - 6, align="centre", bold=True),
            *(
                Picture(box, partial(self._draw_bar, total, top))
                for total, box in zip(
                    leading, columns(bars, *[1] * len(leading)) if leading else [], strict=True
                )
            ),
            self.button(back, tr("Back"), self.back, Action.BACK),
            Button(save, tr("Save the markbook"), partial(export_markbook, self._projector)),
            Button(
                onward, tr("Next lesson or class"), lambda: app.push(ClassesScene(self._projector))
            ),
            Button(close, tr("Close the room"), self._projector.ask_to_close),
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._projector.view.totals and not self.app.settings.reduced_motion:
            draw_confetti(canvas, self._age - _COUNTING_SECONDS)

    def _draw_bar(self, total: Total, top: int, canvas: Canvas, box: FRect) -> None:
        points = min(total.points, top * self._age / _COUNTING_SECONDS)
        height = 44 + (box.height - 44 - 50 - 84) * points / top
        bar = strip(box, -height - 50, height)
        won = self._crowned and total.rank == 1
        colour = sprites.MEDAL_COLOURS[Medal.GOLD] if won else canvas.theme.muted
        canvas.panel(bar, colour)
        canvas.text(
            str(int(points)), strip(bar, 0, 44), HEADING, ink_on(colour), "centre", bold=True
        )
        canvas.text(total.player, strip(box, -48, 36), BODY - 1, align="centre", bold=True)
        canvas.runner(self._projector.view.look_of(total.player), (bar.centerx, bar.top - 38), 76)
        if won:
            canvas.sprite(
                sprites.medal(canvas.px(min(70, bar.width - 8)), Medal.MASTER),
                (bar.centerx, bar.top + 84),
            )
