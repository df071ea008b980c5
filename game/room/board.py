"""The verified results in a room's runs/ folder. Each file is read and replayed once."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf
from pathlib import Path

from game.formats.codes import title_of, write_code
from game.formats.replay_file import read_replay
from game.formats.text import clean_name, digest, name_key, printable
from game.maze.build import build
from game.maze.errors import MazerunError
from game.play.inputs import Category
from game.play.replay import Replay
from game.play.verdict import judge
from game.room.folder import MAX_ROOM_FILE, check_fits, files_in
from game.store.files import FileError, Stamp, read_file
from game.store.replays import refusal

NO_NAME = "Anonymous"
_LIGHT_BYTES, _LIGHT_TICKS = 200_000, 180_000
"""A file beyond either of these is slow to check, and waits until the others are shown."""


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


class Board:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._checked: dict[str, tuple[Stamp | None, Result | str]] = {}
        self._heavy: dict[str, tuple[Stamp, bytes]] = {}
        self._build = lru_cache(maxsize=32)(build)
        self.behind = False
        """Whether the last refresh left files unchecked."""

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
        deadline = time.monotonic() + seconds
        self.behind = True
        light = 0
        for name in self._unchecked(files, prefix):
            light += self._read(name, files[name])
            if time.monotonic() > deadline:
                return
        while self._heavy and (seconds == inf or not light) and time.monotonic() <= deadline:
            name, (stamp, data) = self._heavy.popitem()
            self._checked[name] = stamp, self._check(name, data, patient=True) or ""
        self.behind = bool(self._heavy)

    def _unchecked(self, files: dict[str, Stamp], prefix: str) -> Iterator[str]:
        for name in sorted(files, key=files.__getitem__):
            known = name in self._heavy or self._checked.get(name, (None,))[0] == files[name]
            if name.startswith(prefix) and not known:
                yield name

    def _read(self, name: str, stamp: Stamp) -> bool:
        """Returns whether the file gave a result."""
        try:
            data = read_file(self._folder / "runs" / name, MAX_ROOM_FILE)
        except MazerunError as error:
            # The share may only have hiccuped, and then the file is worth another try.
            retry = isinstance(error, FileError)
            self._checked[name] = None if retry else stamp, str(refusal(error).error)
            return False
        found = self._check(name, data, patient=False)
        if found is None:
            self._heavy[name] = stamp, data
        else:
            self._checked[name] = stamp, found
        return isinstance(found, Result)

    def _check(self, name: str, data: bytes, patient: bool) -> Result | str | None:
        """The result, or why there is none, or None for a heavy file that has to wait."""
        if not patient and len(data) > _LIGHT_BYTES:
            return None
        try:
            replay = read_replay(data)
            check_fits(replay.level)
            if not patient and replay.ticks > _LIGHT_TICKS:
                return None
            maze = self._build(replay.level)
        except MazerunError as error:
            return refusal(error).error
        # Inputs that never finish could keep a runner going for a day of ticks.
        verdict = judge(replay, maze, give_up=2 * replay.ticks + _LIGHT_TICKS // 10)
        return verdict.error or _result(name, data, replay, maze.fingerprint)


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
