"""The first three of a round, revealed from the third to the first."""

from functools import partial

from pygame import FRect

from game.language import isolated, tr
from game.room.model.messages import Rank
from game.room.teacher.view import HostView
from game.rules.medals import Medal
from game.rules.time_text import show_score
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw import sprites
from game.ui.draw.canvas import BODY, HEADING, HUGE, LARGE, Canvas
from game.ui.draw.confetti import CONFETTI_SECONDS, draw_confetti
from game.ui.draw.pen import ink_on
from game.ui.scenes.common import labels
from game.ui.toolkit.scene import Scene, page_of
from game.ui.toolkit.widgets import Button, Click, Label, Picture, Widget, columns, strip

_STEPS = {1: (Medal.GOLD, 220), 2: (Medal.SILVER, 170), 3: (Medal.BRONZE, 130)}
_APART_SECONDS, _RISE_SECONDS = 1.5, 0.4


class PodiumScene(Scene[App]):
    def __init__(self, app: App, view: HostView, watch: Click | None = None) -> None:
        """`watch` shows the winning run."""
        super().__init__(app)
        self._watch = watch
        self._number, self._look_of = len(view.rounds), view.look_of
        self._ranks = view.ranks[: min(3, view.leaders)]
        self._tied = [
            one.player for one in view.ranks[len(self._ranks) :] if one.rank == self._ranks[-1].rank
        ]
        self._opened = app.now
        self.revealed: list[Rank] = []

    def _age(self, place: int) -> float:
        """The seconds since a place, counted from 0, was revealed."""
        return self.app.now - self._opened - (len(self._ranks) - place - 0.5) * _APART_SECONDS

    @property
    def moving(self) -> bool:
        return self._age(0) < CONFETTI_SECONDS + 0.1

    def update(self, now: float) -> None:
        revealed = [rank for place, rank in enumerate(self._ranks) if self._age(place) >= 0]
        if revealed != self.revealed:
            self.revealed = revealed
            self.app.speaker.play("finish" if revealed == self._ranks else "medal")
            self.refresh()

    def layout(self, area: FRect) -> list[Widget]:
        page = page_of(area)
        second, first, third = columns(strip(page, 76, 416), 1, 1, 1)
        note, way, onward = columns(strip(page, -48, 48), 2, 1.3, 1)
        if not self._watch:
            note = note.union(way)
        tied = (
            tr("Tied with them: {names}", names=", ".join(map(isolated, self._tied)))
            if self._tied and self.revealed
            else ""
        )
        boxes = (first, second, third)[: len(self._ranks)]
        return [
            Label(
                strip(page, 0, 72),
                tr("Round {number}", number=self._number),
                HUGE,
                align="centre",
                bold=True,
            ),
            *(Picture(box, partial(self._draw_step, place)) for place, box in enumerate(boxes)),
            Label(note, tied, LARGE),
            self.button(onward, tr("To the results"), self.back, Action.BACK),
            *([Button(way, tr("Show the winning way"), self._watch)] if self._watch else ()),
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not self.app.settings.reduced_motion:
            draw_confetti(canvas, self._age(0))

    def _draw_step(self, place: int, canvas: Canvas, box: FRect) -> None:
        rank, age = self._ranks[place], self._age(place)
        medal, height = _STEPS[rank.rank]
        step, colour = strip(box, -height, height), sprites.MEDAL_COLOURS[medal]
        ink = ink_on(colour)
        canvas.panel(step, colour)
        canvas.text(str(rank.rank), strip(step, 0, 66), HUGE + 6, ink, "centre", bold=True)
        if age < 0:
            canvas.icon("question", (step.centerx, step.top - 60), 70, canvas.theme.muted)
            return
        canvas.text(
            show_score(rank.ticks, rank.turns),
            strip(step, 62, 38),
            HEADING,
            ink,
            "centre",
            bold=True,
        )
        canvas.text(labels.points(rank.points), strip(step, 98, 26), BODY, ink, "centre")
        left = 0 if self.app.settings.reduced_motion else max(0.0, 1 - age / _RISE_SECONDS)
        canvas.paragraph(
            rank.player, strip(step, 0, 86).move(0, -88), HEADING, align="centre", bold=True
        )
        centre = step.centerx, step.top - 134 - 90 * left * left
        canvas.sprite(sprites.dot(canvas.px(100), colour), centre)
        canvas.runner(self._look_of(rank.player), centre, 92)
