"""The parts that screens are made of. A scene makes them afresh whenever it changes."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TypeVar

from pygame import FRect

from game.formats.theme_file import Colour
from game.ui.devices.controls import DIRECTION, Action
from game.ui.draw.canvas import BODY, GAP, SMALL, Align, Canvas

T = TypeVar("T")
Click = Callable[[], object]
KEY_BAR = 36


class Widget:
    box: FRect

    def draw(self, canvas: Canvas, focused: bool) -> None:
        raise NotImplementedError


class Label(Widget):
    """A label's text wraps if its box has room for more than one line."""

    def __init__(
        self,
        box: FRect,
        text: str,
        size: float = BODY,
        colour: Colour | None = None,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        self.box, self.text = box, text
        self._style = size, colour, align, bold

    def draw(self, canvas: Canvas, focused: bool) -> None:
        canvas.paragraph(self.text, self.box, *self._style)


class Picture(Widget):
    def __init__(self, box: FRect, paint: Callable[[Canvas, FRect], object] = Canvas.panel) -> None:
        self.box, self._paint = box, paint

    def draw(self, canvas: Canvas, focused: bool) -> None:
        self._paint(canvas, self.box)


@dataclass
class Button(Widget):
    box: FRect
    text: str
    click: Click
    _: KW_ONLY
    shortcut: Action | None = None
    key: str = ""
    detail: str = ""
    icon: str = ""
    size: float = BODY
    first: bool = False
    """If true, the button has the focus when the screen opens."""
    struck: bool = False

    def draw(self, canvas: Canvas, focused: bool) -> None:
        theme = canvas.theme
        ink, faint = (theme.on_accent,) * 2 if focused else (theme.text, theme.muted)
        canvas.panel(self.box, theme.accent if focused else theme.button)
        inside = self.box.inflate(-min(2.4 * GAP, self.box.height * 0.6), 0)
        if self.icon:
            x = inside.left + self.size / 2 if self.text else inside.centerx
            canvas.icon(self.icon, (x, inside.centery), self.size, ink)
            inside = cut_left(inside, self.size + GAP * 0.7)
        if note := self.key or self.detail:
            room = FRect(
                inside.right - inside.width * 0.6, inside.top, inside.width * 0.6, inside.height
            )
            inside.width -= canvas.text(note, room, min(self.size, SMALL), faint, "right") + GAP / 2
        if self.text:
            align: Align = "left" if note or self.icon or self.box.width > 250 else "centre"
            width = canvas.text(self.text, inside, self.size, ink, align, bold=True)
            if self.struck:
                canvas.fill(FRect(inside.left, inside.centery, width, 2), ink)


@dataclass
class Tile(Button):
    """A tile is a button that paints its own face, and is framed when it has the focus."""

    paint: Callable[[Canvas, FRect], object]

    def draw(self, canvas: Canvas, focused: bool) -> None:
        _plate(canvas, self.box, focused)
        self.paint(canvas, self.box)


@dataclass
class Stepper(Button):
    """A stepper shows a named value that left and right change."""

    value: str
    step: Callable[[int], object]

    def arrows(self) -> tuple[FRect, FRect]:
        box, side = self.box, self.box.height
        left = box.right - min(box.width * 0.62, 250)
        return FRect(left, box.top, side, side), FRect(box.right - side, box.top, side, side)

    def draw(self, canvas: Canvas, focused: bool) -> None:
        theme, (less, more) = canvas.theme, self.arrows()
        _plate(canvas, self.box, focused)
        name = FRect(
            self.box.left + 1.2 * GAP, less.top, less.left - self.box.left - GAP, less.height
        )
        canvas.text(self.text, name, self.size)
        between = FRect(less.right - 6, less.top, more.left - less.right + 12, less.height)
        canvas.text(self.value, between, self.size, align="centre", bold=True)
        for arrow, box in (("left", less), ("right", more)):
            canvas.icon(arrow, box.center, 16, theme.accent if focused else theme.muted)


def _plate(canvas: Canvas, box: FRect, focused: bool) -> None:
    if focused:
        canvas.framed(box, canvas.theme.button, canvas.theme.accent)
    else:
        canvas.panel(box)


def chooser(box: FRect, text: str, value: str, step: Callable[[int], object]) -> Stepper:
    """Returns a stepper that also steps on when it is pressed."""
    return Stepper(box, text, lambda: step(1), value, step)


def step_through(choices: Sequence[T], current: T, by: int) -> T:
    """Returns the choice `by` places on, wrapping round. An unknown one counts as the first."""
    return choices[((choices.index(current) if current in choices else 0) + by) % len(choices)]


def draw_bar(canvas: Canvas, box: FRect, share: float) -> None:
    canvas.panel(box, canvas.theme.button)
    width = box.height + (box.width - box.height) * share
    canvas.panel(FRect(box.topleft, (width, box.height)), canvas.theme.accent)


def cut_left(box: FRect, width: float) -> FRect:
    return FRect(box.left + width, box.top, box.width - width, box.height)


def strip(box: FRect, top: float, height: float) -> FRect:
    """Returns a band across a box. A negative `top` counts from its bottom."""
    return FRect(box.left, (box.bottom if top < 0 else box.top) + top, box.width, height)


def columns(box: FRect, *shares: float, gap: float = GAP) -> list[FRect]:
    unit = (box.width - gap * (len(shares) - 1)) / sum(shares)
    lefts = (box.left + unit * sum(shares[:at]) + gap * at for at in range(len(shares)))
    return [
        FRect(left, box.top, unit * share, box.height)
        for left, share in zip(lefts, shares, strict=True)
    ]


def rows(box: FRect, count: int, height: float, gap: float = GAP * 0.7) -> list[FRect]:
    return [strip(box, at * (height + gap), height) for at in range(count)]


def grid(box: FRect, across: int, down: int, gap: float = GAP * 0.7) -> list[FRect]:
    lines = rows(box, down, (box.height - gap * (down - 1)) / down, gap)
    return [cell for line in lines for cell in columns(line, *[1] * across, gap=gap)]


class KeyHint(Button):
    """A hint shows a key and what it does under a maze. The mouse can press it too."""

    def draw(self, canvas: Canvas, focused: bool) -> None:
        theme = canvas.theme
        cap = FRect(self.box.left, self.box.centery - 12, _cap_width(canvas, self.key), 24)
        canvas.panel(cap, theme.accent if focused else theme.button, 5)
        ink = theme.on_accent if focused else theme.text
        if self.shortcut in DIRECTION:
            canvas.icon(self.shortcut.name.lower(), cap.center, 14, ink)
        else:
            canvas.text(self.key, cap, SMALL, ink, "centre", bold=True)
        canvas.text(self.text, cut_left(self.box, cap.width + 6), SMALL, theme.muted)


def _cap_width(canvas: Canvas, key: str) -> float:
    return min(60, max(24, canvas.width(key, SMALL, bold=True) + 12))


def key_bar(
    canvas: Canvas,
    bar: FRect,
    keys: Sequence[tuple[Action, str, Click]],
    key_name: Callable[[Action], str],
) -> list[Widget]:
    widths = [
        _cap_width(canvas, key_name(action)) + (canvas.width(text, SMALL) + 22 if text else 4)
        for action, text, _ in keys
    ]
    row = bar.inflate(min(sum(widths) - bar.width, -16), 0).move(8, 0)
    hints = (
        KeyHint(box, text, click, shortcut=action, key=key_name(action))
        for (action, text, click), box in zip(keys, columns(row, *widths, gap=0), strict=True)
    )
    return [Picture(bar, lambda canvas, box: canvas.fill(box, canvas.theme.panel)), *hints]
