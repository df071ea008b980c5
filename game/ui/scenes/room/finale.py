"""A round's runs, replayed together at a brisk speed on the way to the podium."""

from collections.abc import Callable, Sequence

from pygame import FRect

from game.language import tr
from game.maze.maze import Maze
from game.rules.inputs import TICKS_PER_SECOND
from game.rules.replay import Replay
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.scenes.race.viewer import SPEEDS, ViewerScene
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import Widget

_LONGEST_TICKS = 30 * TICKS_PER_SECOND


class FinaleScene(ViewerScene):
    def __init__(
        self, app: App, maze: Maze, replays: Sequence[Replay], podium: Callable[[], Scene[App]]
    ) -> None:
        super().__init__(app, maze, replays)
        self._podium = podium
        self.view.name = self._names[0]
        while self._end > _LONGEST_TICKS * SPEEDS[self.speed] and self.speed < len(SPEEDS) - 1:
            self.speed += 1

    def enter(self) -> None:
        """The teacher is not racing, so the maze does not count as seen."""

    @property
    def busy(self) -> bool:
        return True

    def update(self, now: float) -> None:
        super().update(now)
        if self.time >= self._end and not (self.paused or self.moving):
            self.back()

    def back(self) -> None:
        self.app.pop(then=self._podium())

    def layout(self, area: FRect) -> list[Widget]:
        return self.key_bar(area, [(Action.BACK, tr("Podium"), self.back), *self.playback_keys()])
