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
    chase: tuple[int, ...] = ()
    """It holds any Minotaur's cell before this turn, and after each of his two steps."""

    @property
    def minotaur(self) -> int | None:
        return self.chase[-1] if self.chase else None


class Waited(Stepped, frozen=True, gc=False):
    """A wait is a step that enters the cell that it leaves. Its direction is the last step's."""


class Caught(Struct, frozen=True):
    cell: int


class Scraped(Struct, frozen=True):
    """The runner grazes the wall on that side, because a direction was held too early."""

    cell: int
    side: Direction


class Bumped(Struct, frozen=True):
    cell: int
    side: Direction


class Locked(Struct, frozen=True):
    """The runner has met a door, and lacks the key of this number."""

    door: int
    key: int


class PickedUp(Struct, frozen=True):
    cell: int


class FoundKey(PickedUp, frozen=True):
    key: int


class FoundCheese(PickedUp, frozen=True):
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


Event = (
    Stepped
    | Scraped
    | Bumped
    | Teleported
    | Finished
    | TimedOut
    | Locked
    | PickedUp
    | PassedGate
    | Caught
)
