"""The room's files are meddled with at random, against a plain model of who earned what."""

import os
import shutil
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from game.room.model.facts import Result, RoundKind
from game.room.pupil.identity import Naming
from game.room.teacher.commands import RoundPlan
from tests.mazes import coded
from tests.rooms import Desk, hosting, next_lesson, points, wait

MAZE = coded("3x2:a")
POINTS = (25, 22, 20)
NAMES = ("Ana", "Bo", "Sam")
CLASSES = ("4b", "5a")

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows deletes no file that is open")


class School:
    def __init__(self, host, chance):
        self.host, self.chance = host, chance
        self.desks = [Desk(host) for _ in NAMES]
        self.best = {}
        """For each class and round, each pupil's best time."""
        self.running, self.delayed, self.seen, self.taken = [], [], [], set()
        for name in CLASSES:
            next_lesson(host, name)

    def begin_lesson(self):
        next_lesson(self.host, self.chance.choice(CLASSES))

    def start_round(self):
        self.host.start_round(MAZE, RoundPlan(self.chance.choice(list(RoundKind))))

    def end_round(self):
        self.host.end_round()

    def let_time_pass(self):
        for desk, name in zip(self.desks, NAMES, strict=True):
            if desk.naming in (Naming.UNASKED, Naming.LEFT_OVER):
                desk.give_name(name)
            elif desk.naming is Naming.WHICH_CLASS:
                desk.say_if_in_class(True)
        wait(self.host, self.chance.randrange(3), *self.chance.sample(self.desks, 3))

    def begin_run(self):
        desk = self.chance.choice(self.desks)
        bulletin = desk.news.bulletin
        round = bulletin.round
        may = round and round.open and desk.reader.hosted and desk.naming is Naming.JOINED
        if may and desk.note and not (round.one_try and desk.own_try(round)):
            self.running.append((desk, desk.begin(), bulletin.class_name))

    def finish_run(self):
        if self.running:
            desk, begun, class_name = self.running.pop(self.chance.randrange(len(self.running)))
            name = NAMES[self.desks.index(desk)]
            ticks = desk.finish(begun, self.chance.randrange(6), MAZE, player=name).ticks
            times = self.best.setdefault((class_name, begun[1]), {})
            times[name] = min(ticks, times.get(name, ticks))
            desk.turn()

    def restart_host(self):
        self.chance.choice([self.host.close, self.host.kill])()
        for _ in range(self.chance.randrange(3)):
            self.chance.choice([self.meddle, self.finish_run])()
        self.host = self.host.again()
        self.host.carry_on()

    def meddle(self):
        folder, chance = self.host.folder, self.chance
        if not (files := sorted(path for path in folder.rglob("*") if path.is_file())):
            return
        # The files' names are random, so they are picked by their kind and their age.
        files.sort(key=lambda path: (path.parent, path.suffix, path.stat().st_mtime_ns))
        path, other = chance.choice(files), chance.choice(files)
        data = path.read_bytes()
        self.seen.append((path, data))
        at = int(chance.random() * len(data))
        match chance.randrange(8):
            case 0:
                path.unlink()
            case 1:
                shutil.rmtree(path.parent)
            case 2:
                path.with_stem(f"{path.stem} - Copy").write_bytes(data)
            case 3:
                path.write_bytes(data[:at] + b"7" + data[at + 1 :])
            case 4:
                path.write_bytes(data[:at])
            case 5:
                path.write_bytes(other.read_bytes())
                other.write_bytes(data)
            case 6:
                self.delayed.append((path, data))
                path.unlink()
            case 7:
                self.put_back(*chance.choice(self.seen))

    def deliver_late(self):
        if self.delayed:
            self.put_back(*self.delayed.pop(self.chance.randrange(len(self.delayed))))

    def put_back(self, path, data):
        with suppress(FileNotFoundError):
            path.write_bytes(data)

    def check_nothing_is_lost(self):
        taken = {one for one in self.host.book.facts() if isinstance(one, Result)}
        assert taken >= self.taken
        self.taken = taken

    def earned(self, class_name):
        earned = Counter()
        for times in (times for (name, _), times in self.best.items() if name == class_name):
            for pupil, ticks in times.items():
                earned[pupil] += POINTS[sum(other < ticks for other in times.values())]
        return earned


STEPS = {
    School.begin_lesson: 1,
    School.start_round: 3,
    School.end_round: 1,
    School.let_time_pass: 8,
    School.begin_run: 14,
    School.finish_run: 10,
    School.restart_host: 2,
    School.meddle: 12,
    School.deliver_late: 2,
}


@pytest.mark.parametrize("seed", range(int(os.environ.get("MAZERUN_SEEDS", 6))))
def test_everybody_ends_with_the_points_that_they_earned(host, tmp_path, seed):
    school = School(host, chance := Random(seed))
    school.start_round()
    for step in chance.choices(list(STEPS), list(STEPS.values()), k=150):
        step(school)
        school.check_nothing_is_lost()
    wait(school.host, 15, *school.desks)
    expected = {name: school.earned(name) for name in CLASSES}
    assert any(expected.values())
    assert {name: +Counter(points(school.host, name)) for name in CLASSES} == expected
    school.host.close()
    elsewhere = hosting(host.folder, home=tmp_path / "other pc")
    assert {name: +Counter(points(elsewhere, name)) for name in CLASSES} == expected
    elsewhere.close()
