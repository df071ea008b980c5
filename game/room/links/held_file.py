"""A file that is kept open.

Windows remembers a shared file's size and a folder's listing for ten seconds, but what is read
through an open handle is fresh. So all that is live goes through handles, by offset.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from math import inf
from pathlib import Path

from game.language import tr
from game.store.files import FileError, cannot_use, reason

_FLAGS = getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)
"""Without the second, opening a pipe would wait for ever."""
_OWN = os.O_WRONLY | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0)


class HeldFile:
    """It opens on first use, and again after any failure."""

    def __init__(self, path: Path, writable: bool = False) -> None:
        self.path, self._writable = path, writable
        self._file: FileIO | None = None

    @property
    def is_open(self) -> bool:
        return self._file is not None

    def is_still_there(self, most_bytes: float = inf) -> bool:
        """It is not once another file has been put in its place, or it has grown too long."""
        try:
            held = os.fstat(file.fileno()) if (file := self._file) else None
            return bool(
                held and held.st_size <= most_bytes and os.path.samestat(held, self.path.stat())
            )
        except (OSError, ValueError):
            return False

    def open(self) -> None:
        with self._using():
            pass

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            with suppress(OSError):
                file.close()

    def read(self, offset: int, size: int) -> bytes:
        with self._using() as file:
            file.seek(offset)
            return file.read(size) or b""

    def write(self, offset: int, data: bytes, last: bool = False) -> None:
        """With `last`, the file ends after it."""
        with self._using() as file:
            file.seek(offset)
            while data:
                data = data[file.write(data) :]
            if last:
                file.truncate()

    @contextmanager
    def _using(self) -> Iterator[FileIO]:
        try:
            yield self._file or self._open()
        except (OSError, ValueError) as error:
            self.close()
            why = reason(error) if isinstance(error, OSError) else error
            raise FileError(cannot_use(self.path, why)) from None

    def _open(self) -> FileIO:
        handle = os.open(self.path, _FLAGS | (_OWN if self._writable else os.O_RDONLY), 0o666)
        if not stat.S_ISREG(os.fstat(handle).st_mode):
            os.close(handle)
            raise ValueError(tr("it is not a file"))
        self._file = FileIO(handle, "w" if self._writable else "r")
        return self._file
