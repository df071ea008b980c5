"""The verified results in a room's runs/ folder. Each file is read and replayed once."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf
from pathlib import Path

from game.errors import MazerunError
from game.formats.level.codes import title_of, write_code
from game.formats.replay_file import read_replay
from game.formats.text.clean import clean_name, digest, name_key, printable
from game.maze.generate.build import build
from game.maze.level import Level
from game.room.folder import MAX_ROOM_FILE, check_fits, files_in
from game.rules.inputs import Category
from game.rules.replay import Replay
from game.rules.verify import judge
from game.store.files import FileError, Stamp, read_file
from game.store.replays import refusal

NO_NAME = "Anonymous"
_LIGHT = 200_000
"""A file that costs more than this waits until the others are shown. The cost is about in
microseconds: its bytes, or its ticks and 20 for each cell of a maze that has proved no run yet."""


@dataclass(frozen=True)
class Result:
    file: str
    key: str
    """The same for every copy of one run."""
    player: str
    player_key: str
    fingerprint: str
    maze: str
    category: Category
    assisted: bool
    ticks: int
    round: str
    data: bytes = field(repr=False)

    def replay(self) -> Replay:
        return read_replay(self.data)


class VerifiedRuns:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._checked: dict[str, tuple[Stamp | None, Result | str]] = {}
        self._heavy: dict[str, tuple[Stamp, int]] = {}
        self._build = lru_cache(maxsize=32)(build)
        self._proven: set[Level] = set()

    @property
    def results(self) -> tuple[Result, ...]:
        """Each run once, however many copies there are."""
        found = (self._checked[name][1] for name in sorted(self._checked, reverse=True))
        return tuple({one.key: one for one in found if isinstance(one, Result)}.values())

    @property
    def skipped(self) -> dict[str, str]:
        """Why each file that does not count was left out."""
        return {name: why for name, (_, why) in self._checked.items() if isinstance(why, str)}

    def refresh(self, prefix: str = "", seconds: float = inf) -> None:
        """Check the new and changed files whose names begin with `prefix`, for about so long."""
        files = files_in(self._folder, "runs")
        self._checked = {name: one for name, one in self._checked.items() if name in files}
        self._heavy = {name: one for name, one in self._heavy.items() if files.get(name) == one[0]}
        deadline, news = time.monotonic() + seconds, False
        for name in self._unchecked(files, prefix):
            news |= self._check(name, files[name], _LIGHT)
            if time.monotonic() > deadline:
                return
        while self._heavy and (seconds == inf or not news) and time.monotonic() <= deadline:
            name = min(self._heavy, key=lambda name: self._heavy[name][1])
            self._check(name, self._heavy.pop(name)[0], inf)

    def _unchecked(self, files: dict[str, Stamp], prefix: str) -> Iterator[str]:
        for name in sorted(files, key=files.__getitem__):
            known = name in self._heavy or self._checked.get(name, (None,))[0] == files[name]
            if name.startswith(prefix) and not known:
                yield name

    def _check(self, name: str, stamp: Stamp, patience: float) -> bool:
        """Returns whether the file gave a result. One that would take too long is put off."""
        try:
            if patience >= (cost := stamp[0]) or cost > MAX_ROOM_FILE:
                data = read_file(self._folder / "runs" / name, MAX_ROOM_FILE)
                replay = read_replay(data)
                check_fits(level := replay.level)
                cost = replay.ticks + 20 * level.width * level.height * (level not in self._proven)
                if patience >= cost:
                    self._checked[name] = stamp, self._replay(name, data, replay)
                    return isinstance(self._checked[name][1], Result)
            self._heavy[name] = stamp, cost
        except MazerunError as error:
            # The share may only have hiccuped, and then the file is worth another try.
            retry = isinstance(error, FileError)
            self._checked[name] = None if retry else stamp, str(refusal(error).error)
        return False

    def _replay(self, name: str, data: bytes, replay: Replay) -> Result | str:
        maze = self._build(replay.level)
        # Inputs that never finish could keep a runner going for a day of ticks.
        if error := judge(replay, maze, give_up=2 * replay.ticks + _LIGHT // 10).error:
            return error
        self._proven.add(replay.level)
        return _result(name, data, replay, maze.fingerprint)


def _result(name: str, data: bytes, replay: Replay, fingerprint: str) -> Result:
    player = clean_name(replay.player) or NO_NAME
    what = name_key(player), fingerprint, replay.category.value, replay.round, replay.assisted
    return Result(
        file=name,
        key=digest(repr((what, replay.style.value, replay.inputs))),
        player=player,
        player_key=name_key(player),
        fingerprint=fingerprint,
        maze=printable(write_code(replay.level) or title_of(replay.level), 100),
        category=replay.category,
        assisted=replay.assisted,
        ticks=replay.ticks,
        round=replay.round,
        data=data,
    )
