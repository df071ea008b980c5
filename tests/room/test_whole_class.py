"""Forty real processes and a host play two classes of two lessons, and things go wrong."""

import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from game.jobs import Jobs
from game.room.book.opening import open_book
from game.room.model.facts import RoundKind
from game.room.teacher.commands import RoundPlan
from game.room.teacher.hosting import Hosting
from game.room.teacher.share.host_lock import Role
from game.room.teacher.share.reading import read_whole_room
from game.room.teacher.share.shared_room import SharedRoom
from tests.mazes import coded
from tests.rooms import JUNK, PASSWORD, points

SEATS = range(40)
DOOMED = range(0, 40, 8)
POINTS = [25, 22, *range(20, 13, -1), *[13] * 31]


class School:
    def __init__(self, folder):
        self.folder, self.room = folder, folder / "share" / "room"
        self.jobs = Jobs(pytest.fail)
        self.host()
        self.pcs = [self.switch_on(seat) for seat in SEATS]
        self.points = {"4b": Counter(), "5a": Counter()}

    def host(self):
        self.hosting = Hosting(SharedRoom(self.room, open_book(self.room, PASSWORD)), self.jobs)
        self.until(lambda: self.hosting.role is Role.HOSTING)

    def switch_on(self, seat):
        return subprocess.Popen(
            [sys.executable, "-m", "tests.room.pupil", self.room],
            cwd=Path(__file__).parents[2],
            env=os.environ
            | {"MAZERUN_HOME": str(self.folder / f"pc{seat}"), "OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    @property
    def view(self):
        return self.hosting.view

    def until(self, condition):
        deadline = time.monotonic() + 300
        while not condition():
            assert time.monotonic() < deadline, self.view
            time.sleep(0.02)
            self.jobs.deliver()
            self.hosting.update(time.monotonic())

    def tell(self, order, seats=SEATS):
        for seat in seats:
            print(order(seat), file=self.pcs[seat].stdin, flush=True)
        return [self.pcs[seat].stdout.readline().strip() for seat in seats]

    def begin_lesson(self, name):
        before = self.view.school_class.name, self.view.lesson.id
        if known := [one.id for one in self.view.classes if one.name == name]:
            self.hosting.host.begin_lesson(known[0])
        else:
            self.hosting.host.add_class(name)
        self.until(lambda: (self.view.school_class.name, self.view.lesson.id) != before)
        self.names = [f"{name} pupil {seat}" for seat in SEATS]
        self.give_name(SEATS)
        self.until(lambda: len(self.view.present) >= len(SEATS))
        assert (self.view.shown_players, self.view.totals) == (self.names, ())

    def give_name(self, seats):
        self.tell(lambda seat: f"name {self.names[seat]}@{self.view.lesson.id}", seats)

    def start_round(self, code, kind):
        self.hosting.host.start_round(coded(code), RoundPlan(kind))
        self.until(lambda: self.view.open_round and self.hosting.race)
        self.tell(lambda _: f"round {self.view.round.id}")

    def race(self, shuffle):
        self.ticks = list(map(int, self.tell(lambda seat: f"race {10 + seat * shuffle % 41}")))
        assert len(set(self.ticks)) == len(SEATS)

    def ghosts(self):
        runners = self.hosting.race.runners.values() if self.hosting.race else ()
        runs = {one.name: one.attempts[-1].run for one in runners if one.attempts}
        return {name: run.tick for name, run in runs.items() if run.finished}

    def check_round(self):
        expected = sorted(zip(self.ticks, self.names, strict=True))
        self.until(lambda: len(self.view.standings) == len(self.ghosts()) == len(SEATS))
        assert [(one.ticks, one.player) for one in self.view.ranks] == expected
        assert self.ghosts() == {name: ticks for ticks, name in expected}
        for (_, name), won in zip(expected, POINTS, strict=True):
            self.points[self.view.school_class.name][name] += won


@pytest.fixture
def school(tmp_path):
    school = School(tmp_path)
    yield school
    school.hosting.close()
    for process in school.pcs:
        process.kill()
        process.communicate()


def test_every_finished_run_counts_once_and_every_ghost_ends_where_its_replay_does(school):
    school.begin_lesson("4b")
    school.start_round("5x4:one", RoundKind.FIRST_SIGHT)
    school.tell(lambda _: "doom", DOOMED)
    school.race(1)
    for seat in DOOMED:
        assert school.pcs[seat].wait(300) == 9
        school.pcs[seat].communicate()
        school.pcs[seat] = school.switch_on(seat)
    assert len(list((school.room / "to-teacher").glob(".*.tmp"))) >= len(DOOMED)
    school.check_round()

    school.begin_lesson("5a")
    live, channel = school.room / "to-teacher", school.hosting.host._admission.channel
    for number in range(10):
        (live / f"{channel}-junk{number}.live").write_bytes(b"".join(JUNK) + os.urandom(5000))
    school.start_round("5x4t1:two", RoundKind.BEST_TIME)
    school.race(7)
    school.check_round()

    school.begin_lesson("4b")
    school.start_round("5x4r2:three", RoundKind.BEST_TIME)
    # Windows moves no folder with open files.
    school.tell(lambda _: "deaf")
    if can_move := os.name != "nt":
        school.room.parent.rename(school.folder / "away")
        school.until(lambda: school.hosting.trouble)
    school.race(11)
    if can_move:
        (school.folder / "away").rename(school.room.parent)
    school.check_round()

    school.begin_lesson("5a")
    school.start_round("5x4:four", RoundKind.FIRST_SIGHT)
    school.hosting.close()
    school.race(13)
    school.host()
    school.hosting.host.carry_on()
    school.check_round()

    whole = read_whole_room(school.room)
    assert len(whole.shown_results) == 160
    assert {name: points(school.room, name) for name in school.points} == school.points
