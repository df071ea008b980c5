"""Medals follow from times and are never stored, so they can be retuned."""

from enum import IntEnum


class Medal(IntEnum):
    FINISH = 1
    BRONZE = 2
    SILVER = 3
    GOLD = 4
    MASTER = 5
    PERFECT = 6


_TENTHS_OF_PERFECT = {
    Medal.PERFECT: 10,
    Medal.MASTER: 11,
    Medal.GOLD: 15,
    Medal.SILVER: 30,
    Medal.BRONZE: 80,
}


def medal_ticks(medal: Medal, perfect: int) -> int:
    """Returns the slowest time that earns a medal above FINISH, given the perfect time."""
    return perfect * _TENTHS_OF_PERFECT[medal] // 10


def medal_for(ticks: int, perfect: int) -> Medal:
    earned = (medal for medal in _TENTHS_OF_PERFECT if ticks <= medal_ticks(medal, perfect))
    return next(earned, Medal.FINISH)


def next_medal(best: int | None, elapsed: int, perfect: int) -> Medal | None:
    """Returns the medal above the one that `best` earned, unless its time has already passed."""
    owned = Medal.FINISH if best is None else medal_for(best, perfect)
    if owned is Medal.PERFECT:
        return None
    medal = Medal(owned + 1)
    return medal if elapsed <= medal_ticks(medal, perfect) else None
