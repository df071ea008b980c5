"""A room with a long history, and a live race over a slow share."""

import os
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import mkdtemp
from unittest import mock

from game.formats.replay_file import write_replay
from game.jobs import Jobs
from game.room.book.opening import open_book
from game.room.links.held_file import HeldFile
from game.room.model.facts import Joined, RoundKind, of_pupil
from game.room.model.judge import ProvedRun
from game.room.model.messages import Line
from game.room.model.round_clock import RoundClock
from game.room.pupil.connection import Connection
from game.room.teacher.commands import RoundPlan
from game.room.teacher.hosting import Hosting
from game.room.teacher.share.shared_room import SharedRoom
from game.room.teacher.web_server import WebServer
from game.rules.inputs import Style
from game.rules.run import Run
from game.ui.scenes.room.teacher.host import HostScene, Show
from tests.benchmarks.measure import amount, at_most, interleave, timed
from tests.driver import Driver
from tests.mazes import coded, finished
from tests.rooms import (
    MAZE,
    PASSWORD,
    exchange,
    hosting,
    logged_in,
    next_lesson,
    open_round,
    seat,
)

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


def room_with(folder, classes, lessons):
    """Each class has 30 pupils, and each lesson three rounds that all of them finish."""
    host, names = hosting(folder), [f"Pupil {number}" for number in range(30)]
    for number in range(classes * lessons):
        host.set_class_list(next_lesson(host, f"Class {number % classes}").school_class.id, names)
        for _ in range(3):
            round, facts, files = open_round(host), [], {}
            for late, pupil in enumerate(host.view.pupils):
                replay = finished(MAZE, late, player=pupil.name, round=round.id)
                run = ProvedRun(replay, MAZE.fingerprint, write_replay(replay))
                facts += [
                    Joined(**of_pupil(pupil, round.lesson, "")),
                    run.result(pupil, round.lesson),
                ]
                files[facts[-1].id] = run.data
            host.book.add(facts, files, durable=False)
    exchange(host)
    host.close()
    return folder


def idle_operations(folder):
    host, jobs = hosting(folder), Jobs(print)
    connection = Connection(folder, jobs)
    connection.pupil.give_name("Pupil 1")
    while not connection.pupil.note:
        host.sync()
        time.sleep(0.1)
    link, count = host.room.link, []
    beat = link._bulletin._file
    with on_each_file_operation(lambda: count.append(1)):
        for _ in range(40):
            # The host's beat, by a way that is not counted.
            beat.seek(0)
            beat.write(link._head(link._post, closing=False))
            time.sleep(0.25)
    assert connection.pupil.reader.hosted
    connection.close()
    host.close()
    return len(count) / 10


def until_the_round_is_right(folder):
    begin = time.perf_counter()
    room = SharedRoom(folder, open_book(folder))
    room.tend()
    room.sync()
    seconds = time.perf_counter() - begin
    assert len(room.host.view.standings) == 30
    room.close()
    return seconds


def getting_back(folder, home):
    """On a computer that has nothing but the password."""
    with logged_in(mkdtemp(dir=home)):
        return timed(lambda: open_book(folder, PASSWORD).book.close())


def step_to_projector(folder):
    """From the moment that a pupil's step begins to the frame that shows it beginning."""
    jobs, perfect, delays = Jobs(print), finished(RACE), []
    host = Hosting(SharedRoom(folder, open_book(folder, PASSWORD)), jobs)
    host.host.start_round(RACE, RoundPlan(RoundKind.BEST_TIME))
    links = []
    for number in range(RUNNERS):
        with logged_in(folder.with_name(f"pupil {number}")):
            links.append(Connection(folder, jobs))
        links[-1].pupil.give_name(f"Pupil {number}")

    def frame():
        time.sleep(1 / 60)
        jobs.deliver()
        host.update(time.monotonic())

    while not host.race or len(host.race.runners) < RUNNERS:
        frame()
    for link in links:
        link.pupil.enter(host.view.round, "a", 0)
    run, shown, zero = Run(RACE, Style.MANUAL, given := []), {}, time.monotonic()
    with on_each_file_operation(lambda: time.sleep(ROUND_TRIP)):
        while time.monotonic() - zero < min(12, perfect.ticks / 100):
            tick = int((time.monotonic() - zero) * 100) + 1
            given += [one for one in perfect.inputs[len(given) :] if one[0] < tick]
            run.advance(tick)
            for link in links:
                link.pupil.show("a", run, False)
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
    new, term, year = (
        room_with(home / name, *size)
        for name, size in (("new", (1, 1)), ("quarter", (2, 35)), ("year", (8, 35)))
    )
    quick, slow = interleave(21, new, year, measure=until_the_round_is_right)
    at_most("Hosting a year of 25,200 runs, until the round is right", slow, "a new room", quick, 2)
    few, many = (median(getting_back(one, home) for _ in range(3)) for one in (term, year))
    at_most("Getting that year back from its sealed copies", many, "a quarter of it", few, 4.8)
    amount("An idle pupil's file operations, in a new room", idle_operations(new), "a second", 20)
    amount("After a year", idle_operations(year), "a second", 20)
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
    game.app.push(
        scene := HostScene(
            game.app, SharedRoom(folder, open_book(folder, PASSWORD)), WebServer(), print
        )
    )
    scene.host.carry_on()
    game.until(lambda: scene.show is Show.LOBBY)
    game.app.pop_to(scene)
    names, picture = [f"Pupil {number}" for number in range(RUNNERS)], window.get_surface().copy()

    def blit_and_flip():
        window.get_surface().blit(picture, (0, 0))
        window.flip()

    def frame():
        game.clock.sleep(1 / 60)
        game.app.frame(game.clock.now())

    for kind, what in ((RoundKind.BEST_TIME, "the maze"), (RoundKind.FIRST_SIGHT, "lanes")):
        scene.host.start_round(RACE, RoundPlan(kind))
        game.until(lambda kind=kind: scene.hosting.race and scene.view.round.kind is kind)
        scene.host.clock, round = RoundClock(time.monotonic, 0), scene.view.round
        for name in names:
            seat(scene.host, name)
        game.until(lambda: len(scene.view.present) == RUNNERS)
        ours, bare = [], []
        for ticks in range(25, 1200, 25):
            for number, name in enumerate(names):
                inputs = tuple(one for one in finished(RACE, 9 * number).inputs if one[0] < ticks)
                scene.host.heard.append(Line(name, round.id, "a", tick=ticks, inputs=inputs))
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
