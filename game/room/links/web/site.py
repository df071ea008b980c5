"""The host serves the page's own few files from memory, and nothing else."""

import gzip
import re
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
"""The system's own table will not do: on Windows, any program can change it."""
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "connect-src 'self'"
)


def header(request: Request, name: str) -> str:
    return ", ".join(request.headers.get_all(name))


class Site:
    def __init__(self, files: Mapping[str, bytes], url: str) -> None:
        self.files = dict(files)
        self._shown_host = urlsplit(url).netloc.lower()
        self._packed = cache(lambda data: gzip.compress(data, 6))

    def _hosts(self, request: Request) -> set[str]:
        """Returns the names under which a browser may have fetched the page."""
        names = self._shown_host, header(request, "Host").lower()
        return {name for name in names if re.fullmatch(r"[a-z0-9.:\[\]_-]+", name)}

    def is_own_origin(self, request: Request) -> bool:
        """Any web page can open a WebSocket to any address. Only a browser sends an origin."""
        own = (f"{way}://{host}" for host in self._hosts(request) for way in ("http", "https"))
        return header(request, "Origin").lower() in ("", *own)

    def respond(self, request: Request, path: str) -> Response:
        name = path.removeprefix("/") or "index.html"
        if (data := self.files.get(name)) is None:
            return self.plain(request, HTTPStatus.NOT_FOUND)
        kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        more = {"ETag": f'W/"{sha256(data).hexdigest()[:16]}"', "Vary": "Accept-Encoding"}
        if header(request, "If-None-Match") == more["ETag"]:
            return self._response(request, HTTPStatus.NOT_MODIFIED, b"", kind, more)
        if "gzip" in header(request, "Accept-Encoding"):
            data, more["Content-Encoding"] = self._packed(data), "gzip"
        return self._response(request, HTTPStatus.OK, data, kind, more)

    def plain(self, request: Request, status: HTTPStatus) -> Response:
        return self._response(request, status, status.phrase.encode(), "text/plain", {})

    def _response(
        self, request: Request, status: HTTPStatus, body: bytes, kind: str, more: dict[str, str]
    ) -> Response:
        # To older Safaris, 'self' does not cover a WebSocket.
        sockets = "".join(f" ws://{one} wss://{one}" for one in sorted(self._hosts(request)))
        headers = {
            "Content-Type": kind,
            "Content-Length": str(len(body)),
            "Connection": "close",
            "Cache-Control": "no-cache",
            "Content-Security-Policy": _POLICY + sockets,
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
        return Response(status, status.phrase, Headers(headers | more), body)
