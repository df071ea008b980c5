"""One timed run through the levels of a pack."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec import structs

from game.formats.pack_run_file import MOST_RUNS, check_length
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.player.playing.attempt import utc_now
from game.player.playing.ghosts import Rival
from game.player.progress.tracker import Progress
from game.rules.inputs import Category
from game.rules.medals import Medal, medal_for
from game.rules.origin import ANYWHERE, Origin
from game.rules.pack_replay import PackReplay, pack_fingerprint, perfect_total
from game.rules.replay import Replay
from game.rules.splits import Gap, best_segments, compare, splits_of
from game.store.files import unique_id
from game.store.levels.finding import build_file
from game.store.levels.packs import Listing
from game.store.progress.attempt_counts import Unfinished
from game.store.progress.records import History, PlayerRecords
from game.store.progress.replays import verify_file
from game.store.progress.runs import Record


class BuiltPack(NamedTuple):
    """Every maze of the pack is built beforehand, so that nothing waits between them."""

    name: str
    mazes: tuple[Maze, ...]
    origins: tuple[Origin, ...]
    friend: PackReplay | None = None

    @property
    def by_turns(self) -> bool:
        return all(maze.by_turns for maze in self.mazes)


def course_of(name: str, listings: Sequence[Listing], report: Report) -> BuiltPack:
    files = [listing.open() for listing in listings[: MOST_RUNS + 1]]
    check_length(file.level for file in files)
    mazes = []
    for done, file in enumerate(files):
        report(done / len(files))
        mazes.append(build_file(file).solved())
    return BuiltPack(name, tuple(mazes), tuple(listing.origin for listing in listings))


def pack_against(run: PackReplay, mazes: Sequence[Maze]) -> BuiltPack:
    return BuiltPack(
        run.pack, tuple(maze.solved() for maze in mazes), (ANYWHERE,) * len(mazes), run
    )


class PackRival(NamedTuple):
    run: PackReplay
    levels: tuple[Rival, ...]


def rival_on(built: BuiltPack, record: Record | None) -> PackRival | None:
    """Returns the friend's run to race, or else the record, which it reads from disk."""
    run, mazes = built.friend, iter(built.mazes)
    if not run and record:
        proof = verify_file(record.path, lambda _: next(mazes, built.mazes[0])).pack_proof
        run = proof[0] if proof else None
    if not run:
        return None
    pairs = zip(run.runs, built.mazes, strict=False)
    return PackRival(run, tuple(Rival(one, splits_of(one, maze)) for one, maze in pairs))


class PackRun:
    def __init__(self, built: BuiltPack, progress: Progress, rival: PackRival | None) -> None:
        self.built, self.rival, self._progress = built, rival, progress
        self.board = pack_fingerprint(built.mazes)
        self.runs: list[Replay] = []
        self.is_record = False
        """This becomes true when the run finishes and beats an earlier time."""
        tries = progress.tries_on_board(self.board, Category.SET_SEED)
        self._golds = best_segments(one.splits for one in tries)
        self._id, self._player = unique_id(), progress.player
        self._begun: Unfinished | None = None

    @property
    def history(self) -> History:
        return self._progress.records.on_board(self.board, Category.SET_SEED)

    @property
    def done(self) -> bool:
        return len(self.runs) == len(self.built.mazes)

    @property
    def ticks(self) -> int:
        return sum(run.ticks for run in self.runs)

    @property
    def splits(self) -> tuple[int, ...]:
        return tuple(accumulate(run.ticks for run in self.runs))

    @property
    def replay(self) -> PackReplay:
        return PackReplay(self.built.name, self._player, self.ticks, tuple(self.runs))

    @property
    def medal(self) -> Medal | None:
        return (
            None if self.replay.assisted else medal_for(self.ticks, perfect_total(self.built.mazes))
        )

    def gaps(self) -> list[Gap]:
        return compare(self.splits, self.rival.run.splits if self.rival else (), self._golds)

    def begin(self) -> None:
        if not self._begun:
            self._begun = Unfinished(utc_now(), self.board)
            self._progress.begin_attempt(self._id, self._begun)

    def _compare(self, earlier: PlayerRecords) -> None:
        best = earlier.on_board(self.board, Category.SET_SEED).best
        self.is_record = bool(self.medal and best and self.ticks < best.ticks)

    def add(self, replay: Replay) -> None:
        self.begin()
        self.runs.append(replay)
        if self.done:
            self._progress.keep_pack(self.replay, self._id, self.built.mazes, self._compare)
        elif self._begun and not self.replay.assisted:
            self._progress.note_unfinished(
                self._id, structs.replace(self._begun, splits=self.splits), self._player
            )
