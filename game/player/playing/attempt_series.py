"""A series is all the attempts that one player makes at a maze while it is open."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from msgspec import structs

from game.maze.maze import Maze
from game.player.classroom.membership import Classroom
from game.player.classroom.referee import Meaning, Referee
from game.player.playing.attempt import Checkpoint, Phase, utc_now
from game.player.playing.ghosts import Ghost, Rival, Rivals, live_ghosts
from game.player.playing.turn_attempt import attempt_at
from game.player.progress.tracker import PastAttempt, Progress
from game.rules.events import Event
from game.rules.inputs import Category, Style
from game.rules.looks import USUAL_LOOK
from game.rules.medals import Medal, medal_for
from game.rules.origin import Origin, OriginKind
from game.rules.perfect import perfect_ticks
from game.rules.replay import Replay
from game.rules.splits import Gap, best_segments, compare
from game.store.progress.attempt_counts import Unfinished
from game.store.progress.records import History, PlayerRecords
from game.store.progress.runs import preset_for
from game.store.settings import GhostChoice

_CATCH_UP = 10_000


@dataclass
class Finish:
    replay: Replay
    medal: Medal | None
    gaps: list[Gap]
    rival: tuple[GhostChoice, Rival] | None
    old_record: int | None = None
    """The time to beat was the best in this category, or else on this maze."""
    sum_of_best: int = 0
    """This adds up the best segments of this attempt and all that share its record."""
    is_first: bool = False
    """The player had never finished this maze before."""

    @property
    def is_record(self) -> bool:
        return bool(self.medal and self.old_record and self.replay.ticks < self.old_record)


class RecordState(Enum):
    """These say how much of the current attempt has been put on record."""

    NOT_BEGUN = auto()
    BEGUN = auto()
    KEPT = auto()
    OFF_THE_RECORD = auto()


class AttemptSeries:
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
        self.state = RecordState.NOT_BEGUN
        self.maze, self.origin, self.style, self.rivals = maze, origin, style, rivals
        self._progress, self._classroom = progress, classroom
        self._referee = Referee(classroom, progress)

    def start(self, now: float, first_sight: bool = False) -> None:
        """Start an attempt. A seen maze is set-seed, but a round's one try still counts down."""
        self.give_up()
        self.player = self._progress.player
        one_try = self.counts and self._referee.needs_countdown(self.maze)
        unseen = self._daily_is_due or (
            (first_sight or one_try) and not self._progress.has_seen(self.maze)
        )
        self.category = Category.FIRST_SIGHT if unseen else Category.SET_SEED
        self.attempt = attempt_at(self.maze, self.style, unseen or one_try, now)
        if self.checkpoint:
            self.attempt.go_to(self.checkpoint)
        self.attempt.assisted = self.counts and self._progress.has_peeked(self.maze)
        self._golds: tuple[int, ...] | None = None
        self.state = RecordState.NOT_BEGUN
        self.finish: Finish | None = None
        self.round = ""
        """This is the id of the round that the attempt began in, if any."""
        self._summon_ghosts()
        if not self.attempt.blind:
            self._progress.see(self.maze)

    @property
    def _daily_is_due(self) -> bool:
        """Says whether this is a daily maze at which the player still has their first try."""
        is_daily = self.origin.kind is OriginKind.DAILY
        return is_daily and not self._progress.has_seen_by_name(self.maze)

    @property
    def has_one_try(self) -> bool:
        """Says whether only the next attempt counts, in a round or for the day."""
        return self._daily_is_due or self._referee.may_have_one_try(self.maze)

    def give_up(self) -> None:
        """Record a begun attempt as unfinished, since its segments may still be the best."""
        if self.state is RecordState.BEGUN:
            splits = () if self.attempt.assisted else self.splits()
            self._progress.note_unfinished(
                self.attempt.id, structs.replace(self._begun, splits=splits), self.player
            )
            self.state = RecordState.OFF_THE_RECORD

    def restart(self, now: float) -> None:
        # A countdown that is restarted has shown nothing yet.
        self.start(now, first_sight=self.attempt.phase is Phase.COUNTDOWN)

    def _fetch_rivals(self) -> None:
        if self.counts:
            self.rivals.fetch()

    def _summon_ghosts(self) -> None:
        self._fetch_rivals()
        self._chosen = self.rivals.chosen
        self.ghosts: list[Ghost] = [] if self.attempt.blind else self.rivals.ghosts()
        if self.checkpoint and self.rivals.current == "friend":
            self.ghosts = [Ghost("", self.checkpoint.run.branch())]
        self.rival = (self.rivals.current, self._chosen) if self._chosen and self.ghosts else None
        if self.maze.by_turns:
            # A ghost would give the puzzle away, so a rival is only a count of steps to beat.
            self.ghosts = []

    def next_ghost(self) -> None:
        self.rivals.cycle()
        self._summon_ghosts()

    @property
    def perfect(self) -> int:
        return perfect_ticks(self.maze)

    def tries(self) -> list[PastAttempt]:
        return self._progress.tries(self.maze.fingerprint, self.history)

    @property
    def golds(self) -> tuple[int, ...]:
        """Returns the best time for each segment before this attempt."""
        if self._golds is None and self._progress.loaded:
            self._golds = best_segments(one.splits for one in self.tries())
        return self._golds or ()

    @property
    def secret(self) -> bool:
        """Says whether the code and the splits are hidden."""
        return self.attempt.blind and self.attempt.phase is not Phase.OVER

    @property
    def history(self) -> History:
        return self._progress.records.on_maze(self.maze.fingerprint)

    @property
    def attempts(self) -> int:
        """Returns the number of attempts, counting this one even before it has begun."""
        return self._progress.attempts(self.maze.fingerprint) + (
            self.state is RecordState.NOT_BEGUN
        )

    @property
    def meaning(self) -> Meaning:
        if not self.counts:
            return Meaning.NOTHING
        if self.state is RecordState.NOT_BEGUN:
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
        if attempt.phase is Phase.COUNTDOWN and self.counts:
            attempt.head_start = self._referee.ticks_used(self.maze)
        events = attempt.update(now)
        begun = attempt.phase in (Phase.RUNNING, Phase.OVER)
        if self.state is RecordState.NOT_BEGUN and begun and not self.counts:
            self.state = RecordState.OFF_THE_RECORD
        if self.state is RecordState.NOT_BEGUN and begun:
            self.state = RecordState.BEGUN
            self.round = self._referee.admit(self.maze, attempt.blind, attempt.id)
            self.player, preset = (
                self._progress.player,
                preset_for(self.origin, self.category, self.maze),
            )
            self._begun = Unfinished(utc_now(), self.maze.fingerprint, self.category, preset)
            self._progress.see(self.maze)
            if self.origin.kind is OriginKind.DAILY:
                self._progress.use_daily(self.origin.key)
            self._progress.begin_attempt(attempt.id, self._begun)
            self._classroom.note_attempt(self.player, self.maze)
        if self.state is RecordState.BEGUN and self.round and (pupil := self._classroom.pupil):
            pupil.show(attempt.id, attempt.run, attempt.assisted)
        if self.state is RecordState.BEGUN and attempt.run.finished:
            self.state, self.finish = RecordState.KEPT, self._finish()
        if self.state is RecordState.NOT_BEGUN:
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
        medal = None if attempt.assisted else medal_for(replay.ticks, self.perfect)
        finish, before = Finish(replay, medal, self.gaps(), self.rival), self.history.best
        self._classroom.hand_in(replay)
        judge = partial(self._compare, finish, self._begun.preset, self.splits())
        self._progress.keep(replay, maze, self.splits(), judge)
        self.rivals.finished(Rival(replay, self.splits()), best=self.history.best is not before)
        return finish

    def _compare(
        self, finish: Finish, preset: str, splits: tuple[int, ...], earlier: PlayerRecords
    ) -> None:
        fingerprint, category = self.maze.fingerprint, finish.replay.category
        history = earlier.on_maze(fingerprint)
        record = earlier.on_board(preset or fingerprint, category).best or history.best
        finish.old_record, finish.is_first = record.ticks if record else None, not history.runs
        # A preset's record is shared by many mazes, and so are its segments.
        tries = self._progress.tries_on_board(preset, category) if preset else self.tries()
        own = () if finish.replay.assisted else splits
        finish.sum_of_best = sum(best_segments([own, *(one.splits for one in tries)]))
