"""Saving replays and splits for other people and programs."""

from collections.abc import Callable, Sequence
from pathlib import Path

from game.formats.export.livesplit import write_lss
from game.formats.text.clean import slug
from game.jobs import Jobs
from game.language import tr
from game.player.notices import Notices
from game.player.progress.tracker import PastAttempt
from game.rules.pack_replay import PackReplay
from game.rules.replay import Replay
from game.rules.splits import SPLIT_NAMES
from game.store import paths
from game.store.files import write_new
from game.store.progress.records import History
from game.store.progress.replays import share_replay


class Exports:
    def __init__(self, jobs: Jobs, notices: Notices) -> None:
        self._jobs, self._notices = jobs, notices

    def replay(self, replay: Replay | PackReplay) -> None:
        self._save(lambda: share_replay(replay))

    def splits(self, history: History, tries: Sequence[PastAttempt], attempts: int) -> None:
        if best := history.best:
            title = (
                best.preset if len({run.fingerprint for run in history.runs}) > 1 else best.title
            )
            names, count = best.levels or SPLIT_NAMES, max(attempts, len(tries))
            category = f"{title} ({best.category}{', a second a step' * best.by_turns})"
            data = write_lss(category, count, names, best.splits, tries, best.by_turns)
            self._save(lambda: write_new(paths.exports(), slug(title), ".lss", data))

    def _save(self, write: Callable[[], Path]) -> None:
        self._jobs.write(write, lambda path: self._notices.tell(tr("Saved {path}", path=path)))
