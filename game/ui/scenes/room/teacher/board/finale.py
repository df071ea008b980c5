"""A round's runs, replayed together on the way to the podium.

Only the leaders are named, in alphabetical order, and the replay stops once they are home.
So it neither gives their order away nor shows who came last.
"""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.formats.replay_file import read_replay
from game.formats.text.clean import name_key
from game.language import tr
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.player.playing.ghosts import Ghost
from game.room.book.database import Book
from game.room.model.live_runners import MOST_RUNNERS
from game.room.model.standings import Standing
from game.room.teacher.view import HostView
from game.rules.inputs import TICKS_PER_SECOND
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.draw.canvas import GAP, LARGE, Canvas
from game.ui.maze_view.pictures.crowd_view import CrowdView
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.race.play import hud
from game.ui.scenes.race.watch.viewer import watch_runs
from game.ui.scenes.room.teacher.board.podium import PodiumScene
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import KEY_BAR, Widget, strip

_LONGEST_TICKS = 25 * TICKS_PER_SECOND
_REST_SECONDS = 0.8


def _watch_winner(app: App, maze: Maze, winner: Standing, book: Book) -> None:
    def watch(file: bytes | None) -> None:
        if file:
            watch_runs(app, maze, [replace(read_replay(file), player=winner.player)])

    wait_for(app, tr("Reading the run"), lambda _: book.file_of(winner.result), watch)


def show_finale(app: App, maze: Maze, view: HostView, book: Book) -> None:
    if maze.by_turns:
        # Each pupil had a Minotaur of their own, so the runs cannot be shown together.
        app.push(PodiumScene(app, view, partial(_watch_winner, app, maze, view.standings[0], book)))
        return
    standings = view.standings[:MOST_RUNNERS]
    end = standings[: view.leaders][-1].result.ticks
    named = {one.player for one in standings[: view.leaders]}
    by_name = sorted(standings, key=lambda one: name_key(one.player))

    def read(_: Report) -> list[Ghost]:
        return [
            Ghost(
                one.player if one.player in named else "",
                read_replay(file).start(maze),
                look=view.look_of(one.player),
            )
            for one in by_name
            if (file := book.file_of(one.result))
        ]

    wait_for(
        app,
        tr("Gathering the runs"),
        read,
        lambda ghosts: app.push(
            FinaleScene(app, ghosts, end, view) if ghosts else PodiumScene(app, view)
        ),
    )


class FinaleScene(Scene[App]):
    navigable = False

    def __init__(self, app: App, ghosts: list[Ghost], end: int, view: HostView) -> None:
        super().__init__(app)
        self.ghosts, self._end, self._view = ghosts, end, view
        self._crowd = CrowdView(ghosts[0].run.maze)
        self._speed = max(1.0, end / _LONGEST_TICKS)
        self._began = app.now + _REST_SECONDS
        self.time = 0.0
        self.theme_wish = self._crowd.maze.level.theme

    @property
    def moving(self) -> bool:
        return True

    def update(self, now: float) -> None:
        ticks_a_second = TICKS_PER_SECOND * self._speed
        self.time = min(max(now - self._began, 0) * ticks_a_second, self._end)
        for ghost in self.ghosts:
            ghost.run.advance(int(self.time) + 1)
        if now > self._began + self._end / ticks_a_second + _REST_SECONDS:
            self.back()

    def back(self) -> None:
        self.app.pop(then=PodiumScene(self.app, self._view))

    def layout(self, area: FRect) -> list[Widget]:
        return self.key_bar(
            area, [(Action.BACK, tr("Skip"), self.back), (Action.CONFIRM, tr("Podium"), self.back)]
        )

    def draw(self, canvas: Canvas) -> None:
        if self.dirty:
            super().draw(canvas)
            bar = strip(canvas.area, 0, hud.TOP_BAR)
            canvas.fill(bar, canvas.theme.panel)
            canvas.text(tr("Everybody together"), hud.name_box(bar), LARGE, bold=True)
        hud.draw_clock(canvas, int(self.time))
        box = strip(canvas.area, hud.TOP_BAR, canvas.area.height - hud.TOP_BAR - KEY_BAR)
        self._crowd.draw(canvas, box.inflate(-GAP, -GAP), self.ghosts, self.app.now, self.time)
