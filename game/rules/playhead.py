"""Playing a replay to any tick, forwards or back."""

from game.rules.events import Event
from game.rules.run import Run

_SPACING = 500
"""A copy of the run is kept every so many ticks, to make going back quick."""


class Playhead:
    def __init__(self, run: Run) -> None:
        self.run = run
        self._copies = [run.branch()]

    def go_to(self, tick: int) -> list[Event]:
        """Moves the run to a tick. Returns the events on the way, or none if it went back."""
        if tick < self.run.tick:
            self.run = self._copies[tick // _SPACING].branch()
            self.run.advance(tick)
            return []
        events = []
        while (due := len(self._copies) * _SPACING) <= tick and not self.run.over:
            events += self.run.advance(due)
            self._copies.append(self.run.branch())
        return events + self.run.advance(tick)
