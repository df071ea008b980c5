"""Finding and opening levels."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from game.errors import Kind, LevelError, MazerunError, Problem
from game.formats.level.codes import example, is_code, looks_like_code, read_code, with_seed
from game.formats.level.reader import LevelFile, read_level
from game.formats.level.writer import write_level
from game.formats.text.clean import natural, printable, slug
from game.language import tr
from game.maze.generate.build import Report, build
from game.maze.level import Level
from game.maze.maze import Maze
from game.store import paths
from game.store.files import MAX_FILE, FileError, read_file, write_new
from game.store.packs import Listing, Pack, Place

_SUFFIX = re.compile(r"(\.toml\.txt|\.toml|\.txt|\.map)$", re.IGNORECASE)
_NOT_A_LEVEL = re.compile(r"\.|~\$|(read.?me|licen[cs]e)(?!.*\.toml)", re.IGNORECASE)
_LATER_PACKS = {Pack(Place.SHIPPED, (name,)) for name in ("5-lock-and-key", "6-brain-teasers")}


class _LockedLevelError(LevelError, FileError):
    """An editor or a virus scanner may let go of the file in a moment."""


def listing_of(path: Path) -> Listing:
    """For a file that was named or dropped."""
    return Listing(str(path), Pack(Place.ELSEWHERE), path, open_level)


def _natural(name: str) -> list[tuple[int, str]]:
    return natural(_SUFFIX.sub("", name))


def level_paths(folder: Path) -> Iterator[Path]:
    """Every level file in or below a folder, in order of name."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted((name for name in folders if not name.startswith(".")), key=_natural)
        for name in sorted(names, key=_natural):
            if _SUFFIX.search(name) and not _NOT_A_LEVEL.match(name):
                yield Path(parent, name)


def find_levels() -> list[Listing]:
    """The shipped levels, then the user's; packs before loose files. Every id is unique."""
    found: dict[str, Listing] = {}
    for root, place in ((paths.shipped("levels"), Place.SHIPPED), (paths.user_levels(), Place.OWN)):
        for path in sorted(level_paths(root), key=lambda path: path.parent == root):
            relative = path.relative_to(root)
            pack = Pack(place, relative.parts[:-1])
            choices = _SUFFIX.sub("", relative.as_posix()), relative.as_posix(), str(path)
            free = (name for name in choices if name not in found and not is_code(name))
            level_id = next(free, str(path))
            found[level_id] = Listing(level_id, pack, path, open_level)
    return list(found.values())


def open_level(path: Path, limit: int = MAX_FILE) -> LevelFile:
    try:
        data = read_file(path, limit)
    except MazerunError as error:
        kind = _LockedLevelError if isinstance(error, FileError) else LevelError
        raise kind([Problem(Kind.UNREADABLE, str(error))], str(path)) from None
    return read_level(data, str(path))


def open_target(target: str) -> LevelFile:
    """A maze code, an existing path or a level's id, tried in that order."""
    try:
        return LevelFile(read_code(target))
    except MazerunError as error:
        bad_code = error
    if os.path.lexists(target) and not Path(target).is_dir():
        return open_level(Path(target))
    listings = find_levels()
    matches = [one for one in listings if one.id == target] or [
        one for one in listings if _loosely(target) in _short_names(one.id)
    ]
    # A short name that was somebody's own level's before a pack was added still is.
    matches = [one for one in matches if one.pack not in _LATER_PACKS] or matches
    if len(matches) == 1:
        return matches[0].open()
    if matches:
        ids = ", ".join(one.id for one in matches)
        raise MazerunError(
            tr("{target} could be any of {ids}; say which", target=repr(target), ids=ids)
        )
    if os.path.lexists(target):
        raise MazerunError(
            tr("{target} is a folder; name one of the level files in it", target=repr(target))
        )
    if _SUFFIX.search(target):
        raise MazerunError(tr("{target}: there is no such file", target=target))
    if looks_like_code(target):
        raise bad_code
    raise MazerunError(
        tr(
            "{target} is not a maze code, a file or a level. "
            "{example} `mazerun levels` lists the levels.",
            target=repr(target[:100]),
            example=example(),
        )
    )


def _loosely(name: str) -> str:
    """So that the level made as "My Maze" answers to that name."""
    return re.sub(r"[\s_]+", "-", _SUFFIX.sub("", name).replace("\\", "/").lower())


def _short_names(level_id: str) -> set[str]:
    """An id with and without its pack, and with and without the numbers that order it."""
    ids = {_loosely(level_id), re.sub(r"(^|/)\d+-", r"\1", _loosely(level_id))}
    return ids | {name.rpartition("/")[2] for name in ids}


def build_file(file: LevelFile, report: Report = lambda _: None) -> Maze:
    """Build a level, with a fresh seed if it has none. Problems point into its file."""
    try:
        return build(with_seed(file.level), report)
    except LevelError as error:
        raise LevelError(file.locate(error.problems), file.source) from None


def remarks_on(file: LevelFile) -> str:
    """What the window should say of a level that opens."""
    guesses = (note for note in file.notes if note.kind is Kind.GUESSED_ENCODING)
    return "\n".join(note.brief(file.source) for note in guesses)


def save_level(level: Level, name: str) -> Path:
    """Write a new file into the user's levels. Nothing is overwritten."""
    name = _SUFFIX.sub("", name)
    text = write_level(replace(with_seed(level), name=printable(name, 200)))
    return write_new(paths.user_levels(), slug(name, "level"), ".toml", text.encode())
