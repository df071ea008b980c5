"""Attempt counts, and which mazes each player has seen.

Each running game writes only a file of its own, and the counts are the sum of all the files.
So two games at once need no lock, and a damaged file costs only its own counts.
"""

import threading
from collections import Counter, defaultdict

import msgspec

from game.errors import MazerunError
from game.formats.text.clean import name_key
from game.formats.versioned_json import read_stored, write_stored
from game.language import tr
from game.store import paths
from game.store.files import list_files, read_file, reason, unique_id, write_file

COUNTS_FORMAT = 1


class _CountsFile(msgspec.Struct):
    format: int
    attempts: dict[str, dict[str, int]]
    """By player, then by fingerprint. Walls that were seen and rounds that were tried count 0."""


class AttemptCounts:
    def __init__(self) -> None:
        self._folder = paths.home() / "attempts"
        self._name = f"{unique_id()}.json"
        self._own: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._earlier: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.loaded = threading.Event()

    def load(self) -> list[str]:
        """Read the other games' files. Returns a message for each that is damaged."""
        earlier: defaultdict[str, Counter[str]] = defaultdict(Counter)
        problems = []
        try:
            names = list_files(self._folder, ".json").keys() - {self._name}
        except OSError as error:
            return [
                tr("{folder} cannot be read ({reason})", folder=self._folder, reason=reason(error))
            ]
        for name in names:
            try:
                tally = read_stored(read_file(self._folder / name), _CountsFile, COUNTS_FORMAT)
            except MazerunError as error:
                problems.append(
                    tr("{folder} was left alone: {why}", folder=self._folder / name, why=error)
                )
                continue
            for player, counts in tally.attempts.items():
                earlier[player].update(counts)
        self._earlier = earlier
        return problems

    def attempts(self, player: str, what: str) -> int:
        key = name_key(player)
        return self._earlier[key][what] + self._own[key].get(what, 0)

    def has(self, player: str, what: str) -> bool:
        key = name_key(player)
        return what in self._earlier[key] or what in self._own[key]

    def add(self, player: str, what: str, attempts: int) -> None:
        counts = self._own[name_key(player)]
        counts[what] = counts.get(what, 0) + attempts

    def hand_over(self, old: str, new: str) -> None:
        """Other games' files are never changed, so the counts are taken back in this one's."""
        for what in {*self._earlier[name_key(old)], *self._own[name_key(old)]}:
            count = self.attempts(old, what)
            self.add(new, what, count)
            self.add(old, what, -count)

    def snapshot(self) -> bytes:
        return write_stored(_CountsFile(COUNTS_FORMAT, self._own))

    def save(self, snapshot: bytes) -> None:
        write_file(self._folder / self._name, snapshot)
