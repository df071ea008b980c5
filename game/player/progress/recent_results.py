"""These figures show how a player has been doing lately."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from math import inf

AVERAGE_OF = 5


def average_of_five(times: Sequence[int | None]) -> float | None:
    """Returns the mean of the last five without the best and worst, or None for fewer.

    An attempt with no time is the worst, so with two of them the average is infinite.
    """
    if len(times) < AVERAGE_OF:
        return None
    last = sorted(inf if time is None else time for time in times[-AVERAGE_OF:])
    return sum(last[1:-1]) / (AVERAGE_OF - 2)


def best_average_of_five(times: Sequence[int | None]) -> float | None:
    """Returns the least average of any five attempts in a row, or None if no five have one."""
    fives = (times[at : at + AVERAGE_OF] for at in range(len(times) - AVERAGE_OF + 1))
    best = min((average_of_five(five) or inf for five in fives), default=inf)
    return None if best == inf else best


def streak(days: Collection[str], today: date) -> int:
    """Counts the days played in a row. Today does not break the streak until it is over."""
    day, count = today if today.isoformat() in days else today - timedelta(1), 0
    while day.isoformat() in days:
        day, count = day - timedelta(1), count + 1
    return count
