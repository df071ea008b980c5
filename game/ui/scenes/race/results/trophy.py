"""The trophy is shown when every level of a pack is finished."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.player.progress.pack_progress import PackProgress
from game.rules.medals import Medal
from game.rules.time_text import show_score
from game.ui.app import App
from game.ui.draw.canvas import BODY, HEADING, LARGE, Canvas
from game.ui.draw.pen import BLACK, mix
from game.ui.draw.sprites import MEDAL_COLOURS
from game.ui.scenes.race.results.celebration import CelebratingScene, Celebration, draw_medals
from game.ui.toolkit.scene import page_of
from game.ui.toolkit.widgets import Button, Click, Label, Picture, Widget, strip


class TrophyScene(CelebratingScene):
    repeats = False

    def __init__(self, app: App, pack: str, progress: PackProgress, onward: Click) -> None:
        super().__init__(app)
        self._pack, self._progress, self._onward = pack, progress, onward
        self._celebration = Celebration(app, Medal.GOLD, confetti=True)

    def layout(self, area: FRect) -> list[Widget]:
        page, total = page_of(area), self._progress.total
        heading = tr("You have finished {pack}!", pack=self._pack)
        score = show_score(total or 0, self._progress.by_turns)
        times = tr("Your best runs add up to {score}", score=score) if total else ""
        return [
            Picture(strip(page, 0, 190), _draw_cup),
            Label(strip(page, 200, 60), heading, HEADING + 8, align="centre", bold=True),
            Picture(strip(page, 275, 150), partial(draw_medals, self._progress.medals)),
            Label(strip(page, 434, 30), times, BODY, self.theme.muted, "centre"),
            Button(
                strip(page, -64, 60).inflate(-560, 0),
                tr("Carry on"),
                self._onward,
                size=LARGE,
                icon="play",
            ),
        ]


def _draw_cup(canvas: Canvas, box: FRect) -> None:
    gold = MEDAL_COLOURS[Medal.GOLD]
    canvas.icon("trophy", box.center, box.height + 10, mix(gold, BLACK, 0.5))
    canvas.icon("trophy", box.center, box.height, gold)
    canvas.icon("star", (box.centerx, box.centery - 32), 64, mix(gold, BLACK, 0.5))
