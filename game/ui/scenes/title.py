"""The title menu, with a maze being carved behind it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import FRect

from game.formats.theme_file import Theme
from game.language import tr
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw import sprites
from game.ui.draw.canvas import HUGE, LARGE, Canvas
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import Button, Picture, Widget, columns, cut_left, rows, strip

if TYPE_CHECKING:
    from game.ui.maze_view.carving import Carving

_LOGO = "Maze", "run"
_MENU_WIDTH = 370
_MOVES_A_SECOND, _REST_SECONDS = 13, 3


class TitleScene(Scene[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._carving: Carving | None = None
        self._next_carving: float | None = app.now
        self._updated = app.now
        self._seconds = 0.0

    @property
    def moving(self) -> bool:
        return bool(
            self._carving and not self._carving.done and not self.app.settings.reduced_motion
        )

    def layout(self, area: FRect) -> list[Widget]:
        app, menu = self.app, FRect(32, area.centery - 276, _MENU_WIDTH - 64, 552)
        entries = (
            (tr("Levels"), self._levels),
            (tr("Make a maze"), self._make),
            (tr("Enter code"), self._enter_code),
            (tr("Speedrun"), self._speedrun),
            (tr("Records"), self._records),
            (tr("Your room") if app.classroom.folder else tr("Classroom"), self._room),
        )
        player = self.app.player or tr("Choose a name")
        settings, quit = columns(strip(menu, -40, 40), 1, 1, gap=8)
        return [
            Picture(strip(menu, 0, 76), _draw_logo),
            Button(
                strip(menu, 96, 58),
                tr("Quick play"),
                self._quick_play,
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
                self._players,
                Action.PLAYER,
            ),
            Button(settings, tr("Settings"), self._settings),
            Button(quit, tr("Quit"), app.pop),
        ]

    # Each screen is imported when it is opened, so that the menu need not wait for them all.

    def _quick_play(self) -> None:
        from game.ui.scenes.race.play import quick_play

        quick_play(self.app)

    def _levels(self) -> None:
        from game.ui.scenes.menus.levels import LevelsScene

        self.app.push(LevelsScene(self.app))

    def _make(self) -> None:
        from game.ui.scenes.menus.make import MakeScene

        self.app.push(MakeScene(self.app))

    def _enter_code(self, paste: bool = False) -> None:
        from game.ui.scenes.menus.enter_code import enter_code

        enter_code(self.app, paste)

    def _speedrun(self) -> None:
        from game.ui.scenes.menus.speedrun import SpeedrunScene

        self.app.push(SpeedrunScene(self.app))

    def _records(self) -> None:
        from game.ui.scenes.menus.records import RecordsScene

        self.app.push(RecordsScene(self.app))

    def _room(self) -> None:
        from game.ui.scenes.room.lobby import LobbyScene

        self.app.push(LobbyScene(self.app))

    def _players(self) -> None:
        from game.ui.scenes.common.players import PlayersScene

        self.app.push(PlayersScene(self.app))

    def _settings(self) -> None:
        from game.ui.scenes.common.settings import SettingsScene

        self.app.push(SettingsScene(self.app))

    def act(self, action: Action) -> None:
        if action is Action.PASTE:
            self._enter_code(paste=True)
        else:
            super().act(action)

    def back(self) -> None:
        """One Esc too many must not close the game."""
        self.focus = len(self.buttons) - 1

    def update(self, now: float) -> None:
        self._seconds, self._updated = min(now - self._updated, 0.1), now
        still = self.app.settings.reduced_motion
        if self._next_carving is not None and now >= self._next_carving and not self.dirty:
            self._next_carving = None
            self.app.jobs.start(lambda _: _backdrop(self.theme), self._show)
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


def _backdrop(theme: Theme) -> Carving:
    from game.ui.scenes.race.carving import backdrop

    return backdrop(theme)


def _draw_logo(canvas: Canvas, box: FRect) -> None:
    canvas.sprite(sprites.emblem(canvas.px(70), canvas.theme), (box.left + 35, box.centery))
    words = cut_left(box, 82)
    words.width += 20
    width = canvas.text(_LOGO[0], words, HUGE, bold=True)
    canvas.text(_LOGO[1], cut_left(words, width), HUGE, canvas.theme.accent, bold=True)
