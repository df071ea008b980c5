"""Rebinding the keys."""

from functools import partial

import pygame
from pygame import FRect

from game.ui.devices.controls import DEFAULT_KEYS, FIXED_KEYS, Action
from game.ui.draw.canvas import BODY
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Label, Widget, columns, rows, strip

_ABOUT = (
    "The arrows, Enter and Esc always work. With the mouse, hold the button where you want to go.\n"
    "Gamepad: A chooses, B pauses, X restarts, Y hints, and the shoulders zoom."
)


class KeysScene(Page):
    heading = "Keys"
    _waiting: Action | None = None

    @property
    def busy(self) -> bool:
        return self._waiting is not None

    def _wait(self, action: Action) -> None:
        self._waiting = action

    def _bind(self, keys: dict[str, int]) -> None:
        self.profile.change(keys=keys)
        self.app.controls.bind(keys)

    def body(self, box: FRect) -> list[Widget]:
        places = [row for column in columns(box, 1, 1) for row in rows(column, 8, 40, 7)]
        widgets: list[Widget] = [
            Button(
                place,
                action.value,
                partial(self._wait, action),
                key="Press a key…"
                if action is self._waiting
                else self.app.controls.key_name(action),
            )
            for action, place in zip(DEFAULT_KEYS, places, strict=True)
        ]
        return [
            *widgets,
            Button(
                columns(strip(box, 386, 40), 1, 1)[0],
                "Back to the usual keys",
                partial(self._bind, {}),
            ),
            Label(strip(box, 440, 52), _ABOUT, BODY - 1, self.theme.muted),
        ]

    def act(self, action: Action) -> None:
        waiting, self._waiting = self._waiting, None
        self.refresh() if waiting else super().act(action)

    def event(self, event: pygame.Event) -> bool:
        if not self._waiting or event.type != pygame.KEYDOWN:
            return super().event(event)
        if event.scancode and event.scancode not in FIXED_KEYS:
            controls = self.app.controls
            owners = [one for one, code in controls.keys.items() if code == event.scancode]
            self._bind(controls.rebound(self._waiting, event.scancode))
            for owner in set(owners) - {self._waiting}:
                self.app.tell(
                    f"That was the key for {owner.value}, which now has {controls.key_name(owner)}"
                )
        self._waiting = None
        self.refresh()
        return True
