"""The pause menu. It hides the maze."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.formats.level.codes import title_of, write_code
from game.language import tr
from game.player.ghosts import Rival
from game.player.referee import Meaning
from game.rules.inputs import Style
from game.rules.time_text import show_time
from game.store.shipped_words import level_description, level_title
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import BODY, HUGE, LARGE
from game.ui.scenes.common import labels
from game.ui.scenes.common.settings import SettingsScene, classmates_switch
from game.ui.scenes.common.your_runner import draw_medallion
from game.ui.scenes.race.carving import watch
from game.ui.toolkit.scene import Scene, page_of
from game.ui.toolkit.widgets import Click, Label, Picture, Widget, columns, rows, strip

if TYPE_CHECKING:
    from game.ui.scenes.race.play import PlayScene


class PauseScene(Scene[App]):
    def __init__(self, play: PlayScene) -> None:
        super().__init__(play.app)
        self._play = play
        self._ticks = play.series.attempt.ticks
        self.theme_wish = play.theme_wish

    @property
    def busy(self) -> bool:
        return self._play.busy

    def update(self, now: float) -> None:
        series = self._play.series
        self._play.view.follow(series.update(now), now, quiet=True)
        if series.attempt.ticks // 100 != self._ticks // 100:
            self._ticks = series.attempt.ticks
            self.refresh()

    def layout(self, area: FRect) -> list[Widget]:
        left, right = columns(page_of(area).inflate(-60, -70), 1.2, 1, gap=40)
        play, theme = self._play, self.theme
        attempt, level = play.series.attempt, play.series.maze.level
        if attempt.clock_runs:
            clock = tr("The clock runs on: {time} s", time=show_time(attempt.ticks)[:-3])
        else:
            clock = show_time(attempt.ticks)
        title = labels.title(level_title(level), play.series.origin)
        names = () if play.series.secret else dict.fromkeys([title, write_code(level)])
        about = [
            *names,
            level.author and tr("By {author}", author=level.author),
            level_description(level),
        ]
        buttons = self._choices()
        height = min(43, 545 / len(buttons) - 6)
        column = FRect(right.left, right.centery - len(buttons) * (height + 6) / 2, right.width, 0)
        return [
            Picture(strip(left, 30, 150), partial(draw_medallion, self.app.look)),
            Label(strip(left, 190, 72), tr("Paused"), HUGE, align="centre", bold=True),
            Label(strip(left, 264, 34), clock, LARGE, theme.accent, "centre", bold=True),
            Label(
                strip(left, 306, 130), "\n".join(filter(None, about)), BODY, theme.muted, "centre"
            ),
            *(
                self.button(box, text, click, key)
                for (text, click, key), box in zip(
                    buttons,
                    rows(column, len(buttons), height, 6),
                    strict=False,
                )
            ),
        ]

    def _practise(self, best: Rival) -> None:
        # Practice is a kind of play, and play leads here.
        from game.ui.scenes.race.practice import ask_where

        ask_where(self.app, self._play.series.maze, best)

    def _edit(self) -> None:
        listing, level = self._play.source.listing, self._play.series.maze.level
        self._play.exit()
        self.app.hooks.edit(self.app, listing or replace(level, name=title_of(level)), level.seed)

    def _choices(self) -> list[tuple[str, Click, Action | None]]:
        play, app, series = self._play, self.app, self._play.series
        other_style = (
            tr("Restart in manual") if series.style is Style.GLIDE else tr("Restart in glide")
        )
        leaving: list[tuple[str, Click, Action]] = [
            (tr("Restart"), play.restart, Action.RESTART),
            (other_style, play.switch_style, Action.STYLE),
        ]
        if play.following():
            leaving.append((play.following_label, play.go_on, Action.NEW))
        choices: list[tuple[str, Click, Action | None]] = [(tr("Resume"), self.back, Action.BACK)]
        if series.meaning is Meaning.OPEN_ELSEWHERE and (round := app.classroom.round):
            choices.append(
                (
                    tr("Join round {number}", number=round.number),
                    lambda: app.hooks.join_round(app),
                    None,
                )
            )
        # The game may have paused by itself, just as a key was on its way.
        choices += [
            (text, click, None if play.worth_keeping else key) for text, click, key in leaving
        ]
        if not play.series.secret:
            choices.append((labels.ghost(series.rivals.current), play.next_ghost, Action.GHOST))
            choices.append((tr("Copy code"), play.copy_code, Action.COPY))
        if app.referee.is_on(series.maze):
            choices.append((*classmates_switch(app), None))
        if play.between_runs and (best := series.rivals.best):
            choices.append((tr("Practise"), partial(self._practise, best), None))
        if play.between_runs and not app.referee.is_on(series.maze):
            choices.append((tr("Edit or print"), self._edit, None))
        if play.between_runs and not (series.maze.level.drawn or series.maze.level.sight):
            choices.append((tr("Watch the carving"), lambda: watch(app, series.maze.level), None))
        choices.append((tr("Settings"), lambda: app.push(SettingsScene(app)), None))
        return [*choices, (tr("Menu"), play.exit, None)]
