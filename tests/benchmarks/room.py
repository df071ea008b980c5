"""A room with a long history, and a live race over a slow share."""

import os
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from unittest import mock

from game.jobs import Jobs
from game.room.connection import Connection
from game.room.facts import Presence, RoundKind, write_fact
from game.room.held_file import HeldFile
from game.room.host import Host
from game.room.hosting import Hosting
from game.room.live_lines import Line
from game.room.round_clock import RoundClock
from game.rules.inputs import Style
from game.rules.run import Run
from game.ui.scenes.room.host import HostScene, Show
from tests.benchmarks.measure import amount, at_most, interleave, timed
from tests.driver import Driver
from tests.mazes import coded, finished
from tests.rooms import hosting, next_lesson, open_round, put

RUNNERS, ROUND_TRIP = 40, 0.015
RACE = coded("30x20:live")
_BY_PATH = {"open", "os.listdir", "os.scandir", "os.mkdir", "os.rename", "os.remove"}
_listeners = []
sys.addaudithook(lambda event, _: event in _BY_PATH and [hear() for hear in _listeners])


@contextmanager
def on_each_file_operation(hear):
    """Opening, listing, asking about a file, and reading or writing a held one."""

    def heard(real):
        return lambda *args, **more: (hear(), real(*args, **more))[1]

    _listeners.append(hear)
    with (
        mock.patch("os.stat", heard(os.stat)),
        mock.patch.object(HeldFile, "read", heard(HeldFile.read)),
        mock.patch.object(HeldFile, "write", heard(HeldFile.write)),
    ):
        yield
    _listeners.clear()


def room_with(folder, old_runs, lessons):
    """The last of the old runs lie in the very folder of the new ones."""
    host = hosting(folder)
    for _ in range(lessons):
        next_lesson(host)
        round = open_round(host)
        for number in range(old_runs // lessons):
            put(host, f"Pupil {number % 30}", number, round=round.id)
    round = open_round(host)
    for number in range(30):
        put(host, f"Pupil {number}", number, round=round.id)
    host.close()
    return folder


def idle_operations(folder):
    host, jobs = hosting(folder), Jobs(print)
    link = Connection(folder, jobs)
    link.pupil.sit_down("Ana")
    for _ in range(20):
        host.sync()
        time.sleep(0.1)
    beat, count = host._bulletin._file._file, []
    with on_each_file_operation(lambda: count.append(1)):
        for number in range(40):
            # The host's beat, by a way that is not counted.
            beat.seek(0)
            beat.write(host._bulletin._head(number))
            time.sleep(0.25)
    link.close()
    host.close()
    return len(count) / 10


def until_the_round_is_right(folder):
    host = Host(folder)
    host.carry_on()
    while len(host.sync().standings or ()) < 30:
        pass
    host.close()


def step_to_projector(folder):
    """From the moment that a pupil's step begins to the frame that shows it beginning."""
    jobs, perfect, delays = Jobs(print), finished(RACE), []
    host = Hosting(folder, jobs)
    host.host.start_round(RACE, RoundKind.BEST_TIME)
    links = [Connection(folder, jobs) for _ in range(RUNNERS)]
    for number, link in enumerate(links):
        link.pupil.sit_down(f"Pupil {number}")

    def frame():
        time.sleep(1 / 60)
        jobs.deliver()
        host.update(time.monotonic())

    while not host.race or len(host.race.runners) < RUNNERS:
        frame()
    run, shown, zero = Run(RACE, Style.MANUAL, given := []), {}, time.monotonic()
    with on_each_file_operation(lambda: time.sleep(ROUND_TRIP)):
        while time.monotonic() - zero < min(12, perfect.ticks / 100):
            tick = int((time.monotonic() - zero) * 100) + 1
            given += [one for one in perfect.inputs[len(given) :] if one[0] < tick]
            run.advance(tick)
            for link in links:
                link.pupil.show("a", host.race.round_id, run)
            frame()
            for name, runner in host.race.runners.items():
                step = runner.attempts[0].run.latest_step if runner.attempts else None
                if step and shown.get(name) != step:
                    shown[name] = step
                    delays.append(time.monotonic() - zero - step.tick / 100)
    assert len(shown) == RUNNERS
    assert min(delays) > 0
    assert len(delays) > 100 * RUNNERS
    for one in (*links, host):
        one.close()
    return quantiles(delays, n=100)[98]


def main():
    home = Path(os.environ["MAZERUN_HOME"])
    few, many = (idle_operations(room_with(home / f"idle{runs}", runs, 1)) for runs in (30, 3000))
    amount("An idle pupil's file operations, with 30 old runs", few, "a second", 20)
    amount("With 3,000", many, "a second", 20)
    rooms = [
        room_with(home / f"host{runs}-{lessons}", runs, lessons)
        for runs, lessons in ((0, 1), (9000, 30), (9000, 1))
    ]
    new, long, single = interleave(21, *(partial(until_the_round_is_right, room) for room in rooms))
    at_most(
        "Hosting 9,000 runs of 30 lessons, until the open round is right",
        long,
        "a new room",
        new,
        2,
    )
    at_most("The same with all in one lesson, as after an upgrade", single, "a new room", new, 2)
    delay = step_to_projector(home / "live")
    amount(
        "A step to the projector: 40 runners, 15 ms a file operation, 99th percentile",
        delay,
        "s",
        1,
    )


def projector_frames(window):
    game = Driver(window=window)
    folder = Path(os.environ["MAZERUN_HOME"], "projector")
    game.app.push(scene := HostScene(game.app, folder))
    names, picture = [f"Pupil {number}" for number in range(RUNNERS)], window.get_surface().copy()

    def blit_and_flip():
        window.get_surface().blit(picture, (0, 0))
        window.flip()

    def frame():
        game.clock.sleep(1 / 60)
        game.app.frame(game.clock.now())

    for kind, what in ((RoundKind.BEST_TIME, "the maze"), (RoundKind.FIRST_SIGHT, "lanes")):
        scene.host.start_round(RACE, kind)
        game.until(lambda: scene.hosting.race and scene.show is Show.COUNTDOWN)
        scene.host.clock, round = RoundClock(time.monotonic, 0), scene.view.lesson.latest
        for name in names:
            write_fact(folder / "players" / f"{name}.json", Presence(2, name))
        game.until(lambda: len(scene.view.players) == RUNNERS)
        ours, bare = [], []
        for ticks in range(25, 1200, 25):
            for number, name in enumerate(names):
                inputs = tuple(one for one in finished(RACE, 9 * number).inputs if one[0] < ticks)
                scene.host.relay.heard.append(
                    Line(1, name, round.id, "a", tick=ticks, inputs=inputs)
                )
            ours += [timed(frame) for _ in range(15)]
            bare += [timed(blit_and_flip) for _ in range(15)]
        assert scene._running > 30
        at_most(
            f"The projector's frame with 40 live runners in {what}",
            median(ours),
            "a full-screen blit and flip",
            median(bare),
            3,
        )
    game.app.close()
