"""The figures in the finish's analysis."""

from itertools import repeat

from pygame import FRect

from game.language import tr
from game.player.playing.attempt_series import AttemptSeries, Finish
from game.rules.medals import medal_ticks, next_medal
from game.rules.time_text import show_figure, show_gap
from game.ui.draw.canvas import BODY, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.race.play import hud
from game.ui.scenes.race.play.hud_text import chips_of, split_labels
from game.ui.toolkit.widgets import columns, rows, strip


def draw_facts(series: AttemptSeries, finish: Finish, canvas: Canvas, box: FRect) -> None:
    ticks, best = finish.replay.ticks, series.history.best
    by_turns = series.maze.by_turns
    facts = [(tr("Fewest steps") if by_turns else tr("Perfect time"), series.perfect, True)]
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
    if best and not by_turns:
        facts.append((tr("Sum of best"), finish.sum_of_best, False))
    for (name, time, compared), row in zip(facts, rows(box, 4, 23, 0), strict=False):
        words, value, gap = columns(row, 2.5, 1, 1, gap=0)
        canvas.text(name, words, BODY - 2, canvas.theme.muted)
        canvas.text(show_figure(time, by_turns), value, BODY - 2, align="right", bold=True)
        if compared:
            canvas.text(show_gap(ticks - time, by_turns), gap, SMALL, canvas.theme.muted, "right")


def draw_split_row(series: AttemptSeries, finish: Finish, canvas: Canvas, box: FRect) -> None:
    places = columns(strip(box, 0, 20), 1, 1, 1, 1, gap=6)
    for name, place in zip(split_labels(), places, strict=True):
        canvas.text(name, place, SMALL, canvas.theme.muted, "centre")
    hud.draw_splits(
        canvas,
        strip(box, 20, 24),
        chips_of(repeat(""), series.splits(), finish.gaps, series.maze.by_turns),
    )
