"""This is the desktop game's end of the network."""

import secrets
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from math import inf
from typing import Any
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from game.errors import MazerunError
from game.formats.versioned_json import decode_json
from game.language import tr
from game.room.links.base import MOST_WAITING, Heard, drain
from game.room.links.web import limits, protocol
from game.room.links.web.address import JoinAddress
from game.room.links.web.limits import Refusal
from game.room.model.messages import Hello, Line, Note, Steps
from game.room.model.signing import Signer

_OPENING_SECONDS = 4.0
_RETRY_SECONDS = 1.0
_SILENT_SECONDS = 8.0


def _not_answering() -> str:
    return tr("the teacher's game is not answering at that address")


def _reason(error: Exception) -> str:
    code = error.rcvd.code if isinstance(error, ConnectionClosed) and error.rcvd else 0
    reasons: dict[int, str] = {
        Refusal.WRONG_CODE: tr("that is not this lesson's code"),
        Refusal.TOO_MANY_WRONG_CODES: tr("too many wrong codes were tried; wait a moment"),
        Refusal.FULL: tr("the room is full"),
    }
    return reasons.get(code) or _not_answering()


class WebPupilLink:
    """`listen` makes the connection, and makes it again when it is lost."""

    def __init__(self, address: JoinAddress, signer: Signer, now: Callable[[], float]) -> None:
        self._signer, self._now = signer, now
        query = urlencode({"code": address.code, "token": secrets.token_hex(16)})
        self._uri = f"ws{address.url.removeprefix('http')}/game?{query}"
        self.code_is_wrong = False
        self._socket: ClientConnection | None = None
        self._open = ExitStack()
        self._trouble, self._retry_at, self._heard_at = "", -inf, -inf
        self._is_fresh = False
        self._channel = ""
        self._news: protocol.News | None = None
        self._note: Note | None = None
        self._clock, self._clock_at = protocol.Clock("", 0, False), -inf
        self._handouts: dict[str, bytes] = {}
        self._lines: deque[Line] = deque(maxlen=MOST_WAITING)

    def listen(self) -> Heard | None:
        try:
            if not self._socket and self._now() >= self._retry_at:
                self._dial()
            self._read()
        except (OSError, ValueError, WebSocketException, MazerunError) as error:
            self._hang_up(error)
        if self._trouble:
            raise MazerunError(self._trouble)
        if not (news := self._news):
            return None
        clock = self._clock
        return Heard(
            news.host, news.bulletin, self._note, self._clock_at, clock.elapsed, clock.running
        )

    def _dial(self) -> None:
        dialled = connect(
            self._uri,
            # A school's proxy leads to the internet, and not to the next desk.
            proxy=self._uri.startswith("wss") or None,
            open_timeout=_OPENING_SECONDS,
            close_timeout=1,
            max_size=limits.MOST_GAME_MESSAGE,
            max_queue=None,
        )
        self._socket, self._heard_at = self._open.enter_context(dialled), self._now()
        self._is_fresh, self._note = True, None

    def _read(self) -> None:
        kind: Any = protocol.ToGame
        with suppress(TimeoutError):
            while socket := self._socket:
                self._take(decode_json(socket.recv(0, decode=False), kind))
                self._trouble, self._heard_at = "", self._now()
        if self._socket and self._now() - self._heard_at > _SILENT_SECONDS:
            raise TimeoutError

    def _take(self, frame: protocol.ToGame) -> None:
        match frame:
            case protocol.Handed():
                self._handouts[frame.id] = frame.data
            case protocol.News(bulletin=bulletin):
                named = bulletin.round and bulletin.round.id, bulletin.work, bulletin.leader_run
                self._handouts = {id: one for id, one in self._handouts.items() if id in named}
                self._news = frame
            case protocol.Noted():
                self._note = frame.note
            case protocol.Clock():
                self._clock, self._clock_at = frame, self._now()
            case protocol.Lines():
                self._lines += frame.lines

    def _hang_up(self, error: Exception) -> None:
        closed = error.rcvd if isinstance(error, ConnectionClosed) else None
        self.code_is_wrong = bool(closed and closed.code == Refusal.WRONG_CODE)
        self._socket, self._trouble = None, _reason(error)
        self._retry_at = inf if self.code_is_wrong else self._now() + _RETRY_SECONDS
        self._open.close()

    def connect(self) -> bool:
        before, self._channel = self._channel, self._news.bulletin.channel if self._news else ""
        is_fresh, self._is_fresh = self._is_fresh, False
        return is_fresh or before != self._channel

    def _send(self, data: bytes) -> None:
        with suppress(OSError, WebSocketException):
            if socket := self._socket:
                socket.send(data)
                return
        raise MazerunError(self._trouble or _not_answering())

    def say(self, messages: Sequence[Hello | Steps]) -> None:
        for message in messages:
            self._send(self._signer.sign(message))

    def deliver(self, letter_id: str, signed: bytes) -> None:
        self._send(signed)

    def fetch(self, handout_id: str) -> bytes:
        if not (data := self._handouts.get(handout_id)):
            raise MazerunError(tr("the maze is still on its way"))
        return data

    def classmates(self) -> list[Line]:
        return drain(self._lines)

    def close(self) -> None:
        self._socket, self._retry_at = None, inf
        self._open.close()
