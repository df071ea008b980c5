"""The verified results in one folder of runs. Each file is read and replayed once."""

import time
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf
from pathlib import Path

from game.errors import MazerunError
from game.formats.level.codes import title_of, write_code
from game.formats.replay_file import read_replay
from game.formats.text.clean import clean_name, digest, name_key, printable
from game.formats.text.unicode_14 import is_newer
from game.maze.generate.build import Report, build
from game.maze.level import Level
from game.room.folder import MAX_ROOM_FILE, check_fits, name_set, require_folder
from game.rules.inputs import Category
from game.rules.replay import Replay
from game.rules.verify import judge
from game.store.files import FileError, Stamp, read_file, stamp_at
from game.store.replays import refusal

NO_NAME = "Anonymous"
_LIGHT = 200_000
"""A file that costs more than this waits until the others are shown. The cost is about in
microseconds: its bytes, or its ticks and 20 for each cell of a maze that has proved no run yet."""


@dataclass(frozen=True)
class Result:
    path: Path
    key: str
    """The same for every copy of one run."""
    former_key: str
    """What release 1.0 called it, on a Python that knew all of the name's characters."""
    player: str
    player_key: str
    fingerprint: str
    maze: str
    category: Category
    assisted: bool
    ticks: int
    round: str
    attempt: str
    """A digest of the replay's id."""
    data: bytes = field(repr=False)

    def replay(self) -> Replay:
        return read_replay(self.data)


class VerifiedRuns:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.results: tuple[Result, ...] = ()
        """Each run once, however many copies there are."""
        self.backlog: set[str] = set()
        """The files that were there at the first look, and have not been checked yet."""
        self.total: int | None = None
        """How many files there were at the first look."""
        self.other_files: set[str] = set()
        """What else the last look found, so that nobody need list a large folder again."""
        self._urgent: set[str] = set()
        self._valid: dict[str, Result] = {}
        self._invalid: dict[str, tuple[Stamp | None, str]] = {}
        self._heavy: dict[str, tuple[Stamp, int]] = {}
        self._build = lru_cache(maxsize=32)(build)
        self._proven: set[Level] = set()

    @property
    def skipped(self) -> dict[str, str]:
        """Why each file that does not count was left out."""
        return {name: why for name, (_, why) in self._invalid.items()}

    @property
    def first_are_read(self) -> bool:
        """Of the backlog, those that the last refresh was to take first."""
        return self.total is not None and self._urgent.isdisjoint(self.backlog)

    @property
    def unreachable(self) -> list[str]:
        """The files that the system would not open. They may well be good runs."""
        return [name for name, (stamp, _) in self._invalid.items() if stamp is None]

    def refresh(
        self, first: str = "", seconds: float = inf, report: Report = lambda _: None
    ) -> None:
        """Check new files for about so long. Waiting names that begin with `first` go alone."""
        names, before = name_set(self.folder), len(self._valid)
        # The first test is the quick one, and settles all that the game has written.
        unusual = [name for name in names if name[-5:] != ".json"]
        self.other_files = {name for name in unusual if name[-5:].lower() != ".json"}
        names -= self.other_files
        if not names and (self._valid or self.backlog):
            # A share that has gone lists as empty, which must not pass for no runs.
            require_folder(self.folder)
        if self.total is None:
            self.total, self.backlog = len(names), set(names)
        else:
            self.backlog &= names
        gone = any(name not in names for name in self._valid)
        for known in (self._valid, self._invalid, self._heavy):
            for name in [name for name in known if name not in names]:
                del known[name]
        # A run is written once, so a valid file is never looked at again.
        names.difference_update(self._valid)
        urgent = self._urgent = {name for name in self.backlog if name.startswith(first)}
        queue = urgent if first and urgent else names
        self._check_all(
            sorted(queue, key=lambda name: (not name.startswith(first), name)), seconds, report
        )
        if gone or len(self._valid) != before:
            found = (self._valid[name] for name in sorted(self._valid, reverse=True))
            self.results = tuple({one.key: one for one in found}.values())

    def _check_all(self, names: list[str], seconds: float, report: Report) -> None:
        deadline, news = time.monotonic() + seconds, False
        for done, name in enumerate(names):
            report(done / len(names))
            stamp = stamp_at(self.folder / name) or (0, 0)
            known = self._heavy.get(name) or self._invalid.get(name)
            if not known or known[0] != stamp:
                news |= self._check(name, stamp, _LIGHT)
            if time.monotonic() > deadline:
                return
        while self._heavy and (seconds == inf or not news) and time.monotonic() <= deadline:
            report(1)
            name = min(self._heavy, key=lambda name: self._heavy[name][1])
            self._check(name, self._heavy[name][0], inf)

    def _check(self, name: str, stamp: Stamp, patience: float) -> bool:
        """Returns whether the file gave a result. One that would take too long is put off."""
        self._heavy.pop(name, None)
        self._invalid.pop(name, None)
        try:
            if cost := self._try(name, stamp, patience):
                self._heavy[name] = stamp, cost
                return False
        except MazerunError as error:
            # The share may only have hiccuped, and then the file is worth another try.
            retry = isinstance(error, FileError)
            self._invalid[name] = None if retry else stamp, str(refusal(error).error)
        self.backlog.discard(name)
        return name in self._valid

    def _try(self, name: str, stamp: Stamp, patience: float) -> int:
        """Judge the file, or else return its cost."""
        if patience < stamp[0] <= MAX_ROOM_FILE:
            return stamp[0]
        data = read_file(self.folder / name, MAX_ROOM_FILE)
        replay = read_replay(data)
        check_fits(level := replay.level)
        cost = replay.ticks + 20 * level.states * (level not in self._proven)
        if cost > patience:
            return cost
        maze = self._build(level)
        # Inputs that never finish could keep a runner going for a day of ticks.
        if error := judge(replay, maze, give_up=2 * replay.ticks + _LIGHT // 10).error:
            self._invalid[name] = stamp, error
        else:
            self._proven.add(level)
            self._valid[name] = _result(self.folder / name, data, replay, maze.fingerprint)
        return 0


def _run_key(player_key: str, replay: Replay, fingerprint: str) -> str:
    what = player_key, fingerprint, replay.category.value, replay.round, replay.assisted
    text = repr((what, replay.style.value, replay.inputs))
    # `repr` escapes the characters that this Python does not know.
    for char in filter(is_newer, player_key):
        text = text.replace(repr(char)[1:-1], char)
    return digest(text)


def _result(path: Path, data: bytes, replay: Replay, fingerprint: str) -> Result:
    player = clean_name(replay.player) or NO_NAME
    key = former_key = _run_key(name_key(player), replay, fingerprint)
    if any(map(is_newer, player)):
        former_key = _run_key(unicodedata.normalize("NFKC", player).casefold(), replay, fingerprint)
    return Result(
        path=path,
        key=key,
        former_key=former_key,
        player=player,
        player_key=name_key(player),
        fingerprint=fingerprint,
        maze=printable(write_code(replay.level) or title_of(replay.level), 100),
        category=replay.category,
        assisted=replay.assisted,
        ticks=replay.ticks,
        round=replay.round,
        attempt=digest(replay.id),
        data=data,
    )
