"""The teacher has called, and every game waits."""

from pygame import FRect

from game.language import tr
from game.ui.app import App
from game.ui.draw import sprites
from game.ui.draw.canvas import HUGE, LARGE, Canvas
from game.ui.draw.pen import OUTLINE, WHITE
from game.ui.toolkit.scene import Scene, page_of
from game.ui.toolkit.widgets import Label, Picture, Widget, strip


class EyesUpScene(Scene[App]):
    navigable = False

    @property
    def busy(self) -> bool:
        return True

    def update(self, now: float) -> None:
        if not self.app.classroom.eyes_up:
            self.app.pop()

    def back(self) -> None:
        """Only the teacher ends it."""

    def layout(self, area: FRect) -> list[Widget]:
        page = page_of(area)
        note = tr("Look at your teacher. Your clock has stopped.")
        return [
            Picture(strip(page, 70, 360), draw_eyes_up),
            Label(strip(page, 440, 40), note, LARGE, self.theme.muted, "centre"),
        ]


def draw_eyes_up(canvas: Canvas, box: FRect) -> None:
    for side in (-1, 1):
        x, y = box.centerx + side * 84, box.centery - 60
        for size, colour, dx, dy in (
            (160, OUTLINE, 0, 0),
            (150, WHITE, 0, 0),
            (70, OUTLINE, 0, -34),
            (20, WHITE, -12, -48),
        ):
            canvas.sprite(sprites.dot(canvas.px(size), colour), (x + dx, y + dy))
    words = FRect(box.left, box.centery + 50, box.width, 110)
    canvas.text(tr("Eyes up!"), words, 1.5 * HUGE, canvas.theme.accent, "centre", bold=True)
