"""The saved runs. The replays are the truth; the index only saves reading them all again."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import msgspec

from game.errors import MazerunError
from game.formats.level.codes import title_of
from game.formats.pack_run_file import read_any_run, write_any_run
from game.formats.text.clean import printable, slug
from game.formats.versioned_json import check_values, read_stored, write_stored
from game.language import tr
from game.maze.generate.build import build
from game.maze.maze import Maze
from game.rules.inputs import Category, Style
from game.rules.medals import Medal, medal_for
from game.rules.origin import ANYWHERE, Origin, OriginKind
from game.rules.pack_replay import PackReplay, pack_fingerprint, perfect_total
from game.rules.perfect import perfect_ticks
from game.rules.presets import preset_of
from game.rules.replay import Replay
from game.rules.splits import splits_of
from game.rules.verify import Verdict
from game.store import paths
from game.store.files import Stamp, list_files, read_file, reason, write_file
from game.store.progress.old_origins import infer_origin
from game.store.progress.replays import verify_file

INDEX_FORMAT = 4


class Record(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A record is what the game needs to know of one saved run without opening it."""

    file: str
    player: str
    fingerprint: str
    title: str
    preset: str
    """For a first-sight run, the preset whose times it compares with."""
    category: Category
    style: Style
    assisted: bool
    ticks: int
    splits: tuple[int, ...]
    perfect: int
    date: str
    origin: Origin
    levels: tuple[str, ...] = ()
    """For a pack run, the name of each split."""
    by_turns: bool = False
    """Whether the result is a count of steps."""

    @property
    def medal(self) -> Medal | None:
        return None if self.assisted else medal_for(self.ticks, self.perfect)

    @property
    def path(self) -> Path:
        return runs_folder() / self.file


class _Index(msgspec.Struct):
    format: int
    runs: list[tuple[Stamp, Record]]


def runs_folder() -> Path:
    return paths.home() / "runs"


def file_name(run: Replay | PackReplay) -> str:
    if isinstance(run, PackReplay):
        return f"{run.runs[-1].date[:10]}_{slug(run.pack)}_pack-{run.runs[-1].id}.json"
    return f"{run.date[:10]}_{slug(title_of(run.level))}_{run.id}.json"


def preset_for(origin: Origin, category: Category, maze: Maze) -> str:
    """Only a seed that the game drew counts for a preset. Any other could have been practised."""
    drawn = origin.kind is OriginKind.PRESET and category is Category.FIRST_SIGHT
    preset = preset_of(maze) if drawn else None
    return preset.id if preset else ""


def summarise_pack(run: PackReplay, mazes: Sequence[Maze], file: str) -> Record:
    return Record(
        file=file,
        player=run.player,
        fingerprint=pack_fingerprint(mazes),
        title=printable(run.pack, 100),
        preset="",
        category=Category.SET_SEED,
        style=run.style,
        assisted=run.assisted,
        ticks=run.ticks,
        splits=run.splits,
        perfect=perfect_total(mazes),
        date=run.runs[-1].date,
        origin=ANYWHERE,
        levels=tuple(printable(title_of(maze.level), 100) for maze in mazes),
        by_turns=run.by_turns,
    )


def summarise(replay: Replay, maze: Maze, file: str, splits: tuple[int, ...]) -> Record:
    origin = replay.origin or infer_origin(maze)
    return Record(
        file=file,
        player=replay.player,
        fingerprint=maze.fingerprint,
        title=printable(title_of(replay.level), 100),
        preset=preset_for(origin, replay.category, maze),
        category=replay.category,
        style=replay.style,
        assisted=replay.assisted,
        ticks=replay.ticks,
        splits=splits,
        perfect=perfect_ticks(maze),
        date=replay.date,
        origin=origin,
        by_turns=maze.by_turns,
    )


def save_run(run: Replay | PackReplay) -> None:
    write_file(runs_folder() / file_name(run), write_any_run(run))


def sign_run(path: Path, player: str) -> None:
    """Put a name on a saved run."""
    write_file(path, write_any_run(replace(read_any_run(read_file(path)), player=player)))


def load_records() -> tuple[list[Record], list[str]]:
    """Returns every valid run, and a message for each damaged file. Those are left alone."""
    folder, index_path = runs_folder(), paths.home() / "runs-index.json"
    try:
        files = list_files(folder, ".json")
    except OSError as error:
        return [], [tr("{folder} cannot be read ({reason})", folder=folder, reason=reason(error))]
    index = _read_index(index_path)
    runs = [(stamp, record) for stamp, record in index if files.get(record.file) == stamp]
    changed = len(runs) != len(index)
    problems = []
    builder = lru_cache(maxsize=4)(build)
    for name in sorted(files.keys() - {record.file for _, record in runs}):
        verdict = verify_file(folder / name, builder)
        if record := _record_of(verdict, name):
            runs.append((files[name], record))
            changed = True
        else:
            problems.append(
                tr("{folder} was left alone: {why}", folder=folder / name, why=verdict.error)
            )
    if changed:
        with suppress(MazerunError):
            write_file(index_path, write_stored(_Index(INDEX_FORMAT, runs)))
    return [record for _, record in runs], problems


def _record_of(verdict: Verdict, name: str) -> Record | None:
    if verdict.proof:
        return summarise(*verdict.proof, name, splits_of(*verdict.proof))
    return summarise_pack(*verdict.pack_proof, name) if verdict.pack_proof else None


def _read_index(path: Path) -> list[tuple[Stamp, Record]]:
    try:
        check_values(data := read_file(path))
        index = read_stored(data, _Index, INDEX_FORMAT)
        return index.runs if index.format == INDEX_FORMAT else []
    except MazerunError:
        return []
