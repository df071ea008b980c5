"""What a player can do, and the units of time."""

from enum import StrEnum

from game.maze.grid import DIRECTIONS
from game.maze.level import MAX_SECONDS

TICKS_PER_SECOND = 100
MAX_TICKS = MAX_SECONDS * TICKS_PER_SECOND
MAX_INPUTS = 2_000_000

Input = tuple[int, str]
"""The tick before which it applies, and one of ACTIONS."""

PAUSE = "pause"
PRESS = {way: "+" + way.name.lower() for way in DIRECTIONS}
RELEASE = {way: "-" + way.name.lower() for way in DIRECTIONS}
ACTIONS = frozenset([*PRESS.values(), *RELEASE.values(), PAUSE])


class Style(StrEnum):
    MANUAL = "manual"
    GLIDE = "glide"

    @property
    def other(self) -> "Style":
        return Style.GLIDE if self is Style.MANUAL else Style.MANUAL


class Category(StrEnum):
    SET_SEED = "set-seed"
    FIRST_SIGHT = "first-sight"
