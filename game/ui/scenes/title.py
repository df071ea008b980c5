"""The title menu, beside a maze in which the player's runner is already at work."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from pygame import FRect

from game.language import tr
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw import sprites, vignettes
from game.ui.draw.canvas import BODY, GAP, HUGE, LARGE, Canvas
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import (
    Button,
    Click,
    Picture,
    Tile,
    Widget,
    columns,
    cut_left,
    grid,
    strip,
)

if TYPE_CHECKING:
    from game.ui.maze_view.pictures.showpiece import Showpiece

_LOGO = "Maze", "run"
_MENU_WIDTH = 390
_Paint = Callable[[Canvas, FRect], None]


class TitleScene(Scene[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._showpiece: Showpiece | None = None
        self._numbers = count()
        self._building = False
        self._updated = app.now

    @property
    def moving(self) -> bool:
        return bool(self._showpiece) and not self.app.settings.reduced_motion

    def layout(self, area: FRect) -> list[Widget]:
        app, menu = self.app, FRect(32, area.centery - 280, _MENU_WIDTH - 64, 560)
        entries: tuple[tuple[str, Click, _Paint], ...] = (
            (tr("Levels"), self._levels, vignettes.medals),
            (tr("Play together"), self._together, vignettes.friends),
            (tr("Make a maze"), self._make, vignettes.drawing),
            (tr("Enter code"), self._enter_code, vignettes.typing),
            (tr("Speedrun"), self._speedrun, vignettes.stopwatch),
            (
                tr("Your room") if app.classroom.joined else tr("Classroom"),
                self._room,
                vignettes.pupils,
            ),
        )
        runner, player = columns(strip(menu, -96, 48), 48, menu.width - 56, gap=8)
        records, settings = columns(strip(menu, -40, 40), 1, 1, gap=8)
        languages, quit = columns(FRect(area.right - 100, GAP, 88, 40), 1, 1, gap=8)
        return [
            Picture(strip(menu, 0, 76), _draw_logo),
            Button(
                strip(menu, 92, 62), tr("Quick play"), self._quick_play, size=LARGE, icon="play"
            ),
            *(
                Tile(box, text, click, partial(_draw_entry, text, paint))
                for (text, click, paint), box in zip(
                    entries, grid(strip(menu, 162, 286), 2, 3, 8), strict=True
                )
            ),
            Tile(runner, tr("Your runner"), self._runner, self._draw_runner),
            self.button(player, app.player or tr("Choose a name"), self._players, Action.PLAYER),
            Button(records, tr("Records"), self._records, icon="trophy", size=BODY - 2),
            Button(settings, tr("Settings"), self._settings, icon="sliders", size=BODY - 2),
            Tile(languages, tr("Language"), self._languages, partial(_draw_icon, "globe")),
            Tile(quit, tr("Quit"), app.pop, partial(_draw_icon, "cross")),
        ]

    def _draw_runner(self, canvas: Canvas, box: FRect) -> None:
        canvas.runner(self.app.look, box.center, box.height * 0.9)

    # Each screen is imported when it is opened, so that the menu need not wait for them all.

    def _quick_play(self) -> None:
        from game.ui.scenes.race.play.launching import quick_play

        quick_play(self.app)

    def _levels(self) -> None:
        from game.ui.scenes.menus.journey import open_levels

        open_levels(self.app)

    def _together(self) -> None:
        from game.ui.scenes.together.joining import JoiningScene

        self.app.push(JoiningScene(self.app))

    def _runner(self) -> None:
        from game.ui.scenes.common.your_runner import YourRunnerScene

        self.app.push(YourRunnerScene(self.app))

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
        from game.ui.scenes.room.pupil.lobby import LobbyScene

        self.app.push(LobbyScene(self.app))

    def _players(self) -> None:
        from game.ui.scenes.common.players import PlayersScene

        self.app.push(PlayersScene(self.app))

    def _settings(self) -> None:
        from game.ui.scenes.common.settings import SettingsScene

        self.app.push(SettingsScene(self.app))

    def _languages(self) -> None:
        from game.ui.scenes.common.languages import LanguagesScene

        self.app.push(LanguagesScene(self.app))

    def act(self, action: Action) -> None:
        if action is Action.PASTE:
            self._enter_code(paste=True)
        else:
            super().act(action)

    def back(self) -> None:
        """Move the focus to the last button, so that one Esc too many does not close the game."""
        self.focus = len(self.buttons) - 1

    def update(self, now: float) -> None:
        seconds, self._updated = min(now - self._updated, 0.1), now
        if self._showpiece and self.moving:
            self._showpiece.advance(seconds, now)
        # The menu is on the screen before the first one is begun.
        if (not self._showpiece or self._showpiece.done) and not (self.dirty or self._building):
            self._building = True
            self.app.jobs.start(partial(_showpiece, next(self._numbers), self.canvas), self._show)

    def _show(self, showpiece: Showpiece) -> None:
        self._showpiece, self._building, self.dirty = showpiece, False, True

    def draw(self, canvas: Canvas) -> None:
        if self.dirty:
            canvas.surface.fill(canvas.theme.backdrop)
        if self._showpiece:
            view = self._showpiece.view
            view.look, view.calm = self.app.look, self.app.settings.reduced_motion
            self._showpiece.draw(canvas, _stage(canvas.area), self.app.now)
        if self.dirty:
            self.draw_widgets(canvas)


def _stage(area: FRect) -> FRect:
    return strip(cut_left(area, _MENU_WIDTH - 20), 56, area.height - 64)


def _showpiece(number: int, canvas: Canvas, _: object) -> Showpiece:
    from game.ui.maze_view.pictures.showpiece import Showpiece

    showpiece = Showpiece(number, canvas.theme)
    showpiece.view.warm_up(canvas.pixels(_stage(canvas.area)), canvas.scale)
    return showpiece


def _draw_entry(text: str, paint: _Paint, canvas: Canvas, box: FRect) -> None:
    paint(canvas, strip(box, 9, 46))
    canvas.text(text, strip(box, -33, 28).inflate(-10, 0), BODY - 1, align="centre", bold=True)


def _draw_icon(name: str, canvas: Canvas, box: FRect) -> None:
    canvas.icon(name, box.center, 22)


def _draw_logo(canvas: Canvas, box: FRect) -> None:
    canvas.sprite(sprites.emblem(canvas.px(70), canvas.theme), (box.left + 35, box.centery))
    words = cut_left(box, 82)
    words.width += 20
    width = canvas.text(_LOGO[0], words, HUGE, bold=True)
    canvas.text(_LOGO[1], cut_left(words, width), HUGE, canvas.theme.accent, bold=True)
