"""All screens share this: widgets, the focus, and how keys and the mouse reach them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeVar

import pygame
from pygame import FRect, Vector2

from game.formats.theme_file import Theme
from game.language import tr
from game.maze.grid import VECTOR
from game.ui.devices.controls import DIRECTION, Action, Controls
from game.ui.devices.speaker import Speaker
from game.ui.draw.canvas import GAP, HEADING, PAGE, SMALL, Canvas
from game.ui.toolkit.widgets import (
    KEY_BAR,
    Button,
    Click,
    Label,
    Stepper,
    Widget,
    columns,
    key_bar,
    strip,
)


class Shell(Protocol):
    """A shell is what a scene needs of the program that shows it."""

    window: pygame.Window
    controls: Controls
    speaker: Speaker

    @property
    def revision(self) -> object:
        """Returns a value that differs whenever something that a screen may show has changed."""

    @property
    def class_names(self) -> tuple[str, ...]: ...

    def theme(self, wish: str | None) -> Theme: ...

    def pop(self) -> None: ...


T = TypeVar("T")
ShellT = TypeVar("ShellT", bound=Shell)


class Scene(Generic[ShellT]):
    """A scene holds the state of one screen. `layout` turns that state into widgets."""

    repeats = True
    """If true, a held direction acts again and again."""
    navigable = True
    """If true, the directions move a focus among the buttons."""
    notices_at: float = 6
    theme_wish: str | None = None
    keeps_awake = False
    """If true, the screensaver is held off for as long as the scene is open."""

    def __init__(self, app: ShellT) -> None:
        self.app = app
        self.dirty = True
        self.focus: int | None = None
        self._widgets: list[Widget] | None = None
        self._basis: object = None

    @property
    def theme(self) -> Theme:
        return self.app.theme(self.theme_wish)

    @property
    def canvas(self) -> Canvas:
        return Canvas(self.app.window.get_surface(), self.theme, self.app.class_names)

    @property
    def moving(self) -> bool:
        """Says whether the scene must be drawn even though nothing was pressed."""
        return False

    @property
    def timed(self) -> bool:
        """Says whether input has to be read within a tick."""
        return False

    @property
    def busy(self) -> bool:
        """Says whether the offer of a round has to wait."""
        return False

    def layout(self, area: FRect) -> list[Widget]:
        return []

    def enter(self) -> None:
        """This is called when the scene comes to the top of the stack."""

    def leave(self) -> None:
        """This is called when the scene stops being on top."""

    def close(self) -> None:
        """This is called when the scene has left the stack."""

    def interrupt(self) -> None:
        """This is called when the window loses the keyboard, or has stalled."""

    def keep_up(self, now: float) -> None:
        """This is called for every frame, even if the scene is covered or the window hidden."""

    def update(self, now: float) -> None:
        """This is called for every frame while the scene is on top."""

    def release(self, action: Action) -> None:
        """This is called when a key is let go."""

    def scroll(self, steps: int) -> None:
        """This is called when the mouse wheel turns. Up is positive."""

    def back(self) -> None:
        self.app.pop()

    def refresh(self) -> None:
        self._widgets, self.dirty = None, True

    @property
    def widgets(self) -> list[Widget]:
        self._notice_changes()
        if self._widgets is None:
            self._widgets = self.layout(self.canvas.area)
        return self._widgets

    def needs_drawing(self) -> bool:
        self._notice_changes()
        return self.dirty or self.moving

    def _notice_changes(self) -> None:
        basis = self.app.revision, self.app.window.get_surface().size
        if basis != self._basis:
            self._basis = basis
            self.refresh()

    @property
    def buttons(self) -> list[Button]:
        return [widget for widget in self.widgets if isinstance(widget, Button)]

    @property
    def focused(self) -> Button | None:
        buttons = self.buttons
        if self.focus is None and self.navigable:
            return next(
                (button for button in buttons if button.first), buttons[0] if buttons else None
            )
        return (
            buttons[min(self.focus, len(buttons) - 1)]
            if buttons and self.focus is not None
            else None
        )

    def button(
        self, box: FRect, text: str, click: Click, shortcut: Action | None, **more: Any
    ) -> Button:
        key = self.app.controls.key_name(shortcut) if shortcut else ""
        return Button(box, text, click, shortcut=shortcut, key=key, **more)

    def key_bar(self, area: FRect, keys: Sequence[tuple[Action, str, Click]]) -> list[Widget]:
        return key_bar(
            self.canvas, strip(area, -KEY_BAR, KEY_BAR), keys, self.app.controls.key_name
        )

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(canvas.theme.backdrop)
        self.draw_widgets(canvas)

    def draw_widgets(self, canvas: Canvas) -> None:
        focused = self.focused
        for widget in self.widgets:
            widget.draw(canvas, widget is focused)

    def act(self, action: Action) -> None:
        focused = self.focused if self.navigable else None
        if button := next((one for one in self.buttons if one.shortcut is action), None):
            self._press(button.click)
        elif action is Action.BACK:
            self._press(self.back)
        elif not focused:
            return
        elif action is Action.CONFIRM:
            self.focus = self.buttons.index(focused)
            self._press(focused.click)
        elif action in (Action.LEFT, Action.RIGHT) and isinstance(focused, Stepper):
            self._press(lambda: focused.step(1 if action is Action.RIGHT else -1))
        elif action in DIRECTION:
            self._move_focus(focused, Vector2(VECTOR[DIRECTION[action]]))
        elif action is Action.LOOK_AROUND:
            self.focus, self.dirty = (self.buttons.index(focused) + 1) % len(self.buttons), True

    def _press(self, click: Click) -> None:
        self.app.speaker.play("click")
        self.refresh()
        click()
        self.refresh()

    def _move_focus(self, focused: Button, way: Vector2) -> None:
        """Focus the nearest button in that direction, or wrap round to the farthest behind."""
        along = 0 if way.x else 1
        across, here = 1 - along, focused.box

        def cost(button: Button) -> tuple[bool, float]:
            offset = Vector2(button.box.center) - here.center
            apart = offset[along] * way[along] - (here.size[along] + button.box.size[along]) / 2
            aside = max(
                0.0, abs(offset[across]) - (here.size[across] + button.box.size[across]) / 2 + 1
            )
            drift = abs(button.box.topleft[across] - here.topleft[across])
            return apart < -1, apart + 3 * aside + drift / 50

        self.focus, self.dirty = self.buttons.index(min(self.buttons, key=cost)), True

    def event(self, event: pygame.Event) -> bool:
        """Handle a raw event before it becomes an action. Returns whether it was used up."""
        if event.type == pygame.MOUSEWHEEL:
            self.scroll(event.y)
            self.refresh()
        if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            return False
        spot = Vector2(event.pos) / self.canvas.scale
        button = next((one for one in self.buttons if one.box.collidepoint(spot)), None)
        focus = self.buttons.index(button) if button else self.focus if self.navigable else None
        self.dirty |= focus != self.focus
        self.focus = focus
        if button and event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press(_click_at(button, spot))
            return True
        return False


def _click_at(button: Button, spot: Vector2) -> Click:
    if isinstance(button, Stepper):
        less, more = (arrow.collidepoint(spot) for arrow in button.arrows())
        if less or more:
            return lambda: button.step(1 if more else -1)
    return button.click


def page_of(area: FRect) -> FRect:
    page = FRect(0, 0, PAGE[0] - 64, PAGE[1] - 40)
    page.center = area.center
    return page


class Page(Scene[ShellT]):
    """A page is a screen with a heading, a way back and perhaps a list to leaf through."""

    @property
    def heading(self) -> str:
        raise NotImplementedError

    def __init__(self, app: ShellT) -> None:
        super().__init__(app)
        self.page = 0
        self._pages = 1

    def body(self, box: FRect) -> list[Widget]:
        raise NotImplementedError

    def layout(self, area: FRect) -> list[Widget]:
        page = page_of(area)
        self._pages = 1
        widgets = self.body(FRect(page.left, page.top + 62, page.width, page.height - 62))
        back = FRect(page.right - 112, page.top + 4, 112, 40)
        pager = FRect(back.left - 170 - 2 * GAP, back.top, 170, back.height)
        right = pager.left if self._pages > 1 else back.left
        title = FRect(page.left, page.top, right - page.left - GAP, 48)
        widgets.append(Label(title, self.heading, HEADING, bold=True))
        if self._pages > 1:
            earlier, number, later = columns(pager, 1, 2, 1, gap=0)
            widgets += [
                Button(earlier, "", lambda: self.scroll(1), icon="left", shortcut=Action.ZOOM_OUT),
                Label(number, f"{self.page + 1} / {self._pages}", SMALL, align="centre"),
                Button(later, "", lambda: self.scroll(-1), icon="right", shortcut=Action.ZOOM_IN),
            ]
        return [*widgets, self.button(back, tr("Back"), self.back, Action.BACK)]

    def window_on(self, count: int, per_page: int) -> range:
        self._pages = max(1, -(-count // per_page))
        self.page = min(self.page, self._pages - 1)
        return range(count)[self.page * per_page : (self.page + 1) * per_page]

    def paged(self, items: Sequence[T], boxes: list[FRect]) -> list[tuple[T, FRect]]:
        shown = self.window_on(len(items), len(boxes))
        return [(items[at], box) for at, box in zip(shown, boxes, strict=False)]

    def scroll(self, steps: int) -> None:
        # The pager keeps the focus, however many items the next page has.
        from_end = len(self.buttons) - (self.focus or 0)
        self.page = (self.page - steps) % self._pages
        self.refresh()
        if from_end <= 3:
            self.focus = len(self.buttons) - from_end
