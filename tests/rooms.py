"""A teacher and pupils, without threads or windows."""

import hashlib
import os
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest

from game.formats.replay_file import write_replay
from game.formats.text.clean import name_key
from game.room.book.database import Book
from game.room.book.keys import new_keys
from game.room.book.opening import open_book
from game.room.book.records import Records
from game.room.links.base import Address
from game.room.links.memory import MemoryHostLink, MemoryPupilLink
from game.room.model.facts import RoundKind
from game.room.model.markbook import markbook_of
from game.room.model.messages import Arrival, Hello, RunLetter
from game.room.model.signing import Signer
from game.room.pupil.connection import join_folder
from game.room.pupil.own_key import own_signer
from game.room.pupil.pupil_game import PupilGame
from game.room.teacher import amendments
from game.room.teacher.commands import RoundPlan
from game.room.teacher.host import Host
from game.room.teacher.share.reading import read_whole_room
from game.room.teacher.share.shared_room import SharedRoom
from game.store import paths
from game.store.files import unique_id
from tests.mazes import coded, finished

MAZE = coded("8x6:a")
PASSWORD = "correct horse"
JUNK = [
    b"\xff\x00{\n",
    b"[" * 3000 + b"\n",
    b"x" * 200_000 + b"\n",
    b'{"player":"Ana"}\n',
    b"QUJD\n",
]
needs_letterbox = pytest.mark.parametrize("any_host", ["folder", "memory"], indirect=True)
"""A game that starts while nobody hosts finds nothing at an address."""
needs_moving = pytest.mark.skipif(os.name == "nt", reason="Windows moves no folder with open files")


class Time:
    """A clock that the test moves."""

    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


@contextmanager
def logged_in(home):
    with mock.patch.dict(os.environ, MAZERUN_HOME=str(home)):
        yield


class Teacher:
    """A host in a shared folder. `sync` takes one turn of each of its threads."""

    def __init__(self, folder, clock=None, home=None, password=PASSWORD, **more):
        self.folder, self.time, self.home = folder, clock or Time(), home or paths.home()
        with logged_in(self.home):
            self.room = SharedRoom(folder, open_book(folder, password, **more), self.time)
        self.host = self.room.host

    def __getattr__(self, name):
        return getattr(self.host, name)

    def sync(self):
        room, inbox = self.room, self.room.link.inbox
        with logged_in(self.home):
            room.attempt(room.tend)
            room.attempt(room.link.collect)
            for one in list(inbox._followed.values()):
                with one.opening:
                    inbox.sweep(one.sweeper)
            self.host.relay()
            self.host.check_mail()
            for step in (room.sync, room.keep_copies, room.sync, room.link.tend):
                room.attempt(step)
            room.link.feed()
        return self.host.view

    def amend(self, amendment, *arguments, **more):
        self.host.put_right("", lambda records: amendment(records, *arguments, **more))

    def hide_pupil(self, pupil, hidden):
        self.amend(amendments.change_pupil, pupil, hidden=hidden)

    def hide_run(self, result, hidden):
        self.amend(amendments.hide_run, result, hidden)

    def beating(self):
        """For a game in the window, which goes by the real clock to tell if a host is there."""

        def beat():
            while not self.room._closed:
                self.room.attempt(self.room.link.tend)
                time.sleep(0.05)

        threading.Thread(target=beat, daemon=True).start()
        return self

    def game(self, clock):
        return join_folder(self.folder, clock)

    def close(self):
        self.room.close()

    def kill(self):
        """Only what the system itself would do."""
        self.room.link.stop()
        self.room.host_lock._unlock()
        self.room._closed = True
        self.book.close()

    def again(self):
        return Teacher(self.folder, self.time, self.home)


class MemoryTeacher(Teacher):
    """A host with no folder at all."""

    def __init__(self, folder, clock, keys=None, link=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.time, book = folder, clock, Book(folder, keys or new_keys())
        self.link = link or MemoryHostLink(book.signer.key)
        self.link.at_work = self.is_open = True
        self.host = Host(book, [self.link], clock)
        self.host.start()

    def sync(self):
        self.host.relay()
        self.host.check_mail()
        return self.host.sync()

    def game(self, clock):
        signer, session = own_signer(), unique_id()
        link = MemoryPupilLink(self.link, Address(signer.key, session), clock)
        return PupilGame(link, signer, session, clock)

    def close(self):
        if self.is_open:
            self.host.finish()
            self.kill()

    def kill(self):
        self.link.at_work = self.is_open = False
        self.book.close()

    def again(self):
        return MemoryTeacher(self.folder, self.time, self.book.keys, self.link)


class Desk:
    """A pupil's game, under a log-in of its own."""

    def __init__(self, host, home=None, clock=None):
        self.home = home or Path(os.environ["MAZERUN_HOME"]).with_name(f"pupil-{unique_id()}")
        with logged_in(self.home):
            self.game = host.game(clock or host.time)

    def __getattr__(self, name):
        return getattr(self.game, name)

    def turn(self):
        with logged_in(self.home):
            self.game.pulse()
            self.game.sync()

    def begin(self):
        attempt, round = unique_id(), self.news.bulletin.round
        self.game.enter(round, attempt, self.reader.elapsed)
        return attempt, round.id

    def finish(self, begun=("", ""), late=0, maze=MAZE, **fields):
        attempt, round = begun
        fields = {
            "player": self.identity.player,
            "id": attempt or unique_id(),
            "round": round,
        } | fields
        replay = finished(maze, late, fingerprint=maze.fingerprint, **fields)
        self.game.addressed(replay)()
        return replay

    def race(self, late=0, maze=MAZE, **fields):
        return self.finish(self.begin(), late, maze, **fields)


def hosting(folder, clock=None, home=None):
    return carried_on(Teacher(folder, clock, home))


def carried_on(host):
    host.carry_on()
    exchange(host)
    return host


def restarted(host):
    host.close()
    return carried_on(host.again())


def open_round(host, kind=RoundKind.BEST_TIME, maze=MAZE, seconds=0, **plan):
    host.start_round(maze, RoundPlan(kind, seconds, **plan))
    return host.sync().open_round


def next_lesson(host, class_name=None):
    view = host.sync()
    known = [one.id for one in view.classes if class_name in (None, one.name)]
    if known:
        host.begin_lesson(known[0] if class_name else view.school_class.id)
    else:
        host.add_class(class_name)
    return host.sync()


def _side_door(host):
    if not isinstance(host.links[-1], MemoryHostLink) or len(host.links) == 1:
        host.links.append(MemoryHostLink(host.book.signer.key))
    return host.links[-1]


def seat(host, player, **fields):
    """Have a pupil join, with no game behind the name. Returns their key."""
    key = Signer(hashlib.sha256(name_key(player).encode()).digest()).key
    about = {"channel": host._admission.channel, "session": unique_id(), "serial": 1}
    hello = Hello(**about, name=player[:40], in_class=True, **fields)
    _side_door(host).said.append(Arrival(key, hello))
    return key


def post(host, player, kind, **fields):
    """Have a pupil join and send a letter."""
    sender, lesson = seat(host, player), host.view.lesson
    letter = kind(
        id=unique_id(), class_id=lesson.class_id, lesson=lesson.id, name=player[:40], **fields
    )
    _side_door(host).mail.append(Arrival(sender, letter))


def put(host, player, late, maze=MAZE, **fields):
    replay = write_replay(finished(maze, late, player=player, **fields))
    post(host, player, RunLetter, attempt=unique_id(), replay=replay)


def places(standings):
    return [(standing.rank, standing.player) for standing in standings]


def pupil_id(host, name):
    return next(one.id for one in host.sync().pupils if name_key(one.name) == name_key(name))


def markbook(where, class_name=None):
    """Of a host's own book, or of a room as the command reads it."""
    if isinstance(where, Path):
        room = read_whole_room(where)
        return markbook_of(room.ledger, room.class_named(class_name))
    view = where.sync()
    named = (one for one in view.classes if one.title == class_name)
    return Records(where.book).markbook(next(named) if class_name else view.school_class)


def points(where, class_name=None):
    return {row.name: row.points for row in markbook(where, class_name).pupils}


def exchange(host, *pupils):
    """Enough turns for any news to go there and back."""
    for _ in range(5):
        view = host.sync()
        for pupil in pupils:
            pupil.turn()
    return view


def wait(host, seconds, *pupils):
    for _ in range(seconds):
        host.time.now += 1
        host.sync()
        for pupil in pupils:
            pupil.turn()
    return exchange(host, *pupils)


def joined(host, name, home=None, clock=None, sure=False):
    pupil = Desk(host, home, clock)
    pupil.give_name(name, sure)
    exchange(host, pupil)
    return pupil


def class_of(teacher, *names):
    pupils = [joined(teacher, name) for name in names]
    for pupil in pupils:
        pupil.say_if_in_class(True)
    exchange(teacher, *pupils)
    return pupils


def start(teacher, pupils, kind=RoundKind.BEST_TIME, **more):
    round = open_round(teacher, kind, **more)
    exchange(teacher, *pupils)
    return round


def won_by(teacher, *pupils):
    start(teacher, pupils)
    for late, pupil in enumerate(pupils):
        pupil.race(late)
    teacher.end_round()
    return exchange(teacher, *pupils)
