"""Pacing decides when to read input, when to draw and when to collect garbage."""

import gc
import math
import time

_IDLE_POLLS, _RACING_POLLS = 60, 480
"""Input is read so often a second. Events carry no time, so a run needs it within a tick."""
_RESTING_RATE = 12
"""A screen that has long been still is asked for news this many times a second."""
_ROUNDING = 1e-6
_QUIET_SECONDS = 1.0
_RARELY = 1000


class Clock:
    now = staticmethod(time.perf_counter)
    sleep = staticmethod(time.sleep)
    paint_seconds = 0.008
    """A frame may spend this long on the maze's pictures. It shows the rest roughly."""


class Pacer:
    def __init__(self, fps: int) -> None:
        self.fps = fps
        self._number = -1
        self._extra = math.inf

    def ask_for_frame(self, moment: float) -> None:
        self._extra = min(self._extra, moment)

    def take_frame(self, now: float, still_seconds: float) -> bool:
        """Says whether a frame is due, and then counts it as drawn."""
        rate = min(self.fps, _RESTING_RATE) if still_seconds > _QUIET_SECONDS else self.fps
        before, self._number = self._number, _beat(now, rate)
        if now >= self._extra:
            self._extra = math.inf
            return True
        return self._number != before

    def next_turn(self, now: float, timed: bool, moving: bool) -> float:
        """Returns when to wake next. A still screen costs no more on a fast display."""
        rates = [_RACING_POLLS, self.fps] if timed else [max(_IDLE_POLLS, self.fps * moving)]
        return min((_beat(now, rate) + 1) / rate for rate in rates)


def _beat(now: float, rate: int) -> int:
    return int(now * rate + _ROUNDING)


class GarbageSweeper:
    """A full collection goes through all of a long run, so it waits for a still screen."""

    def __init__(self) -> None:
        self._started = self._owed = False

    def start(self) -> None:
        """Make collections rare, and exempt everything that is loaded by now."""
        gc.freeze()
        gc.set_threshold(*gc.get_threshold()[:2], _RARELY)
        self._started = True

    def note_garbage(self) -> None:
        self._owed = self._started

    def sweep_if_quiet(self, still_seconds: float) -> None:
        if self._owed and still_seconds > _QUIET_SECONDS:
            self._owed = False
            gc.collect()
