import json
import os
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats.versioned_json import write_stored
from game.player.ghosts import live_ghosts
from game.room.bulletin import BULLETIN_FILE
from game.room.live_lines import FEED_FILE, MAX_LINE, Line, Sender, Tail
from game.room.live_runners import LiveRace, Status
from game.rules.inputs import Style
from game.rules.looks import look_by_name
from game.rules.run import Run
from game.store.files import unique_id
from tests import strategies
from tests.mazes import finished
from tests.rooms import JUNK, MAZE, exchange, joined, open_round


def line(**fields):
    return Line(1, "Ana", **{"round": "r", "attempt": "a"} | fields)


def watching(*lines, now=0):
    race = LiveRace("r", MAZE, 0.6)
    race.hear(lines, now)
    return race, race.runners["ana"]


@given(strategies.inputs(), st.sampled_from(Style), st.integers(0, 99))
def test_a_live_ghost_is_always_where_its_sender_was(tmp_path, inputs, style, seed):
    chance, path = Random(seed), tmp_path / f"{unique_id()}.jsonl"
    sender, tail, race = Sender(path), Tail(path), LiveRace("r", MAZE, 0.6)
    run = Run(MAZE, style, given := [])
    for now in range(inputs[-1][0] + 300):
        run.advance(min(now, inputs[-1][0] + 50))
        given += [one for one in inputs[len(given) :] if one[0] <= run.tick]
        sender.show("a", "Ana", "r", run)
        if chance.random() < 0.05 or now == inputs[-1][0] + 50:
            sender.send("Ana", now / 100)
            race.hear(tail.read(), now / 100)
        race.play(now / 100)
        assert all(one.attempts[0].run.tick <= run.tick for one in race.runners.values())
    ghost = race.runners["ana"].attempts[0].run
    assert (ghost.tick, ghost.cell, ghost.latest_step) == (run.tick, run.cell, run.latest_step)
    sender.close()
    tail.file.close()


def test_it_plays_its_delay_behind():
    race, runner = watching(line(tick=100), now=1)
    race.play(1.2)
    assert runner.attempts[0].time == pytest.approx(60)


def test_junk_and_half_lines_are_skipped_and_the_rest_is_read(tmp_path):
    good = write_stored(line(tick=5))
    (tmp_path / "a").write_bytes(b"".join(JUNK) + good + good[:20])
    tail = Tail(tmp_path / "a")
    _, runner = watching(*(one for _ in range(6) for one in tail.read()))
    assert [(one.reached, one.inputs) for one in runner.attempts] == [(5, [])]
    with (tmp_path / "a").open("ab") as file:
        file.write(good[20:])
    assert tail.read() == [line(tick=5)]


def test_a_flood_of_inputs_goes_in_lines_within_the_limit(tmp_path):
    sender, inputs = Sender(tmp_path / "a"), [(8_000_000 + n, "+right") for n in range(999)]
    run = Run(MAZE, Style.MANUAL, inputs)
    run.tick = 8_001_000
    sender.show("a", "😀" * 40, "r", run)
    sender.send("", 0)
    lines = (tmp_path / "a").read_bytes().splitlines()
    assert max(map(len, lines)) < MAX_LINE
    assert [tuple(one) for data in lines for one in json.loads(data)["inputs"]] == inputs


def test_not_started_running_stuck_home_and_gone_are_told_apart():
    perfect = finished(MAZE)
    race, runner = watching(Line(1, "Ana"))
    seen = [runner.status(0), runner.status(3.1)]
    for second in range(4, 14):
        race.hear([line(tick=second)], second)
        race.play(second)
        seen.append(runner.status(second))
    race.hear([line(attempt="b", tick=perfect.ticks, inputs=perfect.inputs)], 14)
    for frame in range(60):
        race.play(15 + frame / 60)
    order = [Status.NOT_STARTED, Status.GONE, Status.RUNNING, Status.STUCK, Status.HOME]
    assert list(dict.fromkeys([*seen, runner.status(99)])) == order


def test_a_silent_ghost_freezes_and_then_fades():
    race, _ = watching(line(tick=20, inputs=finished(MAZE).inputs[:1]))
    for now in (1, 2.9, 3.1):
        race.play(now)
        (ghost,) = live_ghosts(race, now, look_by_name)
        assert (ghost.time, ghost.faded) == (20, now > 3)


def test_there_are_at_most_64_runners():
    race = LiveRace("r", MAZE, 0.6)
    race.hear((Line(1, f"Pupil {number}") for number in range(500)), 0)
    assert len(race.runners) == 64


def relay(host):
    host.relay.discover()
    for one in host.relay._followed.values():
        with one.opening:
            host.relay.sweep(one.sweeper)
    host.relay.pass_on()


def test_classmates_get_this_rounds_lines_through_the_feed_which_each_round_empties(host):
    ana, bo = joined(host, "Ana"), joined(host, "Bo")
    for late in (50, 0):
        round, replay = open_round(host), finished(MAZE, late)
        assert (host.folder / FEED_FILE).stat().st_size == 0
        exchange(host, ana, bo)
        bo.classmates(MAZE, 0)
        run = replay.start(MAZE)
        run.advance(10**6)
        ana.show(unique_id(), round.id, run)
        ana.pulse()
        relay(host)
        bo.pulse()
        races = [bo.classmates(MAZE, now) for now in (1, 2, 3)]
        assert [(one.name, one.attempts[0].run.tick) for one in races[0].runners.values()] == [
            ("Ana", replay.ticks)
        ]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_a_pipe_or_a_folder_among_the_live_files_stops_nothing(host):
    os.mkfifo(host.folder / "live" / "pipe.jsonl")
    (host.folder / "live" / "folder.jsonl").mkdir()
    joined(host, "Ana")
    relay(host)
    assert [one.player for one in host.relay.heard] == ["Ana"]


def test_a_torn_bulletin_is_not_believed(host):
    pupil, path = joined(host, "Ana"), host.folder / BULLETIN_FILE
    open_round(host)
    with path.open("r+b") as file:
        file.seek(path.read_bytes().index(b'"number":1'))
        file.write(b'"number":7')
    pupil.pulse()
    assert (pupil.news.bulletin.round, pupil.news.trouble) == (None, "")


@pytest.mark.skipif(os.name == "nt", reason="Windows deletes no file that is open")
def test_a_deleted_bulletin_is_written_again_and_found_again(host, clock):
    pupil = joined(host, "Ana", clock=clock)
    (host.folder / BULLETIN_FILE).unlink()
    round = open_round(host)
    clock.now += 2
    exchange(host, pupil)
    assert pupil.news.bulletin.round == round
