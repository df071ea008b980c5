"""The lines that show a race as it happens. They are only for show: results come from replays."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from pathlib import Path
from typing import Annotated

import msgspec

from game.formats.text.clean import MAX_NAME
from game.formats.versioned_json import write_stored
from game.room.held_file import HeldFile
from game.rules.inputs import ACTIONS, MAX_TICKS, Input, Style
from game.rules.run import Run

FEED_FILE = "feed.jsonl"
LIVE_FORMAT = 1
MAX_LINE, MAX_READ = 4 * 1024, 64 * 1024
HEARTBEAT_SECONDS = 1.0
_INPUTS_A_LINE = 150
_Id = Annotated[str, msgspec.Meta(max_length=64)]
_Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_TICKS)]


class Line(msgspec.Struct, frozen=True, omit_defaults=True):
    """Without an attempt, it only says that the player is there."""

    format: Annotated[int, msgspec.Meta(ge=1, le=LIVE_FORMAT)]
    player: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_NAME)]
    round: _Id = ""
    attempt: _Id = ""
    style: Style = Style.MANUAL
    first: _Count = 0
    """The index of the first of these inputs."""
    tick: _Count = 0
    """The sender has played every tick before this one."""
    inputs: tuple[tuple[_Count, str], ...] = ()


_DECODER = msgspec.json.Decoder(Line)


def _parse(data: bytes) -> Line | None:
    if len(data) >= MAX_LINE:
        return None
    try:
        line = _DECODER.decode(data)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return None
    in_order = all(a[0] <= b[0] for a, b in pairwise(line.inputs))
    return line if in_order and all(action in ACTIONS for _, action in line.inputs) else None


def drain(lines: deque[Line]) -> list[Line]:
    """Take what is there, while another thread may be adding more."""
    return [lines.popleft() for _ in range(len(lines))]


class Tail:
    """Follows a growing file. A line counts once it is whole, and only if it makes sense."""

    def __init__(self, path: Path) -> None:
        self.file = HeldFile(path)
        self.behind = True
        """Whether the last read stopped short of the end."""
        self._offset = 0
        self._unfinished = b""

    def read(self) -> list[Line]:
        data = self.file.read(self._offset, MAX_READ)
        self._offset, self.behind = self._offset + len(data), len(data) == MAX_READ
        *whole, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[:MAX_LINE]
        return [line for line in map(_parse, whole) if line]


class Appender:
    def __init__(self, path: Path) -> None:
        self.file = HeldFile(path, writable=True)
        self._offset = 0

    def append(self, lines: Sequence[Line]) -> None:
        """After a failure, the same may be appended again. It lands in the same place."""
        data = b"".join(map(write_stored, lines))
        self.file.write(self._offset, data)
        self._offset += len(data)

    def empty(self) -> None:
        self.file.close()
        self.file.write(0, b"", last=True)
        self._offset = 0


@dataclass
class _News:
    player: str
    round: str
    style: Style
    inputs: Sequence[Input]
    count: int
    """How many of the inputs had been given by the tick."""
    tick: int


class Sender:
    """A pupil's live file. The frame loop calls `show`, and a background thread `send`."""

    def __init__(self, path: Path) -> None:
        self._file = Appender(path)
        self._lock = threading.Lock()
        self._news: dict[str, _News] = {}
        self._sent: dict[str, int] = {}
        self._sent_at = -inf

    def show(self, attempt: str, player: str, round_id: str, run: Run) -> None:
        with self._lock:
            self._news[attempt] = _News(
                player, round_id, run.style, run.inputs, len(run.inputs), run.tick
            )

    def send(self, player: str, now: float) -> None:
        with self._lock:
            news = dict(self._news)
        lines = [line for attempt, one in news.items() for line in self._lines(attempt, one)]
        if not lines and now - self._sent_at < HEARTBEAT_SECONDS:
            return
        self._file.append(lines or [Line(LIVE_FORMAT, player)])
        self._sent_at = now
        with self._lock:
            for attempt, one in news.items():
                self._sent[attempt] = one.count
                if self._news[attempt] is one:
                    del self._news[attempt]

    def _lines(self, attempt: str, news: _News) -> Iterator[Line]:
        sent = self._sent.get(attempt, 0)
        for first in range(sent, news.count, _INPUTS_A_LINE) or [sent]:
            end = min(first + _INPUTS_A_LINE, news.count)
            tick = min(news.inputs[end][0], news.tick) if end < news.count else news.tick
            inputs = tuple(news.inputs[first:end])
            yield Line(
                LIVE_FORMAT, news.player, news.round, attempt, news.style, first, tick, inputs
            )

    def close(self) -> None:
        self._file.file.close()
