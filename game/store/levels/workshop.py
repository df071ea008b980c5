"""Changes to the user's own packs. None of them overwrites or destroys a level.

Every step is one rename to a name that is listed, so a change that is cut short leaves each
level in its pack, once.
"""

import os
import shutil
from codecs import BOM_UTF8
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.errors import MazerunError
from game.formats.level.file_kinds import holds_settings
from game.formats.level.reader import is_toml_name, read_level
from game.formats.level.rewriter import rewrite_level
from game.formats.text.clean import plain_file_name, slug
from game.language import tr
from game.store import paths
from game.store.files import (
    cannot_move,
    cannot_write,
    free_path,
    is_read_only,
    read_file,
    write_file,
)
from game.store.levels.drafts import Original, move_drafts, original_at, rename_in_drafts
from game.store.levels.finding import level_paths, listing_of, open_level, pack_at
from game.store.levels.moved import note_moves
from game.store.levels.pack_folders import (
    files_in,
    folder_named,
    folder_of,
    free_beside,
    is_pack_folder,
    next_path,
    numbered,
    pack_in,
    parts_of,
)
from game.store.levels.packs import Listing, Pack, is_level_name, is_zip_name
from game.store.levels.zips import read_listed


class Deleted(NamedTuple):
    """This is where a deleted level is kept, and the name and place that it had."""

    path: Path
    name: str
    place: int


def make_pack(name: str) -> Pack:
    folder = folder_named(name, paths.user_levels())
    _make_folder(folder)
    return pack_in(folder)


def rename_pack(pack: Pack, name: str) -> Pack:
    old = folder_of(pack)
    new = folder_named(name, old.parent, old)
    _rename(old, new)
    note_moves((old / one.relative_to(new), one) for one in level_paths(new))
    return pack_in(new)


def remove_empty_pack(pack: Pack) -> None:
    """Removes a pack that has no levels. Its other files are kept with the deleted levels."""
    folder = folder_of(pack)
    if any(level_paths(folder, lambda name: is_level_name(name) or is_zip_name(name))):
        raise MazerunError(tr("{folder} still has levels in it.", folder=folder))
    with suppress(OSError):
        folder.rmdir()
    if os.path.lexists(folder):
        _carry(folder, free_path(paths.deleted_levels(), folder.name))


def add_copy(listing: Listing, pack: Pack, place: int | None = None) -> Path:
    """Copies a level's file byte for byte, to a place in the pack or else to its end."""
    if is_zip_name(listing.file_name):
        # Only a zip that cannot be read is listed itself, and opening it says why.
        listing = pack_at(listing.path)[0]
    folder, data = folder_of(pack), read_listed(listing)
    _, stem, suffix = parts_of(Path(listing.file_name.replace("\\", "/")))
    # A copy must not take the short id of the level that it came from.
    stem = slug(stem, "level").removesuffix("-copy") + "-copy"
    last = len(files_in(folder))
    stem = stem if pack.folders else _unnumbered(stem, suffix)
    write_file(path := next_path(folder, stem, suffix), data)
    return _keep_at(path, last if place is None else place)


def move_level(path: Path, place: int) -> Path:
    """Moves a level to a place in its pack, counted from 0, by numbering the files afresh."""
    order = files_in(path.parent)
    order.insert(place, order.pop(_place_of(path)))
    return _renumber(order)[order.index(path)]


def rename_level(path: Path, name: str) -> Path:
    """Changes a level's file's name, and the line with its name if it has settings or a title."""
    place, level, before = _place_of(path), open_level(path).level, original_at(path)
    number, _, suffix = parts_of(path)
    if is_toml_name(path.name) or holds_settings(before.text):
        text = rewrite_level(replace(level, name=name), before.text, path.name)
        stem = slug(name, "level")
    else:
        text, stem = _retitled(before.text, name, path), plain_file_name(name) or "level"
    if text != before.text:
        _rewrite(before, text)
    new = path.with_name(number + _unnumbered(stem, suffix) + suffix)
    if not _is_same(path, new):
        new = free_beside(new)
    rename_in_drafts(before, text, level.name, read_level(text, new.name).level.name)
    _rename(path, new)
    note_moves([(path, new)])
    return _keep_at(new, place)


def _retitled(drawing: str, name: str, path: Path) -> str:
    """Changes the title above a bare drawing. Without one, it is named after its file."""
    level = read_level(drawing, "a.txt").level
    if level.name != read_level(drawing, "b.txt").level.name:
        return drawing
    text = drawing.replace(level.name, name, 1)
    with suppress(MazerunError):
        if read_level(text, path.name).level == replace(level, name=name):
            return text
    message = tr("The title in {file} cannot be changed to that. Use the editor.", file=path.name)
    raise MazerunError(message)


def _rewrite(before: Original, text: str) -> None:
    path = Path(before.path)
    if is_read_only(path):
        raise MazerunError(tr("{file} is read-only.", file=path.name))
    if before.guessed:
        message = tr(
            "{file} stays as it was, because its encoding had to be guessed.", file=path.name
        )
        raise MazerunError(message)
    write_file(path.resolve(), _encoded_like(read_file(path), text), keep_mode=True)


def _unnumbered(stem: str, suffix: str) -> str:
    """An underscore keeps a name from being taken for a place in the pack, or for a read-me."""
    return f"_{stem}" if stem[0].isdigit() or not is_level_name(stem + suffix) else stem


def delete_level(path: Path) -> Deleted:
    place = _place_of(path)
    folder = paths.deleted_levels() / path.parent.relative_to(paths.user_levels())
    _carry(path, kept := free_beside(folder / path.name))
    return Deleted(kept, path.name, place)


def restore_level(deleted: Deleted, pack: Pack) -> Path:
    _carry(deleted.path, path := free_beside(folder_of(pack) / deleted.name))
    return _keep_at(path, deleted.place)


def deleted_listings(pack: Pack) -> list[Listing]:
    """Lists every deleted level, as if they made up `pack`."""
    return [listing_of(one)._replace(pack=pack) for one in level_paths(paths.deleted_levels())]


def _place_of(path: Path) -> int:
    if path not in (files := files_in(path.parent)):
        raise MazerunError(tr("{target}: there is no such file", target=path.name))
    return files.index(path)


def _keep_at(path: Path, place: int) -> Path:
    """Numbers a pack afresh only if it must. Loose levels are numbered only when one is moved."""
    is_astray = is_pack_folder(path.parent) and _place_of(path) != place
    return move_level(path, place) if is_astray else path


def _renumber(order: Sequence[Path]) -> list[Path]:
    now, done = list(order), list[tuple[Path, Path]]()
    wanted = [one.with_name(numbered(n, *parts_of(one)[1:])) for n, one in enumerate(order, 1)]
    try:
        # A name that another level still had in the first pass is free in the second.
        for at in [*range(len(now))] * 2:
            if now[at] != wanted[at]:
                _rename(now[at], new := free_beside(wanted[at]))
                done.append((now[at], new))
                now[at] = new
    except MazerunError:
        for old, new in reversed(done):
            with suppress(MazerunError):
                _rename(new, old)
        raise
    note_moves(done)
    return now


def _is_same(old: Path, new: Path) -> bool:
    """On Windows, a name that differs only in its capitals is the same file."""
    with suppress(OSError):
        return old.name.casefold() == new.name.casefold() and old.samefile(new)
    return False


def _rename(old: Path, new: Path) -> None:
    try:
        if os.path.lexists(new) and not _is_same(old, new):
            raise FileExistsError(new.name)
        old.rename(new)
    except OSError as error:
        raise cannot_move(old.name, error) from None
    move_drafts(old, new)


def _carry(old: Path, new: Path) -> None:
    """Moves a file or folder to a free name in another folder, which may be on another disk."""
    _make_folder(new.parent)
    try:
        shutil.move(old, new)
    except OSError as error:
        # After a refused rename, `move` makes a copy before it finds that the file must stay.
        if os.path.lexists(old):
            with suppress(OSError):
                new.unlink()
        raise cannot_move(old.name, error) from None
    note_moves([(old, new)])


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder.parent, error) from None


def _encoded_like(old: bytes, text: str) -> bytes:
    text = text.replace("\n", "\r\n") if b"\r\n" in old else text
    return BOM_UTF8 * old.startswith(BOM_UTF8) + text.encode()
