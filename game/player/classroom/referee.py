"""The referee alone decides what the room's round means for a player and an attempt."""

from enum import Enum, auto

from game.maze.maze import Maze
from game.player.classroom.membership import Classroom
from game.player.progress.tracker import Progress
from game.rules.inputs import TICKS_PER_SECOND


class Access(Enum):
    """These say whether, and how often, the player may run in the latest round."""

    NO_ROUND = auto()
    ONE_TRY = auto()
    TRY_UNDER_WAY = auto()
    """The one try was begun and left. It can be taken up again, with its clock running on."""
    ANY_TRIES = auto()
    TRIED = auto()
    OUT_OF_SIGHT = auto()
    """The round was open when the host was last heard, and the host is not heard now."""
    JOINING = auto()
    """The host has not let the player in yet."""
    NAME_IN_DOUBT = auto()
    OVER = auto()

    @property
    def open(self) -> bool:
        return self.one_try or self is Access.ANY_TRIES

    @property
    def one_try(self) -> bool:
        return self in (Access.ONE_TRY, Access.TRY_UNDER_WAY)


class Meaning(Enum):
    """These say whether an attempt counts in the latest round."""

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
        """Returns True once when a round ends. If it is reopened, it is offered anew."""
        round, before = self._classroom.round, self._seen_open
        self._seen_open = round.id if round and round.open else ""
        if ended := bool(round and not round.open and round.id == before):
            self._offered = ""
        return ended

    def offer_is_due(self) -> bool:
        round = self._classroom.round
        if not (pupil := self._classroom.pupil) or not round or round.id == self._offered:
            return False
        access = self.access()
        return access.open or (access is Access.JOINING and not pupil.identity.player)

    def note_offer(self) -> None:
        """Notes that the player has been told of the round, so it is not offered again."""
        self._offered = self._classroom.round.id if self._classroom.round else ""

    def access(self) -> Access:
        pupil, round, note = self._classroom.pupil, self._classroom.round, self._classroom.note
        if not (pupil and round) or pupil.is_left_out:
            return Access.NO_ROUND
        if not round.open:
            return Access.OVER
        if self._classroom.name_in_doubt:
            return Access.NAME_IN_DOUBT
        own, used = pupil.own_try(round), self.seconds_used()
        is_spent = (own and own.finished) or (used is not None and 0 < round.time_limit <= used)
        if round.one_try and (is_spent or (note and note.home)):
            return Access.TRIED
        if not self._classroom.hosted:
            return Access.OUT_OF_SIGHT
        # Only the host knows whether the one try was had on another computer.
        if pupil.identity.lesson != round.lesson or (round.one_try and not note):
            return Access.JOINING
        if not round.one_try:
            return Access.ANY_TRIES
        return Access.ONE_TRY if used is None else Access.TRY_UNDER_WAY

    def seconds_used(self) -> float | None:
        """Returns how long ago the player began their one try, if they have."""
        pupil, round, note = self._classroom.pupil, self._classroom.round, self._classroom.note
        if not (pupil and round and round.one_try):
            return None
        if own := pupil.own_try(round):
            return max(0.0, pupil.reader.elapsed - own.began)
        # The game may have been stopped before it could tell the host.
        entered = self._progress.has_entered(round.id, note.void_tries if note else ())
        return max(0.0, pupil.reader.elapsed) if entered else None

    def ticks_used(self, maze: Maze) -> int:
        """Returns the ticks already on the clock of an attempt that takes a try up again."""
        goes_on = self.is_on(maze) and self.access() is Access.TRY_UNDER_WAY and not maze.by_turns
        return int((self.seconds_used() or 0) * TICKS_PER_SECOND) if goes_on else 0

    def allows_classmates(self, maze: Maze, blind: bool) -> bool:
        """With one try, classmates would show the way, so they appear after the player's finish."""
        round = self._classroom.round
        if not (round and self.is_on(maze)) or blind:
            return False
        return not round.one_try or self.access() in (Access.TRIED, Access.OVER)

    def is_on(self, maze: Maze) -> bool:
        round = self._classroom.round
        return round is not None and round.fingerprint == maze.fingerprint

    def needs_countdown(self, maze: Maze) -> bool:
        return self.is_on(maze) and self.access().one_try

    def is_joining(self, maze: Maze) -> bool:
        """Returns whether the host has yet to say what a run in this maze would mean."""
        return self.is_on(maze) and self.access() is Access.JOINING

    def may_have_one_try(self, maze: Maze) -> bool:
        round = self._classroom.round
        return self.needs_countdown(maze) or bool(round and round.one_try and self.is_joining(maze))

    def before(self, maze: Maze, blind: bool) -> Meaning:
        """Returns what the round would mean for an attempt that began now."""
        access = self.access()
        if not self.is_on(maze):
            return Meaning.OPEN_ELSEWHERE if access.open else Meaning.NOTHING
        if access is Access.OUT_OF_SIGHT:
            return Meaning.OUT_OF_SIGHT
        # A maze that lay open when the round started must not use up the one try.
        counts = access is Access.ANY_TRIES or (access.one_try and blind)
        return Meaning.COUNTS if counts else Meaning.PRACTICE

    def admit(self, maze: Maze, blind: bool, attempt_id: str) -> str:
        """Enters a new attempt in the round if it counts there, and returns the round's id."""
        pupil, round, note = self._classroom.pupil, self._classroom.round, self._classroom.note
        if not (pupil and round) or self.before(maze, blind) is not Meaning.COUNTS:
            return ""
        entry = pupil.enter(round, attempt_id, pupil.reader.elapsed - (self.seconds_used() or 0))
        if round.one_try:
            self._progress.use_try(round.id, note.void_tries if note else (), entry.attempt)
        return round.id

    def since(self, maze: Maze, admitted: str) -> Meaning:
        """Returns what the round means for a begun attempt, which counts however late it ends."""
        round = self._classroom.round
        if round and self.is_on(maze):
            return Meaning.COUNTS if admitted == round.id else Meaning.PRACTICE
        return self.before(maze, blind=False)
