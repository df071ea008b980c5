"""Bests and histories, derived from the saved runs."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import structs

from game.formats.text.clean import name_key
from game.rules.inputs import Category
from game.rules.origin import Origin, OriginKind
from game.store.progress.runs import Record


class History:
    """A history is one player's runs of one maze or preset in one category, oldest first."""

    def __init__(self) -> None:
        self.runs: list[Record] = []
        self.best: Record | None = None
        """The quickest run without a hint."""
        self.records: set[str] = set()
        """The files of the runs that were the best in their day."""

    def add(self, record: Record) -> None:
        self.runs.append(record)
        if not record.assisted and (self.best is None or record.ticks < self.best.ticks):
            self.best = record
            self.records.add(record.file)


class PlayerRecords:
    def __init__(self) -> None:
        self.boards: dict[tuple[str, Category], History] = {}
        """By preset or fingerprint, and category. The most recently played is last."""
        self.mazes: defaultdict[str, History] = defaultdict(History)
        """By fingerprint, whatever the category."""
        self.origins: defaultdict[Origin, History] = defaultdict(History)

    def add(self, record: Record) -> None:
        board = record.preset or record.fingerprint, record.category
        history = self.boards.pop(board, None) or History()
        self.boards[board] = history
        history.add(record)
        if not record.levels:
            self.mazes[record.fingerprint].add(record)
            self.origins[record.origin].add(record)

    def daily_result(self, day: str) -> Record | None:
        """Only the first try counts, and only it was at first sight."""
        runs = self.from_origin(Origin(OriginKind.DAILY, day)).runs
        return next((run for run in runs[:1] if run.category is Category.FIRST_SIGHT), None)

    def daily_days(self) -> set[str]:
        return {origin.key for origin in self.origins if origin.kind is OriginKind.DAILY}

    def from_origin(self, origin: Origin) -> History:
        return self.origins.get(origin) or History()

    def on_maze(self, fingerprint: str) -> History:
        return self.mazes.get(fingerprint) or History()

    def on_board(self, name: str, category: Category) -> History:
        return self.boards.get((name, category)) or History()


class Records:
    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._players: defaultdict[str, PlayerRecords] = defaultdict(PlayerRecords)
        for record in sorted(records, key=lambda record: record.date):
            self.add(record)

    def add(self, record: Record) -> None:
        self.of(record.player).add(record)

    def of(self, player: str) -> PlayerRecords:
        return self._players[name_key(player)]

    def rename(self, old: str, new: str) -> "Records":
        runs = (
            run
            for one in self._players.values()
            for board in one.boards.values()
            for run in board.runs
        )
        return Records(
            structs.replace(run, player=new) if name_key(run.player) == name_key(old) else run
            for run in runs
        )

    def anybody_finished(self, fingerprint: str) -> bool:
        return any(fingerprint in one.mazes for one in self._players.values())

    def bests(self) -> list[Record]:
        histories = (one for player in self._players.values() for one in player.boards.values())
        return [history.best for history in histories if history.best]
