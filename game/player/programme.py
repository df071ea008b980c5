"""What there is to watch in some replay files."""

from collections.abc import Sequence
from pathlib import Path

from game.maze.maze import Maze
from game.rules.replay import Replay
from game.store.replays import open_replays, open_run

Programme = Sequence[tuple[Maze, Sequence[Replay]]]
"""Mazes to watch in turn, each with its replays."""


def read_for_watching(files: list[Path]) -> Programme:
    if len(files) > 1:
        maze, replays = open_replays(files)
        return [(maze.solved(), replays)]
    verdict = open_run(files[0])
    if verdict.pack_proof:
        run, mazes = verdict.pack_proof
        return [(maze.solved(), [one]) for maze, one in zip(mazes, run.runs, strict=True)]
    assert verdict.proof
    return [(verdict.proof[1].solved(), [verdict.proof[0]])]
