"""Attempt counts, the attempts that were given up, and which mazes each player has seen.

Each running game writes only a tally of its own, and the counts are the sum of all the tallies.
So two games at once need no lock, and a damaged file costs only its own counts. Old tallies are
gathered into one file under their own names, so that none can ever count twice.
"""

import threading
import time
from collections import Counter, defaultdict
from contextlib import suppress

import msgspec

from game.errors import MazerunError
from game.formats.text.clean import name_key, renewed_key
from game.formats.versioned_json import check_values, read_stored, write_stored
from game.language import tr
from game.rules.inputs import Category
from game.store import paths
from game.store.files import (
    MAX_FILE,
    Stamp,
    list_files,
    read_file,
    reason,
    stamp_at,
    unique_id,
    write_file,
)

COUNTS_FORMAT = 2
_MOST_LOOSE = 30
_IN_USE_NANOSECONDS = 2 * 24 * 3600 * 10**9


class Unfinished(msgspec.Struct, frozen=True, gc=False):
    """An attempt is this from its first tick, so closing the window gives it up too."""

    date: str
    fingerprint: str
    category: Category = Category.SET_SEED
    preset: str = ""
    splits: tuple[int, ...] = ()


class _Tally(msgspec.Struct, omit_defaults=True):
    format: int
    attempts: dict[str, dict[str, int]]
    """By player, then by fingerprint. Walls seen, pieces met and rounds tried count 0."""
    unfinished: dict[str, dict[str, Unfinished]] = {}
    """By player, then by the attempt's id."""
    revision: int = 0
    gathered: dict[str, "_Tally"] = {}


class AttemptCounts:
    def __init__(self) -> None:
        self._folder = paths.home() / "attempts"
        self._name = f"{unique_id()}.json"
        self._own: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._own_unfinished: defaultdict[str, dict[str, Unfinished]] = defaultdict(dict)
        self._revision = 0
        self._earlier: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._unfinished: dict[tuple[str, str], dict[str, Unfinished]] = {}
        self.loaded = threading.Event()

    def load(self) -> list[str]:
        """Read the other games' files. Returns a message for each that is damaged."""
        try:
            stamps = list_files(self._folder, ".json")
        except OSError as error:
            return [
                tr("{folder} cannot be read ({reason})", folder=self._folder, reason=reason(error))
            ]
        files, problems = {}, []
        for name in stamps.keys() - {self._name}:
            try:
                files[name] = _read_tally(read_file(self._folder / name))
            except MazerunError as error:
                # Another game may have gathered it a moment ago.
                if stamp_at(path := self._folder / name):
                    problems.append(tr("{folder} was left alone: {why}", folder=path, why=error))
        self._add_up(_tallies(files))
        self._gather(
            {name: file for name, file in files.items() if file.gathered or _is_old(stamps[name])}
        )
        return problems

    def _add_up(self, tallies: dict[str, _Tally]) -> None:
        earlier: defaultdict[str, Counter[str]] = defaultdict(Counter)
        given_up: dict[str, tuple[str, Unfinished]] = {}
        for tally in tallies.values():
            for player, counts in tally.attempts.items():
                earlier[renewed_key(player)].update(counts)
            for player, attempts in tally.unfinished.items():
                for attempt_id, one in attempts.items():
                    # One that was handed over is in two files, and belongs to the name.
                    if player or attempt_id not in given_up:
                        given_up[attempt_id] = renewed_key(player), one
        unfinished: dict[tuple[str, str], dict[str, Unfinished]] = {}
        for attempt_id, (player, one) in given_up.items():
            for board in filter(None, (one.fingerprint, one.preset)):
                unfinished.setdefault((player, board), {})[attempt_id] = one
        self._earlier, self._unfinished = earlier, unfinished

    def _gather(self, files: dict[str, _Tally]) -> None:
        data = (
            write_stored(_Tally(COUNTS_FORMAT, {}, gathered=_tallies(files)))
            if len(files) > _MOST_LOOSE
            else b""
        )
        if 0 < len(data) <= MAX_FILE:
            with suppress(MazerunError, OSError):
                check_values(data)
                write_file(self._folder / f"gathered-{unique_id()}.json", data)
                for name in files:
                    (self._folder / name).unlink()

    def attempts(self, player: str, what: str) -> int:
        key = name_key(player)
        return self._earlier[key][what] + self._own[key].get(what, 0)

    def has(self, player: str, what: str) -> bool:
        key = name_key(player)
        return what in self._earlier[key] or what in self._own[key]

    def anybody_has(self, what: str) -> bool:
        return any(what in counts for counts in (*self._earlier.values(), *self._own.values()))

    def add(self, player: str, what: str, attempts: int) -> None:
        counts = self._own[name_key(player)]
        counts[what] = counts.get(what, 0) + attempts

    def unfinished(self, player: str, board: str) -> list[Unfinished]:
        """Returns the attempts that were given up on a fingerprint or a preset."""
        key = name_key(player)
        own = (
            one
            for one in self._own_unfinished[key].values()
            if board in (one.fingerprint, one.preset)
        )
        return [*self._unfinished.get((key, board), {}).values(), *own]

    def note(self, player: str, attempt_id: str, attempt: Unfinished | None) -> None:
        """Notes how far an attempt has come. None stands for one that has been finished."""
        attempts = self._own_unfinished[name_key(player)]
        if attempt:
            attempts[attempt_id] = attempt
        else:
            attempts.pop(attempt_id, None)

    def hand_over(self, player: str) -> None:
        """Give the player what was done with no name.

        Other games' files are never changed, so the counts are taken back in this one's.
        """
        for what in {*self._earlier[""], *self._own[""]}:
            count = self.attempts("", what)
            self.add(player, what, count)
            self.add("", what, -count)
        taken = self._own_unfinished[name_key(player)]
        for key in [key for key in self._unfinished if not key[0]]:
            taken |= self._unfinished.pop(key)
        taken |= self._own_unfinished.pop("", {})

    def snapshot(self) -> bytes:
        self._revision += 1
        return write_stored(_Tally(COUNTS_FORMAT, self._own, self._own_unfinished, self._revision))

    def save(self, snapshot: bytes) -> None:
        write_file(self._folder / self._name, snapshot)


def _read_tally(data: bytes) -> _Tally:
    check_values(data)
    return read_stored(data, _Tally, COUNTS_FORMAT)


def _is_old(stamp: Stamp) -> bool:
    return time.time_ns() - stamp[1] > _IN_USE_NANOSECONDS


def _tallies(files: dict[str, _Tally]) -> dict[str, _Tally]:
    """Returns the tallies by name. Of two copies of one tally, the later counts."""
    gathered = [pair for file in files.values() for pair in file.gathered.items()]
    loose = [(name, file) for name, file in files.items() if not file.gathered]
    return dict(sorted(gathered + loose, key=lambda pair: pair[1].revision))
