"""What a player can do, and the units of time."""

from enum import StrEnum

from game.maze.grid import DIRECTIONS
from game.maze.level import MAX_SECONDS

TICKS_PER_SECOND = 100
MAX_TICKS = MAX_SECONDS * TICKS_PER_SECOND
MAX_INPUTS = 2_000_000
TURN_TICKS = 16
"""In a maze that goes by turns, each step or wait is stamped so many ticks after the last."""

Input = tuple[int, str]
"""An input is a tick, and one of ACTIONS that takes effect before that tick is played."""

PAUSE, WAIT = "pause", "wait"
PRESS = {way: "+" + way.name.lower() for way in DIRECTIONS}
RELEASE = {way: "-" + way.name.lower() for way in DIRECTIONS}
ACTIONS = frozenset([*PRESS.values(), *RELEASE.values(), PAUSE, WAIT])


class Style(StrEnum):
    MANUAL = "manual"
    GLIDE = "glide"

    @property
    def other(self) -> "Style":
        return Style.GLIDE if self is Style.MANUAL else Style.MANUAL


class Category(StrEnum):
    SET_SEED = "set-seed"
    FIRST_SIGHT = "first-sight"
