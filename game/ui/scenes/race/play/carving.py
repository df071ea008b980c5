"""Watching a maze being carved."""

from functools import partial

from pygame import FRect

from game.language import grouped, tr, trn
from game.maze.level import Level
from game.store.assets.shipped_words import level_title
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import GAP, LARGE, SMALL, Canvas
from game.ui.maze_view.moving.carving import Carving
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.race.play import hud
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import Click, Widget, columns, strip

_SPEEDS = (2, 5, 12, 30, 80, 200, 600, 2000, 10_000, 50_000)
"""The speeds are in moves a second."""


def watch(app: App, level: Level) -> None:
    theme = app.theme(level.theme)
    wait_for(
        app,
        tr("Getting ready"),
        lambda _: Carving(level, theme),
        lambda made: app.push(CarvingScene(app, made)),
    )


class CarvingScene(Scene[App]):
    navigable = False

    def __init__(self, app: App, carving: Carving) -> None:
        super().__init__(app)
        self._carving = carving
        self._cells = carving.level.floor().count(1)
        self._speed = 2 if self._cells <= 300 else 4
        self._paused = False
        self._updated, self._seconds = app.now, 0.0
        self.theme_wish = carving.level.theme

    @property
    def moving(self) -> bool:
        return not (self._paused or self._carving.done)

    def _change_speed(self, by: int) -> None:
        self._speed = min(max(self._speed + by, 0), len(_SPEEDS) - 1)

    def _pause(self) -> None:
        self._paused = not self._paused

    def scroll(self, steps: int) -> None:
        self._carving.camera.zoom(steps)

    def layout(self, area: FRect) -> list[Widget]:
        keys: list[tuple[Action, str, Click]] = [
            (Action.BACK, tr("Back"), self.back),
            (Action.CONFIRM, tr("Go on") if self._paused else tr("Pause"), self._pause),
            (Action.DOWN, tr("Slower"), partial(self._change_speed, -1)),
            (Action.UP, tr("Faster"), partial(self._change_speed, 1)),
            (Action.ZOOM_OUT, "", partial(self.scroll, -1)),
            (Action.ZOOM_IN, tr("Zoom"), partial(self.scroll, 1)),
        ]
        return self.key_bar(area, keys)

    def update(self, now: float) -> None:
        self._seconds, self._updated = min(now - self._updated, 0.05), now
        if self.moving:
            self._carving.advance(self._seconds * _SPEEDS[self._speed])
            self.dirty = True

    def _doing(self) -> str:
        move = self._carving.move
        if not move:
            return tr("The stack is empty, so the carving is done. Any extras come after this.")
        if _SPEEDS[self._speed] > 30 and not self._paused:
            return tr(
                "The thread is the stack: it grows into new cells and winds back from dead ends."
            )
        if move.backtrack:
            return tr("Backtracking: no new neighbour here, so pop the stack.")
        return tr("Carving: pick a new neighbour at random and push this cell on the stack.")

    def draw(self, canvas: Canvas) -> None:
        carving, theme = self._carving, canvas.theme
        bar = strip(canvas.area, 0, hud.TOP_BAR)
        canvas.surface.fill(theme.backdrop)
        carving.draw(canvas, hud.maze_box(canvas.area), self._seconds)
        canvas.fill(bar, theme.panel)
        name, stack, count = columns(bar.inflate(-2 * GAP, 0), 1, 1, 1)
        canvas.text(level_title(carving.level), name, LARGE, bold=True)
        canvas.text(
            trn("Stack: {count} cell", "Stack: {count} cells", carving.depth),
            strip(stack, 4, 26),
            align="centre",
            bold=True,
        )
        gauge = strip(stack, 33, 10)
        canvas.panel(gauge, theme.button)
        gauge.width *= carving.depth / max(carving.deepest, self._cells // 2, 1)
        canvas.panel(gauge, theme.thread)
        canvas.text(
            trn(
                "{done} of {count} cell",
                "{done} of {count} cells",
                self._cells,
                done=grouped(carving.carved + 1),
            ),
            strip(count, 4, 24),
            align="right",
            bold=True,
        )
        canvas.text(
            trn("{count} move a second", "{count} moves a second", _SPEEDS[self._speed]),
            strip(count, 27, 20),
            SMALL,
            theme.muted,
            "right",
        )
        hud.draw_prompt(canvas, self._doing())
        self.draw_widgets(canvas)
