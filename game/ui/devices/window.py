"""The window itself, and the clipboard."""

import os
import sys
from contextlib import suppress

import pygame

from game.errors import MazerunError

SMALLEST = (640, 480)
_USUAL = (1280, 800)
_LEAST_RATE, _MOST_RATE = 60, 240
_NO_DISPLAY = "this command opens a window, and there is no display"


def _start_video() -> None:
    settings = os.environ
    settings.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    settings.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    settings["SDL_VIDEO_X11_WMCLASS"] = "mazerun"
    settings.setdefault("SDL_IME_SHOW_UI", "1")
    chosen = "SDL_VIDEODRIVER" in settings
    if sys.platform == "linux" and not chosen and not settings.get("WAYLAND_DISPLAY"):
        if not settings.get("DISPLAY"):
            raise MazerunError(_NO_DISPLAY)
        settings["SDL_VIDEODRIVER"] = "x11"
    if settings.get("SDL_VIDEODRIVER") == "x11":
        # Without a GPU, SDL would present each frame through software OpenGL, ten times slower.
        settings.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise MazerunError(f"{_NO_DISPLAY} ({error})") from None
    if not chosen and pygame.display.get_driver() in ("offscreen", "dummy"):
        raise MazerunError(_NO_DISPLAY)


def create_window(size: tuple[int, int] | None = None) -> pygame.Window:
    """Open a plain resizable window, because scaled ones fail over remote desktop."""
    _start_video()
    pygame.font.init()
    window = pygame.Window("Mazerun", size or _first_size(), resizable=True, allow_high_dpi=True)
    window.minimum_size = SMALLEST
    window.get_surface()
    # Left on, an input method would swallow the movement keys.
    pygame.key.stop_text_input()
    return window


def _first_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    grow = max(1.0, height / 1200)
    fitted = min(_USUAL[0] * grow, width * 0.94), min(_USUAL[1] * grow, height * 0.86)
    return max(SMALLEST[0], int(fitted[0])), max(SMALLEST[1], int(fitted[1]))


def display_rate() -> int:
    """Returns the fastest display's rate, as pygame cannot say which one the window is on."""
    return min(max(_LEAST_RATE, *pygame.display.get_desktop_refresh_rates()), _MOST_RATE)


def _pixels_a_point(window: pygame.Window) -> float:
    """On a Retina display, the system measures the window and the mouse in larger points."""
    return window.get_surface().width / window.size[0]


def in_pixels(window: pygame.Window, event: pygame.Event) -> pygame.Event:
    if hasattr(event, "pos") and (scale := _pixels_a_point(window)) != 1:
        pos = tuple(round(value * scale) for value in event.pos)
        return pygame.Event(event.type, {**event.dict, "pos": pos})
    return event


def in_points(window: pygame.Window, rect: pygame.Rect) -> pygame.Rect:
    return pygame.Rect([value / _pixels_a_point(window) for value in rect])


def allow_screensaver(allowed: bool) -> None:
    if pygame.display.get_allow_screensaver() != allowed:
        pygame.display.set_allow_screensaver(allowed)


def copy_text(text: str) -> bool:
    with suppress(pygame.error):
        pygame.scrap.put_text(text)
        return True
    return False


def pasted_text() -> str:
    with suppress(pygame.error, UnicodeError):
        return pygame.scrap.get_text()
    return ""
