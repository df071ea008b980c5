"""Standings and name lists, as large as their number allows."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.language import tr
from game.room.folder import Round, RoundKind
from game.room.standings import Standing, had_seen
from game.rules.time_text import show_time
from game.ui.draw.canvas import GAP, HEADING, Canvas
from game.ui.toolkit.widgets import columns, rows

_SHAPES = ((1, 6), (2, 6), (2, 8), (3, 8), (3, 11), (4, 12))
"""Columns and rows, from the largest type to the smallest."""


class Row(NamedTuple):
    rank: str
    name: str
    score: str
    marked: bool = False
    waiting: bool = False


def standing_row(standing: Standing, round: Round, marked: bool = False) -> Row:
    time = show_time(standing.result.ticks) + ("*" if had_seen(standing, round) else "")
    return Row(str(standing.rank), standing.result.player, time, marked)


def kind_label(kind: RoundKind) -> str:
    return tr("One try, first sight") if kind is RoundKind.FIRST_SIGHT else tr("Best time")


def draw_table(
    canvas: Canvas, box: FRect, entries: Sequence[Row], shape: tuple[int, int] | None = None
) -> None:
    """Reads down each column in turn."""
    across, down = shape or next((s for s in _SHAPES if s[0] * s[1] >= len(entries)), _SHAPES[-1])
    if len(entries) > across * down:
        shown = entries[: across * down - 1]
        entries = [*shown, Row("", tr("and {number} more", number=len(entries) - len(shown)), "")]
    if across == 1 and box.width > 820:
        box = box.inflate(820 - box.width, 0)
    height = min(box.height / down, 68)
    lines = (rows(column, down, height - 4, 4) for column in columns(box, *[1] * across))
    size = min(HEADING + 4, height * 0.62, box.width / across / 12.5)
    for entry, place in zip(entries, (place for line in lines for place in line), strict=False):
        _draw_row(canvas, place, entry, size)


def _draw_row(canvas: Canvas, box: FRect, row: Row, size: float) -> None:
    theme = canvas.theme
    canvas.panel(box, theme.accent if row.marked else theme.panel, min(theme.roundness, 8))
    ink, faint = (theme.on_accent,) * 2 if row.marked else (theme.text, theme.muted)
    inside = box.inflate(-GAP * 1.4, 0)
    inside.width -= canvas.text(row.score, inside, size, ink, "right", bold=True) + 4
    indent = size * 1.45 if row.rank else 0
    canvas.text(row.rank, inside, size, ink if row.marked else theme.accent, bold=True)
    name = FRect(inside.left + indent, inside.top, inside.width - indent, inside.height)
    canvas.text(row.name, name, size, faint if row.waiting else ink)
