"""The pause menu hides the maze. It offers a few choices, and the rest are under More."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.formats.level.codes import title_of, write_code
from game.language import tr
from game.player.classroom.referee import Meaning
from game.player.playing.attempt import Phase
from game.rules.inputs import Style
from game.rules.time_text import show_score, show_time
from game.store.assets.shipped_words import level_title
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import BODY, HUGE, LARGE
from game.ui.scenes.common import labels
from game.ui.scenes.common.level_lines import level_line
from game.ui.scenes.common.settings import SettingsScene, classmates_switch
from game.ui.scenes.common.your_runner import draw_medallion
from game.ui.scenes.race.play.carving import watch
from game.ui.scenes.race.play.practice import ask_where
from game.ui.scenes.race.play.scene import RunScene
from game.ui.toolkit.scene import Scene, page_of
from game.ui.toolkit.widgets import Click, Label, Picture, Widget, columns, rows, strip

_Choice = tuple[str, Click, Action | None]


class PauseScene(Scene[App]):
    def __init__(self, play: RunScene) -> None:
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
            clock = show_score(attempt.ticks, True) if level.by_turns else show_time(play.clock)
        title = labels.title(level_title(level), play.series.origin)
        names = () if play.series.secret else dict.fromkeys([title, write_code(level)])
        about = [
            *names,
            level.author and tr("By {author}", author=level.author),
            level_line(level, play.series.style, self.app.controls.key_name),
        ]
        buttons = self._choices()
        height = min(56, 545 / len(buttons) - 6)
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

    def _edit(self) -> None:
        listing, level = self._play.source.listing, self._play.series.maze.level
        self._play.exit()
        self.app.hooks.edit(self.app, listing or replace(level, name=title_of(level)), level.seed)

    def _look_around(self) -> None:
        self.app.pop_to(self._play)
        self._play.look_around()

    def act(self, action: Action) -> None:
        choices = *self._first_choices(), *self._more_choices()
        clicks = [click for _, click, key in choices if key is action]
        if clicks and action is not Action.BACK:
            self._press(clicks[0])
        else:
            super().act(action)

    def _unless_costly(self, key: Action) -> Action | None:
        """The game may have paused by itself, just as a key that ends the run was on its way."""
        return None if self._play.worth_keeping else key

    def _choices(self) -> list[_Choice]:
        return self._first_choices()

    def _first_choices(self) -> list[_Choice]:
        play, app = self._play, self.app
        choices: list[_Choice] = [(tr("Resume"), self.back, Action.BACK)]
        if play.series.meaning is Meaning.OPEN_ELSEWHERE and (round := app.classroom.round):
            join = tr("Join round {number}", number=round.number)
            choices.append((join, lambda: app.hooks.join_round(app), None))
        return [
            *choices,
            (tr("Restart"), play.restart, self._unless_costly(Action.RESTART)),
            (tr("More"), lambda: app.push(PauseMoreScene(play)), None),
            (tr("Menu"), play.exit, None),
        ]

    def _more_choices(self) -> list[_Choice]:
        play, app, series = self._play, self.app, self._play.series
        other_style = (
            tr("Restart in manual") if series.style is Style.GLIDE else tr("Restart in glide")
        )
        choices: list[_Choice] = []
        if not series.maze.by_turns:
            choices.append((other_style, play.switch_style, self._unless_costly(Action.STYLE)))
        if play.following():
            choices.append((play.following_label, play.go_on, self._unless_costly(Action.NEW)))
        if not (series.secret or series.maze.by_turns):
            choices.append((labels.ghost(series.rivals.current), play.next_ghost, Action.GHOST))
        if not series.secret:
            choices.append((tr("Copy code"), play.copy_code, Action.COPY))
        if series.attempt.phase is Phase.READY and not play.view.camera.shows_all:
            choices.append((tr("Look around"), self._look_around, None))
        if app.referee.is_on(series.maze):
            choices.append((*classmates_switch(app), None))
        if play.between_runs and (best := series.rivals.best):
            choices.append((tr("Practise"), partial(ask_where, app, series.maze, best), None))
        if play.between_runs and not app.referee.is_on(series.maze):
            choices.append((tr("Edit or print"), self._edit, None))
        if play.between_runs and not (series.maze.level.drawn or series.maze.level.sight):
            choices.append((tr("Watch the carving"), lambda: watch(app, series.maze.level), None))
        return [*choices, (tr("Settings"), lambda: app.push(SettingsScene(app)), None)]


class PauseMoreScene(PauseScene):
    """This is the pause menu's second page."""

    def _choices(self) -> list[_Choice]:
        return [(tr("Back"), self.back, Action.BACK), *self._more_choices()]
