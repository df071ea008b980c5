"""One pupil's game without its window: `python -m tests.room.pupil ROOM NUMBER [doomed]`."""

import os
import sys
import threading
import time
from pathlib import Path

from game.maze.grid import Direction
from game.player.maze_source import round_maze
from game.player.profile import Profile
from game.player.series import Series
from game.room import connection
from game.rules.inputs import Style
from tests.mazes import finished

ROUNDS = 3
REPORTED = threading.Event()


def delay(number, round_number):
    """In ticks. Every round has another order."""
    return 10 + (number * (1, 7, 11)[round_number - 1]) % 41


def die_while_writing_to(room, profile):
    real_open = Path.open

    def dying_open(path, mode="r", *args, **kwargs):
        file = real_open(path, mode, *args, **kwargs)
        if "x" in mode and path.parent == room / "runs":
            file.write(b'{"format":1,"rul')
            file.flush()
            REPORTED.wait()
            profile.jobs.flush(60)
            os._exit(9)
        return file

    Path.open = dying_open


def race(profile, round, number):
    maze = round_maze(round)
    series = Series(profile, maze, Style.MANUAL, first_sight=round.number == 1, now=0)
    perfect, late = finished(maze), delay(number, round.number)
    # In set-seed the clock starts with the first step, so the delay comes at the last turn.
    stalls = perfect.inputs[-2][0] if not series.attempt.blind else -1
    for index, (tick, action) in enumerate(perfect.inputs):
        waits = tick > stalls or index == len(perfect.inputs) - 1
        now = 3 + max(0, tick + late * waits - 0.5) / 100
        key = series.attempt.press if action[0] == "+" else series.attempt.release
        key(Direction[action[1:].upper()], now)
        series.update(now)
    series.update(1000)
    print(round.number, series.finish.replay.ticks, flush=True)
    REPORTED.set()


def main(room, number, doomed=False):
    connection.SYNC_SECONDS = 0.25
    profile = Profile()
    if doomed:
        die_while_writing_to(room, profile)
    profile.load()
    profile.jobs.settle(60)
    profile.join(room)
    profile.choose_player(f"Pupil {number}")
    deadline, raced_last = time.monotonic() + 900, False
    while time.monotonic() < deadline:
        time.sleep(0.05)
        profile.jobs.deliver()
        round = profile.link.open_round
        if round and not profile.counts.has(profile.player, f"round {round.id}"):
            # The last round is run only once the test has taken the folder away.
            if round.number == ROUNDS:
                print("ready", flush=True)
                sys.stdin.readline()
            race(profile, round, number)
            profile.jobs.flush(60)
            raced_last = round.number == ROUNDS
        if raced_last and not profile.link.pupil.waiting():
            return


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), len(sys.argv) > 3)
