"""A station is one player's input in a match: a set of keys, or a gamepad."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import pygame

from game.maze.grid import DOWN, LEFT, RIGHT, UP, Direction
from game.ui.devices.controls import DIRECTION, Action
from game.ui.devices.gamepads import Gamepads
from game.ui.devices.keyboard import is_chord

Keys = tuple[int, int, int, int]
"""These are the scancodes for up, left, down and right."""
ARROW_KEYS = pygame.KSCAN_UP, pygame.KSCAN_LEFT, pygame.KSCAN_DOWN, pygame.KSCAN_RIGHT
KEYPAD = pygame.KSCAN_KP_8, pygame.KSCAN_KP_4, pygame.KSCAN_KP_2, pygame.KSCAN_KP_6
KEY_SETS: tuple[Keys, ...] = (
    (pygame.KSCAN_W, pygame.KSCAN_A, pygame.KSCAN_S, pygame.KSCAN_D),
    ARROW_KEYS,
    KEYPAD,
    (pygame.KSCAN_I, pygame.KSCAN_J, pygame.KSCAN_K, pygame.KSCAN_L),
)
"""Sets far apart come first, since keyboards drop a third key held among near ones."""
_KEYS = {
    code: (keys, way)
    for keys in KEY_SETS
    for code, way in zip(keys, (UP, LEFT, DOWN, RIGHT), strict=True)
} | {pygame.KSCAN_KP_5: (KEYPAD, DOWN)}


class Press(NamedTuple):
    station: Keys | int
    way: Direction
    down: bool


def is_station_press(event: pygame.Event) -> bool:
    """Says whether a station's key went down, which must then not become an action.

    Releases are left out, because the press before one may have been an action.
    """
    return event.type == pygame.KEYDOWN and event.scancode in _KEYS


class Stations:
    def __init__(self, gamepads: Gamepads) -> None:
        self._gamepads = gamepads
        self._held: dict[Hashable, tuple[Keys | int, Direction]] = {}

    def translate(self, event: pygame.Event) -> Iterator[Press]:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.scancode in _KEYS:
            meaning = (
                _KEYS[event.scancode]
                if event.type == pygame.KEYDOWN and not is_chord(event)
                else None
            )
            yield from self._hold(event.scancode, meaning)
        elif event.type != pygame.JOYDEVICEADDED:
            for source, name in self._gamepads.translate(event):
                way = DIRECTION.get(Action[name]) if name else None
                yield from self._hold(source, (event.instance_id, way) if way else None)

    def _hold(
        self, source: Hashable, meaning: tuple[Keys | int, Direction] | None
    ) -> Iterator[Press]:
        before = self._held.pop(source, None)
        if meaning:
            self._held[source] = meaning
        if before and before not in self._held.values():
            yield Press(*before, False)
        if meaning and meaning != before:
            yield Press(*meaning, True)
