"""This is the host's end of a shared folder. What it writes there is put back if it is touched."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path

import msgspec

from game.errors import MazerunError
from game.formats.versioned_json import decode_json
from game.room.folder import FROM_TEACHER, TO_TEACHER, make_part, make_way, names_in, remove
from game.room.links.base import MOST_WAITING, Address, Post, drain
from game.room.links.folder_files import (
    BULLETIN_FILE,
    FEED_FILE,
    HEAD,
    MAX_BODY,
    Appender,
    Beat,
    Body,
    digest_of,
    handout_name,
    write_batch,
    write_handout,
)
from game.room.links.folder_inbox import Inbox
from game.room.links.held_file import HeldFile
from game.room.model.messages import Arrival, Bulletin, Line, Note
from game.room.model.signing import Signer, read_signed, seal_for
from game.store.files import FileError, Stamp, read_file, stamp_at, unique_id, write_file

_CHECK_SECONDS = 2.0
_LINES_A_BATCH = 12


class FolderHostLink:
    """`tend`, `collect`, `feed` and the inbox's sweeps do the slow work, each on its own thread."""

    def __init__(self, room: Path, signer: Signer, now: Callable[[], float]) -> None:
        self._room, self._folder, self._signer, self._now = room, room / FROM_TEACHER, signer, now
        self.inbox = Inbox(room / TO_TEACHER, signer, now)
        self.term = 0
        """It is 0 while another game hosts the room, and then nothing is read or written."""
        self.mended = False
        """It says whether one of the host's files has had to be put back."""
        self._post: Post | None = None
        self._written: Post | None = None
        self._body = b""
        self._count = 0
        self._sealed: dict[Address, tuple[Note, bytes]] = {}
        self._handouts: dict[str, Stamp | None] = {}
        self._bulletin = HeldFile(self._folder / BULLETIN_FILE, writable=True)
        self._feed = Appender(self._folder / FEED_FILE)
        self._feed_of, self._feed_id = ("", ""), ""
        self._names: set[str] = set()
        self._senders: set[str] = set()
        """These have spoken through the folder. The others get their notes over another link."""
        self._outgoing: deque[Line] = deque(maxlen=MOST_WAITING)
        self._checked_at = -inf
        self._channel = ""
        self._lock = threading.Lock()

    def post(self, post: Post) -> None:
        self._post = post

    def live(self) -> list[Arrival]:
        arrivals = drain(self.inbox.live)
        self._senders.update(one.sender for one in arrivals)
        return arrivals

    def letters(self) -> list[Arrival]:
        return drain(self.inbox.letters)

    def pass_on(self, lines: Sequence[Line]) -> None:
        self._outgoing += lines

    def collect(self) -> None:
        if self.term and (post := self._post):
            if self._channel not in ("", post.bulletin.channel):
                self.inbox.clear_junk()
            self._channel = post.bulletin.channel
            self.inbox.collect(self._channel, post.bulletin.receipts)

    def feed(self) -> None:
        with self._lock, suppress(FileError):
            lines = drain(self._outgoing) if self.term and self._feed.file.is_open else []
            starts = range(0, len(lines), _LINES_A_BATCH)
            if batches := [lines[at : at + _LINES_A_BATCH] for at in starts]:
                self._feed.append([write_batch(self._signer, batch) for batch in batches])

    def tend(self, closing: bool = False) -> None:
        """Write what has been posted, and beat."""
        with self._lock:
            if not (self.term and (post := self._post)):
                return
            if self._now() - self._checked_at >= _CHECK_SECONDS:
                self._checked_at = self._now()
                self._check()
            if closing or post is not self._written or not self._bulletin.is_open:
                self._write(post, closing)
            else:
                self._bulletin.write(0, self._head(post, closing))

    def _check(self) -> None:
        """Whatever is not as it was written is let go of, and so is written afresh."""
        if self._bulletin.is_open and not self._is_intact():
            self._bulletin.close()
            self.mended = True
        if self._feed.file.is_open and not self._feed.is_intact:
            self._feed.file.close()
        for name, stamp in list(self._handouts.items()):
            if stamp_at(self._folder / name) != stamp:
                del self._handouts[name]
                self.mended, self._written = True, None
        if not self._feed.file.is_open:
            self._written = None
        make_part(self._room / TO_TEACHER)

    def _is_intact(self) -> bool:
        with suppress(MazerunError):
            found = read_file(self._bulletin.path, HEAD + MAX_BODY)[HEAD:]
            return found == self._body and self._bulletin.is_still_there()
        return False

    def _write(self, post: Post, closing: bool) -> None:
        if not self._bulletin.is_open:
            make_part(self._folder)
            make_way(self._bulletin.path)
        self._write_handouts(post)
        self._clear_stale_feed(post.bulletin, closing)
        ours = (to for to in post.notes if to.sender in self._senders)
        self._sealed = {to: self._seal(to, post.notes[to]) for to in ours}
        notes = {to.session: sealed for to, (_, sealed) in self._sealed.items()}
        self._body = msgspec.json.encode(Body(post.bulletin, notes, self._feed_id)) + b"\n"
        self._bulletin.write(0, self._head(post, closing) + self._body, last=True)
        self._written = post

    def _clear_stale_feed(self, bulletin: Bulletin, closing: bool) -> None:
        """The feed outlasts neither its round, nor its host, nor a deleted or hidden pupil."""
        feed_of = bulletin.channel, bulletin.round.id if bulletin.round else ""
        somebody_went = not self._names.issubset(bulletin.pupils)
        if closing or somebody_went or feed_of != self._feed_of or not self._feed.file.is_open:
            make_way(self._feed.file.path)
            self._feed.empty()
            self._feed_of, self._feed_id = feed_of, unique_id()
        self._names = set(bulletin.pupils)

    def _seal(self, to: Address, note: Note) -> tuple[Note, bytes]:
        known = self._sealed.get(to)
        if known and known[0] == note:
            return known
        return note, seal_for(to.sender, msgspec.json.encode(note))

    def _write_handouts(self, post: Post) -> None:
        wanted = {handout_name(id): id for id in post.handouts}
        if wanted.keys() == self._handouts.keys() and self._written:
            return
        for name, id in wanted.items():
            if name not in self._handouts:
                data = write_handout(self._signer, id, post.handouts[id])
                write_file(make_way(self._folder / name), data, make_folders=False, durable=False)
                self._handouts[name] = stamp_at(self._folder / name)
        for name in {*names_in(self._folder), *self._handouts} - {
            BULLETIN_FILE,
            FEED_FILE,
            *wanted,
        }:
            self._handouts.pop(name, None)
            remove(self._folder / name)

    def _head(self, post: Post, closing: bool) -> bytes:
        self._count += 1
        beat = Beat(
            self.term,
            self._count,
            closing,
            digest_of(self._body),
            len(self._body),
            round(post.clock.elapsed, 2),
            post.clock.running,
        )
        return self._signer.sign(beat).rstrip().ljust(HEAD - 1) + b"\n"

    def stop(self) -> None:
        """Let go of every file, and write no more until there is a new term."""
        self.term = 0
        with self._lock:
            self._bulletin.close()
            self._feed.file.close()
        self.inbox.close()


def last_clock(room: Path, host: str) -> tuple[str, float]:
    """Returns the id of the round that the room's last host was at, and what its clock showed."""
    with suppress(MazerunError):
        data = read_file(room / FROM_TEACHER / BULLETIN_FILE, HEAD + MAX_BODY)
        beat, body = read_signed(data[:HEAD], Beat, host)[1], data[HEAD:]
        if digest_of(body) == beat.digest and (round := decode_json(body, Body).bulletin.round):
            return round.id, beat.elapsed
    return "", 0
