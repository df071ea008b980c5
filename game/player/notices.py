"""What the player should be told. The window shows each for a few seconds."""

from collections.abc import Hashable

from game.errors import MazerunError


class Notices:
    def __init__(self) -> None:
        self.waiting: list[str] = []
        self._topics: set[Hashable] = set()

    def tell(self, text: str) -> None:
        self.waiting.append(text)

    def tell_error(self, error: MazerunError) -> None:
        self.tell(error.brief)

    def tell_once(self, topic: Hashable, text: str) -> None:
        """For what would otherwise be said at every restart or on every frame."""
        if self.is_new(topic):
            self.tell(text)

    def is_new(self, topic: Hashable) -> bool:
        """True the first time only."""
        new = topic not in self._topics
        self._topics.add(topic)
        return new

    def take(self) -> list[str]:
        taken, self.waiting = self.waiting, []
        return taken
