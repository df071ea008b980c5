"""Keeps the editor's picture and its proof up with the level, without ever holding up a frame."""

import threading
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TypeVar

from game.errors import Problem
from game.jobs import Job
from game.maze.editing.fitting import is_fixed
from game.maze.editing.survey import Survey, sketch, survey
from game.maze.editing.walls import has_shape
from game.maze.generate.build import Report
from game.maze.level import Level
from game.maze.maze import Maze
from game.store.levels.warnings import warnings_of
from game.ui.app import App

T = TypeVar("T")
_MOST_CARVED_IN_A_STROKE = 100_000
_AT_ONCE = 3000
"""Up to so many states, a proof takes a small part of a frame."""


class Surveyor:
    def __init__(self, app: App, level: Level, first: Survey, changed: Callable[[], None]) -> None:
        self._app, self._changed = app, changed
        self.survey = first
        self.level: Level | None = level
        """The level whose maze `survey` holds. None while that is only a shape."""
        self.proved = True
        self._wanted = level
        self._job: Job | None = None
        self._turn = threading.Lock()

    def follow(self, level: Level, thorough: bool = True) -> None:
        """Surveys a changed level. Unless `thorough`, it leaves the warnings for later."""
        if level != self._wanted:
            self.stop()
            self._wanted, self.proved = level, False
            if level.states <= _AT_ONCE and not (level.needs_seed and level.has_pieces):
                self._show(level, survey(level), True)
            elif is_fixed(level):
                self._show(level, sketch(level), False)
            elif _is_huge_shape(level):
                self._show(None, sketch(level), False)
        if self._job or (self.proved and not thorough):
            return
        if not self.proved:
            if thorough or not (is_fixed(level) or _is_huge_shape(level)):
                self._start(partial(survey, level), partial(self._surveyed, level))
        elif self.survey.route:
            maze, themes = self.survey.maze, list(self._app.themes)
            self._start(partial(_warnings, maze, themes), self._warn)

    def _start(self, work: Callable[[Report], T], done: Callable[[T], None]) -> None:
        def in_turn(job: Job) -> T:
            # One that was given up takes a while to notice, and a crowd of them would slow frames.
            with self._turn:
                job.report(0)
                return work(job.report)

        self._job = self._app.jobs.start(in_turn, done)

    def _surveyed(self, level: Level, found: Survey) -> None:
        self._job = None
        self._show(level, found, True)
        self.follow(level)

    def _warn(self, warnings: tuple[Problem, ...]) -> None:
        self.survey = self.survey._replace(problems=warnings)
        self._changed()

    def _show(self, level: Level | None, found: Survey, proved: bool) -> None:
        self.level, self.survey, self.proved = level, found, proved
        self._changed()

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None


def _is_huge_shape(level: Level) -> bool:
    carved = has_shape(level) and not level.drawn
    return carved and level.width * level.height > _MOST_CARVED_IN_A_STROKE


def _warnings(maze: Maze, themes: list[str], report: Report) -> tuple[Problem, ...]:
    return tuple(islice(warnings_of(maze, themes, report=report), 8))
