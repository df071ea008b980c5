"""One module for each screen.

Screens reach each other as `scenes.name`, which loads a module on first use. So the title
appears before the rest are loaded, and two screens can open each other.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "browser",
    "carving",
    "code",
    "custom",
    "dialog",
    "drops",
    "entry",
    "finish",
    "host",
    "keys",
    "levels",
    "loading",
    "moderation",
    "pause",
    "play",
    "players",
    "podium",
    "records",
    "room",
    "round_setup",
    "rounds",
    "settings",
    "speedrun",
    "title",
    "viewer",
]

if TYPE_CHECKING:
    from game.ui.scenes import (
        browser,
        carving,
        code,
        custom,
        dialog,
        drops,
        entry,
        finish,
        host,
        keys,
        levels,
        loading,
        moderation,
        pause,
        play,
        players,
        podium,
        records,
        room,
        round_setup,
        rounds,
        settings,
        speedrun,
        title,
        viewer,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")


def load_all() -> None:
    """For the background, so that no later frame waits for a disk or a share."""
    for name in __all__:
        import_module(f"{__name__}.{name}")
