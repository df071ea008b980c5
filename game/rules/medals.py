"""Medals follow from times and are never stored, so they can be retuned."""

from enum import IntEnum

from game.rules.perfect import perfect_ticks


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


def medal_ticks(medal: Medal, route_steps: int) -> int:
    """The slowest time that earns bronze or better."""
    return perfect_ticks(route_steps) * _TENTHS_OF_PERFECT[medal] // 10


def medal_for(ticks: int, route_steps: int) -> Medal:
    earned = (medal for medal in _TENTHS_OF_PERFECT if ticks <= medal_ticks(medal, route_steps))
    return next(earned, Medal.FINISH)


def next_medal(best: int | None, elapsed: int, route_steps: int) -> Medal | None:
    """The lowest medal above the one that `best` earned, unless its time has already passed."""
    owned = Medal.FINISH if best is None else medal_for(best, route_steps)
    if owned is Medal.PERFECT:
        return None
    medal = Medal(owned + 1)
    return medal if elapsed <= medal_ticks(medal, route_steps) else None
