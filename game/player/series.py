"""One player at one maze, over any number of attempts."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from msgspec import structs

from game.maze.maze import Maze
from game.player.attempt import Attempt, Checkpoint, Phase, utc_now
from game.player.classroom import Classroom
from game.player.ghosts import Ghost, Rival, Rivals, live_ghosts
from game.player.progress import Progress, Try
from game.player.referee import Meaning, Referee
from game.rules.events import Event
from game.rules.inputs import Category, Style
from game.rules.looks import USUAL_LOOK
from game.rules.medals import Medal, medal_for
from game.rules.origin import Origin
from game.rules.perfect import perfect_ticks
from game.rules.replay import Replay
from game.rules.splits import Gap, best_segments, compare
from game.store.attempt_counts import Unfinished
from game.store.records import History
from game.store.runs import preset_for
from game.store.settings import GhostChoice

_CATCH_UP = 10_000


@dataclass(frozen=True)
class Finish:
    replay: Replay
    medal: Medal | None
    """None for an assisted run."""
    old_record: int | None
    """The best time in this category before this run."""
    gaps: list[Gap]
    rival: tuple[GhostChoice, Rival] | None
    is_first: bool
    """Whether the player had never finished this maze."""

    @property
    def is_record(self) -> bool:
        return bool(self.medal and self.old_record and self.replay.ticks < self.old_record)


class State(Enum):
    """How much of the current attempt has been put on record."""

    NOT_BEGUN = auto()
    BEGUN = auto()
    KEPT = auto()
    OFF_THE_RECORD = auto()


class Series:
    def __init__(
        self,
        maze: Maze,
        origin: Origin,
        style: Style,
        rivals: Rivals,
        progress: Progress,
        classroom: Classroom,
        counts: bool = True,
    ) -> None:
        self.counts = counts
        self.look = USUAL_LOOK
        self.checkpoint: Checkpoint | None = None
        self.state = State.NOT_BEGUN
        self.maze, self.origin, self.style, self.rivals = maze, origin, style, rivals
        self._progress, self._classroom = progress, classroom
        self._referee = Referee(classroom, progress)

    def start(self, now: float, first_sight: bool = False) -> None:
        """A maze that has been seen is set-seed, but a round's one try still counts down."""
        self.give_up()
        self.player = self._progress.player
        one_try = self.counts and self._referee.needs_countdown(self.maze)
        unseen = (first_sight or one_try) and not self._progress.has_seen(self.maze)
        self.category = Category.FIRST_SIGHT if unseen else Category.SET_SEED
        self.attempt = Attempt(self.maze, self.style, unseen or one_try, now)
        if self.checkpoint:
            self.attempt.go_to(self.checkpoint)
        self.attempt.assisted = self.counts and self._progress.has_peeked(self.maze)
        self._golds: tuple[int, ...] | None = None
        self.state = State.NOT_BEGUN
        self.finish: Finish | None = None
        self.round = ""
        """The id of the round that this attempt began in."""
        self._summon_ghosts()
        if not self.attempt.blind:
            self._progress.see(self.maze)

    def give_up(self) -> None:
        """Its segments may still be the best."""
        if self.state is State.BEGUN:
            splits = () if self.attempt.assisted else self.splits()
            self._progress.note_unfinished(
                self.attempt.id, structs.replace(self._begun, splits=splits), self.player
            )
            self.state = State.OFF_THE_RECORD

    def restart(self, now: float) -> None:
        # A countdown that is restarted has shown nothing yet.
        self.start(now, first_sight=self.attempt.phase is Phase.COUNTDOWN)

    def _fetch_rivals(self) -> None:
        """A run that makes no record has no choice of ghosts."""
        if self.counts:
            self.rivals.fetch()

    def _summon_ghosts(self) -> None:
        self._fetch_rivals()
        self._chosen = self.rivals.chosen
        self.ghosts: list[Ghost] = [] if self.attempt.blind else self.rivals.ghosts()
        if self.checkpoint and self.rivals.current == "friend":
            self.ghosts = [Ghost("", self.checkpoint.run.branch())]
        self.rival = (self.rivals.current, self._chosen) if self._chosen and self.ghosts else None

    def next_ghost(self) -> None:
        self.rivals.cycle()
        self._summon_ghosts()

    @property
    def perfect(self) -> int:
        return perfect_ticks(self.maze.route_steps)

    def tries(self) -> list[Try]:
        return self._progress.tries(self.maze.fingerprint, self.history)

    @property
    def golds(self) -> tuple[int, ...]:
        """The best segments before this attempt."""
        if self._golds is None and self._progress.loaded:
            self._golds = best_segments(one.splits for one in self.tries())
        return self._golds or ()

    @property
    def secret(self) -> bool:
        """Whether the code and the splits are hidden."""
        return self.attempt.blind and self.attempt.phase is not Phase.OVER

    @property
    def history(self) -> History:
        return self._progress.records.on_maze(self.maze.fingerprint)

    @property
    def attempts(self) -> int:
        """Counting this one, whether or not it has begun."""
        return self._progress.attempts(self.maze.fingerprint) + (self.state is State.NOT_BEGUN)

    @property
    def meaning(self) -> Meaning:
        if not self.counts:
            return Meaning.NOTHING
        if self.state is State.NOT_BEGUN:
            return self._referee.before(self.maze, self.attempt.blind)
        return self._referee.since(self.maze, self.round)

    def splits(self) -> tuple[int, ...]:
        return self.attempt.splits.reached(self.attempt.ticks)

    def gaps(self) -> list[Gap]:
        if self.finish:
            return self.finish.gaps
        against = self.rival[1] if self.rival else self.history.best
        return compare(self.splits(), against.splits if against else (), self.golds)

    def update(self, now: float) -> list[Event]:
        attempt = self.attempt
        events = attempt.update(now)
        begun = attempt.phase in (Phase.RUNNING, Phase.OVER)
        if self.state is State.NOT_BEGUN and begun and not self.counts:
            self.state = State.OFF_THE_RECORD
        if self.state is State.NOT_BEGUN and begun:
            self.state = State.BEGUN
            self.round = self._referee.admit(self.maze, attempt.blind, attempt.id)
            self.player, preset = (
                self._progress.player,
                preset_for(self.origin, self.category, self.maze),
            )
            self._begun = Unfinished(utc_now(), self.maze.fingerprint, self.category, preset)
            self._progress.see(self.maze)
            self._progress.begin_attempt(attempt.id, self._begun)
            self._classroom.note_attempt(self.maze)
        if self.state is State.BEGUN and self.round:
            self._classroom.show(attempt.id, self.round, attempt.run)
        if self.state is State.BEGUN and attempt.run.finished:
            self.state, self.finish = State.KEPT, self._finish()
        if self.state is State.NOT_BEGUN:
            self._fetch_rivals()
            if self.rivals.chosen is not self._chosen:
                self._summon_ghosts()
        else:
            self._advance_ghosts(int(attempt.time) + 1)
        return events

    def _advance_ghosts(self, tick: int) -> None:
        for ghost in self.ghosts:
            # One whose step lasts until then is shown rightly as it is.
            if not (step := ghost.run.step) or step.tick + step.ticks < tick:
                # One that is called up late in a long run catches up over some frames.
                ghost.run.advance(min(tick, ghost.run.tick + _CATCH_UP))

    def classmates(self, now: float) -> list[Ghost]:
        allowed = self._referee.allows_classmates(self.maze, self.secret)
        race = self._classroom.classmates(self.maze, now) if allowed else None
        return live_ghosts(race, now, self._classroom.look_of) if race else []

    def _finish(self) -> Finish:
        attempt, maze = self.attempt, self.maze
        replay = replace(
            attempt.replay(self.player, self.category, self.look),
            round=self.round,
            origin=self.origin,
        )
        board = self._begun.preset or maze.fingerprint
        record = self._progress.records.on_board(board, self.category).best
        medal = None if attempt.assisted else medal_for(replay.ticks, self.perfect)
        old_record, is_first = record.ticks if record else None, not self.history.runs
        finish = Finish(replay, medal, old_record, self.gaps(), self.rival, is_first)
        before = self.history.best
        self._classroom.hand_in(replay)
        self._progress.keep(replay, maze, self.splits())
        self.rivals.finished(Rival(replay, self.splits()), best=self.history.best is not before)
        return finish
