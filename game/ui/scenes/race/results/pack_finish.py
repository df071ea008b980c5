"""The result of a pack run."""

from functools import partial
from itertools import repeat
from math import ceil

from pygame import FRect

from game.language import tr
from game.maze.maze import Maze
from game.player.playing.pack_run import PackRun
from game.player.progress.prizes import won_by
from game.rules.inputs import Category
from game.rules.looks import Hat
from game.rules.medals import medal_for
from game.rules.pack_replay import perfect_total
from game.rules.perfect import perfect_ticks
from game.rules.replay import Replay
from game.rules.splits import turning_point
from game.rules.time_text import show_score
from game.store.assets.shipped_words import level_title, pack_title
from game.store.levels.cards import Card
from game.store.levels.journey import read_journey
from game.store.levels.packs import Listing
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw import sprites
from game.ui.draw.canvas import BODY, HUGE, LARGE, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.race.play import hud
from game.ui.scenes.race.play.hud_text import Chip, chips_of
from game.ui.scenes.race.results.celebration import CelebratingScene, Celebration, draw_next_medal
from game.ui.scenes.race.results.new_hat import new_hat_tile
from game.ui.scenes.race.watch.viewer import viewer_of
from game.ui.toolkit.scene import Page
from game.ui.toolkit.widgets import Button, Click, Label, Picture, Widget, columns, rows, strip

_MOST_HATS = 5
"""More would leave no room for the levels."""


class PackFinishScene(CelebratingScene, Page[App]):
    repeats = False

    def __init__(self, app: App, run: PackRun, again: Click, leave: Click) -> None:
        super().__init__(app)
        self._run, self._again, self._leave = run, again, leave
        self._celebration = Celebration(app, run.medal, confetti=True)
        self._hats: list[Hat] = []
        app.jobs.start(lambda _: read_journey(), self._find_hats)

    def _find_hats(self, cards: dict[Listing, Card]) -> None:
        self._hats = won_by(self.app.progress, self._run.runs, cards)[-_MOST_HATS:]
        self.refresh()

    @property
    def heading(self) -> str:
        return pack_title(self._run.built.name)

    def back(self) -> None:
        self._leave()

    def _verdict(self) -> str:
        run = self._run
        if not run.rival:
            return ""
        theirs, margin = run.rival.run, run.ticks - run.rival.run.ticks
        verdict = labels.winner(
            labels.rival("friend" if run.built.friend else "best", theirs), margin, theirs.by_turns
        )
        level = level_title(run.built.mazes[turning_point(run.splits, theirs.splits)].level)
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
        by_turns = run.built.by_turns
        chips = chips_of(repeat(""), run.splits, run.gaps(), by_turns)
        best, (mazes, runs) = run.history.best, (run.built.mazes, run.runs)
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
        # Two offers of a hat take the room of three levels.
        offers = rows(left, len(self._hats), 69, 6)
        places = rows(strip(left, 75 * len(offers), 0), 10 - ceil(1.5 * len(offers)), 44, 6)
        return [
            *(
                Picture(place, partial(_draw_level, mazes[at], runs[at], chips[at]))
                for at, place in self.paged(range(len(runs)), places)
            ),
            Picture(strip(right, 0, 130), self._celebration.draw_medal),
            Label(
                strip(right, 134, 72),
                show_score(run.ticks, by_turns),
                HUGE - 8 if by_turns else HUGE,
                align="centre",
                bold=True,
            ),
            Label(
                strip(right, 206, 30),
                labels.joined(labels.medal(run.medal), tr("New record!") if run.is_record else ""),
                LARGE - 2,
                self.theme.accent,
                "centre",
                bold=True,
            ),
            Picture(
                strip(right, 244, 30),
                partial(draw_next_medal, best, perfect_total(mazes), by_turns),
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
            *map(partial(new_hat_tile, app), offers, self._hats),
        ]


def _draw_level(maze: Maze, run: Replay, chip: Chip, canvas: Canvas, box: FRect) -> None:
    canvas.panel(box)
    medal, name, time, split = columns(box.inflate(-16, 0), 1, 6, 3.4, 3)
    if not run.assisted:
        earned = medal_for(run.ticks, perfect_ticks(maze))
        canvas.sprite(sprites.medal(canvas.px(30), earned), medal.center)
    canvas.text(level_title(maze.level), name, bold=True)
    canvas.text(show_score(run.ticks, maze.by_turns), time, align="right")
    hud.draw_chip(canvas, split.inflate(0, -16), chip)
