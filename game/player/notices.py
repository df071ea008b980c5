"""Notices queue up what the player should be told. The window shows each for a moment."""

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
        """Tell the player something only once, though it comes up at every restart or frame."""
        if self.is_new(topic):
            self.tell(text)

    def is_new(self, topic: Hashable) -> bool:
        new = topic not in self._topics
        self._topics.add(topic)
        return new

    def take(self) -> list[str]:
        taken, self.waiting = self.waiting, []
        return taken
