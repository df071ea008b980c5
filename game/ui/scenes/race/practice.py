"""Runs that make no record: from a split, from a moment in a replay, or from the editor."""

from functools import partial

from pygame import FRect

from game.jobs import discard
from game.language import tr
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.player.attempt import Checkpoint, checkpoint
from game.player.ghosts import Rival
from game.player.maze_source import MazeSource
from game.rules.replay import Replay
from game.rules.splits import splits_of
from game.rules.time_text import show_gap, show_time
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.maze_view.run_view import RunView
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.race import hud
from game.ui.scenes.race.play import PlayScene
from game.ui.scenes.race.run_status import split_labels
from game.ui.toolkit.widgets import Widget


def ask_where(app: App, maze: Maze, rival: Rival) -> None:
    choices = [
        Choice(tr("From {split}", split=name), partial(practise, app, maze, rival.replay, tick))
        for name, tick in zip(split_labels(), rival.splits[:-1], strict=False)
    ]
    text = tr(
        "You carry on with the pace and the pieces that this run had there. It makes no record."
    )
    app.push(Dialog(app, tr("Practise"), text, [*choices, back_choice()]))


def practise(app: App, maze: Maze, replay: Replay, tick: int) -> None:
    theme, canvas = app.theme(maze.level.theme), app.top.canvas

    def work(_: Report) -> tuple[Rival, Checkpoint, RunView]:
        point, events = checkpoint(replay, maze, tick)
        view = hud.ready_view(maze, theme, canvas, events)
        discard(events)
        return Rival(replay, splits_of(replay, maze)), point, view

    wait_for(app, tr("Getting ready"), work, lambda found: app.push(PracticeScene(app, *found)))


class OffRecordScene(PlayScene):
    """It has no pause and no finish screen. Esc goes straight back."""

    def __init__(
        self, app: App, maze: Maze, rival: Rival | None = None, view: RunView | None = None
    ) -> None:
        style = rival.replay.style if rival else None
        super().__init__(
            app, MazeSource(lambda _: maze, style=style, counts=False), maze, rival, view
        )

    @property
    def way_back(self) -> str:
        return tr("Back")

    def back(self) -> None:
        self.exit()

    def interrupt(self) -> None:
        """There is no time worth saving."""

    def hold(self) -> None:
        """Nor is there when the teacher calls."""

    def layout(self, area: FRect) -> list[Widget]:
        wanted = {Action.RESTART, Action.HINT, Action.ZOOM_OUT, Action.ZOOM_IN}
        wanted |= set() if self.series.checkpoint else {Action.STYLE}
        keys = (entry for entry in self.keys() if entry[0] in wanted)
        return self.key_bar(area, [(Action.BACK, self.way_back, self.back), *keys])

    def act(self, action: Action) -> None:
        if action not in (Action.NEW, Action.PLAYER):
            super().act(action)


class PracticeScene(OffRecordScene):
    def __init__(self, app: App, rival: Rival, point: Checkpoint, view: RunView) -> None:
        super().__init__(app, view.maze, rival, view)
        self._rival_ticks = rival.replay.ticks
        self.series.checkpoint = point
        self.series.start(app.now)
        self._begin()

    def show_result(self) -> None:
        run = self.series.attempt.run
        if run.finished:
            self.app.tell(
                labels.joined(show_time(run.tick), show_gap(run.tick - self._rival_ticks))
            )
        self.restart()
