"""Steppers for a level's numbers. Left and right change one, and pressing it asks for it."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.errors import MazerunError
from game.formats.level.values import whole_number
from game.language import tr, trc
from game.maze.checks import limits_of
from game.maze.level import Level
from game.maze.piece_kinds import PIECE_KINDS
from game.ui.app import App
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.toolkit.widgets import Click, Stepper

SetNumber = Callable[[str, int], None]


def _name(key: str) -> str:
    return {
        "width": tr("Width"),
        "height": tr("Height"),
        "remove_walls": tr("Remove walls"),
        "add_walls": tr("Add walls"),
        "teleports": tr("Teleports"),
        **{kind.key: kind.label() for kind in PIECE_KINDS},
        "sight": tr("Sight"),
        "time_limit": tr("Time limit"),
    }[key]


def _stride(value: int) -> int:
    """Larger numbers change in larger steps."""
    return 1 if value < 30 else 5 if value < 100 else 10 ** (len(str(value)) - 1) // 4


def number_stepper(app: App, box: FRect, level: Level, key: str, change: SetNumber) -> Stepper:
    value = getattr(level, key) or 0
    nothing = {"sight": tr("All"), "time_limit": trc("time limit", "None")}.get(key, "0")

    def step(by: int) -> None:
        change(key, value + by * _stride(value + min(by, 0)))

    def ask() -> None:
        ask_number(app, _name(key), value, limits_of(level, key), partial(change, key))

    return Stepper(box, _name(key), ask, str(value or nothing), step)


def ask_number(
    app: App, name: str, now: int, limits: tuple[int, int], change: Callable[[int], None]
) -> None:
    least, most = limits

    def accept(text: str) -> Click:
        try:
            value = whole_number(text)
        except MazerunError:
            value = -1
        if not least <= value <= most:
            raise MazerunError(
                tr("Type a whole number from {least} to {most}.", least=least, most=most)
            )
        return partial(change, value)

    prompt = tr("From {least} to {most}.", least=least, most=most)
    app.push(TextEntryScene(app, name, prompt, {tr("OK"): accept}, str(now)))
