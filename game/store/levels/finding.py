"""Finding and opening levels."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from game.errors import Kind, LevelError, MazerunError, Problem
from game.formats.level.codes import (
    build_with_seed,
    example,
    is_code,
    looks_like_code,
    read_code,
    with_seed,
)
from game.formats.level.reader import LevelFile, read_level
from game.formats.level.writer import write_level
from game.formats.text.clean import printable, slug
from game.language import tr
from game.maze.generate.build import Report
from game.maze.level import Level
from game.maze.maze import Maze
from game.store import paths
from game.store.files import MAX_FILE, FileError, is_folder, read_file, write_new
from game.store.levels.moved import with_first_origins
from game.store.levels.packs import (
    LEVEL_SUFFIX,
    Listing,
    Pack,
    Place,
    in_order,
    is_level_name,
    is_zip_name,
)
from game.store.levels.zips import zip_listings

_LATER_PACKS = {
    Pack(Place.SHIPPED, (name,))
    for name in ("5-lock-and-key", "6-brain-teasers", "7-the-minotaur", "8-food-for-thought")
}


class _LockedLevelError(LevelError, FileError):
    """An editor or a virus scanner may let go of the file in a moment."""


def listing_of(path: Path) -> Listing:
    """Makes the listing of a file that was named or dropped."""
    listing = Listing(str(path), Pack(Place.ELSEWHERE), path, open_level)
    is_own = path.absolute().is_relative_to(paths.user_levels())
    return with_first_origins([listing])[0] if is_own else listing


def level_paths(folder: Path, wanted: Callable[[str], bool] = is_level_name) -> Iterator[Path]:
    """Returns every level file in or below a folder, in order of name."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted((name for name in folders if not name.startswith(".")), key=in_order)
        yield from (Path(parent, name) for name in sorted(filter(wanted, names), key=in_order))


def find_levels() -> list[Listing]:
    """Lists shipped levels, then the user's, with packs before loose files. Every id is unique."""
    found: dict[str, Listing] = {}
    for root, place in ((paths.shipped("levels"), Place.SHIPPED), (paths.user_levels(), Place.OWN)):
        files = level_paths(root, lambda name: is_level_name(name) or is_zip_name(name))
        for path in sorted(
            files, key=lambda path: path.parent == root and is_level_name(path.name)
        ):
            relative = path.relative_to(root)
            if is_zip_name(path.name):
                found |= {one.id: one for one in _zipped(path, Pack(place, relative.parts))}
                continue
            pack = Pack(place, relative.parts[:-1])
            choices = LEVEL_SUFFIX.sub("", relative.as_posix()), relative.as_posix(), str(path)
            free = (name for name in choices if name not in found and not is_code(name))
            level_id = next(free, str(path))
            found[level_id] = Listing(level_id, pack, path, open_level)
    return with_first_origins(found.values())


def _zipped(path: Path, pack: Pack) -> list[Listing]:
    """Lists a zip's levels or its problem, unless it has been unpacked beside itself."""
    prefix = "/".join(pack.folders)
    try:
        return [] if is_folder(path.with_suffix("")) else zip_listings(path, pack, prefix)
    except MazerunError:
        return [Listing(prefix, pack, path, _open_first)]


def _open_first(path: Path) -> LevelFile:
    return pack_at(path)[0].open()


def pack_at(path: Path) -> list[Listing]:
    """Returns the levels of a folder or a zip."""
    pack = Pack(Place.ELSEWHERE, (path.absolute().name,))
    if is_folder(path):
        listings = [listing_of(file)._replace(pack=pack) for file in level_paths(path)]
    else:
        listings = zip_listings(path, pack, str(path))
    if not listings:
        raise MazerunError(
            tr("{folder} has no level files in it; their names end in .toml or .txt", folder=path)
        )
    return listings


def find_pack(target: str) -> list[Listing]:
    """Lists a folder, a zip or the pack of an id. A code or a level's id gives nothing."""
    if is_code(target):
        return []
    if os.path.lexists(target) and not is_folder(target):
        return pack_at(Path(target)) if is_zip_name(Path(target).name) else []
    listings = find_levels()
    if _matches(target, listings):
        return []
    if is_folder(target):
        return pack_at(Path(target))
    packs = {one.pack: "/".join(one.pack.folders) for one in listings if one.pack.folders}
    named = [pack for pack, name in packs.items() if name == target] or [
        pack
        for pack, name in packs.items()
        if _loosely(target) in _short_names(name.removesuffix(".zip"))
    ]
    if len(named) > 1:
        raise _ambiguous(target, map(packs.__getitem__, named))
    return [one for one in listings if one.pack in named]


def _matches(target: str, listings: list[Listing]) -> list[Listing]:
    matches = [one for one in listings if one.id == target] or [
        one for one in listings if _loosely(target) in _short_names(one.id)
    ]
    # A short name that was somebody's own level's before a pack was added still is.
    return [one for one in matches if one.pack not in _LATER_PACKS and not one.member] or matches


def _ambiguous(target: str, ids: Iterable[str]) -> MazerunError:
    return MazerunError(
        tr("{target} could be any of {ids}; say which", target=repr(target), ids=", ".join(ids))
    )


def open_level(path: Path, limit: int = MAX_FILE) -> LevelFile:
    try:
        data = read_file(path, limit)
    except MazerunError as error:
        kind = _LockedLevelError if isinstance(error, FileError) else LevelError
        raise kind([Problem(Kind.UNREADABLE, str(error))], str(path)) from None
    return read_level(data, str(path))


def openers_for(target: str) -> list[Callable[[], LevelFile]]:
    """Returns an opener for a level, or one for each level of a pack."""
    return [one.open for one in find_pack(target)] or [lambda: open_target(target)]


def open_target(target: str) -> LevelFile:
    found = find_target(target)
    return found.open() if isinstance(found, Listing) else LevelFile(found)


def find_target(target: str) -> Level | Listing:
    """Tries the target as a maze code, an existing path and a level's id, in that order."""
    try:
        return read_code(target)
    except MazerunError as error:
        bad_code = error
    if os.path.lexists(target) and not Path(target).is_dir():
        return listing_of(Path(target))
    matches = _matches(target, find_levels())
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise _ambiguous(target, (one.id for one in matches))
    if os.path.lexists(target):
        raise MazerunError(
            tr("{target} is a folder; name one of the level files in it", target=repr(target))
        )
    if LEVEL_SUFFIX.search(target):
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
    """Evens out a name, so that the level made as "My Maze" answers to that."""
    return re.sub(r"[\s_]+", "-", LEVEL_SUFFIX.sub("", name).replace("\\", "/").lower())


def _short_names(level_id: str) -> set[str]:
    """Gives an id with and without its pack, and with and without the numbers that order it."""
    ids = {_loosely(level_id), re.sub(r"(^|/)\d+-", r"\1", _loosely(level_id))}
    return ids | {name.rpartition("/")[2] for name in ids}


def build_file(file: LevelFile, report: Report = lambda _: None) -> Maze:
    """Build a level, with a fresh seed if it has none. Problems point into its file."""
    try:
        return build_with_seed(file.level, report)
    except LevelError as error:
        raise LevelError(file.locate(error.problems), file.source) from None


def save_level(level: Level, name: str) -> Path:
    """Write a new file into the user's levels. Nothing is overwritten."""
    name = LEVEL_SUFFIX.sub("", name)
    text = write_level(replace(with_seed(level), name=printable(name, 200)))
    return write_new(paths.user_levels(), slug(name, "level"), ".toml", text.encode())
