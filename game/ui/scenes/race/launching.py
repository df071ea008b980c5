"""Building a maze, and opening it for play."""

from game.language import tr
from game.maze.generate.build import Report
from game.maze.maze import Maze
from game.player.ghosts import Rival
from game.player.maze_source import MazeSource, quick_source
from game.rules.splits import splits_of
from game.ui.app import App
from game.ui.maze_view.run_view import RunView
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.race import hud
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import Click


def launch(
    app: App, source: MazeSource, replacing: Scene[App] | None = None, then: Click = lambda: None
) -> None:
    """Build a maze and play it, in the place of a scene and all above it if one is given."""
    # Play leads back here, for the next maze.
    from game.ui.scenes.race.play import PlayScene, show_play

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
