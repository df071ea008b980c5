"""The teacher's side of a room. All that it knows is in the folder, so it can be restarted."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import structs

from game.errors import MazerunError
from game.formats.level.strict import to_strict
from game.formats.text.clean import clean_name, name_key
from game.formats.versioned_json import NewerVersionError, read_stored, write_stored
from game.language import tr
from game.maze.maze import Maze
from game.room.folder import (
    ROOM_FILE,
    ROOM_FORMAT,
    Presence,
    Room,
    Roster,
    Round,
    RoundKind,
    check_fits,
    files_in,
    find_roster,
    first_failure,
    make_part,
    read_room,
    require_folder,
    room_levels,
)
from game.room.launchers import write_launchers
from game.room.standings import Standing, Total, in_round, totals
from game.room.verified_runs import Result, VerifiedRuns
from game.store.files import FileError, read_file, reason, unique_id, write_file, write_new
from game.store.packs import Listing

Change = Callable[[Room], Room]
_MAX_PRESENCE = 4096


@dataclass(frozen=True)
class HostView:
    room: Room = field(default_factory=Room)
    players: tuple[str, ...] = ()
    """Everybody who has joined or handed in a run, hidden or not."""
    roster: Roster = field(default_factory=Roster)
    levels: tuple[Listing, ...] = ()
    results: tuple[Result, ...] = ()
    rounds: tuple[list[Standing], ...] = ()
    totals: tuple[Total, ...] = ()
    skipped: dict[str, str] = field(default_factory=dict)
    trouble: str = ""
    ready: bool = False

    @property
    def shown_players(self) -> list[str]:
        return [name for name in self.players if name_key(name) not in self.room.hidden_names]


def start_round(maze: Maze, kind: RoundKind) -> Change:
    check_fits(maze.level)
    round_id = unique_id()

    def change(room: Room) -> Room:
        earlier = tuple(one for one in close_round(room).rounds if one.id != round_id)
        new = Round(round_id, len(earlier) + 1, kind, True, maze.fingerprint, to_strict(maze.level))
        return structs.replace(room, rounds=(*earlier, new))

    return change


def close_round(room: Room) -> Room:
    rounds = tuple(structs.replace(one, open=False) for one in room.rounds)
    return structs.replace(room, rounds=rounds)


def hide_name(name: str, hidden: bool) -> Change:
    return lambda room: structs.replace(
        room, hidden_names=_with(room.hidden_names, name_key(name), hidden)
    )


def hide_run(key: str, hidden: bool) -> Change:
    return lambda room: structs.replace(room, hidden_runs=_with(room.hidden_runs, key, hidden))


def _with(keys: tuple[str, ...], key: str, present: bool) -> tuple[str, ...]:
    return tuple(sorted({*keys, key} if present else {*keys} - {key}))


class Host:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.changes: deque[Change] = deque()
        """What the teacher has asked for. Each waits here until the folder has taken it."""
        self._runs = VerifiedRuns(folder)
        self._joined: dict[str, str] = {}
        self._view = HostView()

    def sync(self) -> HostView:
        trouble = first_failure(self._write_room, self._read_runs, self._read_players, self._browse)
        room, results = self._view.room, self._view.results
        rounds = tuple(in_round(results, room, round) for round in room.rounds)
        names = [*self._joined.values(), *(result.player for result in results)]
        players = {name_key(name): name for name in dict.fromkeys(reversed(names))}
        self._view = replace(
            self._view,
            players=tuple(players[key] for key in sorted(players)),
            rounds=rounds,
            totals=tuple(totals(rounds)),
            trouble=trouble,
        )
        return self._view

    def _write_room(self) -> None:
        if not self._view.ready:
            self._prepare()
        stored = self._read_room()
        room = stored or self._view.room
        changes = list(self.changes)
        for change in changes:
            room = change(room)
        if room != stored:
            write_file(self.folder / ROOM_FILE, write_stored(room), make_folders=False)
        for _ in changes:
            self.changes.popleft()
        self._view = replace(self._view, room=room, ready=True)

    def _read_room(self) -> Room | None:
        """None if somebody has deleted or damaged room.json, so that it is written back."""
        try:
            stored = read_room(self.folder)
        except (FileError, NewerVersionError):
            raise
        except MazerunError as error:
            if not self._view.ready:
                raise MazerunError(
                    tr("{why}. Move it away to start the room afresh", why=error)
                ) from None
            write_new(self.folder, "room-damaged", ".txt", read_file(self.folder / ROOM_FILE))
            return None
        # A share that is unmounted can leave an empty folder, which is not the room.
        if not stored:
            require_folder(self.folder / "runs")
        return stored

    def _prepare(self) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(
                tr(
                    "cannot make the folder {folder} ({reason})",
                    folder=self.folder,
                    reason=reason(error),
                )
            ) from None
        for part in ("levels", "runs", "players"):
            make_part(self.folder, part)
        # A launcher that a pupil has open cannot be replaced on Windows, and need not be.
        with suppress(MazerunError):
            write_launchers(self.folder)

    def _read_runs(self) -> None:
        require_folder(self.folder / "runs")
        self._runs.refresh(seconds=0.5)
        self._view = replace(self._view, results=self._runs.results, skipped=self._runs.skipped)

    def _read_players(self) -> None:
        files = files_in(self.folder, "players")
        self._joined = {file: name for file, name in self._joined.items() if file in files}
        for file in files.keys() - self._joined.keys():
            with suppress(MazerunError):
                data = read_file(self.folder / "players" / file, _MAX_PRESENCE)
                if name := clean_name(read_stored(data, Presence, ROOM_FORMAT).name):
                    self._joined[file] = name

    def _browse(self) -> None:
        self._view = replace(self._view, levels=room_levels(self.folder))
        self._view = replace(self._view, roster=find_roster(self.folder))
