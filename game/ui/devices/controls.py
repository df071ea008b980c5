"""From keys and gamepads to named actions."""

from collections.abc import Hashable, Iterator
from enum import Enum, auto
from functools import cache

import pygame

from game.language import trc
from game.maze.grid import Direction
from game.ui.devices.gamepads import Gamepads

_REPEAT_DELAY, _REPEAT_EVERY = 0.35, 0.07


class Action(Enum):
    """Its name is stored in the settings."""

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
    LOOK = auto()
    PLAYER = auto()
    MUTE = auto()
    FULL_SCREEN = auto()
    CONFIRM = auto()
    BACK = auto()
    PASTE = auto()


DIRECTION = {Action[way.name]: way for way in Direction}

# Scancodes name places on the keyboard, so WASD keeps its shape on AZERTY and Cyrillic.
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
    Action.LOOK: pygame.KSCAN_TAB,
    Action.PLAYER: pygame.KSCAN_P,
    Action.MUTE: pygame.KSCAN_M,
    Action.FULL_SCREEN: pygame.KSCAN_F11,
}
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
    pygame.KSCAN_KP_PLUS: Action.ZOOM_IN,
    pygame.KSCAN_KP_MINUS: Action.ZOOM_OUT,
}
_BY_LEGEND = {
    pygame.K_PLUS: Action.ZOOM_IN,
    pygame.K_MINUS: Action.ZOOM_OUT,
    **{
        pygame.K_a + code - pygame.KSCAN_A: action
        for action, code in DEFAULT_KEYS.items()
        if code <= pygame.KSCAN_Z and action not in DIRECTION
    },
}
"""On other layouts, the key that is marked R restarts too."""


def scancode_name(code: int) -> str:
    names = {
        pygame.KSCAN_EQUALS: "+",
        pygame.KSCAN_MINUS: "−",
        pygame.KSCAN_RETURN: trc("key", "Enter"),
        pygame.KSCAN_ESCAPE: trc("key", "Esc"),
        pygame.KSCAN_SPACE: trc("key", "Space"),
        pygame.KSCAN_TAB: trc("key", "Tab"),
    }
    return names.get(code) or _sdl_name(code)


@cache
def _sdl_name(code: int) -> str:
    names = (
        name for name in dir(pygame) if name.startswith("KSCAN_") and getattr(pygame, name) == code
    )
    return next(names, f"KSCAN_#{code}").removeprefix("KSCAN_").replace("_", " ").capitalize()


class Controls:
    def __init__(self, rebound: dict[str, int]) -> None:
        self.gamepads = Gamepads()
        self.bind(rebound)
        self._held: dict[Hashable, Action] = {}
        self._repeating: tuple[Action, float] | None = None

    def bind(self, rebound: dict[str, int]) -> None:
        self.keys = {
            action: rebound.get(action.name, code) for action, code in DEFAULT_KEYS.items()
        }
        self._actions = (
            _SPARE_KEYS | {code: action for action, code in self.keys.items()} | FIXED_KEYS
        )

    def rebound(self, action: Action, code: int) -> dict[str, int]:
        """The settings after giving an action a key. If another had that key, the two swap."""
        keys = {
            other: self.keys[action] if used == code else used for other, used in self.keys.items()
        }
        keys[action] = code
        return {other.name: used for other, used in keys.items() if used != DEFAULT_KEYS[other]}

    def key_name(self, action: Action) -> str:
        fixed = (code for code, meaning in FIXED_KEYS.items() if meaning is action)
        return scancode_name(self.keys[action] if action in self.keys else next(fixed))

    def translate(self, event: pygame.Event, now: float) -> Iterator[tuple[Action, bool]]:
        """Each action that the event presses (True) or releases (False)."""
        if event.type == pygame.KEYDOWN:
            yield from self.hold(event.scancode, self._key_action(event), now)
        elif event.type == pygame.KEYUP:
            yield from self.hold(event.scancode, None, now)
        else:
            for source, name in self.gamepads.translate(event):
                yield from self.hold(source, Action[name] if name else None, now)

    def _key_action(self, event: pygame.Event) -> Action | None:
        if is_paste(event):
            return Action.PASTE
        if event.mod & pygame.KMOD_ALT and event.scancode == pygame.KSCAN_RETURN:
            return Action.FULL_SCREEN
        if action := self._actions.get(event.scancode):
            return action
        action = _BY_LEGEND.get(event.key)
        return action if action and self.keys[action] == DEFAULT_KEYS[action] else None

    def hold(
        self, source: Hashable, action: Action | None, now: float
    ) -> Iterator[tuple[Action, bool]]:
        """A key, stick or button now means this. An action lasts until all its sources let go."""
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
        """A direction that has been held long enough to act again in a menu."""
        if not self._repeating or now < self._repeating[1]:
            return None
        self._repeating = self._repeating[0], now + _REPEAT_EVERY
        return self._repeating[0]


def letter_of(event: pygame.Event) -> str:
    """The letter on a key; on a keyboard with no Latin letters, the one in that place."""
    if pygame.K_a <= event.key <= pygame.K_z:
        return chr(event.key)
    by_place = pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z and event.key > 0x17F
    return chr(pygame.K_a + event.scancode - pygame.KSCAN_A) if by_place else ""


def is_paste(event: pygame.Event) -> bool:
    command = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_ALT
    return bool(command) and letter_of(event) == "v"
