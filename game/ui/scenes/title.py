"""The title menu, with a maze being carved behind it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pygame import FRect

from game.ui import scenes
from game.ui.devices.controls import Action
from game.ui.draw import sprites
from game.ui.draw.canvas import HUGE, LARGE, Canvas
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import Button, Picture, Widget, columns, cut_left, rows, strip

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.maze_view.carving import Carving

_MENU_WIDTH = 370
_MOVES_A_SECOND, _REST_SECONDS = 13, 3


class TitleScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._carving: Carving | None = None
        self._next_carving: float | None = app.now
        self._updated = app.now
        self._seconds = 0.0

    @property
    def moving(self) -> bool:
        return bool(
            self._carving and not self._carving.done and not self.profile.settings.reduced_motion
        )

    def layout(self, area: FRect) -> list[Widget]:
        app, menu = self.app, FRect(32, area.centery - 276, _MENU_WIDTH - 64, 552)

        def opens(make: Callable[[], Scene]) -> Callable[[], None]:
            return lambda: app.push(make())

        entries = (
            ("Levels", opens(lambda: scenes.levels.LevelsScene(app))),
            ("Custom maze", opens(lambda: scenes.custom.CustomScene(app))),
            ("Enter code", lambda: scenes.code.enter_code(app)),
            ("Speedrun", opens(lambda: scenes.speedrun.SpeedrunScene(app))),
            ("Records", opens(lambda: scenes.records.RecordsScene(app))),
            (
                "Your room" if self.profile.link else "Classroom",
                opens(lambda: scenes.room.RoomScene(app)),
            ),
        )
        player = self.profile.player or "Choose a name"
        settings, quit = columns(strip(menu, -40, 40), 1, 1, gap=8)
        return [
            Picture(strip(menu, 0, 76), _draw_logo),
            Button(
                strip(menu, 96, 58),
                "Quick play",
                lambda: scenes.loading.quick_play(app),
                size=LARGE,
                icon="play",
            ),
            *(
                Button(box, *entry)
                for entry, box in zip(entries, rows(strip(menu, 162, 0), 6, 40, 8), strict=True)
            ),
            self.button(
                strip(menu, -88, 40),
                player,
                opens(lambda: scenes.players.PlayersScene(app)),
                Action.PLAYER,
            ),
            Button(settings, "Settings", opens(lambda: scenes.settings.SettingsScene(app))),
            Button(quit, "Quit", app.pop),
        ]

    def act(self, action: Action) -> None:
        if action is Action.PASTE:
            scenes.code.enter_code(self.app, paste=True)
        else:
            super().act(action)

    def back(self) -> None:
        """One Esc too many must not close the game."""
        self.focus = len(self.buttons) - 1

    def update(self, now: float) -> None:
        self._seconds, self._updated = min(now - self._updated, 0.1), now
        still = self.profile.settings.reduced_motion
        if self._next_carving is not None and now >= self._next_carving and not self.dirty:
            self._next_carving = None
            self.profile.jobs.start(lambda _: scenes.carving.backdrop(self.theme), self._show)
        elif self._carving and not self._carving.done:
            self._carving.advance(10_000 if still else self._seconds * _MOVES_A_SECOND)
            if self._carving.done:
                self.dirty, self._next_carving = True, None if still else now + _REST_SECONDS

    def _show(self, carving: Carving) -> None:
        self._carving = carving

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(canvas.theme.backdrop)
        if self._carving:
            self._carving.draw(
                canvas, cut_left(canvas.area, _MENU_WIDTH - 10).inflate(-20, -20), self._seconds
            )
        self.draw_widgets(canvas)


def _draw_logo(canvas: Canvas, box: FRect) -> None:
    canvas.sprite(sprites.emblem(canvas.px(70), canvas.theme), (box.left + 35, box.centery))
    words = cut_left(box, 82)
    words.width += 20
    width = canvas.text("Maze", words, HUGE, bold=True)
    canvas.text("run", cut_left(words, width), HUGE, canvas.theme.accent, bold=True)
