"""Replay files are read into a list of things to watch."""

from collections.abc import Sequence
from pathlib import Path

from game.maze.maze import Maze
from game.rules.replay import Replay
from game.store.progress.replays import open_replays, open_run

WatchList = Sequence[tuple[Maze, Sequence[Replay]]]
"""These mazes are watched in turn, each with its replays."""


def read_for_watching(files: list[Path]) -> WatchList:
    if len(files) > 1:
        maze, replays = open_replays(files)
        return [(maze.solved(), replays)]
    verdict = open_run(files[0])
    if verdict.pack_proof:
        run, mazes = verdict.pack_proof
        return [(maze.solved(), [one]) for maze, one in zip(mazes, run.runs, strict=True)]
    assert verdict.proof
    return [(verdict.proof[1].solved(), [verdict.proof[0]])]
