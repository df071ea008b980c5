"""These limits lie well above what a class of 64 behind one address needs."""

from collections.abc import Callable
from enum import IntEnum

MOST_PLAYERS = 200
MOST_WAITING_SOCKETS = 600
"""So many connections may be fetching files or giving their code. A browser opens six."""
HANDSHAKE_SECONDS = 10.0
SILENT_SECONDS = 20.0
"""A client that takes nothing or answers no ping for this long is dropped."""
MOST_PAGE_MESSAGE = 512 * 1024
MOST_GAME_MESSAGE = 12 * 1024 * 1024
"""A game's letter can hold a whole level."""
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 60, 1000
BYTES_A_MESSAGE = 16 * 1024
"""A larger message counts as several."""
WRONG_CODES_A_SECOND, WRONG_CODES_AT_ONCE = 1, 200
"""These two are for each address."""
WRONG_CODE_SECONDS = 1.0


class Refusal(IntEnum):
    """The host closes a connection with one of these codes."""

    NONSENSE = 1008
    TOO_LARGE = 1009
    WRONG_CODE = 4000
    TOO_MANY_WRONG_CODES = 4001
    FULL = 4002
    TOO_FAST = 4003
    OPEN_ELSEWHERE = 4004


class RefusedError(Exception):
    def __init__(self, why: Refusal) -> None:
        self.why = why


class Allowance:
    """An allowance is spent, and grows back at a steady rate."""

    def __init__(self, a_second: float, most: float, now: Callable[[], float]) -> None:
        self._a_second, self._most, self._now = a_second, most, now
        self._left, self._at = most, now()

    @property
    def left(self) -> float:
        return min(self._most, self._left + (self._now() - self._at) * self._a_second)

    def spend(self, amount: float) -> bool:
        """Returns whether there was enough."""
        if enough := self.left >= amount:
            self._left, self._at = self.left - amount, self._now()
        return enough
