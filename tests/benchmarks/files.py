"""Verifying replays, exporting and ranking a room."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

from game import verify_replay
from game.formats.replay_file import write_replay
from game.room.model.standings import by_maze
from game.room.teacher.share.reading import read_whole_room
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
    replay, path = finished(coded("20x15:apple")), folder / "run.json"
    path.write_bytes(write_replay(replay))
    assert verify_replay(path).valid
    (ours,) = interleave(101, partial(verify_replay, path))
    faster("Verifying a perfect run of 20x15", ours, "the run", replay.ticks / 100, 5000)


def export(path):
    """Runs the whole command in a process of its own, and returns its peak memory in bytes."""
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
    room = read_whole_room(folder)
    assert len(by_maze(room.ledger, room.shown_results)) == 5


def main():
    folder = Path(os.environ["MAZERUN_HOME"])
    verifying(folder)
    if os.name == "posix":
        exporting(folder)
    small, large = (fill_room(folder / f"room{runs}", runs) for runs in (200, 2000))
    few, many = interleave(7, partial(rank, small), partial(rank, large))
    at_most("`board`, per run, among 2,000", many / 2000, "among 200", few / 200, 1.2)
