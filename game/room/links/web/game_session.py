"""The desktop game signs the same messages as it would leave in a folder."""

from collections.abc import Iterator

from websockets.asyncio.server import ServerConnection

from game.room.links.base import Address
from game.room.links.web.protocol import Handed
from game.room.links.web.session import Session
from game.room.links.web.switchboard import Edition, Switchboard
from game.room.model.messages import AnyMessage, Arrival, Hello, Letter
from game.room.model.signing import read_signed


class GameSession(Session):
    def __init__(self, socket: ServerConnection, board: Switchboard, code: str) -> None:
        super().__init__(socket, board, code)
        self._told = b""
        self._handed: set[str] = set()

    def hear(self, data: bytes) -> None:
        sender, message = read_signed(data, AnyMessage)
        if isinstance(message, Hello):
            self.address = Address(sender, message.session)
        queue = self.board.letters if isinstance(message, Letter) else self.board.live
        queue.append(Arrival(sender, message))

    def news(self, edition: Edition) -> Iterator[bytes]:
        handouts = edition.post.handouts
        yield from (Handed(id, handouts[id]).encoded() for id in handouts.keys() - self._handed)
        self._handed = set(handouts)
        if edition.for_game != self._told:
            self._told = edition.for_game
            yield self._told
