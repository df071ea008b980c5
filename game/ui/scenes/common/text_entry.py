"""Typing a line of text, on a keyboard or with keys on the screen."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame
from pygame import FRect

from game.errors import MazerunError
from game.formats.text.clean import printable
from game.language import tr
from game.ui.app import App
from game.ui.devices.controls import FIXED_KEYS
from game.ui.devices.keyboard import command_letter
from game.ui.devices.window import in_points, pasted_text
from game.ui.draw.canvas import BODY, GAP, HEADING, LARGE, Canvas
from game.ui.draw.directions import runs_leftward
from game.ui.scenes.common.key_pages import LATIN, after_key, next_page
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Tile, Widget, columns, grid, strip

Accept = Callable[[str], Click]
"""It checks the text, raises MazerunError if it will not do, and returns the next step."""

_MOST = 260


class TextEntryScene(Page[App]):
    def __init__(
        self,
        app: App,
        heading: str,
        prompt: str,
        choices: Mapping[str, Accept],
        text: str = "",
        selected: bool = True,
        masked: bool = False,
    ) -> None:
        """Typing replaces the text if it is `selected`, and otherwise goes on after it."""
        super().__init__(app)
        self._heading, self._prompt, self._choices = heading, prompt, choices
        self.text, self._masked = text, masked
        self._selected = selected and bool(text)
        self._composing = self.error = ""
        self._keys, self._capitals = LATIN, False

    @property
    def heading(self) -> str:
        return self._heading

    @property
    def busy(self) -> bool:
        return True

    def enter(self) -> None:
        pygame.key.start_text_input()
        pygame.key.set_repeat(350, 40)

    def leave(self) -> None:
        pygame.key.stop_text_input()
        pygame.key.set_repeat()

    def body(self, box: FRect) -> list[Widget]:
        accepts = [partial(self._submit, accept) for accept in self._choices.values()]
        note, colour = (
            (self.error, self.theme.warning) if self.error else (self._prompt, self.theme.muted)
        )
        keys = self._keys.shown(self._capitals)
        places = grid(strip(box, 244, 200), self._keys.across, len(keys) // self._keys.across)
        key_size = BODY if self._keys is LATIN else LARGE
        tools: list[tuple[str, Click]] = [
            (self._keys.shift_label(self._capitals) or tr("Capitals"), self._shift),
            (next_page(self._keys).label, self._turn_page),
            (tr("Space"), partial(self.type, " ")),
            (tr("Delete"), self._delete),
            (tr("Paste"), lambda: self.type(pasted_text())),
        ]
        return [
            Tile(strip(box, 4, 64), "", accepts[0], self._draw_field),
            Label(strip(box, 74, 76), note, BODY, colour),
            *(
                Button(place, *choice)
                for choice, place in zip(
                    zip(self._choices, accepts, strict=True),
                    columns(strip(box, 156, 48), 1, 1, 1),
                    strict=False,
                )
            ),
            *(
                Button(place, *tool)
                for tool, place in zip(
                    tools, columns(strip(box, 452, 44), 1, 1, 1, 1, 1, gap=8.4), strict=True
                )
            ),
            # The keys come last, so that the focus stays put when their number changes.
            *(
                Button(place, key, partial(self._type_key, key), size=key_size)
                for key, place in zip(keys, places, strict=True)
            ),
        ]

    def _draw_field(self, canvas: Canvas, box: FRect) -> None:
        inside, shown = box.inflate(-3 * GAP, 0), self.text + self._composing
        shown = "•" * len(shown) if self._masked else shown
        # The end, where the typing happens, stays in view.
        while canvas.width(shown, HEADING) > inside.width - GAP:
            shown = "…" + shown[2:]
        width = canvas.width(shown, HEADING)
        if self._selected:
            canvas.panel(
                FRect(inside.left - 4, box.top + 10, width + 8, box.height - 20),
                canvas.theme.accent,
                4,
            )
        canvas.text(shown, inside, HEADING, canvas.theme.on_accent if self._selected else None)
        caret = -3 if runs_leftward(shown.lstrip("…") or " ") else width + 1
        canvas.fill(
            FRect(inside.left + caret, box.top + 14, 2, box.height - 28), canvas.theme.accent
        )
        pygame.key.set_text_input_rect(in_points(self.app.window, canvas.pixels(box)))

    def type(self, text: str) -> None:
        self._set(("" if self._selected else self.text) + printable(text.strip("\r\n"), 1000))

    def _type_key(self, key: str) -> None:
        self._set(after_key("" if self._selected else self.text, key))

    def _turn_page(self) -> None:
        self._keys, self._capitals = next_page(self._keys), False

    def _delete(self) -> None:
        self._set("" if self._selected else self.text[:-1])

    def _set(self, text: str) -> None:
        self.text, self._selected, self.error, self._composing = text[:_MOST], False, "", ""
        self.refresh()

    def _shift(self) -> None:
        self._capitals = not self._capitals

    def _submit(self, accept: Accept) -> None:
        try:
            then = accept(self.text)
        except MazerunError as error:
            self.error = str(error)
            return
        self.app.pop()
        then()

    def event(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self.type(event.text)
        elif event.type == pygame.TEXTEDITING:
            self._composing, self.dirty = printable(event.text), True
        elif event.type != pygame.KEYDOWN:
            return super().event(event)
        elif not self._composing and (
            event.scancode in FIXED_KEYS or event.key in (pygame.K_TAB, pygame.K_F11)
        ):
            return False
        elif command_letter(event) == "v":
            self.type(pasted_text())
        elif (
            event.scancode in (pygame.KSCAN_BACKSPACE, pygame.KSCAN_DELETE) and not self._composing
        ):
            self._delete()
        elif command_letter(event) == "a":
            self._selected = bool(self.text)
        # Whoever types means Enter for the text, wherever the mouse has wandered.
        self.focus, self.dirty = 0, True
        return True
