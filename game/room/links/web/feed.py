"""The feed gathers the class's live lines, so that each client gets a few messages a second."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import structs

from game.formats.text.clean import name_key
from game.room.links.web.protocol import Lines
from game.room.model.live_runners import MOST_RUNNERS
from game.room.model.messages import Bulletin, Line
from game.rules.inputs import Input

_MOST_INPUTS = 20_000
_INPUTS_A_BATCH = 200
"""Each batch is packed anew for every client, so no one pupil may make it large."""
_KEPT_BATCHES = 20


@dataclass
class _Track:
    """A track is one pupil's latest attempt."""

    last: Line
    inputs: list[Input]
    sent: int = 0
    has_news: bool = True

    def line_from(self, first: int) -> Line:
        """It ends with the inputs that have been sent."""
        tick = self.inputs[self.sent][0] if self.sent < len(self.inputs) else self.last.tick
        inputs = tuple(self.inputs[first : self.sent])
        return structs.replace(self.last, first=first, tick=tick, inputs=inputs)

    def next_line(self) -> Line:
        first, self.sent = self.sent, min(self.sent + _INPUTS_A_BATCH, len(self.inputs))
        self.has_news = self.sent < len(self.inputs)
        return self.line_from(first)

    def extend(self, line: Line) -> None:
        """A line after a gap, or one that goes back in time, is skipped."""
        fresh = line.inputs[len(self.inputs) - line.first :]
        goes_back = fresh and self.inputs and fresh[0][0] < self.inputs[-1][0]
        if line.first <= len(self.inputs) < _MOST_INPUTS and not goes_back:
            self.inputs += fresh
            self.last, self.has_news = line, True


class Feed:
    def __init__(self) -> None:
        self._tracks: dict[str, _Track] = {}
        self._batches: deque[bytes] = deque(maxlen=_KEPT_BATCHES)
        self._count = 0

    def gather(self, lines: Iterable[Line], bulletin: Bulletin) -> None:
        """Make the next batch. Whoever the bulletin no longer shows is forgotten."""
        for line in lines:
            self._follow(line)
        round_id = bulletin.round.id if bulletin.round and not bulletin.no_rankings else None
        self._tracks = {
            key: one
            for key, one in self._tracks.items()
            if key in bulletin.runners and one.last.round == round_id
        }
        if fresh := [one.next_line() for one in self._tracks.values() if one.has_news]:
            self._batches.append(Lines(fresh).encoded())
            self._count += 1

    def _follow(self, line: Line) -> None:
        track = self._tracks.get(key := name_key(line.player))
        if track and track.last.attempt == line.attempt:
            track.extend(line)
        elif line.first == 0 and (track or len(self._tracks) < MOST_RUNNERS):
            self._tracks[key] = _Track(line, list(line.inputs[:_MOST_INPUTS]))

    def since(self, count: int | None) -> tuple[list[bytes], int]:
        """Returns what follows so many batches, and their new count. A newcomer gets it all."""
        if count is not None and (missed := self._count - count) <= len(self._batches):
            return list(self._batches)[len(self._batches) - missed :], self._count
        return [Lines([one.line_from(0) for one in self._tracks.values()]).encoded()], self._count
