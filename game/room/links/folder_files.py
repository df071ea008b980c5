"""These are the files by which a shared folder carries messages."""

import base64
import hashlib
import zlib
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from game.formats.text.clean import slug
from game.formats.versioned_json import decode_json
from game.room.links.held_file import HeldFile
from game.room.model.messages import AnyMessage, Arrival, Bulletin, Line
from game.room.model.signing import AlteredError, Signer, read_signed, seal_for

BULLETIN_FILE, FEED_FILE = "bulletin.jsonl", "feed.jsonl"
LETTER, LIVE = ".letter", ".live"
HEAD = 512
"""The bulletin's first line has this many bytes."""
MAX_BODY = 4 * 1024 * 1024
MAX_READ = 64 * 1024


class Beat(Struct, frozen=True, tag=True):
    """A beat is the bulletin's signed first line, which changes several times a second.

    The second line is read only when its digest has changed, and believed only if that matches.
    """

    term: int
    """It goes up with each start of a host."""
    count: int
    closed: bool
    digest: str
    length: int
    elapsed: float
    running: bool


class Body(Struct, frozen=True):
    bulletin: Bulletin
    notes: dict[str, bytes]
    """Each is sealed for one game, and stands under that game's session."""
    feed: str
    """It changes whenever the feed is emptied."""


class HandoutFile(Struct, frozen=True, tag=True):
    """It is packed, so that Notepad does not give a first-sight maze away."""

    id: str
    packed: bytes


class Batch(Struct, frozen=True, tag=True):
    """A batch is one line of the feed. Packing keeps times and routes from Notepad."""

    packed: bytes


def digest_of(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()[:32]


def handout_name(id: str) -> str:
    return f"{slug(id)}.json"


def write_handout(signer: Signer, id: str, data: bytes) -> bytes:
    return signer.sign(HandoutFile(id, zlib.compress(data)))


def read_handout_file(data: bytes, host: str, id: str) -> bytes:
    _, file = read_signed(data, HandoutFile, host)
    if file.id != id:
        raise AlteredError
    return zlib.decompress(file.packed)


def write_batch(signer: Signer, lines: Sequence[Line]) -> bytes:
    return signer.sign(Batch(zlib.compress(msgspec.json.encode(lines))))


def read_batch(data: bytes, host: str) -> list[Line]:
    return decode_json(zlib.decompress(read_signed(data, Batch, host)[1].packed), list[Line])


def wrap(host: str, signed: bytes) -> bytes:
    """Returns one line that only the host can read."""
    return base64.b64encode(seal_for(host, signed)) + b"\n"


def unwrap(signer: Signer, line: bytes) -> Arrival:
    try:
        sealed = base64.b64decode(line)
    except ValueError:
        raise AlteredError from None
    return Arrival(*read_signed(signer.unseal(sealed), AnyMessage))


class Tail:
    """A tail follows a growing file. A line counts once it is whole."""

    def __init__(self, path: Path) -> None:
        self.file = HeldFile(path)
        self.behind = True
        """It says whether the last read stopped short of the end."""
        self._offset = 0
        self._unfinished = b""

    def read(self) -> list[bytes]:
        data = self.file.read(self._offset, MAX_READ)
        self._offset, self.behind = self._offset + len(data), len(data) == MAX_READ
        *whole, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[:MAX_READ]
        return whole


class Appender:
    def __init__(self, path: Path) -> None:
        self.file = HeldFile(path, writable=True)
        self._offset = 0

    def append(self, lines: Sequence[bytes]) -> None:
        """After a failure, the same may be appended again. It lands in the same place."""
        data = b"".join(lines)
        self.file.write(self._offset, data)
        self._offset += len(data)

    def empty(self) -> None:
        self.file.close()
        self.file.write(0, b"", last=True)
        self._offset = 0

    @property
    def is_intact(self) -> bool:
        """A reader would miss lines if the file had been replaced, or made longer by another."""
        return self.file.is_still_there(most_bytes=self._offset)
