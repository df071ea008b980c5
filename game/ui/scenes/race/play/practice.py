"""Runs that make no record: from a split, from a moment in a replay, or from the editor."""

from functools import partial

from game.language import tr
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.player.playing.attempt import Checkpoint, checkpoint
from game.player.playing.ghosts import Rival
from game.player.playing.maze_source import MazeSource
from game.rules.replay import Replay
from game.rules.splits import splits_of
from game.rules.time_text import show_gap, show_score
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.maze_view.moving.run_view import RunView
from game.ui.scenes.common import labels
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.race.play import hud
from game.ui.scenes.race.play.hud_text import split_labels
from game.ui.scenes.race.play.scene import RunScene
from game.ui.toolkit.widgets import Click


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
        return Rival(replay, splits_of(replay, maze)), point, view

    wait_for(app, tr("Getting ready"), work, lambda found: app.push(PracticeScene(app, *found)))


class OffRecordScene(RunScene):
    """A run off the record has no pause and no finish screen. Esc goes straight back."""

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
        """Carry on, since there is no time worth saving."""

    def hold(self) -> None:
        """Carry on when the teacher calls, since there is no time worth saving."""

    def keys(self) -> list[tuple[Action, str, Click]]:
        left_out = {Action.BACK, Action.GHOST, Action.COPY, Action.LOOK_AROUND}
        left_out |= {Action.STYLE} if self.series.checkpoint else set()
        keys = filter(lambda entry: entry[0] not in left_out, super().keys())
        return [(Action.BACK, self.way_back, self.back), *keys]

    def keys_in_bar(self) -> set[Action | None]:
        """Adds the style, since there is no pause menu to hold it."""
        return super().keys_in_bar() | (set() if self.series.maze.by_turns else {Action.STYLE})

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
            by_turns = run.maze.by_turns
            gap = show_gap(run.tick - self._rival_ticks, by_turns)
            self.app.tell(labels.joined(show_score(run.tick, by_turns), gap))
        self.restart()
