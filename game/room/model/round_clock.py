"""How long a round has been open, by the host's own clock."""

from collections.abc import Callable

from game.room.model.facts import Round

LEAD_IN = 3.0
"""The seconds of the projector's countdown."""


class RoundClock:
    def __init__(self, now: Callable[[], float], elapsed: float = -LEAD_IN) -> None:
        self._now = now
        # One value, since other threads read it: the seconds so far, and since when it runs on.
        self._state: tuple[float, float | None] = elapsed, now()

    @property
    def elapsed(self) -> float:
        elapsed, since = self._state
        return elapsed if since is None else elapsed + self._now() - since

    @property
    def running(self) -> bool:
        return self._state[1] is not None

    def run(self, running: bool) -> None:
        self._state = self.elapsed, self._now() if running else None

    def left(self, round: Round | None) -> float | None:
        return max(0.0, round.seconds - self.elapsed) if round and round.seconds else None
