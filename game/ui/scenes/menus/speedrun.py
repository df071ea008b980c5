"""The speedrun menu offers the presets, the daily maze and set seeds."""

from datetime import date
from functools import partial
from math import inf
from typing import NamedTuple

from pygame import FRect

from game.language import tr, trn
from game.maze.level import Level
from game.player.playing.maze_source import daily_source, preset_source
from game.player.progress.recent_results import AVERAGE_OF, average_of_five, streak
from game.rules.inputs import Category
from game.rules.medals import Medal
from game.rules.presets import MEDIUM, PRESETS, Preset
from game.rules.time_text import show_time
from game.store.progress.runs import Record
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw import sprites
from game.ui.draw.canvas import BODY, HEADING, LARGE, SMALL, Canvas
from game.ui.maze_view.pictures.samples import draw_sample
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import copy_daily
from game.ui.scenes.menus.enter_code import enter_code
from game.ui.scenes.menus.levels import LevelsScene
from game.ui.scenes.race.play.launching import launch
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Label, Tile, Widget, columns, strip


class _Card(NamedTuple):
    name: str
    sample: Level
    """The picture shows this level, so that it gives none of the real mazes away."""
    caption: str
    result: Record | None
    average_text: str
    spent: bool = False
    """The card's only try has been used, with or without a result."""


class SpeedrunScene(Page[App]):
    @property
    def heading(self) -> str:
        return tr("Speedrun")

    def body(self, box: FRect) -> list[Widget]:
        app, muted, today = self.app, self.theme.muted, date.today()
        cards = [(preset_source(preset), self._preset_card(preset)) for preset in PRESETS]
        cards.append((daily_source(day := today.isoformat()), self._daily_card(today)))
        places = columns(strip(box, 62, 268), *[1] * len(cards))
        code, levels, _ = columns(strip(box, 446, 48), 1, 1.4, 1.2)
        widgets: list[Widget] = [
            Label(strip(box, 0, 30), tr("First sight"), LARGE, bold=True),
            Label(
                strip(box, 30, 26),
                tr("A new maze appears after a countdown, and the clock starts with it."),
                BODY,
                muted,
            ),
            *(
                Tile(place, card.name, partial(launch, app, source), partial(_draw_card, card))
                for (source, card), place in zip(cards, places, strict=True)
            ),
            Label(strip(box, 380, 30), tr("Set seed"), LARGE, bold=True),
            Label(
                strip(box, 410, 26),
                tr("Study any code or level for as long as you like, and race your own ghost."),
                BODY,
                muted,
            ),
            Button(code, tr("Enter code"), lambda: enter_code(app)),
            Button(levels, tr("Levels and pack runs"), lambda: app.push(LevelsScene(app))),
        ]
        if app.progress.records.daily_result(day):
            copy = partial(copy_daily, app, day)
            widgets.append(
                self.button(
                    strip(places[-1], 276, 36), tr("Copy"), copy, Action.COPY, size=BODY - 2
                )
            )
        return widgets

    def _preset_card(self, preset: Preset) -> _Card:
        progress = self.app.progress
        best = progress.records.on_board(preset.id, Category.FIRST_SIGHT).best
        times = [one.ticks for one in progress.tries_on_board(preset.id, Category.FIRST_SIGHT)]
        average_text, average = "", average_of_five(times)
        if average == inf:
            average_text = tr("No average: two of the last five have no time")
        elif average:
            average_text = tr("Average of five: {time}", time=show_time(round(average)))
        elif times:
            average_text = trn(
                "{count} more for an average",
                "{count} more for an average",
                AVERAGE_OF - len(times),
            )
        caption = tr("Your best") if best else tr("No time yet")
        return _Card(
            labels.preset(preset.id),
            preset.level("", "sample"),
            caption,
            best,
            average_text,
        )

    def _daily_card(self, today: date) -> _Card:
        records, day = self.app.progress.records, today.isoformat()
        result, days = records.daily_result(day), streak(records.daily_days(), today)
        spent = self.app.progress.has_tried_daily(day)
        caption = tr("Your first try") if spent else tr("Only the first try counts")
        sample = MEDIUM.level("", "daily sample")
        return _Card(
            tr("Daily"),
            sample,
            caption,
            result,
            labels.streak(days) if days else day,
            spent,
        )


def _draw_card(card: _Card, canvas: Canvas, box: FRect) -> None:
    theme, inside = canvas.theme, box.inflate(-16, 0)
    draw_sample(card.sample, canvas, strip(inside, 10, 108))
    canvas.text(card.name, strip(inside, 122, 32), LARGE - 1, align="centre", bold=True)
    canvas.text(card.caption, strip(inside, 156, 22), SMALL, theme.muted, "centre")
    line = strip(inside, 180, 36)
    if result := card.result:
        width = canvas.text(
            show_time(result.ticks),
            line.move(16, 0).inflate(-32, 0),
            HEADING - 2,
            theme.accent,
            "centre",
            bold=True,
        )
        canvas.sprite(
            sprites.medal(canvas.px(28), result.medal or Medal.FINISH),
            (line.centerx - width / 2 - 2, line.centery),
        )
    elif card.spent:
        canvas.text(tr("No time"), line, LARGE, align="centre", bold=True)
    canvas.paragraph(card.average_text, strip(inside, 220, 42), SMALL, theme.muted, "centre")
