"""Packs as zip files. A zip is read in place, so no name inside it ever becomes a path."""

import io
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import normalize

from game.errors import Kind, LevelError, MazerunError, Problem
from game.formats.level.reader import LevelFile, read_level
from game.formats.text.decoding import decode_names
from game.language import grouped, tr
from game.store.files import (
    MAX_FILE,
    MEGABYTE,
    FileError,
    Stamp,
    check_size,
    read_file,
    reason,
    stamp_at,
)
from game.store.levels.packs import (
    LEVEL_SUFFIX,
    MOST_IN_PACK,
    Listing,
    Pack,
    in_order,
    is_level_name,
)

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_MOST_UNPACKED = 256 * MEGABYTE
_MOST_ENTRIES = 10 * MOST_IN_PACK
_UTF_8_FLAG = 0x800
_TAIL = 66_000
"""A zip's last record, which counts its entries, lies within this many bytes of its end."""


@contextmanager
def _opened(path: Path) -> Iterator["ZipFile"]:
    from zipfile import BadZipFile, ZipFile

    try:
        if not path.is_file():
            raise MazerunError(tr("{target}: there is no such file", target=path))
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - _TAIL))
            record = file.read().rpartition(b"PK\5\6")[2]
            if int.from_bytes(record[6:8], "little") > _MOST_ENTRIES and len(record) < 1000:
                raise _too_many(path)
            with ZipFile(file) as archive:
                yield archive
    except OSError as error:
        message = tr("{folder} cannot be read ({reason})", folder=path.name, reason=reason(error))
        raise FileError(message) from None
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise MazerunError(tr("{file} is damaged, or is not a zip", file=path.name)) from None


def _too_many(path: Path) -> MazerunError:
    most = grouped(MOST_IN_PACK)
    return MazerunError(
        tr("{file} is too full; a pack has at most {most} levels", file=path.name, most=most)
    )


def _parts(name: str) -> list[str]:
    return [part for part in name.replace("\\", "/").split("/") if part.strip(".")] or [""]


def _is_level(name: str) -> bool:
    *folders, last = _parts(name)
    hidden = any(folder.startswith((".", "__MACOSX")) for folder in folders)
    return is_level_name(last) and not hidden and not name.endswith("/")


def _lacks_encoding(entry: "ZipInfo") -> bool:
    """Says whether zipfile had to take its name for code page 437."""
    # From Python 3.12 on, it takes the name from a Unicode field if the entry has one.
    as_stored = _parts(entry.filename) == _parts(entry.orig_filename)
    return as_stored and not (entry.flag_bits & _UTF_8_FLAG or entry.filename.isascii())


def _true_names(entries: Sequence["ZipInfo"]) -> dict[str, str]:
    """Maps the name that zipfile knows each entry by to the name that its file had."""
    names = {one.filename: one.filename for one in entries}
    if doubtful := list(filter(_lacks_encoding, entries)):
        decoded = decode_names([one.orig_filename.encode("cp437") for one in doubtful])
        for entry, name in zip(doubtful, decoded, strict=True):
            # A Mac stores accents apart from their letters.
            names[entry.filename] = normalize("NFC", name).replace(os.sep, "/")
    return names


@lru_cache(maxsize=256)
def _members(path: Path, _: Stamp | None) -> tuple["_Member", ...]:
    with _opened(path) as archive:
        names = _true_names(archive.infolist())
        levels = [one for one in archive.infolist() if _is_level(names[one.filename])]
    if len(levels) > MOST_IN_PACK:
        raise _too_many(path)
    if sum(one.file_size for one in levels) > _MOST_UNPACKED:
        raise MazerunError(tr("{file} unpacks to over 256 MB; split the pack", file=path.name))

    def place(member: _Member) -> tuple[object, ...]:
        *folders, last = map(in_order, _parts(member.name))
        return folders, last, member.entry

    return tuple(sorted({_Member(one.filename, names[one.filename]) for one in levels}, key=place))


def read_member(path: Path, name: str, limit: int = MAX_FILE) -> bytes:
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    with _opened(path) as archive:
        entry = next((one for one in archive.infolist() if one.filename == name), None)
        if not entry:
            raise MazerunError(tr("{file} is missing from {folder}", file=name, folder=path.name))
        if entry.flag_bits & 1:
            raise MazerunError(tr("it is locked with a password; zip the pack again without one"))
        # Other methods unpack without a bound, whatever size the entry claims.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise MazerunError(tr("it is packed in an unusual way; make an ordinary zip"))
        check_size(entry.file_size, limit)
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)


@dataclass(frozen=True)
class _Member:
    """It opens one level. Unlike a closure, it is equal to the next one for the same level."""

    entry: str
    name: str

    def __call__(self, path: Path) -> LevelFile:
        source = f"{path}/{self.name}"
        try:
            data = read_member(path, self.entry)
        except MazerunError as error:
            raise LevelError([Problem(Kind.UNREADABLE, str(error))], source) from None
        return read_level(data, source)


def zip_listings(path: Path, pack: Pack, prefix: str) -> list[Listing]:
    """As in a folder, a file whose stem is taken has its whole name as its id."""
    members, found = _members(path, stamp_at(path)), dict[str, _Member]()
    names = {member.name for member in members}
    for member in members:
        stem = LEVEL_SUFFIX.sub("", member.name)
        found[member.name if stem in found or stem in names else stem] = member
    return [
        Listing(f"{prefix}/{short}", pack, path, member, member.entry, member.name)
        for short, member in found.items()
    ]


def read_listed(listing: Listing) -> bytes:
    """Reads a level's file, in a zip or not. An error names it."""
    path, member = listing.path, listing.member
    try:
        return read_member(path, member) if member else read_file(path)
    except MazerunError as error:
        raise MazerunError(f"{listing.file_name}: {error}") from None


def zip_of(listings: Sequence[Listing]) -> bytes:
    """Zips the files as they are, comments and all, and in the same order."""
    from zipfile import ZIP_DEFLATED, ZipFile

    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for one in listings:
            archive.writestr(one.file_name.encode(errors="replace").decode(), read_listed(one))
    return out.getvalue()
