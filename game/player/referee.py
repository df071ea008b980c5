"""What the room's round means for the player, and for one attempt. Nothing else decides it."""

from enum import Enum, auto

from game.maze.maze import Maze
from game.player.classroom import Classroom
from game.player.progress import Progress


class Access(Enum):
    """How the latest round stands for the player."""

    NO_ROUND = auto()
    ONE_TRY = auto()
    ANY_TRIES = auto()
    TRIED = auto()
    OVER = auto()

    @property
    def open(self) -> bool:
        return self in (Access.ONE_TRY, Access.ANY_TRIES)


class Meaning(Enum):
    """What the latest round means for an attempt."""

    NOTHING = auto()
    COUNTS = auto()
    PRACTICE = auto()
    OPEN_ELSEWHERE = auto()


class Referee:
    def __init__(self, classroom: Classroom, progress: Progress) -> None:
        self._classroom, self._progress = classroom, progress
        self._offered = ""

    def offer_is_due(self) -> bool:
        round = self._classroom.round
        return round is not None and round.id != self._offered and self.access().open

    def note_offer(self) -> None:
        """The player knows of the round now."""
        self._offered = self._classroom.round.id if self._classroom.round else ""

    def access(self) -> Access:
        round = self._classroom.round
        if not round:
            return Access.NO_ROUND
        if not round.open:
            return Access.OVER
        if not round.one_try:
            return Access.ANY_TRIES
        # Here, or on another computer: a second try could only spoil the first.
        standing = self._classroom.standing_of(self._progress.player)
        elsewhere = standing is not None and standing.result.round == round.id
        return Access.TRIED if elsewhere or self._progress.has_entered(round.id) else Access.ONE_TRY

    def is_on(self, maze: Maze) -> bool:
        round = self._classroom.round
        return round is not None and round.fingerprint == maze.fingerprint

    def needs_countdown(self, maze: Maze) -> bool:
        return self.is_on(maze) and self.access() is Access.ONE_TRY

    def before(self, maze: Maze, blind: bool) -> Meaning:
        """For an attempt that would begin now."""
        access = self.access()
        if not self.is_on(maze):
            return Meaning.OPEN_ELSEWHERE if access.open else Meaning.NOTHING
        # A maze that lay open when the round started must not use up the one try.
        counts = access is Access.ANY_TRIES or (access is Access.ONE_TRY and blind)
        return Meaning.COUNTS if counts else Meaning.PRACTICE

    def admit(self, maze: Maze, blind: bool) -> str:
        """The id of the round that an attempt begins in, if it counts in one."""
        round = self._classroom.round
        return round.id if round and self.before(maze, blind) is Meaning.COUNTS else ""

    def since(self, maze: Maze, admitted: str) -> Meaning:
        """For an attempt that has begun. It counts however late it ends."""
        round = self._classroom.round
        if round and self.is_on(maze):
            return Meaning.COUNTS if admitted == round.id else Meaning.PRACTICE
        return self.before(maze, blind=False)
