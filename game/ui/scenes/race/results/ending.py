"""The journey's ending: every animal, and the Minotaur too, comes to cheer the player's runner."""

import math
from functools import partial

from pygame import FRect

from game.language import tr
from game.player.progress.pack_progress import PackProgress
from game.rules.looks import Animal, Coat, Hat, Look
from game.rules.medals import Medal
from game.ui.app import App
from game.ui.draw import piece_sprites, sprites
from game.ui.draw.canvas import BODY, HEADING, HUGE, LARGE, Canvas
from game.ui.scenes.common.your_runner import draw_medallion
from game.ui.scenes.race.results.celebration import CelebratingScene, Celebration, draw_medals
from game.ui.toolkit.scene import page_of
from game.ui.toolkit.widgets import Button, Click, Label, Picture, Widget, strip

_COATS = Coat.SKY, Coat.ORANGE, Coat.PINK, Coat.RED, Coat.GREEN, Coat.BLUE, Coat.YELLOW, Coat.PURPLE
_GUESTS = [Look(*pair, Hat.PARTY) for pair in zip(Animal, _COATS, strict=True)]
_ARRIVAL_SECONDS = 2.0


class EndingScene(CelebratingScene):
    repeats = False

    def __init__(self, app: App, progress: PackProgress, onward: Click) -> None:
        super().__init__(app)
        self._progress, self._onward, self._began = progress, onward, app.now
        self._celebration = Celebration(app, Medal.GOLD, confetti=True)

    @property
    def moving(self) -> bool:
        return not self.app.settings.reduced_motion

    def layout(self, area: FRect) -> list[Widget]:
        page = page_of(area)
        story = tr("You found the way out of every maze. Even the Minotaur has come to cheer!")
        return [
            Label(strip(page, 0, 66), tr("The End"), HUGE, self.theme.accent, "centre", bold=True),
            Label(
                strip(page, 66, 42),
                tr("You have finished every level!"),
                HEADING,
                align="centre",
                bold=True,
            ),
            Picture(strip(page, 116, 210), self._draw_party),
            Label(strip(page, 332, 50), story, BODY, align="centre"),
            Picture(strip(page, 388, 100), partial(draw_medals, self._progress.medals)),
            Button(
                strip(page, -56, 56).inflate(-560, 0),
                tr("OK"),
                self._onward,
                size=LARGE,
                icon="tick",
            ),
        ]

    def _draw_party(self, canvas: Canvas, box: FRect) -> None:
        age = self.app.now - self._began if self.moving else _ARRIVAL_SECONDS
        away = max(0, 1 - age / _ARRIVAL_SECONDS) ** 2 * canvas.area.width / 2

        def hop(phase: float) -> float:
            return 14 * abs(math.sin(4 * age + phase)) * self.moving

        for number, guest in enumerate(_GUESTS):
            side, place = (1 if number % 2 else -1), number // 2
            x = box.centerx + side * (150 + 86 * place + away)
            canvas.runner(guest, (x, box.bottom - 44 - hop(number)), 84)
        minotaur = piece_sprites.minotaur(canvas.px(116), canvas.theme)
        canvas.sprite(minotaur, (box.centerx + 200 + away, box.top + 62 - hop(0.5) / 2))
        canvas.icon(
            "trophy",
            (box.centerx - 200 - away, box.top + 60),
            96,
            sprites.MEDAL_COLOURS[Medal.GOLD],
        )
        draw_medallion(self.app.look.wearing(Hat.CROWN), canvas, box)
