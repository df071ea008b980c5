"""Keys that throw a run away ask to be pressed twice."""

from game.ui.devices.controls import Action

_SECONDS = 2.0


class SecondPress:
    def __init__(self) -> None:
        self._action: Action | None = None
        self._until = 0.0

    def awaited(self, now: float) -> Action | None:
        """Returns the action that would take effect if its key were pressed again now."""
        return self._action if now < self._until else None

    def confirms(self, action: Action, now: float) -> bool:
        """Says whether this is the second press, and otherwise notes it as the first."""
        if self.awaited(now) is action:
            return True
        self._action, self._until = action, now + _SECONDS
        return False
