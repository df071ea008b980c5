"""The part of the editor that its dialogs and its details page work with."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from game.maze.level import Level
from game.player.draft import Draft
from game.ui.app import App
from game.ui.toolkit.scene import Scene
from game.ui.toolkit.widgets import Click


class DraftScene(Scene[App], ABC):
    draft: Draft

    @abstractmethod
    def go(self, step: Click) -> None: ...

    def change(self, edit: Callable[[Level], Level]) -> None:
        self.go(lambda: self.draft.change(edit(self.draft.level)))

    def begin_afresh(self, edit: Callable[[Level], Level]) -> None:
        self.go(lambda: self.draft.begin_afresh(edit(self.draft.level)))
