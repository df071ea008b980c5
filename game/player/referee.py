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
    OUT_OF_SIGHT = auto()
    """It was open when the room was last seen, which is too long ago to go by."""
    NAME_IN_DOUBT = auto()
    OVER = auto()

    @property
    def open(self) -> bool:
        return self in (Access.ONE_TRY, Access.ANY_TRIES)


class Meaning(Enum):
    """What the latest round means for an attempt."""

    NOTHING = auto()
    COUNTS = auto()
    PRACTICE = auto()
    OUT_OF_SIGHT = auto()
    OPEN_ELSEWHERE = auto()


class Referee:
    def __init__(self, classroom: Classroom, progress: Progress) -> None:
        self._classroom, self._progress = classroom, progress
        self._offered = ""
        self._seen_open = ""

    def has_just_ended(self) -> bool:
        """True once, when a round is seen to end. If it is reopened, it is offered anew."""
        round, before = self._classroom.round, self._seen_open
        self._seen_open = round.id if round and round.open else ""
        if ended := bool(round and not round.open and round.id == before):
            self._offered = ""
        return ended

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
        if self._classroom.name_in_doubt:
            return Access.NAME_IN_DOUBT
        # Here, or on another computer: a second try could only spoil the first.
        here = self._progress.has_entered(round.id, self._classroom.hidden_tries)
        if round.one_try and (here or self._classroom.is_home(self._progress.player)):
            return Access.TRIED
        if self._classroom.out_of_sight:
            return Access.OUT_OF_SIGHT
        return Access.ONE_TRY if round.one_try else Access.ANY_TRIES

    def allows_classmates(self, maze: Maze, blind: bool) -> bool:
        """At first sight they would show the way, so they wait for the player's own finish."""
        round = self._classroom.round
        if not (round and self.is_on(maze)) or blind:
            return False
        return not round.one_try or self.access() in (Access.TRIED, Access.OVER)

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
        if access is Access.OUT_OF_SIGHT:
            return Meaning.OUT_OF_SIGHT
        # A maze that lay open when the round started must not use up the one try.
        counts = access is Access.ANY_TRIES or (access is Access.ONE_TRY and blind)
        return Meaning.COUNTS if counts else Meaning.PRACTICE

    def admit(self, maze: Maze, blind: bool, attempt_id: str) -> str:
        """The id of the round that an attempt begins in, if it counts in one."""
        round = self._classroom.round
        if not round or self.before(maze, blind) is not Meaning.COUNTS:
            return ""
        if round.one_try:
            self._progress.use_try(round.id, self._classroom.hidden_tries, attempt_id)
        return round.id

    def since(self, maze: Maze, admitted: str) -> Meaning:
        """For an attempt that has begun. It counts however late it ends."""
        round = self._classroom.round
        if round and self.is_on(maze):
            return Meaning.COUNTS if admitted == round.id else Meaning.PRACTICE
        return self.before(maze, blind=False)
