"""Short notices that come and go without taking the keys."""

from pygame import FRect

from game.ui.draw.canvas import GAP, LEADING, SMALL, Canvas

_SIZE = SMALL + 2
_WIDEST = 620


class Toasts:
    def __init__(self) -> None:
        self.shown: list[tuple[str, float]] = []

    def update(self, now: float, fresh: list[str]) -> bool:
        """Returns whether what is shown has changed."""
        before = self.shown
        self.shown = [(text, until) for text, until in before if until > now]
        for text in fresh:
            others = [one for one in self.shown if one[0] != text and one[1] > now + 2]
            self.shown = [*others[-2:], (text, now + 1.5 + min(len(text), 150) / 18)]
        return self.shown != before

    def draw(self, canvas: Canvas, top: float) -> None:
        for text, _ in reversed(self.shown):
            lines = min(3, len(canvas.wrap(text, _SIZE, _WIDEST)))
            width = min(_WIDEST, canvas.width(text, _SIZE) + 2)
            box = FRect(0, 0, width, lines * _SIZE * LEADING + 1)
            box.midtop = canvas.area.centerx, top + GAP * 0.75
            canvas.framed(box.inflate(2.5 * GAP, GAP), canvas.theme.text, canvas.theme.backdrop)
            canvas.paragraph(text, box, _SIZE, canvas.theme.backdrop, "centre")
            top = box.bottom + GAP
