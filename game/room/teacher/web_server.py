"""The teacher's web server lets browsers into a hosted room, for as long as it is wanted."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.errors import MazerunError
from game.jobs import Job, Jobs
from game.room.links.web.address import USUAL_PORT, JoinAddress, Listening, open_port
from game.room.teacher.host import Host

if TYPE_CHECKING:
    from game.room.links.web.host_link import WebHostLink

Files = Callable[[], Mapping[str, bytes]]
UNREACHED_SECONDS = 60


class Port(NamedTuple):
    """This says where to listen. An empty host is every address of this computer."""

    host: str = ""
    number: int = USUAL_PORT
    public_url: str = ""


class Serving(Enum):
    OFF = auto()
    STARTING = auto()
    FAILED = auto()
    ON = auto()
    UNREACHED = auto()
    """It is on, and the class has long been invited, but no other computer has got through."""


class WebServer:
    """Only the frame loop calls it. It outlives a `Host` whose book has to be mended."""

    def __init__(
        self, port: Port | None = None, announce: Callable[[JoinAddress], None] = lambda _: None
    ) -> None:
        self.port, self.state = port or Port(), Serving.STARTING if port else Serving.OFF
        self.trouble = ""
        self.address: JoinAddress | None = None
        self._announce = announce
        self._announced: JoinAddress | None = None
        self._listening: Listening | None = None
        self._served: tuple[Host, WebHostLink] | None = None
        self._preparing: Job | None = None
        self._invited_at: float | None = None

    @property
    def shown(self) -> object:
        """Returns a value that differs whenever something that a screen may show has changed."""
        return self.state, self.address, self.trouble

    @property
    def is_offline(self) -> bool:
        """Says whether it listens on every address, and yet has none but this computer's own."""
        everywhere = self.port.host in ("", "0.0.0.0", "::") and not self.port.public_url
        return everywhere and bool(self.address and self.address.url.startswith("http://127."))

    def bind(self) -> None:
        """Take the port before there is a room to serve, or raise PortError."""
        self._listening = open_port(*self.port)

    def start(self, number: int | None = None) -> None:
        self.stop()
        self.port = self.port if number is None else self.port._replace(number=number)
        self.state = Serving.STARTING

    def stop(self) -> None:
        self.pause()
        self.state = Serving.OFF

    def pause(self) -> None:
        """Give the port up. If it is still wanted, the next `serve` takes it again."""
        if self._preparing:
            self._preparing.cancel()
        if self._served:
            host, link = self._served
            # Other threads are going through the old list.
            host.links = [one for one in host.links if one is not link]
            link.close()
        if self._listening:
            self._listening.close()
        self._preparing = self._served = self._listening = self.address = self._invited_at = None
        self.trouble = ""
        self.state = Serving.OFF if self.state is Serving.OFF else Serving.STARTING

    def serve(self, host: Host, jobs: Jobs, files: Files) -> None:
        """Call it on every frame in which this game is the room's host."""
        port, bound = self.port, self._listening

        def prepare(_: Job) -> Callable[[], None]:
            # Only a game that listens needs websockets, and no frame should wait for it to load.
            from game.room.links.web.host_link import WebHostLink

            return partial(self._begin, host, WebHostLink, files(), bound or open_port(*port))

        if self.state is Serving.STARTING and not self._preparing:
            self._preparing = jobs.start(prepare, lambda begin: begin(), self._fail)

    def _begin(
        self, host: Host, kind: type[WebHostLink], files: Mapping[str, bytes], listening: Listening
    ) -> None:
        # A port that was left to chance stays the same from now on.
        self._listening, self.port = listening, self.port._replace(number=listening.port)
        try:
            link = kind(host.book, listening, files)
        except MazerunError as error:
            self._fail(error)
            return
        host.links = [*host.links, link]
        self._served, self.address, self.state = (host, link), link.address, Serving.ON

    def _fail(self, error: MazerunError) -> None:
        self.pause()
        self.state, self.trouble = Serving.FAILED, str(error)

    def update(self, now: float, inviting: bool, language: str, theme: str) -> None:
        """While `inviting`, the projector shows the class how to join."""
        if not self._served:
            return
        link = self._served[1]
        link.set_defaults(language, theme)
        self.address = link.address
        if self.address != self._announced:
            self._announced = self.address
            self._announce(self.address)
        if inviting and self._invited_at is None:
            self._invited_at = now
        is_late = self._invited_at is not None and now - self._invited_at >= UNREACHED_SECONDS
        self.state = Serving.UNREACHED if is_late and not link.reached else Serving.ON
