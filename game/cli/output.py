"""How commands print, also where there is no console."""

import json
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress

from game import __version__
from game.formats.text.clean import printable


def complain(message: str, fatal: bool = False) -> None:
    if sys.stderr:
        print(*(printable(line, 2000) for line in message.split("\n")), sep="\n", file=sys.stderr)
    elif fatal:
        _log(message)
        _message_box(message)


def _message_box(message: str) -> None:
    """Windows' own box, which works even when it was pygame that failed to load."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, message, "Mazerun", 0x10)


def _log(text: str) -> str | None:
    """Returns where the text went."""
    import tempfile
    from datetime import datetime
    from pathlib import Path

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


def print_bytes(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)


def print_rows(
    rows: Sequence[Mapping[str, object]], columns: Sequence[str], form: str | None
) -> None:
    """Every field as JSON, or the given columns as CSV or as a table."""
    table: list[Sequence[object]] = [columns, *([row[key] for key in columns] for row in rows)]
    if form == "json":
        print(json.dumps(rows, indent=1))
    elif form == "csv":
        from game.formats.spreadsheets import write_csv

        print_bytes(write_csv(table))
    elif rows:
        cells = [[printable(str(value)) for value in row] for row in table]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        for row in cells:
            print("  ".join(map(str.ljust, row, widths)).rstrip())
    else:
        complain("There are none yet.")
