"""Ticks as people read them."""


def show_time(ticks: int) -> str:
    """7.57, 1:07.57 or 1:01:07.57."""
    seconds, hundredths = divmod(ticks, 100)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours}:{minutes:02}:{seconds:02}.{hundredths:02}"
    return f"{minutes}:{seconds:02}.{hundredths:02}" if minutes else f"{seconds}.{hundredths:02}"


def show_gap(ticks: int) -> str:
    """A gain or a loss, always with its sign."""
    return ("−" if ticks < 0 else "+") + show_time(abs(ticks))
