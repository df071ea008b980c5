"""The book, its password and its sealed copies."""

import errno
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pytest

from game import verify_replay
from game.cli.main import main
from game.errors import MazerunError
from game.room.book.database import BOOK_FILE
from game.room.book.markbook_file import save_markbook
from game.room.book.opening import PasswordError, Question, open_book
from game.room.book.sealing import read_copy, unseal
from game.rules.inputs import Category
from game.store import files
from tests.rooms import (
    PASSWORD,
    Teacher,
    exchange,
    hosting,
    joined,
    logged_in,
    markbook,
    next_lesson,
    open_round,
    places,
    points,
    pupil_id,
    put,
    restarted,
    wait,
)

YEAR = {"4b": {"Ana": 47, "Bo": 47}, "5a": {"Ana": 22, "Cy": 25}}


def won_by(host, *names):
    round = open_round(host)
    for late, name in enumerate(names):
        put(host, name, late, round=round.id)
    host.end_round()
    return exchange(host)


@pytest.fixture
def taught(host):
    for class_name, *order in (("4b", "Ana", "Bo"), ("5a", "Cy", "Ana"), ("4b", "Bo", "Ana")):
        next_lesson(host, class_name)
        won_by(host, *order)
    return host


def year(where):
    return {name: points(where, name) for name in YEAR}


def copies(host):
    return sorted((host.folder / "sealed").iterdir())


def asked(folder, password="", **more):
    with pytest.raises(PasswordError) as caught:
        open_book(folder, password, **more)
    return caught.value.question, caught.value.was_wrong


def test_a_password_is_chosen_once_and_this_log_in_remembers_it(tmp_path, home):
    assert asked(tmp_path / "room") == (Question.NEW_ROOM, False)
    assert not (tmp_path / "room").exists()
    hosting(tmp_path / "room").close()
    open_book(tmp_path / "room").book.close()
    everything = (path for path in tmp_path.rglob("*") if path.is_file())
    assert not [path for path in everything if PASSWORD.encode() in path.read_bytes()]


@pytest.mark.parametrize("killed", [False, True])
def test_with_the_teachers_folder_wiped_the_password_gives_back_every_lesson(taught, killed):
    taught.kill() if killed else taught.close()
    shutil.rmtree(taught.home)
    before = {path: path.read_bytes() for path in copies(taught)}
    assert asked(taught.folder) == (Question.OTHER_COMPUTER, False)
    assert asked(taught.folder, "wrong horse") == (Question.OTHER_COMPUTER, True)
    assert not taught.home.exists()
    shares = []
    host = Teacher(taught.folder, report=shares.append)
    view = exchange(host)
    assert (year(host), view.school_class.name, view.lesson_number, view.notes) == (
        YEAR,
        "4b",
        2,
        (),
    )
    assert all(verify_replay(host.book.path_of(one)).valid for one in view.results)
    assert len(shares) > 3 and shares == sorted(shares)
    assert {path: path.read_bytes() for path in copies(taught)} == before


def test_with_the_room_wiped_the_book_gives_it_back(taught, tmp_path):
    taught.close()
    shutil.rmtree(taught.folder)
    assert year(taught.folder) == YEAR
    host = hosting(taught.folder)
    assert "written again" in host.view.notes[0]
    host.close()
    assert year(hosting(taught.folder, home=tmp_path / "other pc")) == YEAR


@pytest.mark.parametrize(
    "harm", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[::-1])]
)
def test_a_copy_that_is_lost_or_damaged_between_lessons_is_written_again(taught, tmp_path, harm):
    taught.close()
    for path in copies(taught):
        harm(path)
    host = hosting(taught.folder)
    assert "written again" in wait(host, 3).notes[0]
    host.close()
    assert year(hosting(taught.folder, home=tmp_path / "other pc")) == YEAR


def test_two_computers_that_each_hosted_a_lesson_unseen_end_with_both(taught, tmp_path):
    taught.close()
    synced = shutil.copytree(taught.folder, tmp_path / "synced")
    for folder, home, order in (
        (taught.folder, taught.home, ("Di", "Bo")),
        (synced, tmp_path / "other pc", ("Di", "Ana")),
    ):
        next_lesson(host := hosting(folder, home=home), "4b")
        won_by(host, *order)
        host.close()
    for path in (synced / "sealed").iterdir():
        shutil.copy(path, taught.folder / "sealed" / f"{path.stem} (conflicted copy).sealed")
    for home in (taught.home, tmp_path / "other pc", tmp_path / "third pc"):
        host = hosting(taught.folder, home=home)
        assert points(host, "4b") == {"Ana": 69, "Bo": 69, "Di": 50}
        assert len(markbook(host, "4b").lessons) == 4
        host.close()


def test_a_copy_that_comes_late_is_taken_in_with_the_letter_that_waited_for_it(host, tmp_path):
    next_lesson(host, "4b")
    early = set(copies(host))
    ana = joined(host, "Ana")
    open_round(host)
    exchange(host, ana)
    host.close()
    ana.race()
    ana.turn()
    late = [
        path.rename(tmp_path / path.name)
        for path in set(copies(host)) - early
        if _has_round(host, path)
    ]
    second = hosting(host.folder, home=tmp_path / "other pc")
    assert (points(second), len(second.view.skipped)) == ({"Ana": 0}, 1)
    for path in late:
        path.rename(host.folder / "sealed" / path.name)
    assert (places(wait(second, 4).standings), second.view.skipped) == ([(1, "Ana")], {})


def _contents(host, path):
    return unseal(read_copy(path)[1], host.book.keys.passwords)


def _has_round(host, path):
    return any(fact.lesson for fact in _contents(host, path).facts)


def test_a_long_lesson_is_not_sealed_whole_for_each_new_result(host, monkeypatch):
    monkeypatch.setattr("game.room.book.copies._MOST_FACTS", 5)
    won_by(host, *"ABCDEFGH")
    before = set(copies(host))
    put(host, "A", 77)
    exchange(host)
    (new,) = set(copies(host)) - before
    assert len(_contents(host, new).facts) <= 5


@pytest.mark.parametrize("subject", ["pupil", "class"])
def test_what_is_deleted_leaves_the_book_and_its_copies_and_no_merge_brings_it_back(
    taught, tmp_path, subject
):
    doomed = next_lesson(taught, "6c").school_class.id
    won_by(taught, "Wolfeschlegel", "Bo")
    doomed = pupil_id(taught, "Wolfeschlegel") if subject == "pupil" else doomed
    taught.close()
    hosting(taught.folder, home=tmp_path / "other pc").close()
    backup = shutil.copytree(taught.folder / "sealed", tmp_path / "backup")
    host = hosting(taught.folder)
    host.delete(doomed)
    exchange(host)
    host.close()
    shutil.copytree(backup, taught.folder / "sealed", dirs_exist_ok=True)
    for home in (tmp_path / "other pc", taught.home, tmp_path / "third pc"):
        host = hosting(taught.folder, home=home)
        assert year(host) == YEAR
        assert ("6c" in [one.name for one in host.view.classes]) == (subject == "pupil")
        host.close()
        kept = [path.read_bytes() for path in home.rglob("*") if path.is_file()]
        kept += [repr(_contents(host, path)).encode() for path in copies(host)]
        assert not [data for data in kept if b"Wolfeschlegel" in data]


def test_a_new_password_seals_everything_afresh_and_other_computers_ask_for_it(taught, tmp_path):
    taught.close()
    hosting(taught.folder, home=tmp_path / "other pc").close()
    host = hosting(taught.folder)
    host.change_password("battery staple")
    exchange(host)
    host.close()
    with logged_in(tmp_path / "pupil"):
        assert asked(taught.folder, PASSWORD) == (Question.OTHER_COMPUTER, True)
    with logged_in(tmp_path / "other pc"):
        assert asked(taught.folder) == (Question.CHANGED, False)
        assert asked(taught.folder, PASSWORD) == (Question.CHANGED, True)
    assert year(Teacher(taught.folder, None, tmp_path / "other pc", "battery staple")) == YEAR


def test_whoever_has_the_book_can_set_a_new_password_without_knowing_the_last(taught, tmp_path):
    taught.close()
    other = hosting(taught.folder, home=tmp_path / "other pc")
    other.change_password("forgotten")
    exchange(other)
    other.close()
    exchange(host := Teacher(taught.folder, password="fresh start", overrule=True))
    host.close()
    assert year(Teacher(taught.folder, None, tmp_path / "third pc", "fresh start")) == YEAR


def test_another_room_that_is_put_in_the_folder_does_not_pass_for_the_teachers(taught, tmp_path):
    taught.close()
    shutil.rmtree(taught.folder)
    exchange(fake := Teacher(taught.folder, None, tmp_path / "pupil", "my own password"))
    fake.close()
    assert asked(taught.folder) == (Question.OTHER_ROOM, False)
    assert year(taught.folder) == year(Teacher(taught.folder, overrule=True)) == YEAR


@pytest.mark.parametrize(
    "harm",
    [
        lambda folder: (folder / BOOK_FILE).write_bytes(b"oops" * 999),
        lambda folder: (folder / BOOK_FILE).write_bytes((folder / BOOK_FILE).read_bytes()[:9000]),
        lambda folder: (folder / BOOK_FILE).write_bytes(
            (folder / BOOK_FILE).read_bytes().replace(b'"fact"', b'"oops"')
        ),
    ],
    ids=["junk", "cut short", "scribbled on"],
)
def test_a_damaged_book_is_set_aside_and_got_back_from_the_copies(taught, harm):
    taught.close()
    harm(taught.book.folder)
    if not (host := Teacher(taught.folder, password="")).sync().notes:
        assert host.damaged
        host.close()
        host = Teacher(taught.folder, password="", thorough=True)
    assert ("was damaged" in host.sync().notes[0], year(host)) == (True, YEAR)
    assert len(list(host.book.folder.glob("damaged-book*"))) == 1


def _set_aside_by_hosting(taught):
    book = taught.book.folder / BOOK_FILE
    book.write_bytes(b"oops" + book.read_bytes()[4:])
    hosting(taught.folder, home=taught.home).close()
    return next(book.parent.glob("damaged-book*")).read_bytes()


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_deleted_pupil_does_not_linger_in_a_book_that_was_set_aside(taught, tmp_path, elsewhere):
    won_by(taught, "Wolfeschlegel", "Bo")
    doomed = pupil_id(taught, "Wolfeschlegel")
    taught.close()
    assert b"Wolfeschlegel" in _set_aside_by_hosting(taught)
    host = hosting(taught.folder, home=tmp_path / "other pc" if elsewhere else taught.home)
    host.delete(doomed)
    exchange(host)
    host.close()
    hosting(taught.folder, home=taught.home).close()
    kept = [path.read_bytes() for path in taught.home.rglob("*") if path.is_file()]
    assert not [data for data in kept if b"Wolfeschlegel" in data]


def test_a_damaged_book_is_kept_if_the_pupil_was_deleted_before_the_damage(taught):
    won_by(taught, "Wolfeschlegel", "Bo")
    taught.delete(pupil_id(taught, "Wolfeschlegel"))
    exchange(taught)
    taught.close()
    kept = _set_aside_by_hosting(taught)
    assert (b"Ana" in kept, b"Wolfeschlegel" in kept) == (True, False)


def test_a_damaged_book_with_no_copies_is_reported_and_left_alone(taught):
    taught.close()
    shutil.rmtree(taught.folder / "sealed")
    (taught.book.folder / BOOK_FILE).write_bytes(b"oops" * 999)
    with pytest.raises(MazerunError, match="damaged, and the room has no sealed copies"):
        open_book(taught.folder)
    assert (taught.book.folder / BOOK_FILE).read_bytes() == b"oops" * 999


@pytest.mark.parametrize("wiped", [False, True])
def test_a_book_whose_keys_are_lost_needs_a_password_and_keeps_its_facts(taught, wiped):
    taught.close()
    (taught.book.folder / "keys.json").write_text("{oops")
    if wiped:
        shutil.rmtree(taught.folder)
    assert asked(taught.folder)[0] is (Question.NEW_ROOM if wiped else Question.OTHER_COMPUTER)
    assert year(hosting(taught.folder)) == YEAR


@pytest.mark.parametrize("seed", ["AAAA", "A" * 43 + "="])
def test_keys_that_are_not_the_rooms_own_are_got_back_with_the_password(taught, seed):
    taught.close()
    path = taught.book.folder / "keys.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"seed": seed}))
    assert asked(taught.folder) == (Question.OTHER_COMPUTER, False)
    assert year(hosting(taught.folder)) == YEAR


def test_lost_replays_come_back_from_the_copies(taught):
    taught.close()
    shutil.rmtree(taught.book.folder / "files")
    view = wait(host := hosting(taught.folder), 3)
    assert [verify_replay(host.book.path_of(one)).valid for one in view.results] == [True, True]


def test_a_room_whose_copies_have_not_arrived_is_not_begun_afresh(taught, tmp_path):
    taught.close()
    shutil.rmtree(taught.folder / "sealed")
    with pytest.raises(MazerunError, match="sealed copies are missing"):
        Teacher(taught.folder, home=tmp_path / "other pc")


def test_a_book_from_a_later_release_is_left_alone(taught):
    taught.close()
    with closing(sqlite3.connect(taught.book.folder / BOOK_FILE)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(MazerunError, match="update Mazerun"):
        open_book(taught.folder)


@pytest.mark.parametrize("full", ["book", "files", "room"])
def test_a_full_disk_is_named_and_loses_nothing(host, monkeypatch, full):
    ana = joined(host, "Ana")
    open_round(host)
    exchange(host, ana)
    for late in range(30):
        ana.race(late)
    ana.turn()
    host.end_round()
    replace, place = files._replace, host.folder if full == "room" else host.book.folder

    def no_space(temporary, path):
        if path.is_relative_to(place):
            raise OSError(errno.ENOSPC, "")
        replace(temporary, path)

    with monkeypatch.context() as patch:
        if full == "book":
            host.book.ask("PRAGMA max_page_count = 1")
        else:
            patch.setattr(files, "_replace", no_space)
        exchange(host, ana)
        assert "no space left" in host.room.trouble
        assert len(list(ana.home.rglob("*.letter"))) > 10
    host.book.ask("PRAGMA max_page_count = 99999")
    view = wait(host, 5, ana)
    assert (host.room.trouble, len(view.results), view.open_round) == ("", 30, None)
    assert not list(ana.home.rglob("*.letter"))


# The commands


def rows(capsys, *arguments):
    assert main([*map(str, arguments), "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("command", ["board", "markbook"])
def test_the_commands_work_with_the_book_or_the_password_and_say_why_not_otherwise(
    taught, tmp_path, capsys, monkeypatch, command
):
    def without_paths(found):
        return [{key: row[key] for key in row if key != "replay"} for row in found]

    own = rows(capsys, command, taught.folder)
    before = {path: path.read_bytes() for path in taught.folder.rglob("*") if path.is_file()}
    monkeypatch.setenv("MAZERUN_HOME", str(tmp_path / "pupil"))
    for password, why in (("", "sealed with its teacher's password"), ("guess", "not this room's")):
        monkeypatch.setenv("MAZERUN_PASSWORD", password)
        assert main([command, str(taught.folder)]) == 1
        out, err = capsys.readouterr()
        assert (out, why in err, "MAZERUN_PASSWORD" in err) == ("", True, True)
    monkeypatch.setenv("MAZERUN_PASSWORD", PASSWORD)
    assert without_paths(rows(capsys, command, taught.folder)) == without_paths(own) != []
    assert {path: path.read_bytes() for path in before} == before


def test_the_board_has_each_pupils_best_and_keeps_namesakes_apart(taught, capsys):
    put(taught, "Ed", 0, assisted=True)
    put(taught, "Bo", 50, category=Category.FIRST_SIGHT)
    exchange(taught)
    board = rows(capsys, "board", taught.folder)
    assert [(row["category"], row["rank"], row["player"], row["class"]) for row in board] == [
        ("first-sight", 1, "Bo", "4b"),
        ("set-seed", 1, "Ana", "4b"),
        ("set-seed", 1, "Bo", "4b"),
        ("set-seed", 1, "Cy", "5a"),
        ("set-seed", 4, "Ana", "5a"),
    ]
    assert [verify_replay(row["replay"]).ticks for row in board] == [row["ticks"] for row in board]


def test_the_commands_count_what_was_handed_in_since_the_host_closed(host, capsys):
    ana = joined(host, "Ana")
    host.close()
    ana.finish()
    ana.turn()
    assert [row["finished"] for row in rows(capsys, "markbook", host.folder)] == [1]
    assert len(exchange(restarted(host), ana).results) == 1


def test_the_markbook_command_has_a_row_for_everybody_who_joined(host, capsys):
    joined(host, "Idle;=1+1")
    won_by(host, "Rude", "Ana")
    host.hide_pupil(pupil_id(host, "Rude"), True)
    host.sync()
    found = rows(capsys, "markbook", host.folder)
    assert [(row["player"], row["points"], row["finished"]) for row in found] == [
        ("Ana", 25, 1),
        ("Idle;=1+1", 0, 0),
    ]
    main(["markbook", str(host.folder), "--format", "csv"])
    assert capsys.readouterr().out.endswith('Ana,25,1\r\n"Idle;\'=1+1",0,0\r\n')


def test_the_markbook_command_names_what_it_cannot_find(host, tmp_path, capsys):
    assert main(["markbook", str(host.folder), "--class", "9z"]) == 1
    assert main(["markbook", str(tmp_path)]) == 1
    problems = capsys.readouterr().err
    assert "the room has My class" in problems
    assert "is not a room" in problems


def test_the_saved_markbook_has_numbers_as_numbers_and_names_as_text(host):
    won_by(host, "=1+1", "{=A1}", "<r>x</r>")
    with zipfile.ZipFile(save_markbook(markbook(host))) as book:
        strings = ElementTree.fromstring(book.read("xl/sharedStrings.xml"))
        sheet = ElementTree.fromstring(book.read("xl/worksheets/sheet1.xml"))
    words = ["".join(one.itertext()) for one in strings]
    cells = [
        [words[int(cell[0].text)] if cell.get("t") == "s" else float(cell[0].text) for cell in row]
        for row in sheet.iterfind(".//{*}row")
    ]
    assert cells[1:] == [["<r>x</r>", 20, 1, 20], ["=1+1", 25, 1, 25], ["{=A1}", 22, 1, 22]]
