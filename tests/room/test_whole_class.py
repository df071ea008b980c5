"""Forty real processes and a host play three rounds in one folder, and things go wrong."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.room.folder import RoundKind
from game.room.host import Host, start_round
from tests.mazes import coded

PUPILS = range(40)
DOOMED = range(0, 40, 8)


@pytest.fixture
def start(host, tmp_path):
    started = []

    def start(number, *more):
        process = subprocess.Popen(
            [sys.executable, "-m", "tests.room.pupil", host.folder, str(number), *more],
            cwd=Path(__file__).parents[2],
            env=os.environ
            | {"MAZERUN_HOME": str(tmp_path / f"pc{number}"), "OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()


def until(condition):
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def move(folder, target):
    """Windows refuses for as long as any pupil has a file in it open."""
    try:
        return folder.rename(target)
    except PermissionError:
        return None


def test_every_finished_run_appears_exactly_once_and_in_order(host, start, tmp_path):
    pupils = [start(number, *["doomed"] * (number in DOOMED)) for number in PUPILS]
    until(lambda: len(host.sync().players) == 40)
    times = []

    def hear_times():
        times.append([int(pupil.stdout.readline().split()[1]) for pupil in pupils])

    host.changes.append(start_round(coded("9x7:one"), RoundKind.FIRST_SIGHT))
    host.sync()
    hear_times()
    for number in DOOMED:
        assert pupils[number].wait(600) == 9
        pupils[number] = start(number)
    assert len(list((host.folder / "runs").glob(".*.tmp"))) >= len(DOOMED)

    host.changes.append(start_round(coded("9x7t2:two"), RoundKind.BEST_TIME))
    host.sync()
    host = Host(host.folder)
    hear_times()

    host.changes.append(start_round(coded("9x7r5:three"), RoundKind.BEST_TIME))
    host.sync()
    assert {pupil.stdout.readline() for pupil in pupils} == {"ready\n"}
    until(lambda: move(host.folder, tmp_path / "away"))
    for pupil in pupils:
        print(file=pupil.stdin, flush=True)
    hear_times()
    time.sleep(1)
    assert host.sync().trouble
    until(lambda: move(tmp_path / "away", host.folder))
    assert {pupil.wait(600) for pupil in pupils} == {0}

    until(lambda: len(host.sync().results) >= 120)
    view = host.sync()
    assert len(list((host.folder / "runs").glob("*.json"))) == len(view.results) == 120
    assert view.skipped == {}
    for standings, ticks in zip(view.rounds, times, strict=True):
        expected = sorted((ticks[n], f"Pupil {n}") for n in PUPILS)
        assert len(set(ticks)) > 30
        assert [(one.result.ticks, one.result.player) for one in standings] == expected
        assert [one.rank for one in standings] == [sorted(ticks).index(t) + 1 for t, _ in expected]
