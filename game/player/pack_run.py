"""One timed run through the levels of a pack."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec import structs

from game.formats.pack_run_file import MOST_RUNS, check_length
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.player.attempt import utc_now
from game.player.ghosts import Rival
from game.player.progress import Progress
from game.rules.inputs import Category
from game.rules.medals import Medal, medal_for
from game.rules.origin import ANYWHERE, Origin
from game.rules.pack_replay import PackReplay, pack_print, perfect_total
from game.rules.replay import Replay
from game.rules.splits import Gap, best_segments, compare, splits_of
from game.store.attempt_counts import Unfinished
from game.store.files import unique_id
from game.store.levels import build_file
from game.store.packs import Listing
from game.store.records import History
from game.store.replays import verify_file
from game.store.runs import Record


class Course(NamedTuple):
    """A pack's mazes, all built, so that nothing waits between them."""

    name: str
    mazes: tuple[Maze, ...]
    origins: tuple[Origin, ...]
    friend: PackReplay | None = None


def course_of(name: str, listings: Sequence[Listing], report: Report) -> Course:
    files = [listing.open() for listing in listings[: MOST_RUNS + 1]]
    check_length(file.level for file in files)
    mazes = []
    for done, file in enumerate(files):
        report(done / len(files))
        mazes.append(build_file(file).solved())
    return Course(name, tuple(mazes), tuple(listing.origin for listing in listings))


def course_against(run: PackReplay, mazes: Sequence[Maze]) -> Course:
    return Course(run.pack, tuple(maze.solved() for maze in mazes), (ANYWHERE,) * len(mazes), run)


class PackRival(NamedTuple):
    run: PackReplay
    levels: tuple[Rival, ...]


def rival_on(course: Course, record: Record | None) -> PackRival | None:
    """The friend, or else the record. It reads a file."""
    run, mazes = course.friend, iter(course.mazes)
    if not run and record:
        proof = verify_file(record.path, lambda _: next(mazes, course.mazes[0])).pack_proof
        run = proof[0] if proof else None
    if not run:
        return None
    pairs = zip(run.runs, course.mazes, strict=False)
    return PackRival(run, tuple(Rival(one, splits_of(one, maze)) for one, maze in pairs))


class PackRun:
    def __init__(self, course: Course, progress: Progress, rival: PackRival | None) -> None:
        self.course, self.rival, self._progress = course, rival, progress
        self.board = pack_print(course.mazes)
        self.runs: list[Replay] = []
        best = self.history.best
        self.old_record = best.ticks if best else None
        tries = progress.tries_on_board(self.board, Category.SET_SEED)
        self._golds = best_segments(one.splits for one in tries)
        self._id, self._player = unique_id(), progress.player
        self._begun: Unfinished | None = None

    @property
    def history(self) -> History:
        return self._progress.records.on_board(self.board, Category.SET_SEED)

    @property
    def done(self) -> bool:
        return len(self.runs) == len(self.course.mazes)

    @property
    def ticks(self) -> int:
        """Of the levels that are finished."""
        return sum(run.ticks for run in self.runs)

    @property
    def splits(self) -> tuple[int, ...]:
        return tuple(accumulate(run.ticks for run in self.runs))

    @property
    def replay(self) -> PackReplay:
        return PackReplay(self.course.name, self._player, self.ticks, tuple(self.runs))

    @property
    def medal(self) -> Medal | None:
        return (
            None
            if self.replay.assisted
            else medal_for(self.ticks, perfect_total(self.course.mazes))
        )

    def gaps(self) -> list[Gap]:
        return compare(self.splits, self.rival.run.splits if self.rival else (), self._golds)

    def begin(self) -> None:
        if not self._begun:
            self._begun = Unfinished(utc_now(), self.board)
            self._progress.begin_attempt(self._id, self._begun)

    def add(self, replay: Replay) -> None:
        self.begin()
        self.runs.append(replay)
        if self.done:
            self._progress.keep_pack(self.replay, self._id, self.course.mazes)
        elif self._begun and not self.replay.assisted:
            self._progress.note_unfinished(
                self._id, structs.replace(self._begun, splits=self.splits), self._player
            )
