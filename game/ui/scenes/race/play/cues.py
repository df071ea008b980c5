"""These sounds follow from how a run stands: the countdown, the splits and being trapped."""

import math

from game.player.playing.attempt import Phase
from game.player.playing.attempt_series import AttemptSeries
from game.ui.devices.speaker import Speaker


class Cues:
    def __init__(self, speaker: Speaker, series: AttemptSeries) -> None:
        self._speaker, self._series = speaker, series
        self.count = 0
        self._trapped = False
        self._splits = len(series.splits())

    def update(self, now: float) -> None:
        attempt, splits = self._series.attempt, len(self._series.splits())
        count = math.ceil(attempt.countdown(now)) if attempt.phase is Phase.COUNTDOWN else 0
        if count != self.count:
            self._speaker.play("count" if count else "go")
        if splits > self._splits and not attempt.blind and attempt.clock_runs:
            gaps = self._series.gaps()
            self._speaker.play("behind" if gaps and gaps[-1].ticks > 0 else "ahead")
        trapped = attempt.trapped and not attempt.run.maze.by_turns
        if trapped and not self._trapped:
            self._speaker.play("behind")
        self.count, self._splits, self._trapped = count, splits, trapped
