"""Ticks as people read them."""

from game.language import trn
from game.rules.inputs import TURN_TICKS


def show_time(ticks: int) -> str:
    """Writes a time as 7.57, 1:07.57 or 1:01:07.57."""
    seconds, hundredths = divmod(ticks, 100)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours}:{minutes:02}:{seconds:02}.{hundredths:02}"
    return f"{minutes}:{seconds:02}.{hundredths:02}" if minutes else f"{seconds}.{hundredths:02}"


def show_figure(ticks: int, by_turns: bool) -> str:
    """Writes a time, or a bare count of steps, where there is no room for a word."""
    return str(ticks // TURN_TICKS) if by_turns else show_time(ticks)


def show_gap(ticks: int, by_turns: bool = False) -> str:
    """Writes a gain or a loss, always with its sign."""
    return ("−" if ticks < 0 else "+") + show_figure(abs(ticks), by_turns)


def show_score(ticks: int, by_turns: bool) -> str:
    """Writes a run's result: its time, or in a maze that goes by turns its steps."""
    if by_turns:
        return trn("{count} step", "{count} steps", ticks // TURN_TICKS)
    return show_time(ticks)


def fewest_steps(steps: int) -> str:
    return trn("It can be done in {count} step", "It can be done in {count} steps", steps)
