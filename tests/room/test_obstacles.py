"""Nothing that is put in the room's way keeps the host from opening, or from sealing a result."""

import os
import shutil

import pytest

from game.errors import MazerunError
from game.room.book.database import Book
from game.room.book.opening import open_book
from game.room.model.facts import Gone
from game.store import files
from tests.rooms import (
    Teacher,
    exchange,
    hosting,
    joined,
    next_lesson,
    open_round,
    points,
    pupil_id,
    put,
    wait,
)


@pytest.fixture
def taught(host):
    next_lesson(host, "4b")
    put(host, "Ana", 0, round=open_round(host).id)
    exchange(host)
    host.close()
    return host


def copies(host):
    return sorted((host.folder / "sealed").iterdir(), key=lambda path: path.stat().st_size)


def assert_lesson_goes_on(host, tmp_path):
    bo = joined(host, "Bo", sure=True)
    bo.say_if_in_class(True)
    wait(host, 3, bo)
    bo.race(5)
    wait(host, 5, bo)
    assert (host.room.trouble, list(bo.home.rglob("*.letter"))) == ("", [])
    host.close()
    assert points(hosting(host.folder, home=tmp_path / "other pc")) == {"Ana": 25, "Bo": 22}


@pytest.mark.parametrize("what", ["sealed/*", "room.json", "from-teacher/*"])
def test_a_format_number_that_is_edited_is_damage_like_any_other(taught, tmp_path, what):
    for path in taught.folder.glob(what):
        path.write_bytes(path.read_bytes().replace(b'"format":3', b'"format":4'))
    (taught.folder / "sealed" / "note.sealed").write_text('{"format": 9}')
    assert_lesson_goes_on(hosting(taught.folder), tmp_path)


def test_a_copy_that_a_later_release_really_wrote_is_left_alone(taught, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("game.room.model.signing.ROOM_FORMAT", 4)
        later = taught.book.signer.sign({})
    (taught.folder / "sealed" / f"{taught.book.id}-later.sealed").write_bytes(later)
    with pytest.raises(MazerunError, match="update Mazerun"):
        open_book(taught.folder)


@pytest.mark.parametrize(
    "what",
    ["room.json", "from-teacher", "from-teacher/*", "to-teacher", "sealed", "sealed/*", "levels"],
)
def test_a_folder_in_a_files_place_or_a_file_in_a_folders_is_moved_aside(taught, tmp_path, what):
    for path in list(taught.folder.glob(what)):
        if path.is_dir():
            shutil.rmtree(path)
            path.write_text("mine")
        else:
            path.unlink()
            files.write_file(path / "essay.txt", b"mine")
    assert_lesson_goes_on(hosting(taught.folder), tmp_path)
    assert b"mine" in [path.read_bytes() for path in taught.folder.rglob("*") if path.is_file()]


def test_the_hosts_files_are_written_afresh_if_they_were_made_read_only(taught, tmp_path):
    own = [taught.folder / "room.json", *taught.folder.glob("from-teacher/*")]
    for path in own:
        path.chmod(0o444)
    assert_lesson_goes_on(hosting(taught.folder), tmp_path)
    assert not [path for path in own if files.is_read_only(path)]


@pytest.mark.skipif(os.name == "nt", reason="a link needs special rights on Windows")
def test_a_file_among_the_copies_that_cannot_be_read_holds_up_no_other(taught, tmp_path):
    (path := taught.folder / "sealed" / f"{taught.book.id}-0.sealed").symlink_to(path.name)
    assert_lesson_goes_on(hosting(taught.folder), tmp_path)


@pytest.mark.parametrize("wiped", [False, True])
def test_junk_under_another_rooms_name_does_not_hide_this_room(taught, tmp_path, wiped):
    if wiped:
        for path in copies(taught):
            path.unlink()
    (taught.folder / "sealed" / f"{'0' * 16}-0.sealed").write_text("junk")
    assert_lesson_goes_on(hosting(taught.folder), tmp_path)


def test_a_copy_that_is_overwritten_with_another_is_written_again(taught, tmp_path):
    small, *_, large = copies(taught)
    shutil.copy(small, large)
    host = hosting(taught.folder)
    assert "written again" in wait(host, 3).notes[0]
    host.close()
    assert points(hosting(host.folder, home=tmp_path / "other pc")) == {"Ana": 25}


def test_heaps_of_live_files_keep_nobody_out_for_long(taught, tmp_path, monkeypatch):
    monkeypatch.setattr("game.room.links.folder_inbox._MOST_FILES", 4)
    host = hosting(taught.folder)
    for number in range(6):
        (host.folder / "to-teacher" / f"{host._admission.channel}-{number} - Copy.live").touch()
    wait(host, 12)
    assert_lesson_goes_on(host, tmp_path)


def test_a_copy_that_is_being_read_does_not_bring_back_a_pupil_who_is_deleted(taught, monkeypatch):
    host = hosting(taught.folder)
    ana, book, file_of = pupil_id(host, "Ana"), host.book, Book.file_of
    facts = book.facts()
    theirs = {one.id: book.file_of(one) for one in facts if one.file and one.pupil == ana}

    def deleting_meanwhile(self, fact):
        self.add([Gone(id=f"gone {ana}", subject=ana)], {})
        return file_of(self, fact)

    monkeypatch.setattr(Book, "file_of", deleting_meanwhile)
    assert book.add(facts, theirs)
    assert (book.facts("pupil = ?", ana), list(book.folder.rglob("*run.json"))) == ([], [])


def test_a_pupil_who_is_listed_on_one_computer_and_races_on_another_keeps_their_points(
    taught, tmp_path
):
    synced = shutil.copytree(taught.folder, tmp_path / "synced")
    put(other := hosting(synced, home=tmp_path / "other pc"), "Di", 5, round=other.view.round.id)
    exchange(other)
    other.close()
    host = hosting(taught.folder)
    host.set_class_list(host.view.school_class.id, ("Ana", "Di"))
    exchange(host)
    shutil.copytree(synced / "sealed", host.folder / "sealed", dirs_exist_ok=True)
    wait(host, 4)
    assert points(host) == {"Ana": 25, "Di": 22}


def test_a_class_that_is_begun_before_the_others_copy_has_come_stays_apart(taught, tmp_path):
    ((name,),) = (book := open_book(taught.folder).book).ask(
        "SELECT DISTINCT copy FROM facts WHERE lesson = ''"
    )
    book.close()
    late = (taught.folder / "sealed" / name).rename(tmp_path / name)
    next_lesson(host := Teacher(taught.folder, home=tmp_path / "other pc"), "5a")
    put(host, "Ana", 0, round=open_round(host).id)
    exchange(host)
    late.rename(host.folder / "sealed" / name)
    wait(host, 4)
    assert {one.name: points(host, one.name) for one in host.view.classes} == {
        "4b": {"Ana": 25},
        "5a": {"Ana": 25},
    }
