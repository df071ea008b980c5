"""What the player has done on this computer: runs, attempts, and the mazes seen."""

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
from game.store.attempt_counts import AttemptCounts, Unfinished
from game.store.records import History, PlayerRecords, Records
from game.store.runs import (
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
    from game.store.level_cache import Card
    from game.store.packs import Listing


class Try(NamedTuple):
    """An attempt, whatever came of it."""

    date: str
    splits: tuple[int, ...]
    ticks: int | None
    """None if it was given up, or had a hint."""


class Progress:
    def __init__(self, player: Callable[[], str], jobs: Jobs, notices: Notices) -> None:
        self._player, self._jobs, self._notices = player, jobs, notices
        self._counts = AttemptCounts()
        self._records = Records()
        self._fresh: list[Record] = []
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

        def work(_: object) -> tuple[Records, set[str], list[str]]:
            problems = self._counts.load()
            self._counts.loaded.set()
            records, damaged = load_records()
            return Records(records), {record.file for record in records}, problems + damaged

        self._loading = self._loading or self._jobs.start(work, lambda found: self._adopt(*found))

    def wait_until_seen_is_known(self) -> None:
        """For background work that leads to a run."""
        self._counts.loaded.wait()

    def _adopt(self, records: Records, files: set[str], problems: list[str]) -> None:
        for record in self._fresh:
            if record.file not in files:
                records.add(record)
        self._records, self.loaded = records, True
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
        """How many mazes were finished before any name was chosen."""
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
        """By its maze if it has but one, and otherwise by its file."""
        if card.maze and card.level and card.maze.level.seed == card.level.seed:
            return card.maze.fingerprint in self.records.mazes
        origins = listing.origin, Origin(OriginKind.TITLE, card.name)
        return any(origin in self.records.origins for origin in origins)

    def attempts(self, fingerprint: str) -> int:
        return self._counts.attempts(self.player, fingerprint)

    def tries(self, board: str, history: History, category: Category | None = None) -> list[Try]:
        """On a fingerprint or a preset, whose finished runs are in `history`. Oldest first."""
        finished = (
            Try(run.date, (), None) if run.assisted else Try(run.date, run.splits, run.ticks)
            for run in history.runs
        )
        given_up = (
            Try(one.date, one.splits, None)
            for one in self._counts.unfinished(self.player, board)
            if category in (None, one.category)
        )
        return sorted((*finished, *given_up), key=lambda one: one.date)

    def tries_on_board(self, board: str, category: Category) -> list[Try]:
        return self.tries(board, self.records.on_board(board, category), category)

    def has_seen(self, maze: Maze) -> bool:
        """Under any name: whoever sat here may well be the same person."""
        prints = maze.wall_print, maze.carving_print
        return any(map(self._counts.anybody_has, prints)) or self._records.anybody_finished(
            maze.fingerprint
        )

    def has_peeked(self, maze: Maze) -> bool:
        """At a dark maze with the lights on, before the finish map has shown it anyway."""
        lit = bool(maze.level.sight) and self._counts.has(self.player, f"lit {maze.wall_print}")
        return lit and maze.fingerprint not in self.records.mazes

    def has_entered(self, round_id: str, hidden_tries: Sequence[str]) -> bool:
        return self._counts.has(self.player, self._entry(round_id, hidden_tries))

    def use_try(self, round_id: str, hidden_tries: Sequence[str], attempt_id: str) -> None:
        """`begin_attempt` follows, and saves both in one write."""
        for mark in (self._entry(round_id, hidden_tries), f"try {digest(attempt_id)}"):
            self._counts.add(self.player, mark, 0)

    def _entry(self, round_id: str, hidden_tries: Sequence[str]) -> str:
        """Each try under this name on this log-in that the teacher hides makes way for another."""
        own = sum(self._counts.has(self.player, f"try {one}") for one in hidden_tries)
        return f"round {round_id} {own}" if own else f"round {round_id}"

    def see(self, maze: Maze, lit: bool = False) -> None:
        """With `lit`, all of it was shown, however dark it is in play."""
        marks = [
            maze.wall_print,
            maze.carving_print,
            *([f"lit {maze.wall_print}"] if lit and maze.level.sight else []),
        ]
        if not all(self._counts.has(self.player, mark) for mark in marks):
            for mark in marks:
                self._counts.add(self.player, mark, 0)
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

    def keep(self, replay: Replay, maze: Maze, splits: tuple[int, ...]) -> None:
        self._keep(replay, replay.id, summarise(replay, maze, file_name(replay), splits))

    def keep_pack(self, run: PackReplay, attempt_id: str, mazes: Sequence[Maze]) -> None:
        self._keep(run, attempt_id, summarise_pack(run, mazes, file_name(run)))

    def _keep(self, run: Replay | PackReplay, attempt_id: str, record: Record) -> None:
        def failed(why: MazerunError) -> None:
            self._notices.tell(
                tr("This run was not saved: {why}. It will be tried again.", why=why)
            )

        self._unsaved.append(run)
        self._jobs.write(self._save_runs, failed=failed)
        self._counts.note(run.player, attempt_id, None)
        self._save_counts()
        self._fresh.append(record)
        self._records.add(record)

    def _save_runs(self) -> None:
        """One that a full disk refuses waits for the next, or for the game to close."""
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
