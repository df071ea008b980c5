"""The saved runs. The replays are the truth; the index only saves reading them all again."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import msgspec

from game.errors import MazerunError
from game.formats.level.codes import title_of
from game.formats.replay_file import read_replay, write_replay
from game.formats.text.clean import printable, slug
from game.formats.versioned_json import read_stored, write_stored
from game.language import tr
from game.maze.generate.build import build
from game.maze.maze import Maze
from game.rules.inputs import Category, Style
from game.rules.origin import Origin
from game.rules.presets import preset_of
from game.rules.replay import Replay
from game.rules.splits import Splits
from game.store import paths
from game.store.files import Stamp, list_files, read_file, reason, write_file
from game.store.old_origins import infer_origin
from game.store.replays import verify_file

INDEX_FORMAT = 2


class Record(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What the game needs to know of one saved run without opening it."""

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
    route_steps: int
    date: str
    origin: Origin

    @property
    def path(self) -> Path:
        return runs_folder() / self.file


class _Index(msgspec.Struct):
    format: int
    runs: list[tuple[Stamp, Record]]


def runs_folder() -> Path:
    return paths.home() / "runs"


def file_name(replay: Replay) -> str:
    return f"{replay.date[:10]}_{slug(title_of(replay.level))}_{replay.id}.json"


def summarise(replay: Replay, maze: Maze, file: str, splits: tuple[int, ...]) -> Record:
    first_sight = replay.category is Category.FIRST_SIGHT
    preset = preset_of(maze) if first_sight else None
    return Record(
        file=file,
        player=replay.player,
        fingerprint=maze.fingerprint,
        title=printable(title_of(replay.level), 100),
        preset=preset.id if preset else "",
        category=replay.category,
        style=replay.style,
        assisted=replay.assisted,
        ticks=replay.ticks,
        splits=splits,
        route_steps=maze.route_steps,
        date=replay.date,
        origin=replay.origin or infer_origin(maze),
    )


def save_run(replay: Replay) -> None:
    write_file(runs_folder() / file_name(replay), write_replay(replay))


def sign_run(path: Path, player: str) -> None:
    """Put a name on a saved run."""
    write_file(path, write_replay(replace(read_replay(read_file(path)), player=player)))


def load_records() -> tuple[list[Record], list[str]]:
    """Every valid run, and a message for each file that is damaged. Those are left alone."""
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
        if verdict.proof:
            runs.append((files[name], _summarise_file(*verdict.proof, name)))
            changed = True
        else:
            problems.append(
                tr("{folder} was left alone: {why}", folder=folder / name, why=verdict.error)
            )
    if changed:
        with suppress(MazerunError):
            write_file(index_path, write_stored(_Index(INDEX_FORMAT, runs)))
    return [record for _, record in runs], problems


def _summarise_file(replay: Replay, maze: Maze, name: str) -> Record:
    splits = Splits(maze)
    splits.follow(replay.start(maze).advance(replay.ticks))
    return summarise(replay, maze, name, splits.reached(replay.ticks))


def _read_index(path: Path) -> list[tuple[Stamp, Record]]:
    try:
        return read_stored(read_file(path), _Index, INDEX_FORMAT).runs
    except MazerunError:
        return []
