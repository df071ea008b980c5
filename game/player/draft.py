"""A draft is a level being edited, with its undo history and whether it is saved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.formats.level.codes import fresh_seed
from game.jobs import Failed, Jobs
from game.language import tr
from game.maze.editing import walls
from game.maze.editing.offcut import Offcut, recut
from game.maze.level import Level
from game.store.files import unique_id
from game.store.levels.drafts import Original, drop_draft, keep_draft, save_edited, save_new

_HISTORY_BYTES = 200_000_000


def blank_level(author: str = "") -> Level:
    return walls.cleared(Level(tr("My maze"), author, width=12, height=8))


class _Step(NamedTuple):
    level: Level
    origin: object
    """Steps share this token until the maze is begun afresh, as by clearing it."""
    offcut: Offcut | None = None


class Draft:
    def __init__(
        self,
        level: Level,
        original: Original,
        jobs: Jobs,
        draft_id: str = "",
        seed: str | None = None,
        another: bool = False,
    ) -> None:
        """A `draft_id` reopens unsaved work, which may be `another` level than its file's."""
        self.original, self._jobs = original, jobs
        self.id = draft_id or unique_id()
        self.seed = seed or fresh_seed()
        """New shapes and seedless levels use this seed, so the maze on screen is the one saved."""
        first = _Step(self._seeded(level), object())
        self._history, self._at = [first], 0
        self._filed = first._replace(level=level, origin=None if another else first.origin)
        """This step is what the level's file holds, as far as that is known."""
        self._saved = None if draft_id else first.level
        self._latest = first.level

    def _seeded(self, level: Level) -> Level:
        return replace(level, seed=self.seed) if level.needs_seed and not level.seed else level

    @property
    def _step(self) -> _Step:
        return self._history[self._at]

    @property
    def level(self) -> Level:
        return self._step.level

    @property
    def unsaved(self) -> bool:
        return self.level != self._saved

    @property
    def can_save(self) -> bool:
        """An unchanged level can be saved too, if it lacks its seed or a file of its own."""
        return self.unsaved or not self.original.in_place or self.level != self._filed.level

    @property
    def filed_name(self) -> str:
        return self._filed.level.name

    @property
    def is_another(self) -> bool:
        """Says whether saving in place would replace another maze, or a level of another name."""
        other = self._step.origin is not self._filed.origin or self.level.name != self.filed_name
        return self.original.in_place and self.unsaved and other

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._history) - 1

    def change(self, level: Level) -> None:
        _, origin, offcut = self._step
        self._add(_Step(level, origin, offcut if offcut and offcut.suits(level) else None))

    def begin_afresh(self, level: Level) -> None:
        """Put another maze in its place, in one step that can be undone."""
        self._add(_Step(level, object()))

    def resize(self, width: int, height: int) -> None:
        offcut = recut(self.level, self._step.offcut, width, height)
        self._add(_Step(offcut.cut, self._step.origin, offcut))

    def _add(self, step: _Step) -> None:
        if step.level != self.level:
            most = _HISTORY_BYTES // (step.level.width * step.level.height)
            self._history = [*self._history[: self._at + 1], step][-most:]
            self._at = len(self._history) - 1
        self._back_up()

    def undo(self) -> None:
        self._at -= self.can_undo
        self._back_up()

    def redo(self) -> None:
        self._at += self.can_redo
        self._back_up()

    def _back_up(self) -> None:
        self._latest = level = self.level
        another = self.is_another

        def work() -> None:
            # When strokes come faster than the disk, only the last one needs writing.
            if level is self._latest:
                keep_draft(self.id, level, self.original, another)

        self._jobs.write(work if self.unsaved else partial(drop_draft, self.id))

    def discard(self) -> None:
        self._jobs.write(partial(drop_draft, self.id))

    def save(self, done: Callable[[], object], failed: Failed, force: bool = False) -> None:
        """Save the level in its file, or in a new one if it has none of its own."""
        self._save(partial(save_edited, force=force), done, failed)

    def save_as_new(self, done: Callable[[], object], failed: Failed) -> None:
        """Save the level in a new file, and leave the old one alone."""
        self._save(partial(save_new, renamed=self.level.name != self.filed_name), done, failed)

    def _save(
        self,
        write: Callable[[Level, Original], Original],
        done: Callable[[], object],
        failed: Failed,
    ) -> None:
        step = self._step

        def work() -> None:
            # Set here, so that a second save which is already waiting knows of this one.
            self.original = write(step.level, self.original)

        def saved(_: None) -> None:
            self._filed, self._saved = step, step.level
            self._back_up()
            done()

        self._jobs.write(work, saved, failed)

    def reload(self, level: Level, original: Original) -> None:
        """Take what its file holds now, in one step that can be undone."""
        self.original, self._saved = original, self._seeded(level)
        self.begin_afresh(self._saved)
        self._filed = self._step._replace(level=level)

    def note_unsaved(self) -> None:
        """Note that the file no longer holds the level, so it is backed up and leaving asks."""
        self._saved = None
        self._back_up()
