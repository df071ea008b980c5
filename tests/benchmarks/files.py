"""Verifying replays, exporting and ranking a room."""

import os
import subprocess
import sys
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

# A child's peak starts at its parent's size, so a small process stands between.
_PEAK_OF = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def verifying(folder):
    """A perfect run is the hardest case: no other has so many steps in so little time."""
    for code in ("20x15:apple", "50x50:apple"):
        replay, path = finished(coded(code)), folder / "run.json"
        path.write_bytes(write_replay(replay))
        assert verify_replay(path).valid
        (ours,) = interleave(101, partial(verify_replay, path))
        faster(f"Verifying a perfect run of {code}", ours, "the run", replay.ticks / 100, 5000)


def export(path):
    """The whole command, in a process of its own. Returns its peak memory in bytes."""
    command = [sys.executable, "-c", _PEAK_OF, sys.executable, "-m", "game", "export"]
    peak = int(subprocess.check_output([*command, "2000x2000:bench", "-o", path]))
    return peak if sys.platform == "darwin" else peak * 1024


def exporting(folder):
    png, json = (partial(export, folder / f"maze.{form}") for form in ("png", "json"))
    ours, theirs = interleave(3, png, json)
    at_most("`export` of 2000x2000 as PNG", ours, "as JSON", theirs, 2)
    amount("Its peak memory", png() / 1e6, "MB", 250)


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
    if os.name == "posix":
        exporting(folder)
    small, large = (fill_room(folder / f"room{runs}", runs) for runs in (200, 2000))
    few, many = interleave(7, partial(rank, small), partial(rank, large))
    at_most("`board`, per run, among 2,000", many / 2000, "among 200", few / 200, 1.2)
    board = rank(large)
    with mock.patch.object(runs_module, "read_file", wraps=runs_module.read_file) as reads:
        board.refresh()
    amount("Replays read by a refresh with nothing new", reads.call_count, "", 0)
