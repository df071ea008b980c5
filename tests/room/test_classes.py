import json
import zipfile
from xml.etree import ElementTree

import pytest

from game.cli.main import main
from game.errors import MazerunError
from game.room.bulletin import LessonPhase
from game.room.folder import FIRST_CLASS
from game.room.host import Host
from game.room.markbook import Mark, read_markbook
from game.room.markbook_file import save_markbook
from game.room.pupil import Pupil
from game.room.roster import find_roster, install_roster
from game.room.seat import Naming
from game.room.set_work import prepare_work
from game.room.standings import leaders
from game.room.whole_room import read_whole_room
from game.store.files import FileError
from game.store.levels import build_file, listing_of
from tests.mazes import finished
from tests.rooms import exchange, hand_in, joined, next_lesson, open_round, points, put, settled


def won_by(host, *names):
    round = open_round(host)
    for late, name in enumerate(names):
        put(host, name, late, round=round.id)
    host.end_round()
    return settled(host)


def test_a_new_lesson_starts_at_round_1_with_no_points_and_the_markbook_keeps_them(host):
    won_by(host, "Ana", "Bo")
    view = next_lesson(host)
    assert (view.lesson.number, view.lesson.rounds, view.totals, view.players) == (2, (), (), ())
    assert won_by(host, "Bo").lesson.latest.number == 1
    assert points(host.folder) == {"Ana": 25, "Bo": 45}


def test_a_lesson_in_which_nothing_happened_is_used_again(host):
    assert next_lesson(host).lesson.number == next_lesson(host).lesson.number == 1


def test_each_class_keeps_its_own_names_roster_and_hidden_names(host, clock):
    (host.folder / "roster.txt").write_text("Ana\nBo")
    next_lesson(host, "4b")
    host.hide_name("Sam", True)
    assert won_by(host, "Ana", "Sam").roster.names == ("Ana", "Bo")
    view = next_lesson(host, "5a")
    assert (view.school_class.pupils, view.roster.names) == ((), ())
    won_by(host, "Sam")
    assert (points(host.folder, "4B"), points(host.folder)) == ({"Ana": 25}, {"Sam": 25})
    assert sorted(one.player for one in read_whole_room(host.folder).results) == ["Ana", "Sam"]


@pytest.mark.parametrize("name", ["../..", "CON", "first class", "???", "a" * 40])
def test_a_classs_name_never_becomes_a_path(host, name):
    next_lesson(host, "4b")
    next_lesson(host, name)
    won_by(host, "Ana")
    assert len(list((host.folder / "classes").glob("*/class.json"))) == 2
    assert (points(host.folder, name), points(host.folder, "4b")) == ({"Ana": 25}, {})


def test_a_game_left_open_does_not_bring_its_name_into_the_next_class(host):
    pupil = joined(host, "Ana")
    next_lesson(host, "5a")
    exchange(host, pupil)
    hand_in(pupil)
    assert (exchange(host, pupil).players, pupil.naming) == ((), Naming.LEFT_OVER)
    assert len(read_whole_room(host.folder).results) == 1
    pupil.sit_down("Cy")
    assert exchange(host, pupil).players == ("Cy",)


@pytest.mark.parametrize("left_open", [False, True])
def test_a_pupil_who_arrives_before_the_teacher_waits_for_the_right_class(host, left_open):
    won_by(host, "Ana")
    if left_open:
        open_round(host)
    host.close()
    early = Pupil(host.folder)
    early.sit_down("Cy")
    early.pulse()
    early.sync()
    host = Host(host.folder)
    assert (exchange(host, early).phase, early.naming) == (LessonPhase.CHOOSING, Naming.WAITING)
    next_lesson(host, "5a")
    exchange(host, early)
    assert (points(host.folder, "My class"), points(host.folder)) == ({"Ana": 25}, {"Cy": 0})


def test_a_run_that_arrives_after_its_lesson_still_counts_there(host):
    round, pupil = open_round(host), joined(host, "Ana")
    next_lesson(host, "5a")
    exchange(host, pupil)
    hand_in(pupil, round=round.id)
    exchange(host, pupil)
    assert (points(host.folder, "My class"), points(host.folder)) == ({"Ana": 25}, {})


def test_a_name_on_a_second_seat_is_in_doubt_until_the_pupil_is_sure(host):
    first, second = joined(host, "Sam"), joined(host, "sam")
    assert (first.naming, second.naming) == (Naming.JOINED, Naming.TAKEN)
    second.sit_down("sam", sure=True)
    assert exchange(host, first, second).players == ("Sam",)
    assert first.naming is second.naming is Naming.JOINED


def test_of_two_who_take_a_name_at_the_same_moment_exactly_one_is_asked(host):
    pupils = joined(host, ""), joined(host, "")
    for pupil in pupils:
        pupil.sit_down("Sam")
        pupil.sync()
    exchange(host, *pupils)
    assert {pupil.naming for pupil in pupils} == {Naming.JOINED, Naming.TAKEN}


def test_a_pupil_who_is_sure_of_a_name_does_not_let_a_later_namesake_in(host):
    late = joined(host, "")
    sure = joined(host, "Sam", sure=True)
    late.sit_down("Sam")
    late.sync()
    exchange(host, late, sure)
    assert (sure.naming, late.naming) == (Naming.JOINED, Naming.TAKEN)


def test_a_roster_that_cannot_be_read_is_a_note_and_no_trouble(host, clock):
    (host.folder / "roster.xlsx").write_bytes(b"PK\3\4")
    clock.now += 5
    assert (host.sync().trouble, "as CSV" in host.sync().roster.note) == ("", True)


def test_set_work_reaches_pupils_and_their_progress_reaches_the_markbook(host, tmp_path):
    (tmp_path / "a.toml").write_text("width = 5\nheight = 4")
    host.set_work(prepare_work("Ours", [listing_of(tmp_path / "a.toml")] * 4))
    pupil = joined(host, "Ana")
    mazes = [build_file(listing.open()) for listing in pupil.news.work_levels]
    assert len({listing.origin for listing in pupil.news.work_levels}) == 4
    pupil.seat.tried = tuple(maze.fingerprint for maze in mazes[:3])
    hand_in(pupil, 0, mazes[1], assisted=True)
    for late, assisted in ((90, False), (0, True), (40, False)):
        hand_in(pupil, late, mazes[2], assisted=assisted)
    exchange(host, pupil)
    book = read_markbook(host.folder)
    marks = [book.pupils[0].marks.get(level.fingerprint) for level in book.work.levels]
    assert marks == [Mark(), Mark(hinted=True), Mark(finished(mazes[2], 40).ticks), None]
    assert book.pupils[0].finished == 2


def test_the_markbook_command_has_a_row_for_everybody_who_joined(host, capsys):
    joined(host, "Idle;=1+1")
    host.hide_name("Rude", True)
    won_by(host, "Rude", "Ana")
    assert main(["markbook", str(host.folder), "--format", "json"]) == 0
    rows = [
        (row["player"], row["points"], row["finished"])
        for row in json.loads(capsys.readouterr().out)
    ]
    assert rows == [("Ana", 25, 1), ("Idle;=1+1", 0, 0)]
    main(["markbook", str(host.folder), "--format", "csv"])
    assert capsys.readouterr().out.endswith('Ana,25,1\r\n"Idle;\'=1+1",0,0\r\n')


def test_the_markbook_command_names_what_it_cannot_find(host, tmp_path, capsys):
    assert main(["markbook", str(host.folder), "--class", "9z"]) == 1
    assert main(["markbook", str(tmp_path)]) == 1
    problems = capsys.readouterr().err
    assert "the room has My class" in problems
    assert "is not a room" in problems


def test_the_saved_markbook_has_numbers_as_numbers_and_names_as_text(host):
    won_by(host, "=1+1", "{=A1}")
    with zipfile.ZipFile(save_markbook(read_markbook(host.folder))) as book:
        words = [
            one.text
            for one in ElementTree.fromstring(book.read("xl/sharedStrings.xml")).iterfind(".//{*}t")
        ]
        sheet = ElementTree.fromstring(book.read("xl/worksheets/sheet1.xml"))
    cells = [
        [words[int(cell[0].text)] if cell.get("t") == "s" else float(cell[0].text) for cell in row]
        for row in sheet.iterfind(".//{*}row")
    ]
    assert cells[1:] == [["=1+1", 25, 1, 25], ["{=A1}", 20, 1, 20]]


def test_a_markbook_is_never_a_part(host, monkeypatch):
    won_by(host, "Ana", "Bo")

    def locked(path, limit):
        raise FileError("it cannot be read")

    monkeypatch.setattr("game.room.verified_runs.read_file", locked)
    with pytest.raises(MazerunError, match="cannot be read"):
        read_markbook(host.folder)


def test_the_open_round_is_read_first_and_no_points_show_until_all_is_read(host, monkeypatch):
    won_by(host, *(f"Pupil {number}" for number in range(5)))
    round = open_round(host)
    for late in range(2):
        put(host, f"Now {late}", late, round=round.id)
    host.close()
    monkeypatch.setattr("game.room.sitting._READING_SECONDS", -1)
    host = Host(host.folder)
    views = [host.sync() for _ in range(7)]
    assert [view.standings and len(view.standings) for view in views[:3]] == [None, 2, 2]
    assert [view.totals and len(view.totals) for view in views[-2:]] == [None, 7]
    assert [view.read for view in views] == [(done, 7) for done in range(1, 8)]


@pytest.mark.parametrize("other", ["roster - Copy.csv", "roster-2025.csv", "Roster (1).txt"])
def test_a_copy_of_the_roster_does_not_win_and_is_named(tmp_path, other):
    (tmp_path / other).write_text("Old")
    assert find_roster(tmp_path, FIRST_CLASS) == (("Old",), "")
    (tmp_path / "roster.csv").write_text("New")
    names, note = find_roster(tmp_path, FIRST_CLASS)
    assert (names, other in note) == (("New",), True)


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("Ad\nBo\nCy", True),
        ("Bo\nAd\nCy", True),
        ("Ad,4b\nBo,4b", True),
        ("Bo\nCy\nAd", False),
        ("Name\nAd\nBo", False),
        ("Ad,Soyad\nBo,Lee", False),
        ("", False),
    ],
)
def test_a_heading_that_could_be_a_child_is_named(tmp_path, text, doubted):
    (tmp_path / "roster.csv").write_text(text)
    note = find_roster(tmp_path, FIRST_CLASS).note
    assert note.startswith("'Ad' in roster.csv was read as a heading") if doubted else not note


def test_two_rosters_with_no_plain_name_are_not_guessed_between(tmp_path):
    for year in (2025, 2026):
        (tmp_path / f"roster-{year}.csv").write_text("Ana")
    with pytest.raises(MazerunError, match=r"name one roster\.csv"):
        find_roster(tmp_path, FIRST_CLASS)


def test_a_dropped_roster_replaces_the_old_one_and_keeps_it(host, tmp_path):
    for text in ("Ana", "Surname;First name\nLee;Sam\nWąs;Łucja, B"):
        (tmp_path / "list.csv").write_text(text, "utf-8")
        install_roster(host.folder, FIRST_CLASS, tmp_path / "list.csv")
    assert find_roster(host.folder, FIRST_CLASS) == (("Sam Lee", "Łucja, B Wąs"), "")
    assert len(list(host.folder.rglob("earlier-roster.csv"))) == 1


@pytest.mark.parametrize("pupils", range(2, 65))
def test_the_projector_never_has_a_place_for_the_last(pupils):
    assert 1 <= leaders(pupils) < pupils
