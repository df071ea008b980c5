"""Who is playing on this computer, and all that is kept for them."""

from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import structs

from game.formats.text.clean import clean_name, name_key
from game.jobs import Failed, Jobs
from game.maze.maze import Maze
from game.rules.replay import Replay
from game.store.attempt_counts import AttemptCounts
from game.store.records import PlayerRecords, Records
from game.store.runs import Record, file_name, load_records, save_run, summarise
from game.store.settings import load_settings, save_settings

if TYPE_CHECKING:
    from game.room.connection import Connection
    from game.room.folder import Round

_MOST_PLAYERS = 200


class Profile:
    def __init__(self) -> None:
        self.notices: deque[str] = deque()
        """What the player should be told."""
        self.jobs = Jobs(self.notices.append)
        self.settings, notice = load_settings()
        self.notices.extend(filter(None, [notice]))
        self.counts = AttemptCounts()
        self.link: Connection | None = None
        self.loaded = False
        self.revision = 0
        """Grows whenever something that a screen may show has changed."""
        self._records = Records()
        self._fresh: list[Record] = []
        self._loading = False
        self._told: set[str] = set()

    @property
    def player(self) -> str:
        return self.settings.player

    @property
    def records(self) -> PlayerRecords:
        return self._records.of(self.player)

    @property
    def latest_round(self) -> "Round | None":
        return self.link.latest_round if self.link else None

    @property
    def open_round(self) -> "Round | None":
        return self.link.open_round if self.link else None

    def touch(self) -> None:
        self.revision += 1

    def load(self) -> None:
        """Read the records in the background. The game is playable meanwhile."""

        def work(_: object) -> tuple[Records, set[str], list[str]]:
            problems = self.counts.load()
            self.counts.loaded.set()
            records, damaged = load_records()
            return Records(records), {record.file for record in records}, problems + damaged

        if not self._loading:
            self._loading = True
            self.jobs.start(work, lambda found: self._adopt(*found))

    def _adopt(self, records: Records, files: set[str], problems: list[str]) -> None:
        for record in self._fresh:
            if record.file not in files:
                records.add(record)
        self._records, self.loaded = records, True
        if problems:
            more = f" (and {len(problems) - 1} more; see `mazerun records`)" * (len(problems) > 1)
            self.notices.append(problems[0] + more)
        self.touch()

    def change(self, **settings: Any) -> None:
        changed = structs.replace(self.settings, **settings)
        if changed != self.settings:
            self.settings = changed
            self.jobs.write(lambda: save_settings(changed), failed=self._not_saved("Settings"))
            self.touch()

    def choose_player(self, name: str) -> None:
        name = clean_name(name)
        players = {name_key(one): one for one in (*self.settings.players, name) if one}
        self.change(player=name, players=tuple(players.values())[-_MOST_PLAYERS:])
        if self.link:
            self.link.announce(name)

    def join(self, folder: Path) -> None:
        # Most starts join no room, and need not wait for its code to load.
        from game.room.connection import Connection

        if self.link:
            self.link.close()
        self.link = Connection(folder.absolute(), self.jobs, self.touch)
        self.change(room=str(folder.absolute()))

    def leave_room(self) -> None:
        if self.link:
            self.link.close()
        self.link = None
        self.change(room="")

    def has_seen(self, maze: Maze) -> bool:
        return (
            self.counts.has(self.player, maze.wall_print) or maze.fingerprint in self.records.mazes
        )

    def see(self, maze: Maze) -> None:
        self._tally(maze.wall_print, 0)

    def has_had_try(self, round: "Round") -> bool:
        """Here, or on another computer: a second try could only spoil the first."""
        standing = self.link.standing_of(self.player) if self.link else None
        elsewhere = standing is not None and standing.result.round == round.id
        return round.one_try and (elsewhere or self.counts.has(self.player, f"round {round.id}"))

    def begin_attempt(self, maze: Maze, round: "Round | None") -> None:
        self.counts.add(self.player, maze.wall_print, 0)
        if round:
            self.counts.add(self.player, f"round {round.id}", 0)
        self._tally(maze.fingerprint, 1)

    def _tally(self, what: str, attempts: int) -> None:
        if attempts or not self.counts.has(self.player, what):
            self.counts.add(self.player, what, attempts)
            snapshot = self.counts.snapshot()
            self.jobs.write(lambda: self.counts.save(snapshot), failed=self._not_saved("Attempts"))

    def keep(self, replay: Replay, maze: Maze, splits: tuple[int, ...]) -> None:
        """Save a finished run and hand it in."""
        if self.link:
            self.link.hand_in(replay)
        self.jobs.write(
            lambda: save_run(replay),
            failed=lambda why: self.notices.append(f"This run was not saved: {why}"),
        )
        record = summarise(replay, maze, file_name(replay), splits)
        self._fresh.append(record)
        self._records.add(record)

    def close(self) -> None:
        self.jobs.flush()
        if self.link:
            self.link.close(wait=0 if self.link.trouble else 2)

    def _not_saved(self, what: str) -> Failed:
        """Says so once, not at every restart."""

        def tell(why: str) -> None:
            if what not in self._told:
                self._told.add(what)
                self.notices.append(f"{what} are not being saved: {why}")

        return tell
