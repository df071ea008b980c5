"""What happens in a run. The window turns these into pictures and sound."""

from typing import NamedTuple

from game.maze.grid import Direction


class Stepped(NamedTuple):
    """A step begins on `tick` and takes `ticks`. It enters `target` and ends on `landing`."""

    tick: int
    ticks: int
    origin: int
    direction: Direction
    target: int
    landing: int


class Scraped(NamedTuple):
    """A key held too early grazes the wall on that side."""

    cell: int
    side: Direction


class Bumped(NamedTuple):
    cell: int
    side: Direction


class Teleported(NamedTuple):
    origin: int
    landing: int


class Finished(NamedTuple):
    ticks: int


class TimedOut(NamedTuple):
    ticks: int


Event = Stepped | Scraped | Bumped | Teleported | Finished | TimedOut
