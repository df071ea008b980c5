"""How a runner has been doing lately."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from math import inf

AVERAGE_OF = 5


def average_of_five(times: Sequence[int | None]) -> float | None:
    """The mean of the last five without the best and the worst. None if there are fewer.

    An attempt with no time is the worst, so with two of them the average is infinite.
    """
    if len(times) < AVERAGE_OF:
        return None
    last = sorted(inf if time is None else time for time in times[-AVERAGE_OF:])
    return sum(last[1:-1]) / (AVERAGE_OF - 2)


def streak(days: Collection[str], today: date) -> int:
    """Days in a row. Today does not break it until it is over."""
    day, count = today if today.isoformat() in days else today - timedelta(1), 0
    while day.isoformat() in days:
        day, count = day - timedelta(1), count + 1
    return count
