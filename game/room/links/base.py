"""Every link offers these two ends."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from game.room.model.messages import Arrival, Bulletin, Hello, Line, Note, Steps
from game.room.model.round_clock import RoundClock

T = TypeVar("T")
MOST_WAITING = 20_000


class Address(NamedTuple):
    """An address stands for one running game."""

    sender: str
    session: str


@dataclass(frozen=True)
class Post:
    """A post is all that the host has to say at one moment."""

    bulletin: Bulletin
    notes: Mapping[Address, Note]
    handouts: Mapping[str, bytes]
    """These are the files that the bulletin names, by id."""
    clock: RoundClock


class HostLink(Protocol):
    """This is the host's end. None of its methods waits, and any thread may call them."""

    def post(self, post: Post) -> None:
        """Say this from now on, to whoever listens."""

    def live(self) -> list[Arrival]:
        """Returns the hellos and steps that have come since the last call."""

    def letters(self) -> list[Arrival]:
        """Returns the letters that have come. One comes again until it has a receipt."""

    def pass_on(self, lines: Sequence[Line]) -> None:
        """Show these to the class."""


class Heard(NamedTuple):
    """This is the last that a pupil's game has had from the host."""

    host: str
    """This is the host's key."""
    bulletin: Bulletin
    note: Note | None
    at: float
    """It says when the host was last known to be at work, by this computer's clock."""
    elapsed: float
    running: bool
    """These two give the round's clock at that moment."""


class PupilLink(Protocol):
    """This is a pupil's end. Its methods may be slow, and raise MazerunError for trouble."""

    def listen(self) -> Heard | None:
        """Returns None if no host has ever been there."""

    def connect(self) -> bool:
        """Get ready to `say`. Returns whether the host has missed what was said before."""

    def say(self, messages: Sequence[Hello | Steps]) -> None:
        """Send them at once, or not at all."""

    def deliver(self, letter_id: str, signed: bytes) -> None:
        """Leave a letter where the host will find it. Doing so twice does no harm."""

    def fetch(self, handout_id: str) -> bytes: ...

    def classmates(self) -> list[Line]:
        """Returns the lines of the round that have come since the last call."""

    def close(self) -> None: ...


def drain(queue: deque[T]) -> list[T]:
    """Take what is there, while another thread may be adding more."""
    return [queue.popleft() for _ in range(len(queue))]
