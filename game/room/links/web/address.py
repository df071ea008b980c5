"""The host listens on a port, and pupils are given an address and a code that lead to it."""

import errno
import re
import socket
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode, urlsplit

from game.errors import MazerunError
from game.language import tr
from game.room.links.web.limits import MOST_WAITING_SOCKETS

USUAL_PORT = 8642
_BARE_ADDRESS = re.compile(r"([\w.-]+|\[[0-9a-f:]+\]):\d{2,5}([/?\s].*)?", re.ASCII | re.IGNORECASE)
_NOWHERE = "192.0.2.1", 9
"""This address is reserved for examples."""


class JoinAddress(NamedTuple):
    url: str
    code: str = ""

    def __str__(self) -> str:
        return f"{self.url}/?{urlencode({'code': self.code})}" if self.code else self.url


def clean_code(text: str) -> str:
    return re.sub(r"[\s-]", "", text).upper()[:40]


def read_address(text: str) -> JoinAddress | None:
    """Reads an address as the projector shows it, with or without its code. A path gives None."""
    text = text.strip()
    if _BARE_ADDRESS.fullmatch(text):
        text = f"http://{text}"
    if not text.lower().startswith(("http://", "https://")):
        return None
    url, *code = text.split(maxsplit=1)
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.hostname and parts.port != 0:
            code += parse_qs(parts.query).get("code", [""])
            base = f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"
            return JoinAddress(base, clean_code(code[0]))
    raise MazerunError(tr("{address} is not a web address", address=text[:80]))


class PortError(MazerunError):
    """The port cannot be opened, and another may do."""


@dataclass(frozen=True)
class Listening:
    socket: socket.socket
    url: str
    """This is the address to show, without the code."""
    is_public: bool = False
    """The address is that of a proxy or a tunnel."""

    @property
    def port(self) -> int:
        return int(self.socket.getsockname()[1])

    def close(self) -> None:
        self.socket.close()


def open_port(host: str = "", port: int = USUAL_PORT, public_url: str = "") -> Listening:
    """With no `host` it listens on every address, and with port 0 on any port that is free."""
    public = read_address(public_url)
    if public_url and not public:
        raise MazerunError(tr("{address} is not a web address", address=public_url[:80]))
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family, backlog=MOST_WAITING_SOCKETS)
    except OSError as error:
        raise _port_error(host, port, error) from None
    shown = _own_address() if host in ("", "0.0.0.0", "::") and not public else host
    url = f"http://{f'[{shown}]' if ':' in shown else shown}:{bound.getsockname()[1]}"
    return Listening(bound, public.url if public else url, bool(public))


def _port_error(host: str, port: int, error: OSError) -> PortError:
    if error.errno == errno.EADDRINUSE:
        return PortError(
            tr("Port {port} is taken. Close the other host, or use another port.", port=port)
        )
    if isinstance(error, PermissionError):
        return PortError(tr("This log-in may not use port {port}. Use another port.", port=port))
    return PortError(tr("{address} is not an address of this computer.", address=host))


def _own_address() -> str:
    """Returns the address by which others reach this computer. Asking for a route sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        return str(probe.getsockname()[0])
    with suppress(OSError):
        return socket.gethostbyname(socket.gethostname())
    return "127.0.0.1"
