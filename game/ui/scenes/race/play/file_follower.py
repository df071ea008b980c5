"""Following a level's file while it is played, so that each save shows at once."""

from collections.abc import Callable

from game.maze.maze import Maze
from game.store.levels.packs import Listing
from game.store.levels.watcher import Broken, Loaded, Watcher
from game.ui.app import App
from game.ui.toolkit.scene import Scene

_LOOK_AGAIN_SECONDS = 0.2


class LevelFileFollower:
    """It swaps the maze in play when its file is saved, and rests if there is no file."""

    def __init__(
        self,
        scene: Scene[App],
        listing: Listing | None,
        maze: Maze,
        changed: Callable[[Maze], None],
    ) -> None:
        self._scene, self._level, self._changed = scene, maze.level, changed
        self.problem = ""
        """This says what is wrong with the file as it was last saved."""
        self._job = None
        if listing:
            check = Watcher(listing, maze).check
            self._job = scene.app.jobs.repeat(check, self._checked, _LOOK_AGAIN_SECONDS)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _checked(self, change: Loaded | Broken | None) -> None:
        app = self._scene.app
        match change:
            case None:
                return
            case Broken(error):
                self.problem = error.brief
                if app.top is not self._scene:
                    app.tell(self.problem)
            case Loaded(maze, remarks):
                self.problem = ""
                if maze.level != self._level:
                    self._level = maze.level
                    self._changed(maze)
                if remarks:
                    app.tell(remarks)
        self._scene.refresh()
