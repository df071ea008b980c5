"""Gamepads, which may come and go at any time."""

from collections.abc import Hashable, Iterator
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

Change = tuple[Hashable, str | None]
"""A button or an axis, and the name of the action that it now stands for."""

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: "UP",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "DOWN",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "LEFT",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "RIGHT",
    pygame.CONTROLLER_BUTTON_A: "CONFIRM",
    pygame.CONTROLLER_BUTTON_B: "BACK",
    pygame.CONTROLLER_BUTTON_START: "BACK",
    pygame.CONTROLLER_BUTTON_X: "RESTART",
    pygame.CONTROLLER_BUTTON_Y: "HINT",
    pygame.CONTROLLER_BUTTON_BACK: "GHOST",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "ZOOM_OUT",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "ZOOM_IN",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "LOOK",
}
_PLAIN_BUTTONS = ("CONFIRM", "BACK", "RESTART", "HINT", "ZOOM_OUT", "ZOOM_IN", "GHOST", "BACK")
"""For a pad whose layout SDL does not know."""
_AXES = (("LEFT", "RIGHT"), ("UP", "DOWN"))
_PUSHED, _LET_GO = 0.6, 0.4
"""Two thresholds, so that a stick resting near one does not chatter."""


class Gamepads:
    def __init__(self) -> None:
        # A pad closes when its object is collected, and indices shift, so each is kept by id.
        self._open: dict[int, object] = {}
        self._plain: set[int] = set()
        self._used: set[tuple[int, Hashable]] = set()

    def start(self) -> None:
        with suppress(pygame.error):
            pygame.joystick.init()
            controller.init()

    def translate(self, event: pygame.Event) -> Iterator[Change]:
        if event.type == pygame.JOYDEVICEADDED:
            self._plug(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._open.pop(event.instance_id, None)
            yield from ((source, None) for source in self._used if source[0] == event.instance_id)
        else:
            for part, name in self._changes(event):
                self._used.add((event.instance_id, part))
                yield (event.instance_id, part), name

    def _plug(self, index: int) -> None:
        with suppress(pygame.error):
            stick = pygame.Joystick(index)
            if controller.is_controller(index):
                self._open[stick.get_instance_id()] = stick, controller.Controller(index)
            else:
                self._open[stick.get_instance_id()] = stick
                self._plain.add(stick.get_instance_id())

    def _changes(self, event: pygame.Event) -> Iterator[Change]:
        kind = event.type
        if kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            down = kind == pygame.CONTROLLERBUTTONDOWN
            yield event.button, _BUTTONS.get(event.button) if down else None
        elif kind == pygame.CONTROLLERAXISMOTION:
            yield from _axis("stick", event.axis, event.value / 32767)
        elif getattr(event, "instance_id", None) not in self._plain:
            return
        elif kind in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            down = kind == pygame.JOYBUTTONDOWN and event.button < len(_PLAIN_BUTTONS)
            yield event.button, _PLAIN_BUTTONS[event.button] if down else None
        elif kind == pygame.JOYAXISMOTION:
            yield from _axis("stick", event.axis, event.value)
        elif kind == pygame.JOYHATMOTION:
            yield from _axis("hat", 0, event.value[0])
            yield from _axis("hat", 1, -event.value[1])


def _axis(control: str, axis: int, value: float) -> Iterator[Change]:
    if axis < len(_AXES) and not _LET_GO <= abs(value) <= _PUSHED:
        yield (control, axis), _AXES[axis][value > 0] if abs(value) > _PUSHED else None
