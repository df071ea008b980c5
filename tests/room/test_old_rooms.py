"""Rooms and outboxes that the releases wrote open with the same points, progress and boards."""

import json
import shutil
from pathlib import Path

import pytest

from game import verify_replay
from game.cli.main import main
from game.errors import MazerunError
from game.formats.replay_file import read_replay, write_replay
from game.maze.level import Level
from game.room.book.database import Book
from game.room.book.old_room import OldRoom
from game.room.book.upgrade import old_files_folder
from game.room.model.markbook import LevelProgress
from game.room.model.messages import LessonPhase
from game.room.pupil.connection import join_folder
from game.room.teacher.commands import RoundPlan
from game.store import files
from tests.mazes import coded, finished
from tests.rooms import (
    MAZE,
    Desk,
    Teacher,
    exchange,
    hosting,
    joined,
    markbook,
    next_lesson,
    places,
    points,
    restarted,
    wait,
)

KEPT = Path(__file__).parents[1] / "kept"
TERM = KEPT / "format-2" / "term"
PRINTED = json.loads((TERM / "printed.json").read_bytes())
"""This is what the release itself printed for the room."""
OLD_POINTS = {"Ana": 70, "Bo": 45, "Cy": 17}


@pytest.fixture
def first(tmp_path):
    """Three rounds, a hidden name and a hidden run. Cy's winning run is still in an outbox."""
    return shutil.copytree(KEPT / "format-1" / "lesson" / "room", tmp_path / "old")


@pytest.fixture
def second(tmp_path):
    """Two classes and three lessons. Its host was killed with 200 seconds of a round left."""
    return shutil.copytree(TERM / "room", tmp_path / "old")


def printed(room, capsys):
    def run(*arguments):
        assert main([*map(str, arguments), "--format", "json"]) == 0
        return json.loads(capsys.readouterr().out)

    board = run("board", room)
    assert all(verify_replay(row.pop("replay")).ticks == row["ticks"] for row in board)
    found = {"board": [{key: row[key] for key in row if key != "class"} for row in board]}
    for name in ("4b", "5a"):
        rows = run("markbook", room, "--class", name)
        found[name] = [{key: row[key] for key in PRINTED[name][0]} for row in rows]
    return found


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_a_room_prints_the_same_before_the_book_with_it_and_from_its_copies(
    second, capsys, home, monkeypatch
):
    assert (printed(second, capsys), contents(second)) == (PRINTED, contents(TERM / "room"))
    exchange(host := Teacher(second))
    assert printed(second, capsys) == PRINTED
    host.end_lesson()
    exchange(host)
    host.close()
    shutil.rmtree(home)
    monkeypatch.setenv("MAZERUN_PASSWORD", "correct horse")
    assert printed(second, capsys) == PRINTED


def test_an_open_round_stays_open_with_its_clock_and_the_set_work_with_its_progress(second):
    view = exchange(host := Teacher(second))
    assert (view.phase, view.school_class.name, view.lesson_number) == (LessonPhase.ON, "4b", 2)
    assert host.clock.left(view.open_round) == 200
    book = markbook(host)
    done, begun = (book.pupils[0].levels_done[level.fingerprint] for level in book.works[-1].levels)
    assert (bool(done.ticks), begun) == (True, LevelProgress())
    idle = joined(host, "Idle")
    idle.race(0, idle.news.round_level.maze(view.round.fingerprint))
    assert places(exchange(host, idle).standings) == [(1, "Idle"), (2, "Sam"), (3, "Ana")]
    assert len(idle.news.work_levels) == 2


def test_the_plain_files_leave_the_share_when_the_first_lesson_has_ended(second):
    exchange(host := Teacher(second))
    next_lesson(host, "5a")
    host.close()
    assert not {"classes", "runs", "players"} & {path.name for path in second.iterdir()}
    kept, before = contents(old_files_folder(host.book)), contents(TERM / "room")
    assert kept == before


def test_they_stay_until_then_and_until_a_sealed_copy_has_been_read_back(first, monkeypatch):
    host = hosting(first)
    assert (first / "runs").exists()
    with monkeypatch.context() as patch:
        patch.setattr("game.room.book.copies.unseal", lambda *_: None)
        host.end_lesson()
        exchange(host)
        assert ("read back" in host.room.trouble, (first / "runs").exists()) == (True, True)
    exchange(host)
    assert not (first / "runs").exists()


def assert_whole(folder):
    view = exchange(host := Teacher(folder))
    host.close()
    assert [(one.number, one.kind.value, one.open) for one in view.rounds] == [
        (1, "first-sight", False),
        (2, "best-time", False),
        (3, "best-time", True),
    ]
    assert {total.player: total.points for total in view.totals} == points(folder) == OLD_POINTS
    assert [one.name for one in view.pupils if one.hidden] == ["Rude"]
    assert (len(view.classes), view.phase) == (1, LessonPhase.ON)


def test_a_copy_of_a_classs_folder_counts_no_run_twice(second, capsys):
    for folder in list((second / "classes").iterdir()):
        shutil.copytree(folder, folder.with_name(f"Copy of {folder.name}"))
    assert printed(second, capsys) == PRINTED


@pytest.mark.parametrize("field", ["number", "seconds", "time_limit"])
@pytest.mark.parametrize("value", [-1, 10**30])
def test_a_number_that_no_round_can_have_does_not_damage_the_book(second, capsys, field, value):
    for path in second.rglob("lesson.json"):
        lesson = json.loads(path.read_bytes())
        lesson["rounds"] = [one | {field: value} for one in lesson["rounds"]]
        path.write_text(json.dumps(lesson))
    exchange(host := Teacher(second))
    assert (host.room.trouble, printed(second, capsys)) == ("", PRINTED)


def test_a_file_that_claims_a_later_format_does_not_keep_the_plain_files_on_the_share(second):
    exchange(host := Teacher(second))
    (next(second.glob("classes/*/lesson-*")) / "round-x.json").write_text('{"format": 9}')
    host.end_lesson()
    exchange(host)
    assert (host.room.trouble, (second / "classes").exists()) == ("", False)


def test_a_room_in_format_1_is_one_class_with_one_lesson(first):
    assert points(first) == OLD_POINTS
    assert_whole(first)
    assert json.loads((first / "room.json").read_bytes())["format"] == 3


class Killed(BaseException):
    pass


@pytest.mark.parametrize("writes", range(0, 22))
def test_an_upgrade_may_be_killed_before_any_of_its_writes(first, writes, monkeypatch):
    left, hosts = [writes], []

    def dying(step):
        def then(*arguments):
            left[0] -= 1
            if left[0] < 0:
                raise Killed
            return step(*arguments)

        return then

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(files, "_replace", dying(files._replace))
        patch.setattr(Book, "writing", dying(Book.writing))
        hosts.append(Teacher(first))
        exchange(hosts[0])
    for host in hosts:
        host.kill()
    assert points(first) == OLD_POINTS
    assert_whole(first)


@pytest.mark.parametrize("room", ["first", "second"])
def test_old_files_that_come_back_change_nothing(request, room):
    backup = contents(folder := request.getfixturevalue(room))
    host = hosting(folder)
    ed = joined(host, "Ed")
    ed.say_if_in_class(True)
    exchange(host, ed)
    ed.race(0, ed.news.round_level.maze(host.view.round.fingerprint))
    host.end_lesson()
    exchange(host, ed)
    before = points(host)
    host.close()
    for path, data in backup.items():
        files.write_file(folder / path, data)
    assert points(folder) == points(hosting(folder)) == before != OLD_POINTS
    assert before["Ed"] == 25


def test_a_room_file_in_format_1_beside_later_classes_wipes_none_of_them(second, capsys):
    (second / "room.json").write_text('{"format":1}')
    assert printed(second, capsys) == PRINTED


@pytest.mark.parametrize(
    "name", ["room.json", "classes/*/*/lesson.json", "classes/*/*/round-*", "classes/*/work-*"]
)
@pytest.mark.parametrize("harm", ["lost", "damaged", "doubled"])
def test_no_one_kind_of_file_costs_an_old_room_its_points(second, capsys, name, harm):
    for path in list(second.glob(name)):
        if harm == "doubled":
            shutil.copy(path, path.with_stem(f"{path.stem} (conflicted copy)"))
        else:
            path.unlink() if harm == "lost" else path.write_text("{oops")
    assert printed(second, capsys) == PRINTED
    exchange(Teacher(second))
    assert printed(second, capsys) == PRINTED


def test_a_lesson_that_a_sync_tool_delivers_after_the_upgrade_still_counts(
    second, tmp_path, capsys
):
    (lesson,) = second.glob("classes/first-class/lesson-1-*")
    lesson.rename(tmp_path / "late")
    exchange(host := Teacher(second))
    assert points(host)["Sam"] == 25
    (tmp_path / "late").rename(lesson)
    host.end_lesson()
    exchange(host)
    assert points(host) == {row["player"]: row["points"] for row in PRINTED["4b"]}


def test_a_run_that_is_put_among_the_old_files_after_the_upgrade_does_not_count(first):
    host = hosting(first)
    for path in list((first / "runs").iterdir()):
        path.with_stem(f"{path.stem}x").write_bytes(path.read_bytes().replace(b'"Ana"', b'"Cheat"'))
    host.end_lesson()
    exchange(host)
    assert points(restarted(host)) == OLD_POINTS


@pytest.mark.parametrize("later", [False, True])
def test_a_run_waiting_in_an_outbox_of_format_1_reaches_its_round(first, tmp_path, later):
    shutil.copytree(KEPT / "format-1" / "lesson" / "outbox", tmp_path / "cy" / "outbox")
    other = hosting(tmp_path / "other")
    assert wait(other, 2, Desk(other, tmp_path / "cy")).results == ()
    host = hosting(first)
    if later:
        next_lesson(host, "5a")
    wait(host, 2, Desk(host, tmp_path / "cy"))
    assert points(first, "My class") == {"Ana": 65, "Bo": 45, "Cy": 42}
    assert not list((tmp_path / "cy" / "outbox").rglob("*.json"))


def test_a_run_waiting_in_an_outbox_of_format_2_reaches_its_round(second, tmp_path):
    shutil.copytree(TERM / "outbox", tmp_path / "ana" / "outbox")
    host = hosting(second)
    assert places(wait(host, 2, Desk(host, tmp_path / "ana")).standings) == [(1, "Ana"), (2, "Sam")]


def test_an_old_outbox_is_no_way_to_spoil_a_try_or_to_enter_a_new_round(first, tmp_path):
    host = hosting(first)
    winner = read_replay(host.book.file_of(markbook(host).rounds[0][0][1][0].result))
    host.start_round(MAZE, RoundPlan(host.view.rounds[0].kind))
    outbox = tmp_path / "cheat" / "outbox" / "anywhere"
    files.write_file(outbox / "a.json", write_replay(winner).replace(b":false", b":true"))
    files.write_file(
        outbox / "b.json", write_replay(finished(MAZE, player="Cy", round=host.sync().round.id))
    )
    wait(host, 2, Desk(host, outbox.parents[1]))
    assert points(host) == OLD_POINTS


def test_a_room_that_lost_its_room_file_gets_its_rounds_from_the_runs(first):
    (first / "room.json").unlink()
    view = hosting(first).sync()
    assert [one.kind.value for one in view.rounds] == ["first-sight", "best-time", "best-time"]
    assert "worked out from the runs" in view.notes[0]
    assert points(first).keys() == {"Ana", "Bo", "Cy", "Rude"}


def test_a_damaged_room_file_in_format_1_is_reported_and_left_alone(first):
    (first / "room.json").write_text("{oops")
    with pytest.raises(MazerunError, match="Move it away"):
        Teacher(first)
    assert (first / "room.json").read_text() == "{oops"


def test_a_room_file_past_its_own_releases_limit_opens(first):
    with (first / "room.json").open("ab") as file:
        file.write(b" " * (65 * 2**20))
    assert_whole(first)


def test_a_run_that_cannot_be_opened_just_now_stops_the_reading(first, monkeypatch):
    def locked(path, limit):
        if path.parent.name == "runs":
            raise files.FileError("it cannot be read")
        return files.read_file(path, limit)

    monkeypatch.setattr("game.room.book.old_files.read_file", locked)
    with pytest.raises(MazerunError, match="cannot be read"):
        points(first)


def test_in_a_plain_folder_bad_files_are_named_and_a_copy_counts_once(tmp_path):
    (runs := tmp_path / "runs").mkdir()
    good = write_replay(finished(MAZE, player="Ana"))
    huge = finished(MAZE, level=Level(width=501, height=500, seed="a"))
    bad = {
        "junk.json": (b"\xff\x00", "unreadable"),
        "half.json": (good[:99], "cut short"),
        "large.json": (b" " * (8 * 2**20 + 1), "8 MB"),
        "huge.json": (write_replay(huge), "250,000 cells"),
        "newer.json": (good.replace(b'"rules":1', b'"rules":99'), "newer version"),
        "liar.json": (good.replace(b'"ticks":', b'"ticks":1'), "wrong time"),
    }
    for name, data in {
        "A.JSON": good,
        "copy.json": good,
        **{n: d for n, (d, _) in bad.items()},
    }.items():
        (runs / name).write_bytes(data)
    (runs / "folder.json").mkdir()
    old = OldRoom(tmp_path)
    assert (len(old.paths), {path.name for path in old.skipped}) == (1, {*bad, "folder.json"})
    assert all(why in old.skipped[runs / name] for name, (_, why) in bad.items())


def test_a_plain_folder_takes_runs_and_has_them_when_it_is_first_hosted(tmp_path):
    (folder := tmp_path / "plain").mkdir()
    game = join_folder(folder)
    game.pulse()
    game.addressed(finished(coded("3x3:a"), player="Ana"))()
    game.sync()
    assert (game.waiting, len(list(folder.glob("runs/*.json")))) == (0, 1)
    assert [row.finished for row in markbook(hosting(folder)).pupils] == [1]


def test_a_run_for_a_room_that_is_wiped_just_now_waits_for_its_host(host):
    (first := Desk(host)).turn()
    first.link.close()
    host.close()
    shutil.rmtree(host.folder)
    host.folder.mkdir()
    (pupil := Desk(host, first.home)).give_name("Ana")
    pupil.finish()
    pupil.turn()
    assert (pupil.waiting, list(host.folder.iterdir())) == (1, [])
    wait(host := hosting(host.folder), 2, pupil)
    assert [one.name for one in host.book.facts("class = ''") if hasattr(one, "name")] == ["Ana"]
