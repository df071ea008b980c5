"""One pupil's game without its window: `python -m tests.room.pupil ROOM NUMBER [doomed]`."""

import os
import sys
import threading
import time
from pathlib import Path

from game.maze.grid import Direction
from game.player.maze_source import round_maze
from game.room import connection
from tests.computer import Computer
from tests.mazes import finished

ROUNDS = 3
REPORTED = threading.Event()


def delay(number, round_number):
    """In ticks. Every round has another order."""
    return 10 + (number * (1, 7, 11)[round_number - 1]) % 41


def die_while_writing_to(room, computer):
    real_open = Path.open

    def dying_open(path, mode="r", *args, **kwargs):
        file = real_open(path, mode, *args, **kwargs)
        if "x" in mode and path.parent == room / "runs":
            file.write(b'{"format":1,"rul')
            file.flush()
            REPORTED.wait()
            computer.jobs.flush(60)
            os._exit(9)
        return file

    Path.open = dying_open


def race(computer, round, number):
    maze = round_maze(round)
    series = computer.series(maze, first_sight=round.number == 1)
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
    computer = Computer(f"Pupil {number}")
    if doomed:
        die_while_writing_to(room, computer)
    computer.classroom.join(room)
    computer.classroom.announce(computer.player)
    deadline, raced_last = time.monotonic() + 900, False
    while time.monotonic() < deadline:
        time.sleep(0.05)
        computer.jobs.deliver()
        round = computer.classroom.round
        if round and not computer.progress.has_entered(round.id):
            # The last round is run only once the test has taken the folder away.
            if round.number == ROUNDS:
                print("ready", flush=True)
                sys.stdin.readline()
            race(computer, round, number)
            computer.jobs.flush(60)
            raced_last = round.number == ROUNDS
        if raced_last and not computer.classroom._link.pupil.waiting():
            return


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), len(sys.argv) > 3)
