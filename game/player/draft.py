"""A level that is being edited: its history, and whether it is saved."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from game.jobs import Failed, Jobs
from game.maze.level import Level
from game.store.drafts import Original, drop_draft, keep_draft, save_edited
from game.store.files import unique_id

_HISTORY_BYTES = 200_000_000


class Draft:
    def __init__(self, level: Level, original: Original, jobs: Jobs, draft_id: str = "") -> None:
        """With an id, it is unsaved work already."""
        self.level, self.original, self._jobs = level, original, jobs
        self.id = draft_id or unique_id()
        self._saved = None if draft_id else level
        self._history, self._at = [level], 0

    @property
    def unsaved(self) -> bool:
        return self.level != self._saved

    @property
    def can_save(self) -> bool:
        """Also if it is unchanged, but is not yet in a file of the user's own."""
        return self.unsaved or not self.original.in_place

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._history) - 1

    def change(self, level: Level) -> None:
        """One step that can be undone."""
        if level != self._history[self._at]:
            most = _HISTORY_BYTES // (level.width * level.height)
            self._history = [*self._history[: self._at + 1], level][-most:]
            self._at = len(self._history) - 1
        self._go(0)

    def undo(self) -> None:
        self._go(-self.can_undo)

    def redo(self) -> None:
        self._go(self.can_redo)

    def _go(self, steps: int) -> None:
        self._at += steps
        self.level = self._history[self._at]
        self._back_up()

    def _back_up(self) -> None:
        level = self.level

        def work() -> None:
            # When strokes come faster than the disk, only the last one needs writing.
            if level is self.level:
                keep_draft(self.id, level, self.original)

        self._jobs.write(work if self.unsaved else partial(drop_draft, self.id))

    def discard(self) -> None:
        self._jobs.write(partial(drop_draft, self.id))

    def save(self, done: Callable[[], object], failed: Failed, force: bool = False) -> None:
        level = self.level

        def work() -> None:
            # Set here, so that a second save which is already waiting knows of this one.
            self.original = save_edited(level, self.original, force)

        def saved(_: None) -> None:
            self._saved = level
            self._back_up()
            done()

        self._jobs.write(work, saved, failed)

    def detach(self) -> None:
        """From now on it is saved as a copy."""
        self.original = structs.replace(self.original, in_place=False)
