"""What the play screen says round the maze."""

from collections.abc import Sequence

from pygame import FRect

from game.attempts.attempt import Phase
from game.attempts.visit import Visit
from game.formats.codes import title_of, write_code
from game.maze.maze import Maze
from game.play.clock import show_gap, show_time
from game.play.inputs import TICKS_PER_SECOND
from game.play.medals import medal_ticks, next_medal
from game.play.run import FASTEST, SLOWEST
from game.play.splits import Gap, Trend
from game.ui import sprites
from game.ui.canvas import BODY, GAP, HEADING, HUGE, LEADING, SMALL, Canvas
from game.ui.pen import ink_on
from game.ui.widgets import KEY_BAR, columns, strip

TOP_BAR, PROMPT_BAR = 52, 28
SPLIT_LABELS = ("¼", "½", "¾", "Exit")
TREND_COLOURS = {
    Trend.BEST_SEGMENT: (216, 175, 31),
    Trend.AHEAD_GAINING: (0, 204, 54),
    Trend.AHEAD_LOSING: (82, 204, 115),
    Trend.BEHIND_GAINING: (204, 92, 82),
    Trend.BEHIND_LOSING: (204, 18, 0),
}
"""LiveSplit's own."""


def maze_box(area: FRect) -> FRect:
    return strip(area, TOP_BAR + PROMPT_BAR, area.height - TOP_BAR - PROMPT_BAR - KEY_BAR)


def draw_name(canvas: Canvas, box: FRect, maze: Maze, secret: bool = False, note: str = "") -> None:
    """The level's name over its code. A secret code would give a first-sight maze away."""
    level, code = maze.level, write_code(maze.level)
    title = level.name or ("First sight" if secret else title_of(level))
    below = f"{level.width}x{level.height}" if secret or not code else code
    parts = (below if below != title else "", note)
    canvas.text(title, strip(box, 4, 24), BODY, bold=True)
    canvas.text("  ·  ".join(filter(None, parts)), strip(box, 27, 20), SMALL, canvas.theme.muted)


def draw_clock(canvas: Canvas, bar: FRect, ticks: int) -> None:
    canvas.digits(show_time(ticks), (bar.centerx + 68, bar.centery), HEADING + 6)


def draw_pace(canvas: Canvas, left: float, bar: FRect, pace: int) -> None:
    theme, steps = canvas.theme, SLOWEST - FASTEST
    for step in range(steps):
        height = 7 + 1.6 * step
        colour = theme.accent if step < SLOWEST - pace else theme.button
        canvas.fill(FRect(left + 8 * step, bar.top + 29 - height, 6, height), colour)
    canvas.text("Pace", FRect(left, bar.top + 29, 78, 18), SMALL, theme.muted, "centre")


def draw_top_bar(canvas: Canvas, visit: Visit) -> None:
    theme, attempt = canvas.theme, visit.attempt
    bar = strip(canvas.area, 0, TOP_BAR)
    canvas.fill(bar, theme.panel)
    secret = attempt.blind and not visit.finish
    name = FRect(GAP, 0, bar.centerx - 120, TOP_BAR)
    draw_name(canvas, name, visit.maze, secret, visit.profile.player or visit.category.value)
    draw_clock(canvas, bar, attempt.ticks)
    draw_pace(canvas, bar.centerx + 96, bar, attempt.run.pace)
    right = FRect(bar.centerx + 186, 0, bar.width / 2 - 186 - GAP, TOP_BAR)
    facts = [f"Attempt {visit.attempts}"]
    if limit := visit.maze.level.time_limit:
        facts.insert(
            0, f"{-(-(limit * TICKS_PER_SECOND - attempt.ticks) // TICKS_PER_SECOND)} s left"
        )
    canvas.text("  ·  ".join(facts), strip(right, 4, 24), BODY, align="right", bold=True)
    _draw_goal(canvas, strip(right, 27, 20), visit)


def _draw_goal(canvas: Canvas, box: FRect, visit: Visit) -> None:
    """The next medal's time, or the time to beat."""
    best, attempt, steps = visit.history.best, visit.attempt, visit.maze.route_steps
    medal = next_medal(best.ticks if best else None, attempt.ticks, steps)
    text = f"Best {show_time(best.ticks)}" if best else ""
    if attempt.assisted:
        text, medal = "Hint used: no medal", None
    elif attempt.blind and attempt.phase is Phase.COUNTDOWN:
        text, medal = "", None
    elif medal:
        target = min(medal_ticks(medal, steps), attempt.run.limit)
        text = f"{medal.label} at {show_time(target)}"
    width = canvas.text(text, box, SMALL, canvas.theme.muted, "right")
    if medal:
        canvas.sprite(sprites.medal(canvas.px(17), medal), (box.right - width - 13, box.centery))


def draw_splits(
    canvas: Canvas, box: FRect, times: Sequence[int], gaps: Sequence[Gap], labels: bool = True
) -> None:
    """Each split's gain or loss, or its time where there is nothing to compare with."""
    for index, (time, place) in enumerate(
        zip(times, columns(box, 1, 1, 1, 1, gap=6), strict=False)
    ):
        gap = gaps[index] if index < len(gaps) else None
        colour = TREND_COLOURS[gap.trend] if gap else canvas.theme.button
        ink = ink_on(colour) if gap else canvas.theme.text
        canvas.panel(place, colour, 6)
        value = show_gap(gap.ticks) if gap else show_time(time)
        text = f"{SPLIT_LABELS[index]}   {value}" if labels else value
        width = canvas.text(text, place, SMALL, ink, "centre", bold=True)
        if gap and gap.trend is Trend.BEST_SEGMENT:
            canvas.icon("star", (place.centerx + width / 2 + 8, place.centery), 11, ink)


def draw_prompt(canvas: Canvas, text: str) -> FRect:
    """Returns the line that it is written on."""
    line = strip(canvas.area, TOP_BAR, PROMPT_BAR)
    canvas.fill(line, canvas.theme.backdrop)
    canvas.text(text, line.inflate(-2 * GAP, 0), BODY - 1, canvas.theme.accent, "centre")
    return line


def draw_countdown(canvas: Canvas, box: FRect, count: int) -> None:
    canvas.fill(box, canvas.theme.backdrop)
    canvas.text(str(count), box.move(0, -30), 3 * HUGE, canvas.theme.accent, "centre", bold=True)
    canvas.text("The clock starts when the maze appears", box.move(0, 90), HEADING, align="centre")


def draw_problem(canvas: Canvas, box: FRect, problem: str) -> None:
    text, size = (
        f"This is the last good version. The saved file has a problem:\n{problem}",
        SMALL + 2,
    )
    inside = strip(box, 2 * GAP, 0).inflate(-120, 0)
    inside.height = min(8, len(canvas.wrap(text, size, inside.width))) * size * LEADING + 1
    canvas.framed(inside.inflate(2 * GAP, 2 * GAP), canvas.theme.panel, canvas.theme.warning)
    canvas.paragraph(text, inside, size, canvas.theme.warning)
