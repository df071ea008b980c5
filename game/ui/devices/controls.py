"""Controls turn keys and gamepads into named actions."""

from collections.abc import Hashable, Iterator
from enum import Enum, auto
from itertools import product

import pygame

from game.maze.grid import Direction
from game.ui.devices import keyboard
from game.ui.devices.gamepads import Gamepads

_REPEAT_DELAY, _REPEAT_EVERY = 0.35, 0.07


class Action(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    RESTART = auto()
    HINT = auto()
    STYLE = auto()
    GHOST = auto()
    NEW = auto()
    COPY = auto()
    ZOOM_IN = auto()
    ZOOM_OUT = auto()
    LOOK_AROUND = auto()
    PLAYER = auto()
    MUTE = auto()
    FULL_SCREEN = auto()
    UNDO = auto()
    WAIT = auto()
    """No key of its own sends this: in a maze that goes by turns, CONFIRM stands for it."""
    CONFIRM = auto()
    BACK = auto()
    PASTE = auto()


_STORED_NAMES = {action: action.name for action in Action} | {Action.LOOK_AROUND: "LOOK"}
"""The settings store rebound keys under these names, so they must never change."""
DIRECTION = {Action[way.name]: way for way in Direction}

DEFAULT_KEYS = {
    Action.UP: pygame.KSCAN_W,
    Action.DOWN: pygame.KSCAN_S,
    Action.LEFT: pygame.KSCAN_A,
    Action.RIGHT: pygame.KSCAN_D,
    Action.RESTART: pygame.KSCAN_R,
    Action.HINT: pygame.KSCAN_H,
    Action.STYLE: pygame.KSCAN_G,
    Action.GHOST: pygame.KSCAN_V,
    Action.NEW: pygame.KSCAN_N,
    Action.COPY: pygame.KSCAN_C,
    Action.ZOOM_IN: pygame.KSCAN_EQUALS,
    Action.ZOOM_OUT: pygame.KSCAN_MINUS,
    Action.LOOK_AROUND: pygame.KSCAN_TAB,
    Action.PLAYER: pygame.KSCAN_P,
    Action.MUTE: pygame.KSCAN_M,
    Action.FULL_SCREEN: pygame.KSCAN_F11,
    Action.UNDO: pygame.KSCAN_Z,
}
"""These are for the US layout. Elsewhere directions keep their places, the rest their legends."""
FIXED_KEYS = {
    pygame.KSCAN_UP: Action.UP,
    pygame.KSCAN_DOWN: Action.DOWN,
    pygame.KSCAN_LEFT: Action.LEFT,
    pygame.KSCAN_RIGHT: Action.RIGHT,
    pygame.KSCAN_RETURN: Action.CONFIRM,
    pygame.KSCAN_KP_ENTER: Action.CONFIRM,
    pygame.KSCAN_ESCAPE: Action.BACK,
}
"""These cannot be rebound, so nobody can lock themselves out of the menus."""
_SPARE_KEYS = {
    pygame.KSCAN_SPACE: Action.CONFIRM,
    pygame.KSCAN_BACKSPACE: Action.UNDO,
    pygame.KSCAN_KP_8: Action.UP,
    pygame.KSCAN_KP_2: Action.DOWN,
    pygame.KSCAN_KP_4: Action.LEFT,
    pygame.KSCAN_KP_6: Action.RIGHT,
    pygame.KSCAN_KP_PLUS: Action.ZOOM_IN,
    pygame.KSCAN_KP_MINUS: Action.ZOOM_OUT,
}
_LEGENDS = {
    Action.ZOOM_IN: "+=",
    Action.ZOOM_OUT: "-",
    **{
        action: chr(pygame.K_a + code - pygame.KSCAN_A)
        for action, code in DEFAULT_KEYS.items()
        if code <= pygame.KSCAN_Z and action not in DIRECTION
    },
}


def keys_for(legends: dict[int, str], rebound: dict[str, int]) -> dict[Action, int]:
    """Give each action a key of its own, though Colemak has its R where the way down is."""
    place_of = {legend: code for code, legend in legends.items()}
    wishes = [
        *(
            (action, rebound[name])
            for action in DEFAULT_KEYS
            if (name := _STORED_NAMES[action]) in rebound
        ),
        *((action, code) for action, code in DEFAULT_KEYS.items() if action not in _LEGENDS),
        *(
            (action, place_of[legend])
            for action, printed in _LEGENDS.items()
            for legend in printed
            if legend in place_of
        ),
        *DEFAULT_KEYS.items(),
        (Action.UNDO, pygame.KSCAN_BACKSPACE),
        *product(DEFAULT_KEYS, DEFAULT_KEYS.values()),
    ]
    keys: dict[Action, int] = {}
    for action, code in wishes:
        if action not in keys and code not in keys.values():
            keys[action] = code
    return keys


class Controls:
    def __init__(self, rebound: dict[str, int]) -> None:
        self.gamepads = Gamepads()
        self.bind(rebound)
        self._held: dict[Hashable, Action] = {}
        self._repeating: tuple[Action, float] | None = None

    def bind(self, rebound: dict[str, int]) -> None:
        """Work out each action's key, after a rebinding or a change of keyboard layout."""
        self._legends = keyboard.layout()
        self.keys = keys_for(self._legends, rebound)
        self._actions = (
            _SPARE_KEYS | {code: action for action, code in self.keys.items()} | FIXED_KEYS
        )

    def rebound(self, action: Action, code: int) -> dict[str, int]:
        """Returns the setting that gives an action a key. If another had that key, the two swap."""
        keys = {
            other: self.keys[action] if used == code else used for other, used in self.keys.items()
        }
        keys[action] = code
        usual = keys_for(self._legends, {})
        return {_STORED_NAMES[one]: used for one, used in keys.items() if used != usual[one]}

    def legend(self, code: int) -> str:
        return keyboard.name_of_key(code, self._legends)

    def key_name(self, action: Action) -> str:
        if action is Action.WAIT:
            is_free = self._actions[pygame.KSCAN_SPACE] is Action.CONFIRM
            return self.legend(pygame.KSCAN_SPACE if is_free else pygame.KSCAN_RETURN)
        fixed = (code for code, meaning in FIXED_KEYS.items() if meaning is action)
        return self.legend(self.keys[action] if action in self.keys else next(fixed))

    def translate(self, event: pygame.Event, now: float) -> Iterator[tuple[Action, bool]]:
        """Yields each action that the event presses (True) or releases (False)."""
        if event.type == pygame.KEYDOWN:
            yield from self.hold(event.scancode, self._key_action(event), now)
        elif event.type == pygame.KEYUP:
            yield from self.hold(event.scancode, None, now)
        else:
            for source, name in self.gamepads.translate(event):
                yield from self.hold(source, Action[name] if name else None, now)

    def _key_action(self, event: pygame.Event) -> Action | None:
        if keyboard.command_letter(event) == "v":
            return Action.PASTE
        if event.mod & pygame.KMOD_ALT and event.scancode == pygame.KSCAN_RETURN:
            return Action.FULL_SCREEN
        return None if keyboard.is_chord(event) else self._actions.get(event.scancode)

    def hold(
        self, source: Hashable, action: Action | None, now: float
    ) -> Iterator[tuple[Action, bool]]:
        """Note what a key, stick or button now holds. An action lasts until all of them let go."""
        before = self._held.pop(source, None)
        if action:
            self._held[source] = action
        if before is action:
            return
        if before and before not in self._held.values():
            if self._repeating and self._repeating[0] is before:
                self.stop_repeating()
            yield before, False
        if action:
            self._repeating = (action, now + _REPEAT_DELAY) if action in DIRECTION else None
            yield action, True

    def held_directions(self) -> list[Direction]:
        return [
            DIRECTION[action]
            for action in dict.fromkeys(self._held.values())
            if action in DIRECTION
        ]

    def release_all(self) -> set[Action]:
        held, self._held, self._repeating = self._held, {}, None
        return set(held.values())

    def stop_repeating(self) -> None:
        self._repeating = None

    def repeat(self, now: float) -> Action | None:
        if not self._repeating or now < self._repeating[1]:
            return None
        self._repeating = self._repeating[0], now + _REPEAT_EVERY
        return self._repeating[0]
