"""One computer without its window. It obeys lines such as `name Ana` and `race 12`."""

import os
import sys
import time
from pathlib import Path

from game.room.pupil.news import NewsReader
from tests.computer import Computer, press
from tests.mazes import finished


def until(computer, condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
        computer.jobs.deliver()


def die_while_writing_a_run(computer, room):
    real_open = Path.open

    def dying_open(path, mode="r", *args, **kwargs):
        file = real_open(path, mode, *args, **kwargs)
        if "x" in mode and path.is_relative_to(room / "to-teacher"):
            file.write(b'{"format":1,"rul')
            file.flush()
            time.sleep(1)
            computer.jobs.flush(60)
            os._exit(9)
        return file

    Path.open = dying_open


def race(computer, late):
    """At the pace of a real clock, so that the live lines come in parts. The last turn is late."""
    maze = computer.classroom.pupil.news.round_level.maze(computer.classroom.round.fingerprint)
    series, perfect = computer.series(maze, now=-3), finished(maze)
    for index, (tick, action) in enumerate(perfect.inputs):
        time.sleep(0.1)
        press(series, [(tick + late * (index == len(perfect.inputs) - 1), action)])
    series.update(1000)
    assert series.finish.replay.round
    return series.finish.replay.ticks


def obey(computer, room, command, argument):
    classroom = computer.classroom
    if command == "name":
        computer.player, lesson = argument.split("@")
        until(computer, lambda: classroom.bulletin.lesson == lesson)
        classroom.announce(computer.player)
        classroom.pupil.say_if_in_class(True)
    elif command == "round":
        until(computer, lambda: classroom.round and classroom.round.id == argument)
        until(computer, lambda: computer.referee.access().open)
    elif command == "deaf":
        # It goes on as if the host had only just been heard, as it does for a few seconds.
        NewsReader.hosted = True
    elif command == "doom":
        die_while_writing_a_run(computer, room)
    else:
        return race(computer, int(argument))
    return "ok"


def main(room):
    computer = Computer()
    computer.classroom.join(room)
    for line in sys.stdin:
        command, _, argument = line.strip().partition(" ")
        print(obey(computer, room, command, argument), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
