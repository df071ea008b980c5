"""The sounds of a run that follow from its clock: the countdown and the splits."""

import math

from game.player.attempt import Phase
from game.player.series import Series
from game.ui.devices.speaker import Speaker


class Cues:
    def __init__(self, speaker: Speaker, series: Series) -> None:
        self._speaker, self._series = speaker, series
        self.count = 0
        """The number that the countdown shows."""
        self._splits = len(series.splits())

    def update(self, now: float) -> None:
        attempt, splits = self._series.attempt, len(self._series.splits())
        count = math.ceil(attempt.countdown(now)) if attempt.phase is Phase.COUNTDOWN else 0
        if count != self.count:
            self._speaker.play("count" if count else "go")
        if splits > self._splits and not attempt.blind and attempt.phase is Phase.RUNNING:
            gaps = self._series.gaps()
            self._speaker.play("behind" if gaps and gaps[-1].ticks > 0 else "ahead")
        self.count, self._splits = count, splits
