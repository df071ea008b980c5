from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.player.playing.ghosts import live_ghosts
from game.room.folder import FROM_TEACHER, TO_TEACHER
from game.room.links.folder_files import FEED_FILE, MAX_READ, Tail, write_batch
from game.room.model.live_runners import LiveRace, RunnerState
from game.room.model.messages import Line
from game.room.model.signing import Signer
from game.room.pupil.live_steps import LiveSteps
from game.rules.inputs import Style
from game.rules.looks import look_by_name
from game.rules.run import Run
from tests import strategies
from tests.mazes import finished
from tests.rooms import JUNK, MAZE, carried_on, exchange, joined, open_round, pupil_id


def line(**fields):
    return Line("Ana", **{"round": "r", "attempt": "a"} | fields)


def watching(*lines, now=0):
    race = LiveRace("r", MAZE, 0.6)
    race.hear(lines, now)
    return race, race.runners["ana"]


@given(strategies.inputs(), st.sampled_from(Style), st.integers(0, 99))
def test_a_live_ghost_is_always_where_its_sender_was(inputs, style, seed):
    chance, sender, race = Random(seed), LiveSteps(), LiveRace("r", MAZE, 0.6)
    run = Run(MAZE, style, given := [])
    for now in range(inputs[-1][0] + 300):
        run.advance(min(now, inputs[-1][0] + 50))
        given += [one for one in inputs[len(given) :] if one[0] <= run.tick]
        sender.show("a", "Ana", "r", run)
        if chance.random() < 0.05 or now == inputs[-1][0] + 50:
            race.hear((one.line for one in sender.take()), now / 100)
        race.play(now / 100)
        assert all(one.attempts[0].run.tick <= run.tick for one in race.runners.values())
    ghost = race.runners[""].attempts[0].run
    assert (ghost.tick, ghost.cell, ghost.latest_step) == (run.tick, run.cell, run.latest_step)


def test_it_plays_its_delay_behind():
    race, runner = watching(line(tick=100), now=1)
    race.play(1.2)
    assert runner.attempts[0].time == pytest.approx(60)


def test_a_line_counts_once_it_is_whole(tmp_path):
    (tmp_path / "a").write_bytes(b"x" * 200_000 + b"\ngood\nha")
    tail = Tail(tmp_path / "a")
    assert [one for _ in range(6) for one in tail.read()][1:] == [b"good"]
    with (tmp_path / "a").open("ab") as file:
        file.write(b"lf\n")
    assert tail.read() == [b"half"]
    tail.file.close()


@pytest.mark.parametrize(
    "fields", ['"inputs":[[0,"fly"]]', '"inputs":[[5,"+up"],[4,"-up"]]', '"tick":-1']
)
def test_a_line_that_makes_no_sense_is_refused(fields):
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(f'{{"player":"Ana",{fields}}}', type=Line)


def test_a_line_after_a_gap_is_skipped():
    _, runner = watching(line(first=9999, tick=9), line(tick=5), line(first=9999, tick=9))
    assert [(one.reached, one.inputs) for one in runner.attempts] == [(5, [])]


def test_a_flood_of_inputs_goes_in_lines_of_which_a_batch_fits_one_read():
    sender, inputs = LiveSteps(), [(8_000_000 + n, "+right") for n in range(999)]
    run = Run(MAZE, Style.MANUAL, inputs)
    run.tick = 8_001_000
    sender.show("a", "pupil", "r", run)
    lines = [one.line for one in sender.take()]
    assert len(msgspec.json.encode([lines[0]] * 12)) < MAX_READ
    assert [one for line in lines for one in line.inputs] == inputs


def test_not_started_running_stuck_home_and_gone_are_told_apart():
    perfect = finished(MAZE)
    race, runner = watching(Line("Ana"))
    seen = [runner.status(0), runner.status(3.1)]
    for second in range(4, 14):
        race.hear([line(tick=second)], second)
        race.play(second)
        seen.append(runner.status(second))
    race.hear([line(attempt="b", tick=perfect.ticks, inputs=perfect.inputs)], 14)
    for frame in range(60):
        race.play(15 + frame / 60)
    order = [
        RunnerState.NOT_STARTED,
        RunnerState.GONE,
        RunnerState.RUNNING,
        RunnerState.STUCK,
        RunnerState.HOME,
    ]
    assert list(dict.fromkeys([*seen, runner.status(99)])) == order


def test_a_silent_ghost_freezes_and_then_fades():
    race, _ = watching(line(tick=20, inputs=finished(MAZE).inputs[:1]))
    for now in (1, 2.9, 3.1):
        race.play(now)
        (ghost,) = live_ghosts(race, now, look_by_name)
        assert (ghost.time, ghost.faded) == (20, now > 3)


def test_there_are_at_most_64_runners():
    race = LiveRace("r", MAZE, 0.6)
    race.hear((Line(f"Pupil {number}") for number in range(500)), 0)
    assert len(race.runners) == 64


def run_live(pupil, late=0):
    replay, (attempt, _) = finished(MAZE, late), pupil.begin()
    run = replay.start(MAZE)
    run.advance(10**6)
    pupil.show(attempt, run, False)
    return replay.ticks


def ghosts_of(pupil):
    races = [pupil.classmates(MAZE, now) for now in (1, 2, 3)]
    return [(one.name, one.attempts[0].run.tick) for one in races[0].runners.values()]


def test_classmates_see_this_rounds_runs_under_the_names_that_the_host_shows(any_host):
    pupils = ana, bo, rude = [joined(any_host, name) for name in ("Ana", "Bo", "Rude")]
    any_host.hide_pupil(pupil_id(any_host, "Rude"), True)
    for late in (50, 0):
        open_round(any_host)
        exchange(any_host, *pupils)
        bo.classmates(MAZE, 0)
        ticks, _ = run_live(ana, late), run_live(rude)
        exchange(any_host, *pupils)
        assert ghosts_of(bo) == [("Ana", ticks)]
    assert {one.player for one in any_host.heard if one.attempt} == {"Ana"}


def test_a_host_that_is_started_again_gets_the_run_so_far(any_host):
    ana = joined(any_host, "Ana")
    open_round(any_host)
    exchange(any_host, ana)
    ticks = run_live(ana)
    exchange(any_host, ana)
    any_host.kill()
    exchange(host := carried_on(any_host.again()), ana)
    assert [(one.first, one.tick) for one in host.heard if one.attempt] == [(0, ticks)]


def test_junk_in_the_live_files_shows_no_runner_and_each_round_empties_the_feed(host):
    ana, bo = joined(host, "Ana"), joined(host, "Bo")
    open_round(host)
    exchange(host, ana, bo)
    bo.classmates(MAZE, 0)
    ticks, feed = run_live(ana), host.folder / FROM_TEACHER / FEED_FILE
    (host.folder / TO_TEACHER / f"{host._admission.channel}-x.live").write_bytes(b"".join(JUNK))
    exchange(host, ana)
    with feed.open("ab") as file:
        forged = Line("Bo", host.view.round.id, "a", tick=9)
        file.write(write_batch(Signer(bytes(32)), [forged]) + b"".join(JUNK))
    bo.game.identity = ana.identity.__class__(player="Cy")
    bo.turn()
    assert ghosts_of(bo) == [("Ana", ticks)]
    open_round(host)
    assert feed.stat().st_size == 0


@pytest.mark.parametrize("ending", ["deleted", "hidden", "closed"])
def test_the_feed_shows_notepad_no_run_and_does_not_keep_it(host, ending):
    ana, feed = joined(host, "Ana"), host.folder / FROM_TEACHER / FEED_FILE
    open_round(host)
    exchange(host, ana)
    run_live(ana)
    exchange(host, ana)
    joined(host, "Bo")
    assert feed.stat().st_size
    assert not [word for word in (b'"Ana"', b'"tick"', b'"inputs"') if word in feed.read_bytes()]
    if ending == "closed":
        host.close()
    else:
        id = pupil_id(host, "Ana")
        host.delete(id) if ending == "deleted" else host.hide_pupil(id, True)
        exchange(host, ana)
    assert feed.stat().st_size == 0
