"""One player at one maze, over any number of attempts."""

from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, auto

from game.maze.maze import Maze
from game.player.attempt import Attempt, Phase
from game.player.classroom import Classroom
from game.player.ghosts import Ghost, Rivals, live_ghosts
from game.player.progress import Progress
from game.player.referee import Meaning, Referee
from game.rules.events import Event
from game.rules.inputs import Category, Style
from game.rules.medals import Medal, medal_for
from game.rules.origin import Origin
from game.rules.presets import preset_of
from game.rules.replay import Replay
from game.rules.run import rules_for
from game.rules.splits import Gap, compare
from game.store.records import History


@dataclass(frozen=True)
class Finish:
    replay: Replay
    medal: Medal | None
    """None for an assisted run."""
    old_record: int | None
    """The best time in this category before this run."""
    gaps: list[Gap]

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
        self.maze, self.origin, self.style, self.rivals = maze, origin, style, rivals
        self._progress, self._classroom = progress, classroom
        self._referee = Referee(classroom, progress)

    def start(self, now: float, first_sight: bool = False) -> None:
        """A maze that has been seen is set-seed, but a round's one try still counts down."""
        one_try = self.counts and self._referee.needs_countdown(self.maze)
        unseen = (first_sight or one_try) and not self._progress.has_seen(self.maze)
        self.category = Category.FIRST_SIGHT if unseen else Category.SET_SEED
        self.attempt = Attempt(self.maze, self.style, unseen or one_try, now)
        self.state = State.NOT_BEGUN
        self.finish: Finish | None = None
        self.round = ""
        """The id of the round that this attempt began in."""
        self._summon_ghosts()
        if not self.attempt.blind:
            self._progress.see(self.maze)

    def restart(self, now: float) -> None:
        # A countdown that is restarted has shown nothing yet.
        self.start(now, first_sight=self.attempt.phase is Phase.COUNTDOWN)

    def _summon_ghosts(self) -> None:
        self.rivals.fetch()
        self._rival = self.rivals.chosen
        self.ghosts: list[Ghost] = [] if self.attempt.blind else self.rivals.ghosts()

    def next_ghost(self) -> None:
        self.rivals.cycle()
        self._summon_ghosts()

    @property
    def player(self) -> str:
        return self._progress.player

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

    @property
    def hint_spoils_round(self) -> bool:
        return bool(self.round) and not self.attempt.assisted

    def splits(self) -> tuple[int, ...]:
        return self.attempt.splits.reached(self.attempt.ticks)

    def gaps(self) -> list[Gap]:
        if self.finish:
            return self.finish.gaps
        history = self.history
        return compare(self.splits(), history.best.splits if history.best else (), history.golds)

    def update(self, now: float) -> list[Event]:
        attempt = self.attempt
        events = attempt.update(now)
        begun = attempt.phase in (Phase.RUNNING, Phase.OVER)
        if self.state is State.NOT_BEGUN and begun and not self.counts:
            self.state = State.OFF_THE_RECORD
        if self.state is State.NOT_BEGUN and begun:
            self.state, self.round = State.BEGUN, self._referee.admit(self.maze, attempt.blind)
            self._progress.begin_attempt(self.maze, self.round)
            self._classroom.note_attempt(self.maze)
        if self.state is State.BEGUN and self.round:
            self._classroom.show(attempt.id, self.round, attempt.run)
        if self.state is State.BEGUN and attempt.run.finished:
            self.state, self.finish = State.KEPT, self._finish()
        if self.state is State.NOT_BEGUN:
            self.rivals.fetch()
            if self.rivals.chosen is not self._rival:
                self._summon_ghosts()
        else:
            for ghost in self.ghosts:
                ghost.run.advance(attempt.run.tick)
        return events

    def classmates(self, now: float) -> list[Ghost]:
        allowed = self._referee.allows_classmates(self.maze, self.secret)
        race = self._classroom.classmates(self.maze, now) if allowed else None
        return live_ghosts(race, now) if race else []

    def _finish(self) -> Finish:
        attempt, maze = self.attempt, self.maze
        replay = Replay(
            level=maze.level,
            inputs=tuple(attempt.inputs),
            ticks=attempt.ticks,
            player=self.player,
            category=self.category,
            style=attempt.run.style,
            assisted=attempt.assisted,
            id=attempt.id,
            date=datetime.now(UTC).isoformat(timespec="milliseconds"),
            fingerprint=maze.fingerprint,
            round=self.round,
            origin=self.origin,
            rules=rules_for(maze),
        )
        preset = preset_of(maze) if self.category is Category.FIRST_SIGHT else None
        board = preset.id if preset else maze.fingerprint
        record = self._progress.records.on_board(board, self.category).best
        medal = None if attempt.assisted else medal_for(replay.ticks, maze.route_steps)
        finish = Finish(replay, medal, record.ticks if record else None, self.gaps())
        before = self.history.best
        self._classroom.hand_in(replay)
        self._progress.keep(replay, maze, self.splits())
        self.rivals.finished(replay, best=self.history.best is not before)
        return finish
