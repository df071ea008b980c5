"""Playing a replay to any tick, forwards or back."""

from game.rules.events import Event
from game.rules.run import Run

_SPACING = 500
"""Ticks between the copies that make going back quick."""


class Playhead:
    def __init__(self, run: Run) -> None:
        self.run = run
        self._copies = [run.branch()]

    def go_to(self, tick: int) -> list[Event]:
        """Returns what happened on the way, if that was forwards."""
        if tick < self.run.tick:
            self.run = self._copies[tick // _SPACING].branch()
            self.run.advance(tick)
            return []
        events = []
        while (mark := len(self._copies) * _SPACING) <= tick and not self.run.over:
            events += self.run.advance(mark)
            self._copies.append(self.run.branch())
        return events + self.run.advance(tick)
