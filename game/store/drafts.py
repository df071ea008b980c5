"""The editor's files: where a level is saved, and unsaved work."""

import zlib
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, structs

from game.errors import MazerunError
from game.formats.level.reader import read_level
from game.formats.level.rewriter import rewrite_level
from game.formats.level.scanner import has_entries
from game.formats.level.writer import write_level
from game.formats.text.clean import slug
from game.formats.text.decoding import decode
from game.formats.text.long_text import encoded
from game.formats.versioned_json import read_stored, write_stored
from game.language import tr
from game.maze.level import Layout, LayoutKind, Level
from game.memory import warm_memory
from game.store import paths
from game.store.files import MAX_FILE, list_files, read_file, stamp_at, write_file, write_new
from game.store.packs import Listing, Place, is_level_name
from game.store.zips import read_member

DRAFT_FORMAT = 2
"""Only a packed draft needs it. Any other is still written in format 1."""
_LEAST_PACKED = 40_000


class ChangedError(MazerunError):
    """The file is no longer as it was when it was opened."""


class Original(Struct, frozen=True):
    """The file that a level was opened from."""

    path: str = ""
    text: str = ""
    in_place: bool = False
    """Whether it is the user's to overwrite."""


class SavedDraft(Struct, frozen=True):
    format: int
    id: str
    text: str
    original: Original
    packed: tuple[Literal["SHAPE", "LINES", "BLOCKS"], bytes] | None = None
    """A huge level's cells, compressed. As text they would take seconds after each stroke."""
    packed_original: bytes = b""
    """On the disk only: the original's text, compressed."""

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
    """For a level in a zip, it goes on into the zip."""
    return Path(f"{listing.path}/{listing.member}").absolute()


def original_of(listing: Listing) -> Original:
    path = path_of(listing)
    if listing.pack.place is Place.SET_WORK:
        return Original()
    if listing.member:
        return Original(str(path), decode(read_member(listing.path, listing.member)).text)
    own = listing.pack.place in (Place.OWN, Place.ELSEWHERE) and is_level_name(path.name)
    shipped = path.resolve().is_relative_to(paths.shipped("levels").resolve())
    return Original(str(path), _text_at(path), own and not shipped)


def _text_at(path: Path) -> str:
    return decode(read_file(path)).text


def _holds(path: Path, text: str) -> bool:
    """A file that the editor wrote need not be decoded, which is one long call for a huge one."""
    data = read_file(path)
    return data == encoded(text) or decode(data).text == text


def save_edited(level: Level, original: Original, force: bool = False) -> Original:
    """In place, or else as a new file among the user's levels."""
    if not original.in_place:
        # A copy must not take the short id of the level that it came from.
        stem = slug(level.name, "level") + ("-copy" if original.path else "")
        text = rewrite_level(level, original.text, original.path or "new.toml")
        # A bare drawing would not load under a name that promises TOML.
        suffix = ".toml" if has_entries(text) else ".txt"
        # Under its new name, a level that was named after its file needs a line for that.
        text = rewrite_level(level, text, stem + suffix) if original.text else text
        path = write_new(paths.user_levels(), stem, suffix, encoded(text))
        return Original(str(path), text, True)
    path = Path(original.path)
    if not force and stamp_at(path) and not _holds(path, original.text):
        raise ChangedError(tr("{file} was changed after it was opened here.", file=path.name))
    text = rewrite_level(level, original.text, original.path)
    if force or text != original.text or not stamp_at(path):
        write_file(path.resolve(), encoded(text))
    return Original(original.path, text, True)


def _folder() -> Path:
    return paths.home() / "drafts"


def keep_draft(draft_id: str, level: Level, original: Original) -> None:
    draft = _packed_draft(draft_id, level, original) or SavedDraft(
        1, draft_id, rewrite_level(level, "", "draft.toml"), original
    )
    # Written out they are a third longer, and are copied twice.
    warm_memory(3 * (len(draft.packed[1] if draft.packed else b"") + len(draft.packed_original)))
    write_file(_folder() / f"{slug(draft_id)}.json", write_stored(draft))


def _packed_draft(draft_id: str, level: Level, original: Original) -> SavedDraft | None:
    """None if it is small, or has too many pieces to be listed outside its drawing."""
    if not level.layout or len(level.layout.cells) < _LEAST_PACKED:
        return None
    packed: Any = level.layout.kind.name, zlib.compress(level.layout.cells, 1)
    text = write_level(replace(level, layout=None))
    bare = structs.replace(original, text="")
    draft = SavedDraft(DRAFT_FORMAT, draft_id, text, bare, packed, _compressed(original.text))
    with suppress(MazerunError):
        return draft if draft.level() == level else None
    return None


@lru_cache(maxsize=1)
def _compressed(text: str) -> bytes:
    """Once, since every stroke stores it again."""
    return zlib.compress(encoded(text), 1)


def _with_original(draft: SavedDraft) -> SavedDraft:
    """If that is damaged the work is still good, and saving asks before it replaces the file."""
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
    """The latest first. One that is damaged or from a later release is left alone."""
    drafts = []
    with suppress(OSError):
        files = list_files(_folder(), ".json")
        for name in sorted(files, key=lambda name: -files[name][1]):
            with suppress(MazerunError):
                draft = read_stored(read_file(_folder() / name), SavedDraft, DRAFT_FORMAT)
                drafts.append(_with_original(draft))
    return drafts
