"""Standings as rows of a table."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.room.model.messages import Rank
from game.room.model.standings import Total
from game.rules.time_text import show_score
from game.ui.draw.canvas import GAP, HEADING, Canvas
from game.ui.toolkit.widgets import rows

_WIDEST = 820


class Row(NamedTuple):
    rank: str
    name: str
    score: str
    marked: bool = False


def rank_row(rank: Rank) -> Row:
    return Row(
        str(rank.rank or ""),
        rank.player,
        show_score(rank.ticks, rank.turns) + ("*" if rank.had_seen else ""),
    )


def total_row(total: Total) -> Row:
    return Row(str(total.rank or ""), total.player, str(total.points))


def draw_table(canvas: Canvas, box: FRect, entries: Sequence[Row], lines: int) -> None:
    """The rows are as tall as if there were so many `lines`."""
    box = box.inflate(min(0, _WIDEST - box.width), 0)
    height = min(box.height / lines, 68)
    size = min(HEADING + 4, height * 0.62, box.width / 12.5)
    for entry, place in zip(entries, rows(box, lines, height - 4, 4), strict=False):
        _draw_row(canvas, place, entry, size)


def _draw_row(canvas: Canvas, box: FRect, row: Row, size: float) -> None:
    theme = canvas.theme
    canvas.panel(box, theme.accent if row.marked else theme.panel, min(theme.roundness, 8))
    ink = theme.on_accent if row.marked else theme.text
    inside = box.inflate(-GAP * 1.4, 0)
    inside.width -= canvas.text(row.score, inside, size, ink, "right", bold=True) + 4
    indent = size * 1.45 if row.rank else 0
    canvas.text(row.rank, inside, size, ink if row.marked else theme.accent, bold=True)
    name = FRect(inside.left + indent, inside.top, inside.width - indent, inside.height)
    canvas.text(row.name, name, size, ink)
