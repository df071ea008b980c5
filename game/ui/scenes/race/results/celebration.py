"""Every happy ending shares a medal that lands, and confetti."""

import math
from collections.abc import Sequence

from pygame import FRect
from pygame.transform import smoothscale

from game.language import tr
from game.rules.medals import Medal, medal_ticks, next_medal
from game.rules.time_text import show_score
from game.store.progress.runs import Record
from game.ui.app import App
from game.ui.draw import sprites
from game.ui.draw.canvas import BODY, Canvas
from game.ui.draw.confetti import CONFETTI_SECONDS, draw_confetti
from game.ui.scenes.common import labels
from game.ui.toolkit.scene import Scene

_LANDING_SECONDS = 0.45


class Celebration:
    def __init__(self, app: App, medal: Medal | None, confetti: bool) -> None:
        self._app, self._medal = app, medal
        self._seconds = CONFETTI_SECONDS if confetti else _LANDING_SECONDS
        self._began = -math.inf if app.settings.reduced_motion else app.now
        self._heard = False
        self.moving = True

    @property
    def _age(self) -> float:
        return self._app.now - self._began

    def update(self) -> bool:
        """Returns whether there is anything new to draw."""
        was_moving, self.moving = self.moving, self._age < self._seconds
        if self._age > _LANDING_SECONDS and not self._heard:
            self._heard = True
            if self._medal:
                self._app.speaker.play("medal")
        return was_moving

    def draw_medal(self, canvas: Canvas, box: FRect) -> None:
        if not self._medal:
            canvas.icon("tick", box.center, box.height * 0.7, canvas.theme.muted)
            return
        picture, left = (
            sprites.medal(canvas.px(box.height), self._medal),
            1 - self._age / _LANDING_SECONDS,
        )
        if left > 0:
            # It falls towards the screen and bounces once.
            size = box.height * (1 + 0.9 * left * left * abs(math.cos(1.5 * math.pi * (1 - left))))
            picture = smoothscale(picture, (canvas.px(size),) * 2)
        canvas.sprite(picture, box.center)

    def draw_over(self, canvas: Canvas) -> None:
        if self._seconds == CONFETTI_SECONDS:
            draw_confetti(canvas, self._age)


class CelebratingScene(Scene[App]):
    """This screen keeps its celebration moving, and draws the confetti over its widgets."""

    _celebration: Celebration

    def update(self, now: float) -> None:
        self.dirty |= self._celebration.update()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self._celebration.draw_over(canvas)


def draw_next_medal(
    best: Record | None, perfect: int, by_turns: bool, canvas: Canvas, box: FRect
) -> None:
    if medal := next_medal(best.ticks if best else None, 0, perfect):
        text = tr(
            "{medal} at {time}",
            medal=labels.medal(medal),
            time=show_score(medal_ticks(medal, perfect), by_turns),
        )
        width = canvas.text(
            text, box.inflate(-40, 0).move(18, 0), BODY, canvas.theme.muted, "centre"
        )
        canvas.sprite(
            sprites.medal(canvas.px(28), medal), (box.centerx - width / 2 - 2, box.centery)
        )


def draw_medals(medals: Sequence[Medal | None], canvas: Canvas, box: FRect) -> None:
    """Draw medals in the rows that make them largest, with a ring for each still to win."""
    count = len(medals)
    across = max(
        range(1, count + 1),
        key=lambda n: min(box.width / n, box.height / math.ceil(count / n)),
        default=1,
    )
    down = math.ceil(count / across) or 1
    size = min(box.width / across, box.height / down, 72)
    for at, medal in enumerate(medals):
        centre = (
            box.centerx + (at % across - (across - 1) / 2) * size,
            box.centery + (at // across - (down - 1) / 2) * size,
        )
        empty = sprites.dot(canvas.px(size * 0.6), canvas.theme.button)
        canvas.sprite(sprites.medal(canvas.px(size * 0.94), medal) if medal else empty, centre)
