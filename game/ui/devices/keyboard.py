"""This module finds what is printed on each key, which depends on the keyboard's layout."""

from functools import cache
from typing import Any

import pygame

from game.language import trc

_LAST_LATIN = 0x17F
"""Keyboards with other scripts also bear the letters of the US layout, in its places."""
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI


def layout() -> dict[int, str]:
    """Returns the unshifted character of each key that has a Latin one, by scancode."""
    # pygame has no other way to ask SDL where a character's key is.
    places: Any = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    return {places[code]: chr(code) for code in range(33, _LAST_LATIN + 1) if places[code]}


def name_of_key(code: int, legends: dict[int, str]) -> str:
    names = {
        pygame.KSCAN_RETURN: trc("key", "Enter"),
        pygame.KSCAN_ESCAPE: trc("key", "Esc"),
        pygame.KSCAN_SPACE: trc("key", "Space"),
        pygame.KSCAN_TAB: trc("key", "Tab"),
    }
    if legend := legends.get(code):
        return {"=": "+", "-": "−", "ß": "ß"}.get(legend, legend.upper())
    return names.get(code) or _sdl_names().get(code, f"#{code}")


@cache
def _sdl_names() -> dict[int, str]:
    return {
        code: name.removeprefix("KSCAN_").replace("_", " ").capitalize()
        for name, code in sorted(vars(pygame.constants).items(), reverse=True)
        if name.startswith("KSCAN_")
    }


def letter_of(event: pygame.Event) -> str:
    """Returns a key's letter or, without Latin letters, the one in that place on a US layout."""
    if pygame.K_a <= event.key <= pygame.K_z:
        return chr(event.key)
    by_place = pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z and event.key > _LAST_LATIN
    return chr(pygame.K_a + event.scancode - pygame.KSCAN_A) if by_place else ""


def is_chord(event: pygame.Event) -> bool:
    """Says whether a character came with Cmd, Ctrl or Alt, like the Cmd+H that hides a window."""
    is_character = pygame.K_SPACE < event.key < 1 << 30
    return is_character and bool(event.mod & (_COMMAND | pygame.KMOD_ALT))


def command_letter(event: pygame.Event) -> str:
    """Returns the letter pressed with Ctrl or Cmd, but not AltGr (Ctrl and Alt on Windows)."""
    return letter_of(event) if event.mod & _COMMAND and not event.mod & pygame.KMOD_ALT else ""


def plain_letter(event: pygame.Event) -> str:
    return "" if is_chord(event) else letter_of(event)
