"""Files are lost, hosts collide, and an upgrade is cut short. No point is lost."""

import json
import os
import shutil
from pathlib import Path

import pytest

from game.formats.drawing.writer import maze_text
from game.room.bulletin import BULLETIN_FILE
from game.room.folder import FIRST_CLASS
from game.room.host import Host
from game.room.host_view import Role
from game.room.pupil import Pupil
from game.room.set_work import prepare_work
from game.store import files
from game.store.files import write_file
from game.store.levels import find_levels
from tests.mazes import coded, drawn
from tests.rooms import (
    Time,
    exchange,
    hand_in,
    hosting,
    joined,
    next_lesson,
    open_round,
    places,
    points,
    put,
    restarted,
    settled,
)

KEPT = Path(__file__).parents[1] / "kept" / "format-1"
POINTS = {"Ana": 45, "Bo": 45}


@pytest.fixture
def played(host):
    next_lesson(host, "4b")
    next_lesson(host, "5a")
    for order in (("Ana", "Bo"), ("Bo", "Ana")):
        round = open_round(host)
        for late, name in enumerate(order):
            put(host, name, late, round=round.id)
    host.end_round()
    host.sync()
    return host


@pytest.mark.parametrize(
    "damage", [Path.unlink, lambda path: path.write_text("{oops")], ids=["lost", "damaged"]
)
@pytest.mark.parametrize(
    "name",
    [
        "room.json",
        "classes/5a/class.json",
        "classes/5a/*/lesson.json",
        "classes/5a/*/round-1-*",
        "bulletin.jsonl",
    ],
)
def test_no_one_file_costs_a_class_its_points(played, name, damage):
    played.close()
    (path,) = played.folder.glob(name)
    damage(path)
    assert points(played.folder, "5a") == POINTS
    host = Host(played.folder)
    host.take_over()
    host.sync()
    assert bool(host.sync().notes) == (path.suffix == ".json" and "round" not in name)
    assert {one.id for one in host.sync().classes} == {FIRST_CLASS, "5a"}
    assert {total.player: total.points for total in settled(host).totals} == POINTS


def test_a_file_damaged_during_a_lesson_is_set_aside_once_and_written_back(played, monkeypatch):
    (played.folder / "room.json").write_text("{oops")
    replace = files._replace

    def locked(temporary, path):
        if path.name == "room.json":
            raise PermissionError(13, "Permission denied")
        replace(temporary, path)

    with monkeypatch.context() as patch:
        patch.setattr(files, "_replace", locked)
        assert all(played.sync().trouble for _ in range(5))
    assert played.sync().trouble == ""
    assert [path.read_text() for path in played.folder.glob("room-damaged*")] == ["{oops"]
    assert points(played.folder) == POINTS


def test_runs_that_are_deleted_during_a_lesson_are_put_back(played):
    next((played.folder / "runs").rglob("*.json")).unlink()
    played.sync()
    shutil.rmtree(played.folder / "runs")
    view = played.sync()
    assert (view.trouble, "put back" in view.notes[0], points(played.folder)) == ("", True, POINTS)


def test_runs_deleted_between_lessons_are_reported_and_the_host_goes_on(played):
    played.close()
    shutil.rmtree(played.folder / "runs")
    host = hosting(played.folder)
    assert "was deleted" in host.sync().notes[0]
    put(host, "Ana", 0, round=open_round(host).id)
    assert places(host.sync().standings) == [(1, "Ana")]


@pytest.mark.parametrize("name", ["work-*", "*/round-3-*"])
def test_what_pupils_fetch_is_put_back_or_else_reported(played, name):
    played.set_work(prepare_work("Ours", find_levels()[:1]))
    open_round(played)
    (path,) = (played.folder / "classes" / "5a").glob(name)
    path.unlink()
    news = joined(played, "Cy").news
    assert (news.work.name, news.round_file.round.number) == ("Ours", 3)
    played.close()
    path.unlink()
    host = hosting(played.folder)
    assert "was lost" in host.sync().notes[0]
    assert "Di" in exchange(host, joined(host, "Di")).players


def test_a_share_that_blinks_does_not_empty_the_board(played, monkeypatch):
    before, listdir = played.sync().totals, os.listdir
    monkeypatch.setattr(
        os, "listdir", lambda path: [] if "runs" in Path(path).parts else listdir(path)
    )
    monkeypatch.setattr("game.room.folder.is_folder", lambda path: "runs" not in path.parts)
    view = played.sync()
    assert (bool(view.trouble), view.totals) == (True, before)


@pytest.mark.skipif(os.name == "nt", reason="Windows replaces no file that is open")
def test_a_bulletin_that_is_replaced_is_written_again(host, clock):
    write_file(path := host.folder / BULLETIN_FILE, path.read_bytes())
    clock.now += 5
    round = open_round(host)
    assert joined(host, "Ana").news.bulletin.round == round


def test_a_torn_bulletin_lets_no_second_host_in(host):
    with (host.folder / BULLETIN_FILE).open("r+b") as file:
        file.seek(170)
        file.write(b"torn")
    assert Host(host.folder).sync().role is Role.OPENING


def test_large_rounds_make_no_file_large(host):
    maze = drawn(maze_text(coded("120x120:a")))
    for _ in range(34):
        open_round(host, maze=maze)
    assert len(restarted(host).sync().lesson.rounds) == 34
    assert max(path.stat().st_size for path in host.folder.rglob("*.json")) < 2 * len(
        maze_text(maze)
    )


def test_a_second_host_must_take_the_room_over_and_the_first_is_told(host):
    round, second = open_round(host), Host(host.folder, Time())
    assert second.sync().role is Role.OPENING
    host.beat()
    second.end_round()
    assert (second.sync().role, host.sync().lesson.open_round) == (Role.SECOND, round)
    second.take_over()
    assert (second.sync().role, host.sync().role) == (Role.HOSTING, Role.REPLACED)
    host.beat()
    assert joined(second, "Ana").news.bulletin.round.open is False


def test_a_host_that_crashed_is_replaced_unasked_and_its_clock_carries_on(host, clock):
    open_round(host, seconds=60)
    clock.now += 23
    host.sync()
    again = Host(host.folder, clock)
    again.sync()
    clock.now += 4
    assert again.sync().role is Role.HOSTING
    assert again.clock.left(again.sync().lesson.latest) == 40


def test_a_round_ends_at_its_limit_not_counting_eyes_up_and_can_be_reopened(host, clock):
    open_round(host, seconds=60)
    for eyes_up, seconds in ((True, 500), (False, 62)):
        host.call_eyes_up(eyes_up)
        host.sync()
        clock.now += seconds
        assert host.sync().lesson.open_round
    clock.now += 1
    assert not host.sync().lesson.open_round
    host.reopen_round()
    host.sync()
    clock.now += 500
    assert host.sync().lesson.open_round


@pytest.fixture
def old_room(tmp_path):
    """Three rounds, a hidden name and a hidden run. Cy's winning run is still in an outbox."""
    return shutil.copytree(KEPT / "lesson" / "room", tmp_path / "old")


OLD_POINTS = {"Ana": 70, "Bo": 45, "Cy": 17}


def assert_whole(folder):
    host = Host(folder)
    host.take_over()
    view = settled(host)
    host.close()
    assert [(one.number, one.kind.value, one.open) for one in view.lesson.rounds] == [
        (1, "first-sight", False),
        (2, "best-time", False),
        (3, "best-time", True),
    ]
    assert {total.player: total.points for total in view.totals} == points(folder) == OLD_POINTS
    assert (view.school_class.hidden_names, len(view.classes), view.notes) == (("rude",), 1, ())


def test_a_released_room_is_one_class_with_one_lesson(old_room):
    before = (old_room / "room.json").read_bytes()
    assert (points(old_room), (old_room / "room.json").read_bytes()) == (OLD_POINTS, before)
    assert_whole(old_room)
    assert json.loads((old_room / "room.json").read_bytes())["format"] == 2


class Killed(BaseException):
    pass


@pytest.mark.parametrize("writes", range(8))
def test_an_upgrade_may_be_killed_before_any_of_its_writes(old_room, writes, monkeypatch):
    replace, left = files._replace, [writes]

    def dying(temporary, path):
        left[0] -= 1
        if left[0] < 0:
            raise Killed
        replace(temporary, path)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(files, "_replace", dying)
        Host(old_room).sync()
    assert points(old_room) == OLD_POINTS
    assert_whole(old_room)


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_run_waiting_in_a_released_outbox_reaches_its_round(old_room, home, upgraded):
    shutil.copytree(KEPT / "lesson" / "outbox", home / "outbox")
    if upgraded:
        next_lesson(hosting(old_room), "5a")
    pupil = Pupil(old_room)
    pupil.pulse()
    pupil.sync()
    assert points(old_room, "My class") == {"Ana": 65, "Bo": 45, "Cy": 42}
    assert not list(home.rglob("*.json"))


def test_a_pupil_can_race_in_a_released_room_that_nobody_has_upgraded(old_room):
    pupil = Pupil(old_room)
    pupil.sit_down("Di")
    pupil.pulse()
    hand_in(pupil, 500, pupil.news.round_file.maze(), round=pupil.news.bulletin.round.id)
    pupil.sync()
    assert points(old_room)["Di"] == 20


def test_a_released_room_that_lost_its_room_file_gets_its_rounds_from_the_runs(old_room):
    (old_room / "room.json").unlink()
    view = hosting(old_room).sync()
    assert [one.kind.value for one in view.lesson.rounds] == [
        "first-sight",
        "best-time",
        "best-time",
    ]
    assert "worked out from the runs" in view.notes[0]
    assert points(old_room).keys() == {"Ana", "Bo", "Cy", "Rude"}


def test_a_damaged_released_room_file_is_reported_and_left_alone(old_room):
    (old_room / "room.json").write_text("{oops")
    assert "Move it away" in Host(old_room).sync().trouble
    assert (old_room / "room.json").read_text() == "{oops"


def test_a_released_room_file_past_that_releases_own_limit_opens(old_room):
    with (old_room / "room.json").open("ab") as file:
        file.write(b" " * (65 * 2**20))
    assert_whole(old_room)
