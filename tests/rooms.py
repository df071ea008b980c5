"""A teacher and pupils, without threads or windows."""

import os
from dataclasses import replace

import pytest

from game.formats.replay_file import write_replay
from game.room.facts import RoundKind
from game.room.folder import part_of, run_prefix
from game.room.host import Host
from game.room.host_view import Role
from game.room.markbook import read_markbook
from game.room.pupil import Pupil
from game.store.files import unique_id
from tests.mazes import coded, finished

MAZE = coded("8x6:a")
JUNK = [
    b"\xff\x00{\n",
    b"[" * 3000 + b"\n",
    b"x" * 200_000 + b"\n",
    b'{"format":1,"player":"Ana","attempt":"a","round":"r","first":9999,"tick":9}\n',
    b'{"format":1,"player":"Ana","attempt":"a","round":"r","inputs":[[0,"fly"]]}\n',
    b'{"format":1,"player":"Ana","attempt":"a","round":"r","tick":-1}\n',
    b'{"format":2,"player":"Ana"}\n',
]
needs_moving = pytest.mark.skipif(os.name == "nt", reason="Windows moves no folder with open files")


class Time:
    """A clock that the test moves."""

    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


def settled(host):
    """The host's view, once it has read all that was waiting."""
    view = host.sync()
    while view.role is Role.HOSTING and not view.trouble and view.totals is None:
        view = host.sync()
    return view


def hosting(folder, clock=None):
    host = Host(folder, clock or Time())
    host.carry_on()
    settled(host)
    return host


def restarted(host):
    host.close()
    return hosting(host.folder)


def open_round(host, kind=RoundKind.BEST_TIME, maze=MAZE, seconds=0):
    host.start_round(maze, kind, seconds)
    return host.sync().lesson.open_round


def next_lesson(host, class_name=None):
    view = host.sync()
    known = [one.id for one in view.classes if class_name in (None, one.name)]
    if known:
        host.begin_lesson(known[0] if class_name else view.school_class.id)
    else:
        host.add_class(class_name)
    return settled(host)


def runs_of(host):
    return part_of(host.folder, "runs", host._view.lesson.id)


def put(host, player, late, maze=MAZE, **fields):
    path = runs_of(host) / f"{run_prefix(fields.get('round', ''))}{unique_id()}.json"
    path.write_bytes(write_replay(finished(maze, late, player=player, **fields)))
    return path


def places(standings):
    return [(standing.rank, standing.result.player) for standing in standings]


def points(folder, class_name=None):
    return {row.name: row.points for row in read_markbook(folder, class_name).pupils}


def exchange(host, *pupils):
    """Enough turns for any news to go there and back."""
    for _ in range(3):
        view = host.sync()
        for pupil in pupils:
            pupil.pulse()
            pupil.sync()
    return view


def joined(host, name, seat=None, clock=None, sure=False):
    pupil = Pupil(host.folder, clock or Time())
    pupil.seat = replace(pupil.seat, id=seat or unique_id())
    pupil.sit_down(name, sure)
    exchange(host, pupil)
    return pupil


def hand_in(pupil, late=0, maze=MAZE, **fields):
    replay = finished(maze, late, **{"player": pupil.seat.player, "id": unique_id()} | fields)
    pupil.outbox.add(replay, pupil.lesson_for(replay))
