"""What happens in a run. The window turns these into pictures and sound."""

from msgspec import Struct

from game.maze.grid import Direction


class Stepped(Struct, frozen=True, gc=False):
    """A step begins on `tick` and takes `ticks`. It enters `target` and ends on `landing`."""

    tick: int
    ticks: int
    origin: int
    direction: Direction
    target: int
    landing: int
    carried: int = 0
    """What the runner holds once it is over."""


class Scraped(Struct, frozen=True):
    """A key held too early grazes the wall on that side."""

    cell: int
    side: Direction


class Bumped(Struct, frozen=True):
    cell: int
    side: Direction


class Locked(Struct, frozen=True):
    """The runner has met a door, and lacks the key of this number."""

    door: int
    key: int


class FoundKey(Struct, frozen=True):
    cell: int
    key: int


class FoundCheese(Struct, frozen=True):
    cell: int
    left: int


class PassedGate(Struct, frozen=True):
    cell: int


class Teleported(Struct, frozen=True):
    origin: int
    landing: int


class Finished(Struct, frozen=True):
    ticks: int


class TimedOut(Struct, frozen=True):
    ticks: int


PieceEvent = Locked | FoundKey | FoundCheese | PassedGate
Event = Stepped | Scraped | Bumped | Teleported | Finished | TimedOut | PieceEvent
