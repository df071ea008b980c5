"""A shipped level's description is reworded here to name the player's own keys."""

from collections.abc import Callable

from game.language import tr
from game.maze.level import Level
from game.rules.inputs import Style
from game.store.assets.shipped_words import level_description
from game.ui.devices.controls import Action

KeyName = Callable[[Action], str]


def level_line(level: Level, style: Style, key: KeyName) -> str:
    reword = LINES_WITH_KEYS.get(level.description)
    return reword(style, key) if reword else level_description(level)


def _walk(_: Style, key: KeyName) -> str:
    letters = " ".join(map(key, (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)))
    return tr("Use the arrow keys, or {letters}, to walk to the flag.", letters=letters)


def _restart(_: Style, key: KeyName) -> str:
    return tr(
        "Finish, then press {key} to start again at once. Your best run races you as a ghost!",
        key=key(Action.RESTART),
    )


def _hint(_: Style, key: KeyName) -> str:
    return tr(
        "Lost? Press {key} for a hint. You can still finish, but that run wins no medal.",
        key=key(Action.HINT),
    )


def _glide(style: Style, key: KeyName) -> str:
    if style is Style.GLIDE:
        return tr(
            "This is glide. The bends are taken for you, so you only steer where paths split."
        )
    return tr(
        "Press {key} to glide. The bends are taken for you, so you only steer where paths split.",
        key=key(Action.STYLE),
    )


def _manual(style: Style, key: KeyName) -> str:
    if style is Style.MANUAL:
        return tr(
            "Glide has one speed, too slow for gold. Know the way? Stay in manual and race it."
        )
    return tr(
        "Glide has one speed, too slow for gold. Know the way? Press {key} for manual and race it.",
        key=key(Action.STYLE),
    )


def _zoom(_: Style, key: KeyName) -> str:
    return tr(
        "Climb from the branch to one ear. "
        "This maze is tall, so press {key} if you want a closer look.",
        key=key(Action.ZOOM_IN),
    )


LINES_WITH_KEYS: dict[str, Callable[[Style, KeyName], str]] = {
    "Use the arrow keys, or W A S D, to walk to the flag.": _walk,
    "Finish, then press R to start again at once. Your best run races you as a ghost!": _restart,
    "Lost? Press H for a hint. You can still finish, but that run wins no medal.": _hint,
    "Press G to glide. The bends are taken for you, so you only steer where paths split.": _glide,
    "Glide has one speed, too slow for gold. "
    "Know the way? Press G for manual and race it.": _manual,
    "Climb from the branch to one ear. "
    "This maze is tall, so press + if you want a closer look.": _zoom,
}
"""Lines are found by their words, as translations are, so copies of a level match too."""
