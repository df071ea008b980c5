"""The figures in the finish's analysis."""

from itertools import accumulate, repeat

from pygame import FRect

from game.language import tr
from game.player.series import Finish, Series
from game.rules.medals import medal_ticks, next_medal
from game.rules.splits import best_segments
from game.rules.time_text import show_gap, show_time
from game.ui.draw.canvas import BODY, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.race import hud
from game.ui.scenes.race.run_status import chips_of, split_labels
from game.ui.toolkit.widgets import columns, rows, strip


def draw_facts(series: Series, finish: Finish, canvas: Canvas, box: FRect) -> None:
    ticks, best = finish.replay.ticks, series.history.best
    facts = [(tr("Perfect time"), series.perfect, True)]
    if medal := next_medal(best.ticks if best else None, 0, series.perfect):
        facts.append(
            (
                tr("Next medal: {medal}", medal=labels.medal(medal)),
                medal_ticks(medal, series.perfect),
                True,
            )
        )
    if finish.old_record or finish.medal:
        name = tr("Old record") if finish.is_record else tr("Record")
        facts.append((name, finish.old_record or ticks, bool(finish.old_record)))
    if best:
        own = series.splits() if finish.medal else ()
        facts.append(
            (tr("Sum of best"), sum(best_segments([tuple(accumulate(series.golds)), own])), False)
        )
    for (name, time, compared), row in zip(facts, rows(box, 4, 23, 0), strict=False):
        words, value, gap = columns(row, 2.5, 1, 1, gap=0)
        canvas.text(name, words, BODY - 2, canvas.theme.muted)
        canvas.text(show_time(time), value, BODY - 2, align="right", bold=True)
        if compared:
            canvas.text(show_gap(ticks - time), gap, SMALL, canvas.theme.muted, "right")


def draw_split_row(series: Series, finish: Finish, canvas: Canvas, box: FRect) -> None:
    places = columns(strip(box, 0, 20), 1, 1, 1, 1, gap=6)
    for name, place in zip(split_labels(), places, strict=True):
        canvas.text(name, place, SMALL, canvas.theme.muted, "centre")
    hud.draw_splits(canvas, strip(box, 20, 24), chips_of(repeat(""), series.splits(), finish.gaps))
