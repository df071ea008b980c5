"""The first-sight races: three presets and the daily maze."""

from datetime import date
from functools import partial

from pygame import FRect

from game.language import tr, trn
from game.player.maze_source import MazeSource, daily_source, preset_source
from game.rules.inputs import Category
from game.rules.presets import PRESETS, Preset
from game.rules.time_text import show_time
from game.ui.app import App
from game.ui.draw.canvas import BODY, HEADING, LARGE, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.menus.enter_code import enter_code
from game.ui.scenes.menus.levels import LevelsScene
from game.ui.scenes.race.play import launch
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Label, Tile, Widget, columns, strip


class SpeedrunScene(Page[App]):
    @property
    def heading(self) -> str:
        return tr("Speedrun")

    def body(self, box: FRect) -> list[Widget]:
        app, muted, today = self.app, self.theme.muted, date.today().isoformat()
        cards: list[tuple[MazeSource, str, str, int | None]] = [
            (
                preset_source(preset),
                labels.preset(preset.id),
                trn(
                    "{size}, about {count} step",
                    "{size}, about {count} steps",
                    preset.route_steps,
                    size=f"{preset.width}x{preset.height}",
                ),
                self._best(preset),
            )
            for preset in PRESETS
        ]
        daily = daily_source(today)
        best = app.progress.records.from_origin(daily.origin).best
        cards.append((daily, tr("Daily"), today, best.ticks if best else None))
        code, levels, _ = columns(strip(box, 410, 48), 1, 1, 2)
        return [
            Label(strip(box, 0, 32), tr("First sight"), LARGE, bold=True),
            Label(
                strip(box, 34, 52),
                tr(
                    "The maze appears after a countdown, and the clock starts with it. "
                    "Every maze of one size has about the same route length, so the times compare."
                ),
                BODY,
                muted,
            ),
            *(
                Tile(
                    place, "", partial(launch, app, source), partial(_draw_card, name, about, best)
                )
                for (source, name, about, best), place in zip(
                    cards, columns(strip(box, 100, 190), *[1] * len(cards)), strict=True
                )
            ),
            Label(strip(box, 326, 32), tr("Set seed"), LARGE, bold=True),
            Label(
                strip(box, 364, 28),
                tr("Study any code or level for as long as you like, and race your own ghost."),
                BODY,
                muted,
            ),
            Button(code, tr("Enter code"), lambda: enter_code(app)),
            Button(levels, tr("Levels"), lambda: app.push(LevelsScene(app))),
        ]

    def _best(self, preset: Preset) -> int | None:
        best = self.app.progress.records.on_board(preset.id, Category.FIRST_SIGHT).best
        return best.ticks if best else None


def _draw_card(name: str, about: str, best: int | None, canvas: Canvas, box: FRect) -> None:
    theme = canvas.theme
    canvas.text(name, strip(box, 20, 44), LARGE + 2, align="centre", bold=True)
    canvas.paragraph(about, strip(box, 62, 42).inflate(-40, 0), SMALL, theme.muted, "centre")
    canvas.text(
        tr("Your best") if best else tr("No time yet"),
        strip(box, 112, 22),
        SMALL,
        theme.muted,
        "centre",
    )
    if best:
        canvas.text(
            show_time(best), strip(box, 134, 38), HEADING, theme.accent, "centre", bold=True
        )
