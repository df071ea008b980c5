"""Rebinding the keys."""

from functools import partial

import pygame
from pygame import FRect

from game.language import tr
from game.ui.app import App
from game.ui.devices.controls import DEFAULT_KEYS, FIXED_KEYS, Action
from game.ui.draw.canvas import BODY
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Label, Widget, columns, rows, strip


def _names() -> dict[Action, str]:
    return {
        Action.UP: tr("Up"),
        Action.DOWN: tr("Down"),
        Action.LEFT: tr("Left"),
        Action.RIGHT: tr("Right"),
        Action.RESTART: tr("Restart"),
        Action.HINT: tr("Hint"),
        Action.STYLE: tr("Manual or glide"),
        Action.GHOST: tr("Ghost"),
        Action.NEW: tr("New maze"),
        Action.COPY: tr("Copy code"),
        Action.ZOOM_IN: tr("Zoom in"),
        Action.ZOOM_OUT: tr("Zoom out"),
        Action.LOOK_AROUND: tr("Look around"),
        Action.PLAYER: tr("Change player"),
        Action.MUTE: tr("Mute"),
        Action.FULL_SCREEN: tr("Full screen"),
        Action.UNDO: tr("Undo"),
    }


def _about() -> str:
    keys = tr(
        "The arrows, Enter and Esc always work. "
        "With the mouse, hold the button where you want to go."
    )
    gamepad = tr(
        "Gamepad: A chooses, B pauses, X restarts, Y hints, triggers undo, shoulders zoom."
    )
    return f"{keys}\n{gamepad}"


class KeysScene(Page[App]):
    _waiting: Action | None = None

    @property
    def heading(self) -> str:
        return tr("Keys")

    @property
    def busy(self) -> bool:
        return self._waiting is not None

    def _wait(self, action: Action) -> None:
        self._waiting = action

    def _bind(self, keys: dict[str, int]) -> None:
        self.app.preferences.change(keys=keys)
        self.app.controls.bind(keys)

    def body(self, box: FRect) -> list[Widget]:
        places = [row for column in columns(box, 1, 1) for row in rows(column, 9, 36, 6)]
        widgets: list[Widget] = [
            Button(
                place,
                _names()[action],
                partial(self._wait, action),
                key=tr("Press a key…")
                if action is self._waiting
                else self.app.controls.key_name(action),
            )
            for action, place in zip(DEFAULT_KEYS, places, strict=False)
        ]
        return [
            *widgets,
            Button(
                columns(strip(box, 386, 40), 1, 1)[0],
                tr("Back to the usual keys"),
                partial(self._bind, {}),
            ),
            Label(strip(box, 440, 52), _about(), BODY - 1, self.theme.muted),
        ]

    def act(self, action: Action) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            self.refresh()
        else:
            super().act(action)

    def event(self, event: pygame.Event) -> bool:
        if not self._waiting or event.type != pygame.KEYDOWN:
            return super().event(event)
        if event.scancode and event.scancode not in FIXED_KEYS:
            controls = self.app.controls
            owners = [one for one, code in controls.keys.items() if code == event.scancode]
            self._bind(controls.rebound(self._waiting, event.scancode))
            for owner in set(owners) - {self._waiting}:
                self.app.tell(
                    tr(
                        "That was the key for {action}, which now has {key}",
                        action=_names()[owner],
                        key=controls.key_name(owner),
                    )
                )
        self._waiting = None
        self.refresh()
        return True
