"""The bars round the maze: name, clock, pace, splits and prompts."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import zip_longest

import pygame
from pygame import FRect

from game.formats.level.codes import write_code
from game.formats.theme_file import Colour, Theme
from game.language import tr
from game.maze.level import Level
from game.maze.maze import Maze
from game.memory import warm_memory
from game.player.series import Series
from game.rules.events import Event
from game.rules.looks import USUAL_LOOK, Look
from game.rules.origin import Origin
from game.rules.run import FASTEST, SLOWEST
from game.rules.splits import Trend
from game.rules.time_text import show_gap, show_time
from game.store.shipped_words import level_title
from game.ui.draw import fonts, piece_sprites, sprites
from game.ui.draw.canvas import BODY, GAP, HEADING, HUGE, LARGE, LEADING, SMALL, Canvas
from game.ui.draw.pen import ink_on
from game.ui.maze_view.run_view import RunView
from game.ui.scenes.common import labels
from game.ui.scenes.race.run_status import Chip, Status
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
"""LiveSplit's own."""


def ready_view(
    maze: Maze, theme: Theme, canvas: Canvas, events: Sequence[Event] = (), dark: bool = True
) -> RunView:
    """For the background: a view that these events have led up to, with its picture painted."""
    # It keeps four things about each cell.
    warm_memory(4 * len(maze.cells))
    view = RunView(maze, theme, dark)
    view.follow(events, 0, quiet=True)
    view.warm_up(canvas.pixels(maze_box(canvas.area)), canvas.scale)
    return view


def maze_box(area: FRect) -> FRect:
    return strip(area, TOP_BAR + PROMPT_BAR, area.height - TOP_BAR - PROMPT_BAR - KEY_BAR)


def draw_name(
    canvas: Canvas, box: FRect, level: Level, origin: Origin | None, note: str, secret: bool = False
) -> None:
    """The level's name over its code. A secret code would give a first-sight maze away."""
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
    """Beside the clock. Returns the room that is left for the name."""
    box = name_box(bar)
    box.width += GAP if maze.pieces.keys or maze.pieces.cheese else 0
    return draw_pieces_held(canvas, box, maze, carried)


def draw_pieces_held(
    canvas: Canvas, box: FRect, maze: Maze, carried: int, scale: float = 1
) -> FRect:
    """At the right: each key, faint until it is found, and the cheese. Returns what is left."""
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
    """Glyph by glyph from its right end, so that no digit ever shifts.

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


class Bars:
    """They stay on the screen from one frame to the next until something in them changes."""

    def __init__(self) -> None:
        self._status: Status | None = None
        self._clock: int | None = None
        self._checked = -math.inf

    def draw(
        self,
        canvas: Canvas,
        series: Series,
        status: Callable[[], Status],
        clock: int,
        now: float,
        afresh: bool,
    ) -> None:
        if afresh or now - self._checked > _STATUS_SECONDS:
            before, self._status, self._checked = self._status, status(), now
            if afresh or self._status != before:
                _draw_status(canvas, series, self._status)
                self._clock = None
        draw_clock(canvas, clock, self._clock)
        self._clock = clock


def _draw_status(canvas: Canvas, series: Series, status: Status) -> None:
    bar, (goal, medal) = strip(canvas.area, 0, TOP_BAR), status.goal
    canvas.fill(bar, canvas.theme.panel)
    draw_name(
        canvas,
        draw_carried(canvas, bar, series.maze, status.carried),
        series.maze.level,
        series.origin,
        series.player,
        status.secret,
    )
    draw_pace(canvas, bar.centerx + 96, bar, status.pace)
    right = FRect(bar.centerx + 186, 0, bar.width / 2 - 186 - GAP, TOP_BAR)
    canvas.text(status.facts, strip(right, 4, 24), BODY, align="right", bold=True)
    width = canvas.text(goal, strip(right, 27, 20), SMALL, canvas.theme.muted, "right")
    if medal:
        canvas.sprite(sprites.medal(canvas.px(17), medal), (right.right - width - 13, 37))
    look = next((ghost.look for ghost in series.ghosts), None) or series.look
    line = draw_prompt(canvas, status.prompt, status.rival, look)
    if not status.prompt:
        draw_splits(canvas, line.inflate(520 - line.width, -6), status.splits)


def draw_splits(canvas: Canvas, box: FRect, chips: Sequence[Chip]) -> None:
    for chip, place in zip(chips, columns(box, 1, 1, 1, 1, gap=6), strict=False):
        draw_chip(canvas, place, chip)


def draw_chip(canvas: Canvas, box: FRect, chip: Chip) -> None:
    """The gain or loss, or the time where there is nothing to compare with."""
    label, time, gap = chip
    colour = TREND_COLOURS[gap.trend] if gap else canvas.theme.button
    ink = ink_on(colour) if gap else canvas.theme.text
    canvas.panel(box, colour, 6)
    text = f"{label}   {show_gap(gap.ticks) if gap else show_time(time)}".strip()
    width = canvas.text(text, box, SMALL, ink, "centre", bold=True)
    if gap and gap.trend is Trend.BEST_SEGMENT:
        canvas.icon("star", (box.centerx + width / 2 + 8, box.centery), 11, ink)


def draw_prompt(
    canvas: Canvas, text: str, rival: tuple[str, int] | None = None, look: Look = USUAL_LOOK
) -> FRect:
    """Returns the line that it is written on."""
    line = strip(canvas.area, TOP_BAR, PROMPT_BAR)
    canvas.fill(line, canvas.theme.backdrop)
    words = line.inflate(-2 * GAP, 0)
    if rival:
        tag = FRect(words.right - 176, words.top, 176, words.height)
        tag.width -= canvas.text(show_time(rival[1]), tag, BODY - 2, align="right", bold=True) + 7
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
    """At the top of the box. Returns what is left of it."""
    warning = tr("This is the last good version. The saved file has a problem:")
    text, size = f"{warning}\n{problem}", SMALL + 2
    inside = strip(box, 1.5 * GAP, 0).inflate(-120, 0)
    inside.height = min(8, len(canvas.wrap(text, size, inside.width))) * size * LEADING + 1
    used = inside.height + 3 * GAP
    canvas.fill(strip(box, 0, used), canvas.theme.backdrop)
    canvas.framed(inside.inflate(2 * GAP, 2 * GAP), canvas.theme.panel, canvas.theme.warning)
    canvas.paragraph(text, inside, size, canvas.theme.warning)
    return strip(box, used, box.height - used)
