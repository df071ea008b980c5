"""The result of a pack run."""

from functools import partial
from itertools import repeat

from pygame import FRect

from game.language import tr
from game.maze.maze import Maze
from game.player.pack_run import PackRun
from game.rules.inputs import Category
from game.rules.medals import medal_for
from game.rules.pack_replay import perfect_total
from game.rules.perfect import perfect_ticks
from game.rules.replay import Replay
from game.rules.splits import turning_point
from game.rules.time_text import show_time
from game.store.shipped_words import level_title, pack_title
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw import sprites
from game.ui.draw.canvas import BODY, HUGE, LARGE, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.race import hud
from game.ui.scenes.race.celebration import Celebration, draw_next_medal
from game.ui.scenes.race.run_status import Chip, chips_of
from game.ui.scenes.race.viewer import viewer_of
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Picture, Widget, columns, rows, strip


class PackFinishScene(Page[App]):
    repeats = False

    def __init__(self, app: App, run: PackRun, again: Click, leave: Click) -> None:
        super().__init__(app)
        self._run, self._again, self._leave = run, again, leave
        self._celebration = Celebration(app, run.medal, confetti=True)

    @property
    def heading(self) -> str:
        return pack_title(self._run.course.name)

    def back(self) -> None:
        self._leave()

    def update(self, now: float) -> None:
        self.dirty |= self._celebration.update()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self._celebration.draw_over(canvas)

    def _verdict(self) -> str:
        run = self._run
        if not run.rival:
            return ""
        theirs, margin = run.rival.run, run.ticks - run.rival.run.ticks
        verdict = labels.winner(
            labels.rival("friend" if run.course.friend else "best", theirs), margin
        )
        level = level_title(run.course.mazes[turning_point(run.splits, theirs.splits)].level)
        return (
            f"{verdict} {tr('The biggest gap came in {level}.', level=level)}"
            if margin
            else verdict
        )

    def _save_splits(self) -> None:
        run, progress = self._run, self.app.progress
        tries = progress.tries_on_board(run.board, Category.SET_SEED)
        self.app.exports.splits(run.history, tries, progress.attempts(run.board))

    def body(self, box: FRect) -> list[Widget]:
        app, run, (left, right) = self.app, self._run, columns(box, 1.35, 1, gap=28)
        chips = chips_of(repeat(""), run.splits, run.gaps())
        is_record = run.medal and run.old_record and run.ticks < run.old_record
        best, (mazes, runs) = run.history.best, (run.course.mazes, run.runs)
        tools: list[tuple[str, Click]] = [
            (
                tr("Watch"),
                lambda: app.push(
                    viewer_of(app, [(maze, [one]) for maze, one in zip(mazes, runs, strict=True)])
                ),
            ),
            (tr("Save replay"), partial(app.exports.replay, run.replay)),
            (tr("Save splits"), self._save_splits),
        ]
        return [
            *(
                Picture(place, partial(_draw_level, mazes[at], runs[at], chips[at]))
                for at, place in self.paged(range(len(runs)), rows(left, 10, 44, 6))
            ),
            Picture(strip(right, 0, 130), self._celebration.draw_medal),
            Label(strip(right, 134, 72), show_time(run.ticks), HUGE, align="centre", bold=True),
            Label(
                strip(right, 206, 30),
                labels.joined(labels.medal(run.medal), tr("New record!") if is_record else ""),
                LARGE - 2,
                self.theme.accent,
                "centre",
                bold=True,
            ),
            Picture(
                strip(right, 244, 30),
                partial(draw_next_medal, best, perfect_total(mazes)),
            ),
            Label(strip(right, 284, 84), self._verdict(), BODY - 1, align="centre"),
            self.button(
                strip(right, -118, 62), tr("Again"), self._again, Action.RESTART, size=LARGE
            ),
            *(
                Button(place, *tool, size=SMALL)
                for tool, place in zip(
                    tools, columns(strip(right, -46, 42), 1, 1, 1, gap=8), strict=True
                )
            ),
        ]


def _draw_level(maze: Maze, run: Replay, chip: Chip, canvas: Canvas, box: FRect) -> None:
    canvas.panel(box)
    medal, name, time, split = columns(box.inflate(-16, 0), 1, 7, 2.4, 3)
    if not run.assisted:
        earned = medal_for(run.ticks, perfect_ticks(maze.route_steps))
        canvas.sprite(sprites.medal(canvas.px(30), earned), medal.center)
    canvas.text(level_title(maze.level), name, bold=True)
    canvas.text(show_time(run.ticks), time, align="right")
    hud.draw_chip(canvas, split.inflate(0, -16), chip)
