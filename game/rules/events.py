"""What happens in a run. The window turns these into pictures and sound."""

from msgspec import Struct

from game.maze.grid import Direction


class Stepped(Struct, frozen=True):
    """A step begins on `tick` and takes `ticks`. It enters `target` and ends on `landing`."""

    tick: int
    ticks: int
    origin: int
    direction: Direction
    target: int
    landing: int


class Scraped(Struct, frozen=True):
    """A key held too early grazes the wall on that side."""

    cell: int
    side: Direction


class Bumped(Struct, frozen=True):
    cell: int
    side: Direction


class Teleported(Struct, frozen=True):
    origin: int
    landing: int


class Finished(Struct, frozen=True):
    ticks: int


class TimedOut(Struct, frozen=True):
    ticks: int


Event = Stepped | Scraped | Bumped | Teleported | Finished | TimedOut
