"""Mazerun's Python interface. Every module below this one is internal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.errors import MazerunError

if TYPE_CHECKING:
    from os import PathLike

    from game.maze.level import Level
    from game.maze.maze import Maze
    from game.rules.verify import Verdict

__version__ = "1.1.0"
__all__ = ["MazerunError", "build_maze", "load_level", "verify_replay"]

# Each function imports what it needs, because every start of the game runs this file.


def load_level(target: str | PathLike[str]) -> Level:
    """The level for a maze code, a file's path or a level's id."""
    from game.store.levels.finding import open_target

    return open_target(str(target)).level


def build_maze(level: Level) -> Maze:
    """The level's maze. A level without a seed gets a fresh one."""
    from game.formats.level.codes import build_with_seed

    return build_with_seed(level)


def verify_replay(path: str | PathLike[str]) -> Verdict:
    """Play a replay file back. A bad file gives a verdict, never an exception."""
    from pathlib import Path

    from game.store.progress.replays import verify_file

    return verify_file(Path(path))
