"""A maze's history as a graph: a dot for each attempt, the record's steps and the medal lines."""

import math
from collections.abc import Callable, Sequence

from pygame import FRect

from game.language import tr
from game.player.progress.tracker import PastAttempt
from game.rules.inputs import TURN_TICKS
from game.rules.medals import Medal, medal_ticks, next_medal
from game.rules.time_text import show_figure
from game.ui.draw import sprites
from game.ui.draw.canvas import SMALL, Canvas
from game.ui.draw.pen import mix

_MOST_TRIES = 2000


def draw_graph(
    tries: Sequence[PastAttempt], perfect: int, by_turns: bool, canvas: Canvas, box: FRect
) -> None:
    """Draw times on a scale of ratios, like the medals, and unfinished attempts along the top."""
    theme, plot = (
        canvas.theme,
        FRect(box.left + 104, box.top + 30, box.width - 126, box.height - 62),
    )
    canvas.panel(box)
    times = [one.ticks for one in tries if one.ticks] or [perfect]
    goal = next_medal(min(times), 0, perfect)
    least = min(*times, medal_ticks(goal, perfect) if goal else perfect) / 1.05
    most = max(times) * 1.05

    def height(ticks: float) -> float:
        return plot.bottom - plot.height * math.log(ticks / least) / math.log(most / least)

    _draw_medal_lines(canvas, plot, perfect, by_turns, height)
    first = max(0, len(tries) - _MOST_TRIES)
    shown, record = tries[first:], min((one.ticks for one in tries[:first] if one.ticks), default=0)
    step, dots = plot.width / len(shown), []
    for at, one in enumerate(shown):
        x = plot.left + (at + 0.5) * step
        if one.ticks and (not record or one.ticks < record):
            if record:
                canvas.fill(
                    FRect(x - 1, height(record), 2, height(one.ticks) - height(record)),
                    theme.accent,
                )
            record = one.ticks
        if record:
            canvas.fill(FRect(x, height(record) - 1, min(step, plot.right - x), 2), theme.accent)
        dots.append((x, one.ticks))
    size = min(10, max(4, step))
    for x, ticks in dots:
        if ticks:
            canvas.sprite(sprites.dot(canvas.px(size), theme.text), (x, height(ticks)))
        else:
            canvas.icon("cross", (x, box.top + 16), size, theme.muted)
    axis = FRect(plot.left, plot.bottom + 6, plot.width, 22)
    canvas.text(tr("Attempt {number}", number=first + 1), axis, SMALL, theme.muted)
    if len(shown) > 1:
        canvas.text(tr("Attempt {number}", number=len(tries)), axis, SMALL, theme.muted, "right")
    if any(ticks is None for _, ticks in dots):
        canvas.text(tr("No time"), FRect(box.left + 12, box.top + 5, 84, 22), SMALL, theme.muted)


def _draw_medal_lines(
    canvas: Canvas, plot: FRect, perfect: int, by_turns: bool, height: Callable[[float], float]
) -> None:
    last = -math.inf
    for medal in list(Medal)[1:]:
        ticks = medal_ticks(medal, perfect)
        y = height(ticks - ticks % TURN_TICKS if by_turns else ticks)
        if plot.top <= y <= plot.bottom:
            colour = mix(sprites.MEDAL_COLOURS[medal], canvas.theme.panel, 0.4)
            canvas.fill(FRect(plot.left, y - 0.5, plot.width, 1), colour)
            if y - last > 15:
                canvas.sprite(sprites.medal(canvas.px(20), medal), (plot.left - 84, y))
                canvas.text(
                    show_figure(ticks, by_turns),
                    FRect(plot.left - 72, y - 10, 64, 20),
                    SMALL,
                    canvas.theme.muted,
                    "right",
                )
                last = y
