"""Building a maze, and opening it for a run that counts."""

from game.language import tr
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.player.playing.attempt import Phase
from game.player.playing.ghosts import Rival
from game.player.playing.maze_source import MazeSource, quick_source
from game.rules.splits import splits_of
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.maze_view.moving.run_view import RunView
from game.ui.scenes.common.dialog import Choice, Dialog
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.race.play import hud
from game.ui.scenes.race.play.pause import PauseScene
from game.ui.scenes.race.play.scene import RunScene
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import Click


class PlayScene(RunScene):
    """A run that counts has a pause menu, a finish screen and a next maze."""

    def back(self) -> None:
        if self.series.attempt.phase is Phase.OVER:
            self.show_result()
        else:
            self.app.push(PauseScene(self))

    def go_on(self) -> None:
        if source := self.following():
            launch(self.app, source, replacing=self)

    def show_result(self) -> None:
        self._advance()
        if self.series.finish:
            self.app.hooks.show_finish(self, self.series.finish)
        else:
            choices = (
                Choice(tr("Again"), self.restart, Action.RESTART),
                Choice(tr("Menu"), self.exit, Action.BACK),
            )
            self.app.push(
                Dialog(
                    self.app, tr("Time is up"), tr("The clock ran out before the exit."), choices
                )
            )


def show_play(scene: Scene[App], replacing: Scene[App] | None = None) -> None:
    """Show a run in place of any maze that led to it, so that Menu leads to a menu."""
    app = scene.app
    old = (one for one in app.scenes if one is replacing or isinstance(one, RunScene))
    if lowest := next(old, None):
        app.pop_from(lowest, scene)
    else:
        app.push(scene)


def launch(
    app: App, source: MazeSource, replacing: Scene[App] | None = None, then: Click = lambda: None
) -> None:
    """Build a maze and play it, in the place of a scene and all above it if one is given."""
    canvas = app.top.canvas

    def work(report: Report) -> tuple[Maze, Rival | None, RunView]:
        app.progress.wait_until_seen_is_known()
        maze, friend = source.make(report).solved(), source.friend
        rival = Rival(friend, splits_of(friend, maze)) if friend else None
        return maze, rival, hud.ready_view(maze, app.theme(maze.level.theme), canvas)

    def done(found: tuple[Maze, Rival | None, RunView]) -> None:
        show_play(PlayScene(app, source, *found), replacing)
        then()

    wait_for(app, tr("Building the maze"), work, done, source.listing)


def quick_play(app: App) -> None:
    launch(app, quick_source(app.progress))
