"""This is a pupil's end of a shared folder."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path

from game.errors import MazerunError
from game.formats.text.clean import slug
from game.formats.versioned_json import NewerVersionError, decode_json
from game.language import tr
from game.room.folder import FROM_TEACHER, TO_TEACHER, has_book, not_found, remove, require_folder
from game.room.links.base import Heard
from game.room.links.folder_files import (
    BULLETIN_FILE,
    FEED_FILE,
    HEAD,
    LETTER,
    LIVE,
    MAX_BODY,
    Appender,
    Beat,
    Body,
    Tail,
    digest_of,
    handout_name,
    read_batch,
    read_handout_file,
    wrap,
)
from game.room.links.held_file import HeldFile
from game.room.model.messages import Hello, Line, Note, Steps
from game.room.model.signing import Signer, read_signed
from game.store.files import FileError, cannot_use, read_file, stamp_at, unique_id, write_file

_REOPEN_SECONDS = 1.5
_LOYAL_SECONDS = 5.0
_CHECK_SECONDS = 3.0
_MOST_READS = 20


class FolderPupilLink:
    def __init__(self, room: Path, signer: Signer, session: str, now: Callable[[], float]) -> None:
        self._room, self._signer, self._session, self._now = room, signer, session, now
        self._bulletin = HeldFile(room / FROM_TEACHER / BULLETIN_FILE)
        self._opened_at = self._checked_at = -inf
        self._beat: Beat | None = None
        self._heard: Heard | None = None
        self._feed_id = ""
        self._feed: tuple[str, Tail] | None = None
        self._live: tuple[str, Appender] | None = None
        self._wrapped: dict[str, bytes] = {}

    def listen(self) -> Heard | None:
        now = self._now()
        # A handle outlives its file and its folder, so in silence the path is tried afresh.
        if now - max(self._heard.at if self._heard else -inf, self._opened_at) > _REOPEN_SECONDS:
            self._bulletin.close()
        if not self._bulletin.is_open:
            self._opened_at = now
        try:
            self._read(now)
        except FileError:
            require_folder(self._room)
            if self._heard:
                raise
        except NewerVersionError:
            raise
        except MazerunError:
            # A read can be torn, and an altered bulletin is soon put back.
            pass
        return self._heard

    def _read(self, now: float) -> None:
        host, beat = read_signed(self._bulletin.read(0, HEAD), Beat)
        heard, last = self._heard, self._beat
        same_host = bool(heard and last and host == heard.host)
        is_later = same_host and last and (beat.term, beat.count) > (last.term, last.count)
        # While a host is heard, an old bulletin or another room's that is put there is ignored.
        if beat == last or (heard and not is_later and now - heard.at < _LOYAL_SECONDS):
            return
        if heard and last and same_host and beat.digest == last.digest:
            bulletin, note = heard.bulletin, heard.note
        else:
            data = self._bulletin.read(HEAD, min(max(beat.length, 0), MAX_BODY))
            if digest_of(data) != beat.digest:
                return
            body = decode_json(data, Body)
            bulletin, note, self._feed_id = body.bulletin, self._own_note(body), body.feed
        at_work = is_later and last and beat.term == last.term and not beat.closed
        self._beat = beat
        self._heard = Heard(
            host, bulletin, note, now if at_work else -inf, beat.elapsed, beat.running
        )

    def _own_note(self, body: Body) -> Note | None:
        with suppress(MazerunError, KeyError):
            return decode_json(self._signer.unseal(body.notes[self._session]), Note)
        return None

    def connect(self) -> bool:
        channel = self._heard.bulletin.channel if self._heard else ""
        if self._live and self._live[0] == channel and self._live[1].file.is_open:
            if self._now() - self._checked_at < _CHECK_SECONDS:
                return False
            self._checked_at = self._now()
            if self._live[1].is_intact:
                return False
        self._hang_up()
        live = Appender(self._room / TO_TEACHER / f"{slug(channel)}-{unique_id()}{LIVE}")
        live.file.open()
        self._live, self._checked_at = (channel, live), self._now()
        return True

    def say(self, messages: Sequence[Hello | Steps]) -> None:
        if self._live and (heard := self._heard):
            self._live[1].append([wrap(heard.host, self._signer.sign(one)) for one in messages])

    def deliver(self, letter_id: str, signed: bytes) -> None:
        # A share that is unmounted can leave an empty folder, where nobody would find it.
        if not (self._heard and has_book(self._room)):
            raise not_found(self._room)
        if letter_id not in self._wrapped:
            self._wrapped[letter_id] = wrap(self._heard.host, signed)
        path, data = (
            self._room / TO_TEACHER / f"{slug(letter_id)}{LETTER}",
            self._wrapped[letter_id],
        )
        with suppress(MazerunError):
            if read_file(path, len(data)) == data:
                return
        try:
            write_file(path, data)
        except FileError:
            # Somebody may have put a folder, or a locked file, under its name.
            write_file(path.with_stem(f"{path.stem}-{self._session}"), data, make_folders=False)

    def fetch(self, handout_id: str) -> bytes:
        path = self._room / FROM_TEACHER / handout_name(handout_id)
        try:
            return read_handout_file(
                read_file(path), self._heard.host if self._heard else "", handout_id
            )
        except MazerunError as error:
            # A share can show a new file seconds after the bulletin that names it.
            if not stamp_at(path):
                raise MazerunError(tr("the maze is still on its way")) from None
            raise MazerunError(cannot_use(path.name, error)) from None

    def classmates(self) -> list[Line]:
        if not self._feed or self._feed[0] != self._feed_id:
            self._close_feed()
            self._feed = self._feed_id, Tail(self._room / FROM_TEACHER / FEED_FILE)
        tail, lines = self._feed[1], []
        for _ in range(_MOST_READS):
            for batch in tail.read():
                with suppress(MazerunError):
                    lines += read_batch(batch, self._heard.host if self._heard else "")
            if not tail.behind:
                break
        return lines

    def _close_feed(self) -> None:
        if self._feed:
            self._feed[1].file.close()

    def _hang_up(self) -> None:
        if live := self._live:
            self._live = None
            live[1].file.close()
            remove(live[1].file.path)

    def close(self) -> None:
        self._bulletin.close()
        self._close_feed()
        # The file stays, since the host may not have read its last lines yet.
        if self._live:
            self._live[1].file.close()
