"""The editor's files: where a level is saved, and unsaved work."""

import os
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from msgspec import Struct, structs

from game.errors import MazerunError
from game.formats.level.file_kinds import holds_settings
from game.formats.level.reader import read_level
from game.formats.level.rewriter import rewrite_level
from game.formats.text.clean import slug
from game.formats.text.decoding import decode
from game.formats.versioned_json import read_stored, write_stored
from game.language import tr
from game.maze.level import Layout, LayoutKind, Level
from game.store import paths
from game.store.files import (
    MAX_FILE,
    is_read_only,
    list_files,
    read_file,
    stamp_at,
    write_file,
)
from game.store.levels.pack_folders import is_pack_folder, next_path
from game.store.levels.packs import Listing, Place, is_level_name
from game.store.levels.zips import read_member

DRAFT_FORMAT = 2
"""Format 2 packed a huge level. It is still read, but every draft is written in format 1."""
_LARGEST_DRAFT = 4 * MAX_FILE
"""A draft holds a level twice: as it is now, and as its file had it."""
_NEW = ".new.toml"


class ChangedError(MazerunError):
    """The file is no longer as it was when it was opened."""


class Original(Struct, frozen=True):
    """This is the file that a level was opened from."""

    path: str = ""
    text: str = ""
    in_place: bool = False
    """Whether it is the user's to overwrite."""
    guessed: bool = False
    """Whether it would be, but for its encoding. To write a wrong guess back would garble it."""


class SavedDraft(Struct, frozen=True):
    format: int
    id: str
    text: str
    original: Original
    packed: tuple[Literal["SHAPE", "LINES", "BLOCKS"], bytes] | None = None
    """Format 2 has the level's cells here, compressed."""
    packed_original: bytes = b""
    """Format 2 has the original's text here, compressed."""
    another: bool = True
    """Whether it is another level than its file's. One that does not say may be."""

    def level(self) -> Level:
        level = read_level(self.text.encode(), "draft.toml").level
        return replace(level, layout=_unpacked(*self.packed, level)) if self.packed else level


def _unpacked(kind: str, data: bytes, level: Level) -> Layout:
    size = level.width * level.height
    with suppress(zlib.error):
        if len(cells := zlib.decompressobj().decompress(data, size + 1)) == size:
            return Layout(LayoutKind[kind], cells)
    raise MazerunError(tr("the text is damaged or cut short"))


def path_of(listing: Listing) -> Path:
    """Returns a level's path, which for a level in a zip goes on into the zip."""
    return Path(f"{listing.path}/{listing.member_name}").absolute()


def original_of(listing: Listing) -> Original:
    path = path_of(listing)
    if listing.pack.place is Place.SET_WORK:
        return Original()
    if listing.member:
        return Original(str(path), decode(read_member(listing.path, listing.member)).text)
    own = listing.pack.place in (Place.OWN, Place.ELSEWHERE) and is_level_name(path.name)
    shipped = path.resolve().is_relative_to(paths.shipped("levels").resolve())
    found = original_at(path)
    return found if own and not shipped else Original(found.path, found.text)


def new_in(folder: Path) -> Original:
    """Stands for a level that has no file yet, and is to be saved in a pack's folder."""
    return Original(str(folder / _NEW))


def original_at(path: Path, known: Original | None = None) -> Original:
    """Reads a file of the user's own, which may still be as it is `known`."""
    data = read_file(path)
    # Guessing the encoding of a huge file would hold up the window, so the editor's own is spared.
    if known and known.in_place and data == known.text.encode():
        return known
    text, guess = decode(data)
    return Original(str(path), text, in_place=not guess, guessed=bool(guess))


def save_edited(level: Level, original: Original, force: bool = False) -> Original:
    """Saves in place, or else as a new file among the user's levels."""
    if not original.in_place:
        return save_new(level, original)
    path = Path(original.path)
    if not force and stamp_at(path):
        now = original_at(path, original)
        if now.text != original.text:
            raise ChangedError(tr("{file} was changed after it was opened here.", file=path.name))
        if now.guessed:
            return save_new(level, original)
    text = rewrite_level(level, original.text, original.path)
    if force or text != original.text or not stamp_at(path):
        if is_read_only(path):
            raise MazerunError(tr("{file} is read-only.", file=path.name))
        write_file(path.resolve(), text.encode(), keep_mode=True)
    return Original(original.path, text, True)


def save_new(level: Level, original: Original, renamed: bool = False) -> Original:
    """Saves a new file under a free name, in the level's own pack or else among the loose ones."""
    old = Path(original.path)
    is_copy = original.path and old.name != _NEW and not renamed
    in_pack = is_pack_folder(old.parent) and os.access(old.parent, os.W_OK)
    # A copy must not take the short id of the level that it came from.
    stem = slug(level.name, "level") + ("-copy" if is_copy else "")
    text = rewrite_level(level, original.text, original.path or "new.toml")
    # A bare drawing would not load under a name that promises TOML.
    suffix = ".toml" if holds_settings(text) else ".txt"
    # Under its new name, a level that was named after its file needs a line for that.
    path = next_path(old.parent if in_pack else paths.user_levels(), stem, suffix)
    text = rewrite_level(level, text, path.name) if original.text else text
    write_file(path, text.encode())
    return Original(str(path), text, True)


def _folder() -> Path:
    return paths.home() / "drafts"


def keep_draft(draft_id: str, level: Level, original: Original, another: bool = False) -> None:
    text = rewrite_level(level, "", "draft.toml")
    _write_draft(SavedDraft(1, draft_id, text, original, another=another))


def _write_draft(draft: SavedDraft) -> None:
    write_file(_folder() / f"{slug(draft.id)}.json", write_stored(draft))


def move_drafts(old: Path, new: Path) -> None:
    """Lets unsaved work follow a file or a folder that was renamed."""
    for draft in load_drafts():
        if (path := Path(draft.original.path)).is_relative_to(old):
            original = structs.replace(draft.original, path=str(new / path.relative_to(old)))
            with suppress(MazerunError):
                _write_draft(structs.replace(draft, original=original))


def rename_in_drafts(before: Original, text: str, old: str, new: str) -> None:
    """Gives unsaved work its level's new name and `text`, so that saving it meets no conflict."""
    for draft in load_drafts():
        if draft.original == before:
            with suppress(MazerunError):
                level = draft.level()
                level = replace(level, name=new) if level.name == old else level
                keep_draft(draft.id, level, structs.replace(before, text=text), draft.another)


def _with_original(draft: SavedDraft) -> SavedDraft:
    """Unpacks the original. If it is damaged, saving asks before it replaces the file."""
    original = draft.original
    with suppress(zlib.error, UnicodeError):
        if draft.packed_original:
            data = zlib.decompressobj().decompress(draft.packed_original, 3 * MAX_FILE)
            original = structs.replace(original, text=data.decode())
    return structs.replace(draft, original=original, packed_original=b"")


def drop_draft(draft_id: str) -> None:
    with suppress(OSError):
        (_folder() / f"{slug(draft_id)}.json").unlink()


def load_drafts() -> list[SavedDraft]:
    """Returns the latest first. One that is damaged or from a later release is left alone."""
    drafts = []
    with suppress(OSError):
        files = list_files(_folder(), ".json")
        for name in sorted(files, key=lambda name: -files[name][1]):
            with suppress(MazerunError):
                data = read_file(_folder() / name, _LARGEST_DRAFT)
                drafts.append(_with_original(read_stored(data, SavedDraft, DRAFT_FORMAT)))
    return drafts
