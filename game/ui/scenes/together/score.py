"""The score between two mazes, and at the end of a match."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.player.together.match import MatchRace, Racer, champion
from game.rules.time_text import show_time
from game.ui.app import App
from game.ui.devices.controls import DIRECTION, Action
from game.ui.draw import sprites
from game.ui.draw.animals import fur_of
from game.ui.draw.canvas import HEADING, HUGE, LARGE, Canvas
from game.ui.scenes.common.your_runner import draw_medallion
from game.ui.scenes.race.results.celebration import CelebratingScene, Celebration
from game.ui.scenes.race.watch.viewer import watch_runs
from game.ui.scenes.together.racers import draw_wins, name_of
from game.ui.toolkit.scene import page_of
from game.ui.toolkit.widgets import Button, Click, Label, Picture, Widget, columns, strip

_STILL_STEERING_SECONDS = 1.0


class ScoreScene(CelebratingScene):
    repeats = False

    def __init__(self, app: App, race: MatchRace, go_on: Click, leave: Click) -> None:
        super().__init__(app)
        self._race, self._go_on, self._leave = race, go_on, leave
        self.champion = champion(list(race.attempts))
        self._celebration = Celebration(app, None, confetti=bool(self.champion))
        self._opened = app.now

    def act(self, action: Action) -> None:
        # Whoever was not yet home must not steer the focus away from the next maze.
        if action not in DIRECTION or self.app.now - self._opened > _STILL_STEERING_SECONDS:
            super().act(action)

    def _heading(self) -> str:
        if self.champion:
            return tr("{name} is the champion!", name=name_of(self.champion))
        winners = self._race.winners
        return (
            tr("{name} wins!", name=name_of(winners[0]))
            if len(winners) == 1
            else tr("A dead heat!")
        )

    def _watch(self) -> None:
        watch_runs(self.app, self._race.maze, list(self._race.replays.values()))

    def layout(self, area: FRect) -> list[Widget]:
        page, racers = page_of(area), list(self._race.attempts)
        row = strip(page, 100, 366).inflate(min(0, 250 * len(racers) - page.width), 0)
        menu, onward, watch = columns(strip(page, -60, 60), 1, 1.6, 1)
        return [
            Label(strip(page, 0, 76), self._heading(), HUGE - 4, align="centre", bold=True),
            *(
                Picture(box, partial(self._draw_card, racer))
                for racer, box in zip(racers, columns(row, *[1] * len(racers), gap=18), strict=True)
            ),
            Button(
                onward,
                tr("Play again") if self.champion else tr("Next maze"),
                self._go_on,
                size=LARGE,
                icon="play",
            ),
            self.button(menu.inflate(0, -14), tr("Menu"), self._leave, Action.BACK),
            *(
                [Button(watch.inflate(0, -14), tr("Watch"), self._watch)]
                if self._race.replays
                else []
            ),
        ]

    def _draw_card(self, racer: Racer, canvas: Canvas, box: FRect) -> None:
        theme, won = canvas.theme, racer in self._race.winners
        box = box if won else strip(box, 30, box.height - 30)
        canvas.framed(box, theme.button if won else theme.panel, fur_of(racer.look.coat, theme))
        picture = strip(box, 16, box.height - 186).inflate(-24, 0)
        draw_medallion(racer.look, canvas, picture)
        if racer is self.champion:
            corner = picture.right - 24, picture.top + 24
            canvas.sprite(sprites.dot(canvas.px(64), theme.accent), corner)
            canvas.icon("trophy", corner, 40, theme.on_accent)
        canvas.text(
            name_of(racer),
            strip(box, -160, 40).inflate(-16, 0),
            HEADING - 4,
            align="centre",
            bold=True,
        )
        if replay := self._race.replays.get(racer):
            canvas.text(show_time(replay.ticks), strip(box, -118, 34), LARGE, theme.muted, "centre")
        draw_wins(racer, canvas, strip(box, -72, 54).inflate(-24, 0))
