"""Gamepads, which may come and go at any time."""

from collections.abc import Collection, Hashable, Iterator
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

Change = tuple[Hashable, str | None]
"""A change is a button or an axis, with the name of the action that it now holds."""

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
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "LOOK_AROUND",
}
_TRIGGERS = pygame.CONTROLLER_AXIS_TRIGGERLEFT, pygame.CONTROLLER_AXIS_TRIGGERRIGHT
_PLAIN_BUTTONS = (
    "CONFIRM",
    "BACK",
    "RESTART",
    "HINT",
    "ZOOM_OUT",
    "ZOOM_IN",
    "GHOST",
    "BACK",
    "UNDO",
)
"""A pad whose layout SDL does not know has its buttons in this order."""
_AXES = (("LEFT", "RIGHT"), ("UP", "DOWN"))
_PUSHED, _LET_GO = 0.6, 0.4
"""A stick has two thresholds, so that it does not chatter when resting near one."""


class Gamepads:
    def __init__(self) -> None:
        # A pad closes when its object is collected, and indices shift, so each is kept by id.
        self._open: dict[int, object] = {}
        self._plain: set[int] = set()
        self._used: set[tuple[int, Hashable]] = set()
        self._models: dict[Hashable, str] = {}
        self._unplugged: list[int] = []

    def start(self) -> None:
        with suppress(pygame.error):
            pygame.joystick.init()
            controller.init()

    def translate(self, event: pygame.Event) -> Iterator[Change]:
        if event.type == pygame.JOYDEVICEADDED:
            self._plug(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._open.pop(event.instance_id, None)
            self._unplugged.append(event.instance_id)
            yield from ((source, None) for source in self._used if source[0] == event.instance_id)
        else:
            for part, name in self._changes(event):
                self._used.add((event.instance_id, part))
                yield (event.instance_id, part), name

    def replaced_by(self, pad: int, among: Collection[Hashable]) -> int | None:
        """Returns which unplugged pad `among` these gives way to `pad`, its own model first.

        A pad that is plugged in again has a new id, and nothing tells two of one model apart.
        """
        gone = (one for one in self._unplugged if one in among)
        model = self._models.get(pad)
        return min(gone, key=lambda one: self._models.get(one) != model, default=None)

    def _plug(self, index: int) -> None:
        with suppress(pygame.error):
            stick = pygame.Joystick(index)
            self._models[stick.get_instance_id()] = stick.get_guid()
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
        elif kind == pygame.CONTROLLERAXISMOTION and event.axis in _TRIGGERS:
            if not _LET_GO <= (pull := event.value / 32767) <= _PUSHED:
                yield ("trigger", event.axis), "UNDO" if pull > _PUSHED else None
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
