"""The tracker keeps the player's runs, attempts and seen mazes on this computer."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from game.errors import MazerunError
from game.formats.text.clean import digest
from game.jobs import Job, Jobs
from game.language import tr, trn
from game.maze.maze import Maze
from game.player.notices import Notices
from game.rules.inputs import Category
from game.rules.origin import Origin, OriginKind
from game.rules.pack_replay import PackReplay
from game.rules.quick_play import stage_origin
from game.rules.replay import Replay
from game.store.progress.attempt_counts import AttemptCounts, Unfinished
from game.store.progress.records import History, PlayerRecords, Records
from game.store.progress.runs import (
    Record,
    file_name,
    load_records,
    save_run,
    sign_run,
    summarise,
    summarise_pack,
)

if TYPE_CHECKING:
    # The menu need not wait for the level reader.
    from game.store.levels.cards import Card
    from game.store.levels.packs import Listing


class PastAttempt(NamedTuple):
    date: str
    splits: tuple[int, ...]
    ticks: int | None
    """An attempt that was given up, or had a hint, has no time."""


Compare = Callable[[PlayerRecords], None]
"""A comparer judges a run by the earlier records, and again once all of them are read."""


class Progress:
    def __init__(self, player: Callable[[], str], jobs: Jobs, notices: Notices) -> None:
        self._player, self._jobs, self._notices = player, jobs, notices
        self._counts = AttemptCounts()
        self._records = Records()
        self._fresh: list[tuple[Record, Compare]] = []
        """These runs were finished before the records were read."""
        self._unsaved: list[Replay | PackReplay] = []
        self._loading: Job | None = None
        self.loaded = False

    @property
    def player(self) -> str:
        return self._player()

    @property
    def records(self) -> PlayerRecords:
        return self._records.of(self.player)

    def load(self) -> None:
        """Read the records in the background. The game is playable meanwhile."""

        def work(_: object) -> tuple[Records, list[str]]:
            problems = self._counts.load()
            self._counts.loaded.set()
            records, damaged = load_records()
            fresh = {record.file for record, _ in self._fresh}
            return Records(one for one in records if one.file not in fresh), problems + damaged

        self._loading = self._loading or self._jobs.start(work, lambda found: self._adopt(*found))

    def wait_until_seen_is_known(self) -> None:
        """Block until the seen mazes are read. Only background work may call it."""
        self._counts.loaded.wait()

    def _adopt(self, records: Records, problems: list[str]) -> None:
        self._records, self.loaded = records, True
        for record, compare in self._fresh:
            self._add(record, compare)
        if len(problems) == 1:
            self._notices.tell(problems[0])
        elif problems:
            self._notices.tell(
                trn(
                    "{problem} (and {count} more file; see `mazerun records`)",
                    "{problem} (and {count} more files; see `mazerun records`)",
                    len(problems) - 1,
                    problem=problems[0],
                )
            )

    @property
    def nameless_mazes(self) -> int:
        return len(self._records.of("").mazes)

    def claim_nameless(self) -> None:
        player = self.player
        for history in self._records.of("").boards.values():
            for run in history.runs:
                self._jobs.write(partial(sign_run, run.path, player))
        self._records = self._records.rename("", player)
        self._counts.hand_over(player)
        self._save_counts()

    def quick_stage(self) -> int:
        return next(stage for stage in count(1) if stage_origin(stage) not in self.records.origins)

    def has_finished(self, listing: "Listing", card: "Card") -> bool:
        """A level with one fixed maze is known by that maze, and any other by its file."""
        if card.maze and card.level and card.maze.level.seed == card.level.seed:
            return card.maze.fingerprint in self.records.mazes
        origins = listing.origin, Origin(OriginKind.TITLE, card.name)
        return any(origin in self.records.origins for origin in origins)

    def attempts(self, fingerprint: str) -> int:
        return self._counts.attempts(self.player, fingerprint)

    def tries(
        self, board: str, history: History, category: Category | None = None
    ) -> list[PastAttempt]:
        """Returns the attempts on a maze or preset, oldest first. `history` has the finished."""
        finished = (
            PastAttempt(run.date, (), None)
            if run.assisted
            else PastAttempt(run.date, run.splits, run.ticks)
            for run in history.runs
        )
        given_up = (
            PastAttempt(one.date, one.splits, None)
            for one in self._counts.unfinished(self.player, board)
            if category in (None, one.category)
        )
        return sorted((*finished, *given_up), key=lambda one: one.date)

    def tries_on_board(self, board: str, category: Category) -> list[PastAttempt]:
        return self.tries(board, self.records.on_board(board, category), category)

    def has_seen(self, maze: Maze) -> bool:
        """Says whether any name has seen the maze, since all may well be the same person."""
        prints = maze.wall_print, maze.carving_print
        return any(map(self._counts.anybody_has, prints)) or self._records.anybody_finished(
            maze.fingerprint
        )

    def has_seen_by_name(self, maze: Maze) -> bool:
        prints = maze.wall_print, maze.carving_print
        shown = any(self._counts.has(self.player, one) for one in prints)
        return shown or maze.fingerprint in self.records.mazes

    def has_met(self, kind: str) -> bool:
        """Says whether the player has been shown what this kind of piece does."""
        return self._counts.has(self.player, f"met {kind}")

    def meet(self, kind: str) -> None:
        self._counts.add(self.player, f"met {kind}", 0)
        self._save_counts()

    def has_tried_daily(self, day: str) -> bool:
        return self._counts.has(self.player, f"daily {day}") or day in self.records.daily_days()

    def use_daily(self, day: str) -> None:
        """Note that the player has begun that day's maze. `begin_attempt` follows, and saves it."""
        self._counts.add(self.player, f"daily {day}", 0)

    def has_peeked(self, maze: Maze) -> bool:
        """Says whether a dark maze that is still unfinished was seen with the lights on."""
        lit = bool(maze.level.sight) and self._counts.has(self.player, f"lit {maze.wall_print}")
        return lit and maze.fingerprint not in self.records.mazes

    def has_entered(self, round_id: str, hidden_tries: Sequence[str]) -> bool:
        return self._counts.has(self.player, self._entry(round_id, hidden_tries))

    def use_try(self, round_id: str, hidden_tries: Sequence[str], attempt_id: str) -> None:
        """Note that a round's try is used. `begin_attempt` follows, and saves both at once."""
        for entry in (self._entry(round_id, hidden_tries), f"try {digest(attempt_id)}"):
            self._counts.add(self.player, entry, 0)

    def _entry(self, round_id: str, hidden_tries: Sequence[str]) -> str:
        """Returns the key for a round's try. Each own try that the teacher hides frees another."""
        own = sum(self._counts.has(self.player, f"try {one}") for one in hidden_tries)
        return f"round {round_id} {own}" if own else f"round {round_id}"

    def see(self, maze: Maze, lit: bool = False) -> None:
        """Note that the maze was shown. With `lit` all of it was, however dark it is in play."""
        entries = [
            maze.wall_print,
            maze.carving_print,
            *([f"lit {maze.wall_print}"] if lit and maze.level.sight else []),
        ]
        if not all(self._counts.has(self.player, entry) for entry in entries):
            for entry in entries:
                self._counts.add(self.player, entry, 0)
            self._save_counts()

    def note_unfinished(self, attempt_id: str, attempt: Unfinished, player: str) -> None:
        self._counts.note(player, attempt_id, attempt)
        self._save_counts()

    def begin_attempt(self, attempt_id: str, attempt: Unfinished) -> None:
        self._counts.add(self.player, attempt.fingerprint, 1)
        self._counts.note(self.player, attempt_id, attempt)
        self._save_counts()

    def _save_counts(self) -> None:
        def failed(why: MazerunError) -> None:
            self._notices.tell_once(self, tr("Attempts are not being saved: {why}", why=why))

        snapshot = self._counts.snapshot()
        self._jobs.write(lambda: self._counts.save(snapshot), failed=failed)

    def keep(
        self, replay: Replay, maze: Maze, splits: tuple[int, ...], compare: Compare = lambda _: None
    ) -> None:
        self._keep(replay, replay.id, summarise(replay, maze, file_name(replay), splits), compare)

    def keep_pack(
        self, run: PackReplay, attempt_id: str, mazes: Sequence[Maze], compare: Compare
    ) -> None:
        self._keep(run, attempt_id, summarise_pack(run, mazes, file_name(run)), compare)

    def _keep(
        self, run: Replay | PackReplay, attempt_id: str, record: Record, compare: Compare
    ) -> None:
        def failed(why: MazerunError) -> None:
            self._notices.tell(
                tr("This run was not saved: {why}. It will be tried again.", why=why)
            )

        if not self.loaded:
            self._fresh.append((record, compare))
        self._unsaved.append(run)
        self._jobs.write(self._save_runs, failed=failed)
        self._counts.note(run.player, attempt_id, None)
        self._save_counts()
        self._add(record, compare)

    def _add(self, record: Record, compare: Compare) -> None:
        compare(self._records.of(record.player))
        self._records.add(record)

    def _save_runs(self) -> None:
        """Save the new runs. One that a full disk refuses waits for the next, or for closing."""
        refusal = None
        for run in list(self._unsaved):
            try:
                save_run(run)
                self._unsaved.remove(run)
            except MazerunError as error:
                refusal = error
        if refusal:
            raise refusal

    def close(self) -> None:
        if self._unsaved:
            self._jobs.write(self._save_runs)
