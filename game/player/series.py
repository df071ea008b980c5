"""One player at one maze, over any number of attempts."""

from dataclasses import dataclass
from datetime import UTC, datetime

from game.maze.maze import Maze
from game.player.attempt import Attempt, Phase
from game.player.ghosts import Ghost, Rivals
from game.player.profile import Profile
from game.room.folder import Round
from game.rules.events import Event
from game.rules.inputs import Category, Style
from game.rules.medals import Medal, medal_for
from game.rules.presets import preset_of
from game.rules.replay import Replay
from game.rules.splits import Gap, compare
from game.store.files import unique_id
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


class Series:
    def __init__(
        self, profile: Profile, maze: Maze, style: Style, first_sight: bool, now: float
    ) -> None:
        self.profile = profile
        self.maze = maze
        self.rivals = Rivals(profile, maze)
        self.style = style
        self.attempt = Attempt(maze, self.style, False, now)
        self.restart(now, first_sight)

    def restart(self, now: float, first_sight: bool = False) -> None:
        """A maze that has been seen is set-seed, but a round's one try still counts down."""
        round = self._round_on_offer()
        one_try = bool(round and round.one_try)
        # A countdown that is restarted has shown nothing yet.
        first_sight = first_sight or one_try or self.attempt.phase is Phase.COUNTDOWN
        unseen = first_sight and not self.profile.has_seen(self.maze)
        self.category = Category.FIRST_SIGHT if unseen else Category.SET_SEED
        blind = unseen or one_try
        self.attempt = Attempt(self.maze, self.style, blind, now)
        self.finish: Finish | None = None
        self.round = ""
        self.ghosts: list[Ghost] = []
        self._counted = False
        self.summon_ghosts()
        if not blind:
            self.profile.see(self.maze)

    def summon_ghosts(self) -> None:
        self.ghosts = [] if self.attempt.blind else self.rivals.ghosts()

    def switch_style(self) -> None:
        """From the next restart on, because a run has one style."""
        self.style = self.style.other
        self.profile.change(style=self.style)

    @property
    def secret(self) -> bool:
        """Whether the code and the splits are hidden."""
        return self.attempt.blind and self.attempt.phase is not Phase.OVER

    @property
    def history(self) -> History:
        return self.profile.records.on_maze(self.maze.fingerprint)

    @property
    def attempts(self) -> int:
        """Counting this one, whether or not it has begun."""
        counted = self.profile.counts.attempts(self.profile.player, self.maze.fingerprint)
        return counted + (not self._counted)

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
        if not self._counted and attempt.phase in (Phase.RUNNING, Phase.OVER):
            self._begin()
        if attempt.run.finished and not self.finish:
            self.finish = self._finish()
        if self._counted:
            for ghost in self.ghosts:
                ghost.run.advance(attempt.run.tick)
        if self.profile.link:
            self.profile.link.pupil.racing = attempt.phase is Phase.RUNNING
        return events

    def leave(self, now: float) -> None:
        """Keep a run that finished since the last frame."""
        self.update(now)
        if self.profile.link:
            self.profile.link.pupil.racing = False

    def _round_on_offer(self) -> Round | None:
        """The room's open round, if it is on this maze and the player may still enter it."""
        round = self.profile.open_round
        if round and round.fingerprint == self.maze.fingerprint:
            return None if self.profile.has_had_try(round) else round
        return None

    @property
    def round_note(self) -> str:
        """Whether this attempt counts in the room, or a round is waiting elsewhere."""
        round = self.profile.latest_round
        if not round:
            return ""
        if round.fingerprint != self.maze.fingerprint:
            return f"Round {round.number} is open" if self.waiting_round else ""
        counts = self.round == round.id if self._counted else self._round_to_enter()
        return f"Round {round.number}" if counts else "Practice"

    @property
    def waiting_round(self) -> Round | None:
        """An open round in another maze, which the player may still enter."""
        round = self.profile.open_round
        elsewhere = round and round.fingerprint != self.maze.fingerprint
        return round if round and elsewhere and not self.profile.has_had_try(round) else None

    def _round_to_enter(self) -> Round | None:
        round = self._round_on_offer()
        # A maze that lay open when the round started must not use up the one try.
        return None if round and round.one_try and not self.attempt.blind else round

    def _begin(self) -> None:
        round = self._round_to_enter()
        self._counted, self.round = True, round.id if round else ""
        self.profile.begin_attempt(self.maze, round)

    def _finish(self) -> Finish:
        attempt, maze = self.attempt, self.maze
        replay = Replay(
            level=maze.level,
            inputs=tuple(attempt.inputs),
            ticks=attempt.ticks,
            player=self.profile.player,
            category=self.category,
            style=attempt.run.style,
            assisted=attempt.assisted,
            id=unique_id(),
            date=datetime.now(UTC).isoformat(timespec="milliseconds"),
            fingerprint=maze.fingerprint,
            round=self.round,
        )
        preset = preset_of(maze) if self.category is Category.FIRST_SIGHT else None
        board = preset.name if preset else maze.fingerprint
        record = self.profile.records.on_board(board, self.category).best
        medal = None if attempt.assisted else medal_for(replay.ticks, maze.route_steps)
        finish = Finish(replay, medal, record.ticks if record else None, self.gaps())
        before = self.history.best
        self.profile.keep(replay, maze, self.splits())
        self.rivals.finished(replay, best=self.history.best is not before)
        return finish
