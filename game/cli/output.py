"""How commands print, also where there is no console."""

import errno
import json
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from game import __version__
from game.errors import MazerunError
from game.formats.text.clean import printable
from game.store.files import reason, write_file


class OutputError(Exception):
    """Output failed, which ends the command. It has no text if the reader has just had enough."""


@contextmanager
def _writing(stream: TextIO) -> Iterator[None]:
    try:
        yield
        stream.flush()
    except OSError as error:
        # Python would fail again when it flushes at exit.
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
        # Windows reports a closed pipe as EINVAL, and a closed console as EBADF.
        if error.errno in (errno.EPIPE, errno.EINVAL, errno.EBADF):
            raise OutputError from None
        raise OutputError(f"cannot write the output ({reason(error)})") from None


def print_line(line: object) -> None:
    if sys.stdout:
        with _writing(sys.stdout):
            print(line)


def print_bytes(data: bytes) -> None:
    if sys.stdout:
        with _writing(sys.stdout):
            sys.stdout.buffer.write(data)


def save_output(path: Path | None, data: bytes) -> None:
    if path is None:
        print_bytes(data)
        return
    try:
        if path.is_char_device() or path.is_fifo():
            # Replacing /dev/stdout or a pipe with a new file is never what was meant.
            path.write_bytes(data)
        else:
            write_file(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise MazerunError(f"cannot write {path} ({reason(error)})") from None


def complain(message: str, fatal: bool = False) -> None:
    if sys.stderr:
        lines = (printable(line, 2000) for line in message.split("\n"))
        with suppress(OutputError), _writing(sys.stderr):
            print(*lines, sep="\n", file=sys.stderr)
    elif fatal:
        _log(message)
        _message_box(message)


def _message_box(message: str) -> None:
    """Shows Windows' own box, which works even when it was pygame that failed to load."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, message, "Mazerun", 0x10)


def _log(text: str) -> str | None:
    """Returns where the text went."""
    import tempfile
    from datetime import datetime

    from game.store import paths

    for find in (paths.home, lambda: Path(tempfile.gettempdir())):
        with suppress(OSError, ImportError):
            path = find() / "mazerun-errors.log"
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8", errors="replace") as log:
                print(
                    f"{datetime.now():%Y-%m-%d %H:%M} Mazerun {__version__}",
                    text,
                    sep="\n",
                    file=log,
                )
            return str(path)
    return None


def report_crash(error: Exception) -> None:
    import traceback

    where = _log("".join(traceback.format_exception(error)))
    details = f" The details are in {where}" if where else ""
    complain(f"Mazerun had to stop: {type(error).__name__}: {error}.{details}", fatal=True)


def print_rows(
    rows: Sequence[Mapping[str, object]], columns: Sequence[str], form: str | None
) -> None:
    """Prints every field as JSON, or the given columns as CSV or as a table."""
    table: list[Sequence[object]] = [columns, *([row[key] for key in columns] for row in rows)]
    if form == "json":
        print_line(json.dumps(rows, indent=1))
    elif form == "csv":
        from game.formats.spreadsheets import write_csv

        print_bytes(write_csv(table))
    elif rows:
        cells = [[printable(str(value)) for value in row] for row in table]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        for row in cells:
            print_line("  ".join(map(str.ljust, row, widths)).rstrip())
    else:
        complain("There are none yet.")
