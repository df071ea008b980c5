"""Verifying replays and ranking a room."""

import os
from functools import partial
from pathlib import Path
from unittest import mock

from game import verify_replay
from game.formats.replay_file import write_replay
from game.room import verified_runs as runs_module
from game.room.standings import by_maze
from game.room.verified_runs import VerifiedRuns
from tests.benchmarks.measure import amount, at_most, faster, interleave
from tests.mazes import coded, finished


def verifying(folder):
    """A perfect run is the hardest case: no other has so many steps in so little time."""
    for code in ("20x15:apple", "50x50:apple"):
        replay, path = finished(coded(code)), folder / "run.json"
        path.write_bytes(write_replay(replay))
        assert verify_replay(path).valid
        (ours,) = interleave(101, partial(verify_replay, path))
        faster(f"Verifying a perfect run of {code}", ours, "the run", replay.ticks / 100, 5000)


def fill_room(folder, runs):
    (folder / "runs").mkdir(parents=True)
    mazes = [coded(f"20x15:{number}") for number in range(5)]
    for number in range(runs):
        replay = finished(mazes[number % 5], number, player=f"Pupil {number % 41}")
        (folder / "runs" / f"{number}.json").write_bytes(write_replay(replay))
    return folder


def rank(folder):
    board = VerifiedRuns(folder / "runs")
    board.refresh()
    assert len(by_maze(board.results)) == 5
    return board


def main():
    folder = Path(os.environ["MAZERUN_HOME"])
    verifying(folder)
    small, large = (fill_room(folder / f"room{runs}", runs) for runs in (200, 2000))
    few, many = interleave(7, partial(rank, small), partial(rank, large))
    at_most("`board`, per run, among 2,000", many / 2000, "among 200", few / 200, 1.2)
    board = rank(large)
    with mock.patch.object(runs_module, "read_file", wraps=runs_module.read_file) as reads:
        board.refresh()
    amount("Replays read by a refresh with nothing new", reads.call_count, "", 0)
