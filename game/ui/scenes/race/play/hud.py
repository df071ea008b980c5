"""The bars round the maze: name, clock, pace, splits and prompts."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import zip_longest

import pygame
from pygame import FRect

from game.formats.level.codes import write_code
from game.formats.theme_file import Colour, Theme
from game.language import isolated, tr
from game.maze.level import Level
from game.maze.maze import Maze
from game.player.playing.attempt_series import AttemptSeries
from game.rules.events import Event
from game.rules.looks import USUAL_LOOK, Look
from game.rules.origin import Origin
from game.rules.run import FASTEST, SLOWEST
from game.rules.splits import Trend
from game.rules.time_text import show_figure, show_gap, show_score, show_time
from game.store.assets.shipped_words import level_title
from game.ui.draw import fonts, piece_sprites, sprites
from game.ui.draw.canvas import BODY, GAP, HEADING, HUGE, LARGE, LEADING, SMALL, Canvas
from game.ui.draw.pen import ink_on
from game.ui.maze_view.moving.run_view import RunView
from game.ui.scenes.common import labels
from game.ui.scenes.race.play.hud_text import Chip, HudText
from game.ui.toolkit.widgets import KEY_BAR, columns, strip

TOP_BAR, PROMPT_BAR = 52, 28
_CLOCK_LEFT = 122
_STATUS_SECONDS = 0.06
TREND_COLOURS = {
    Trend.BEST_SEGMENT: (216, 175, 31),
    Trend.AHEAD_GAINING: (0, 204, 54),
    Trend.AHEAD_LOSING: (82, 204, 115),
    Trend.BEHIND_GAINING: (204, 92, 82),
    Trend.BEHIND_LOSING: (204, 18, 0),
}
"""These are the colours that LiveSplit uses."""


def ready_view(
    maze: Maze, theme: Theme, canvas: Canvas, events: Sequence[Event] = (), dark: bool = True
) -> RunView:
    """Returns a painted view that has followed these events. Call it in the background."""
    view = RunView(maze, theme, dark)
    view.follow(events, 0, quiet=True)
    view.warm_up(canvas.pixels(maze_box(canvas.area)), canvas.scale)
    return view


def maze_box(area: FRect) -> FRect:
    return strip(area, TOP_BAR + PROMPT_BAR, area.height - TOP_BAR - PROMPT_BAR - KEY_BAR)


def draw_name(
    canvas: Canvas, box: FRect, level: Level, origin: Origin | None, note: str, secret: bool = False
) -> None:
    """Draw the level's name over its code, unless that would give a first-sight maze away."""
    code = write_code(level)
    hidden = secret and not level.name
    title = labels.title(tr("First sight") if hidden else level_title(level), origin)
    below = f"{level.width}x{level.height}" if secret or not code else code
    parts = (below if below != title else "", note)
    canvas.text(title, strip(box, 4, 24), BODY, bold=True)
    canvas.text(labels.joined(*parts), strip(box, 27, 20), SMALL, canvas.theme.muted)


def name_box(bar: FRect) -> FRect:
    return FRect(GAP, 0, bar.centerx - _CLOCK_LEFT - 2 * GAP, bar.height)


def draw_carried(canvas: Canvas, bar: FRect, maze: Maze, carried: int) -> FRect:
    """Draw the pieces held beside the clock, and return the room left for the name."""
    box = name_box(bar)
    box.width += GAP if maze.terrain.pickups else 0
    return draw_pieces_held(canvas, box, maze, carried)


def draw_pieces_held(
    canvas: Canvas, box: FRect, maze: Maze, carried: int, scale: float = 1
) -> FRect:
    """Draw the keys, faint until found, and the cheese at the right. Returns the room left."""
    box, theme, pieces = box.copy(), canvas.theme, maze.pieces
    if total := len(pieces.cheese):
        found = (carried & maze.terrain.all_cheese).bit_count()
        ink = theme.accent if found == total else theme.text
        box.width -= canvas.text(f"{found}/{total}", box, LARGE * scale, ink, "right", bold=True)
        box.width -= 38 * scale
        cheese = piece_sprites.cheese(canvas.px(36 * scale), theme)
        canvas.sprite(cheese, (box.right + 19 * scale, box.centery))
    for number in reversed(range(len(pieces.keys))):
        picture = piece_sprites.key(canvas.px(40 * scale), number, theme).copy()
        picture.set_alpha(255 if carried >> number & 1 else 55)
        box.width -= 27 * scale
        canvas.sprite(picture, (box.right + 13 * scale, box.centery))
    return box


def draw_clock(canvas: Canvas, ticks: int, before: int | None = None) -> None:
    """Draw the time glyph by glyph from its right end, so that no digit ever shifts.

    It covers an earlier time. If that is given, only the digits that differ are drawn.
    """
    size, theme, bar = canvas.px(HEADING + 6), canvas.theme, strip(canvas.area, 0, TOP_BAR)
    x, y = canvas.px(bar.centerx + 68), canvas.px(bar.centery)
    old = "" if before is None else show_time(before)
    for char, was in zip_longest(show_time(ticks)[::-1], old[::-1], fillvalue=""):
        glyph = _clock_glyph(char or was, size, theme.text if char else theme.panel, theme.panel)
        x -= glyph.width
        if char != was:
            canvas.surface.blit(glyph, (x, y - glyph.height // 2))


@lru_cache(maxsize=48)
def _clock_glyph(char: str, size: int, ink: Colour, ground: Colour) -> pygame.Surface:
    letter = fonts.render(char, size, True, ink)
    width = fonts.measure("0" if char.isdigit() else char, size, True)
    glyph = pygame.Surface((width, letter.height * 3 // 4))
    glyph.fill(ground)
    glyph.blit(letter, (0, glyph.height // 2 - letter.height // 2))
    return glyph


def draw_pace(canvas: Canvas, left: float, bar: FRect, pace: int) -> None:
    theme, steps = canvas.theme, SLOWEST - FASTEST
    for step in range(steps):
        height = 7 + 1.6 * step
        colour = theme.accent if step < SLOWEST - pace else theme.button
        canvas.fill(FRect(left + 8 * step, bar.top + 29 - height, 6, height), colour)
    canvas.text(tr("Pace"), FRect(left, bar.top + 29, 78, 18), SMALL, theme.muted, "centre")


def draw_steps(canvas: Canvas, ticks: int, maze: Maze) -> None:
    """Draw the count of steps beside the fewest, in the place of the clock and the pace."""
    theme, middle = canvas.theme, canvas.area.centerx
    canvas.fill(FRect(middle - 104, 0, 284, TOP_BAR), theme.panel)
    count, fewest = FRect(middle - 104, 0, 180, TOP_BAR), FRect(middle + 88, 0, 92, TOP_BAR)
    canvas.text(show_score(ticks, True), count, HEADING, align="centre", bold=True)
    canvas.text(str(maze.route_steps), strip(fewest, 3, 28), LARGE, theme.accent, "centre", True)
    canvas.text(tr("Fewest"), strip(fewest, 29, 18), SMALL, theme.muted, "centre")


class Bars:
    """The bars above the maze are drawn again only when something in them changes."""

    def __init__(self) -> None:
        self._text: HudText | None = None
        self._clock: int | None = None
        self._checked = -math.inf

    def draw(
        self,
        canvas: Canvas,
        series: AttemptSeries,
        text: Callable[[], HudText],
        clock: int,
        now: float,
        afresh: bool,
    ) -> None:
        if afresh or now - self._checked > _STATUS_SECONDS:
            before, self._text, self._checked = self._text, text(), now
            if afresh or self._text != before:
                _draw_text(canvas, series, self._text)
                self._clock = None
        if not series.maze.by_turns:
            draw_clock(canvas, clock, self._clock)
        elif clock != self._clock:
            draw_steps(canvas, series.attempt.ticks, series.maze)
        self._clock = clock


def _draw_text(canvas: Canvas, series: AttemptSeries, text: HudText) -> None:
    bar, (goal, medal) = strip(canvas.area, 0, TOP_BAR), text.goal
    canvas.fill(bar, canvas.theme.panel)
    draw_name(
        canvas,
        draw_carried(canvas, bar, series.maze, text.carried),
        series.maze.level,
        series.origin,
        series.player,
        text.secret,
    )
    if not series.maze.by_turns:
        draw_pace(canvas, bar.centerx + 96, bar, text.pace)
    right = FRect(bar.centerx + 186, 0, bar.width / 2 - 186 - GAP, TOP_BAR)
    canvas.text(text.facts, strip(right, 4, 24), BODY, align="right", bold=True)
    width = canvas.text(goal, strip(right, 27, 20), SMALL, canvas.theme.muted, "right")
    if medal:
        canvas.sprite(sprites.medal(canvas.px(17), medal), (right.right - width - 13, 37))
    look = next((ghost.look for ghost in series.ghosts), None) or series.look
    line = draw_prompt(canvas, text.prompt, text.rival, look)
    if not text.prompt:
        draw_splits(canvas, line.inflate(520 - line.width, -6), text.splits)


def draw_splits(canvas: Canvas, box: FRect, chips: Sequence[Chip]) -> None:
    for chip, place in zip(chips, columns(box, 1, 1, 1, 1, gap=6), strict=False):
        draw_chip(canvas, place, chip)


def draw_chip(canvas: Canvas, box: FRect, chip: Chip) -> None:
    """Draw a split's gain or loss, or its time if there is nothing to compare with."""
    label, time, gap, by_turns = chip
    colour = TREND_COLOURS[gap.trend] if gap else canvas.theme.button
    ink = ink_on(colour) if gap else canvas.theme.text
    canvas.panel(box, colour, 6)
    figure = show_gap(gap.ticks, by_turns) if gap else show_figure(time, by_turns)
    text = f"{isolated(label)}   {figure}".strip()
    width = canvas.text(text, box, SMALL, ink, "centre", bold=True)
    if gap and gap.trend is Trend.BEST_SEGMENT:
        canvas.icon("star", (box.centerx + width / 2 + 8, box.centery), 11, ink)


def draw_prompt(
    canvas: Canvas, text: str, rival: tuple[str, str] | None = None, look: Look = USUAL_LOOK
) -> FRect:
    """Draw the line under the top bar, and return its box."""
    line = strip(canvas.area, TOP_BAR, PROMPT_BAR)
    canvas.fill(line, canvas.theme.backdrop)
    words = line.inflate(-2 * GAP, 0)
    if rival:
        tag = FRect(words.right - 176, words.top, 176, words.height)
        tag.width -= canvas.text(rival[1], tag, BODY - 2, align="right", bold=True) + 7
        left = tag.right - canvas.text(rival[0], tag, SMALL, canvas.theme.muted, "right") - 15
        canvas.runner(look, (left, tag.centery), 24, 0, 190)
        words.width = left - 16 - words.left
    canvas.text(text, words, BODY - 1, canvas.theme.accent, "centre")
    return line


def draw_countdown(canvas: Canvas, box: FRect, count: int, caption: str) -> None:
    canvas.fill(box, canvas.theme.backdrop)
    canvas.text(str(count), box.move(0, -30), 3 * HUGE, canvas.theme.accent, "centre", bold=True)
    canvas.text(caption, box.move(0, 90), HEADING, align="centre")


def draw_problem(canvas: Canvas, box: FRect, problem: str) -> FRect:
    """Draw a level file's problem at the top of the box, and return the room left."""
    warning = tr("This is the last good version. The saved file has a problem:")
    text, size = f"{warning}\n{problem}", SMALL + 2
    inside = strip(box, 1.5 * GAP, 0).inflate(-120, 0)
    inside.height = min(8, len(canvas.wrap(text, size, inside.width))) * size * LEADING + 1
    used = inside.height + 3 * GAP
    canvas.fill(strip(box, 0, used), canvas.theme.backdrop)
    canvas.framed(inside.inflate(2 * GAP, 2 * GAP), canvas.theme.panel, canvas.theme.warning)
    canvas.paragraph(text, inside, size, canvas.theme.warning)
    return strip(box, used, box.height - used)
