"""The server answers on one port. It lets in those with the lesson's code, within the limits."""

import asyncio
import logging
from contextlib import suppress
from functools import lru_cache
from hmac import compare_digest
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qs

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from game.room.links.base import drain
from game.room.links.web import limits
from game.room.links.web.address import Listening, clean_code
from game.room.links.web.game_session import GameSession
from game.room.links.web.limits import Allowance, Refusal
from game.room.links.web.page_mazes import PageMazes
from game.room.links.web.page_session import PageSession
from game.room.links.web.session import Session, refuse
from game.room.links.web.site import Site
from game.room.links.web.switchboard import Switchboard
from game.room.links.web.tickets import TicketOffice

_FEED_SECONDS = 0.25
_SHORTEST_TOKEN, _LONGEST_TOKEN = 16, 100
_MOST_ADDRESSES = 1000
_log = logging.getLogger(__name__)
# The library reports every stray byte from the network as an error.
_log.addFilter(lambda record: "handshake" not in str(record.msg))


class _Socket(ServerConnection):
    """Too many strangers push out the oldest of them, and so cannot keep the class out."""

    token = code = ""
    refusal: Refusal | None = None

    def __init__(self, *given: Any, strangers: dict["_Socket", None], **more: Any) -> None:
        super().__init__(*given, **more)
        self._strangers = strangers

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._strangers[self] = None
        if len(self._strangers) > limits.MOST_WAITING_SOCKETS:
            del self._strangers[oldest := next(iter(self._strangers))]
            oldest.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._strangers.pop(self, None)
        super().connection_lost(exc)


class Server:
    """All of it runs on one thread."""

    def __init__(self, board: Switchboard, listening: Listening, site: Site) -> None:
        self._board, self._listening, self._site = board, listening, site
        self.reached = False
        self.stopping = asyncio.Event()
        self._office, self._mazes = TicketOffice(board.shelf, board.now), PageMazes()
        self._sessions: dict[str, Session] = {}
        self._strangers: dict[_Socket, None] = {}
        self._known: set[tuple[str, str]] = set()
        """Each of these tokens has given this code before."""
        self._guesses = lru_cache(maxsize=_MOST_ADDRESSES)(self._new_allowance)

    def _new_allowance(self, _address: str) -> Allowance:
        return Allowance(limits.WRONG_CODES_A_SECOND, limits.WRONG_CODES_AT_ONCE, self._board.now)

    async def run(self) -> None:
        def new_socket(*given: Any, **more: Any) -> _Socket:
            return _Socket(*given, strangers=self._strangers, **more)

        hooks: dict[str, Any] = {"create_connection": new_socket, "process_request": self._answer}
        async with serve(
            self._talk,
            sock=self._listening.socket,
            backlog=limits.MOST_WAITING_SOCKETS,
            open_timeout=limits.HANDSHAKE_SECONDS,
            ping_timeout=limits.SILENT_SECONDS,
            close_timeout=1,
            max_size=limits.MOST_GAME_MESSAGE,
            max_queue=4,
            server_header=None,
            logger=_log,
            **hooks,
        ):
            while not self.stopping.is_set():
                self._board.feed.gather(drain(self._board.lines), self._board.edition.bulletin)
                self.wake()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.stopping.wait(), _FEED_SECONDS)
            for socket in list(self._strangers):
                socket.transport.abort()

    def wake(self) -> None:
        for session in self._sessions.values():
            session.wake()

    async def _answer(self, socket: _Socket, request: Request) -> Response | None:
        """Returns None to open a WebSocket. A page can learn why it is refused only through one."""
        address = socket.remote_address[0] if socket.remote_address else ""
        own = socket.local_address[0] if socket.local_address else ""
        self.reached |= self._listening.is_public or address != own
        path, _, query = request.path.partition("?")
        if path not in ("/page", "/game"):
            return self._site.respond(request, path)
        if not self._site.is_own_origin(request):
            return self._site.plain(request, HTTPStatus.FORBIDDEN)
        asked = {name: values[0] for name, values in parse_qs(query).items()}
        socket.token, socket.code = asked.get("token", ""), clean_code(asked.get("code", ""))
        if not _SHORTEST_TOKEN <= len(socket.token) <= _LONGEST_TOKEN:
            return self._site.plain(request, HTTPStatus.BAD_REQUEST)
        socket.refusal = self._refusal(address, socket.token, socket.code)
        if socket.refusal is Refusal.WRONG_CODE:
            await asyncio.sleep(limits.WRONG_CODE_SECONDS)
        return None

    def _refusal(self, address: str, token: str, code: str) -> Refusal | None:
        """Past the allowance even the right code waits, or its answer would give it away."""
        guesses = self._guesses(address)
        if (token, code) not in self._known and guesses.left < 1:
            return Refusal.TOO_MANY_WRONG_CODES
        if compare_digest(code.encode(errors="replace"), self._board.edition.code.encode()):
            return None
        guesses.spend(1)
        return Refusal.WRONG_CODE

    async def _talk(self, socket: ServerConnection) -> None:
        assert isinstance(socket, _Socket) and socket.request
        token, earlier = socket.token, self._sessions.get(socket.token)
        if socket.refusal or (not earlier and len(self._sessions) >= limits.MOST_PLAYERS):
            await refuse(socket, socket.refusal or Refusal.FULL)
            return
        self._strangers.pop(socket, None)
        if len(self._known) < 10 * limits.MOST_PLAYERS:
            self._known.add((token, socket.code))
        if earlier:
            earlier.end(Refusal.OPEN_ELSEWHERE)
        self._sessions[token] = session = (
            PageSession(socket, self._board, socket.code, token, self._office, self._mazes)
            if socket.request.path.startswith("/page")
            else GameSession(socket, self._board, socket.code)
        )
        try:
            await session.run()
        finally:
            if self._sessions.get(token) is session:
                del self._sessions[token]
