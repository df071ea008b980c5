"""This package is the window, and the only one that uses pygame."""

import os

from game.errors import MazerunError


def _check_pygame() -> None:
    """Refuse plain pygame early, as the modules here fail on names that only pygame-ce has."""
    import pygame

    if not getattr(pygame, "IS_CE", False):
        raise MazerunError(
            "pygame has replaced pygame-ce; mend it with: "
            "pip uninstall -y pygame pygame-ce, then pip install pygame-ce"
        )


# pygame reads this as it loads. Its greeting would spoil an export on standard output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
_check_pygame()
