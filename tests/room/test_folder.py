"""The folder is only a letterbox: what a pupil does to it changes no result."""

import os
import shutil

import pytest

from game.errors import MazerunError
from game.formats.replay_file import write_replay
from game.room.folder import FROM_TEACHER, TO_TEACHER
from game.room.links.folder_files import BULLETIN_FILE
from game.room.model.facts import RoundKind
from game.room.model.messages import LessonPhase
from game.room.teacher.set_work import prepare_work
from game.room.teacher.share.host_lock import Role
from game.store.files import write_file
from game.store.levels.finding import find_levels
from tests.mazes import finished
from tests.rooms import (
    JUNK,
    MAZE,
    Desk,
    Teacher,
    exchange,
    hosting,
    joined,
    needs_moving,
    next_lesson,
    open_round,
    places,
    points,
    restarted,
    wait,
)


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def posted(host, *names, kind=RoundKind.BEST_TIME):
    """Each has finished a round, and their letters lie unread in the room."""
    pupils = [joined(host, name) for name in names]
    open_round(host, kind)
    exchange(host, *pupils)
    for late, pupil in enumerate(pupils):
        pupil.race(late)
        pupil.turn()
    return pupils


def letters(host):
    return sorted((host.folder / TO_TEACHER).glob("*.letter"))


def test_the_folder_shows_the_latest_classs_names_and_nothing_older(host):
    next_lesson(host, "Barn owls")
    exchange(host, *posted(host, "Anastasia", "Bartholomew"))
    next_lesson(host, "Bats")
    host.set_class_list(host.view.school_class.id, ("Cornelius",))
    wait(host, 3, joined(host, "Cornelius"))
    host.close()
    readable = b"".join(path.name.encode() + path.read_bytes() for path in files_in(host.folder))
    # A word of three or four letters turns up by chance in sealed text.
    words = ("Barn owls", "Anastasia", "Bartholomew", "8x6:", "+right", "Bats", "Cornelius")
    assert [word for word in words if word.encode() in readable] == ["Bats", "Cornelius"]
    assert not [
        path for path in files_in(host.folder) if os.name != "nt" and os.access(path, os.X_OK)
    ]


def test_a_letter_and_a_first_sight_maze_cannot_be_read_in_notepad(host):
    posted(host, "Anastasia", kind=RoundKind.FIRST_SIGHT)
    assert letters(host) and not any(b"Anastasia" in path.read_bytes() for path in letters(host))
    assert not [path for path in files_in(host.folder) if b'"seed"' in path.read_bytes()]


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(path.read_bytes()[:-9] + b"AAAAAAAA\n"),
        lambda path: (path.unlink(), path.mkdir()),
    ],
    ids=["deleted", "altered", "blocked"],
)
def test_a_letter_that_is_harmed_before_it_is_read_is_sent_again(host, harm):
    (ana,) = posted(host, "Ana")
    harm(letters(host)[0])
    assert host.sync().standings == []
    assert places(wait(host, 5, ana).standings) == [(1, "Ana")]
    assert not list(ana.home.rglob("*.letter"))


def test_a_letter_that_is_copied_or_put_back_counts_once(host):
    pupils = posted(host, "Ana", "Bo", kind=RoundKind.FIRST_SIGHT)
    kept = {path.with_stem(f"{path.stem} - Copy"): path.read_bytes() for path in letters(host)}
    for _ in range(2):
        for path, data in kept.items():
            path.write_bytes(data)
        view = exchange(host := restarted(host), *pupils)
        assert (len(view.results), points(host), letters(host)) == (2, {"Ana": 25, "Bo": 22}, [])


def test_unsigned_runs_and_junk_count_for_nothing_and_the_projector_says_so(host):
    exchange(host, *posted(host, "Ana"))
    copied = write_replay(finished(MAZE, player="Cheat", round=host.view.round.id))
    write_file(host.folder / "runs" / "cheat.json", copied)
    for number, data in enumerate([copied, *JUNK]):
        (host.folder / TO_TEACHER / f"{number}.letter").write_bytes(data)
    (host.folder / "Join room.bat").write_text("format c:")
    view = wait(host, 4)
    assert points(host) == points(host.folder) == {"Ana": 25}
    assert len(host.room.link.inbox.skipped) == 1 + len(JUNK)
    assert [word for word in ("launcher", "Unsigned") if word not in " ".join(view.notes)] == []
    assert not list(host.folder.glob("Join*"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_a_pipe_a_folder_or_a_loop_in_the_letterbox_stops_nothing(host):
    folder, channel = host.folder / TO_TEACHER, host._admission.channel
    for ending in (".letter", ".live"):
        os.mkfifo(folder / f"{channel}-pipe{ending}")
        (folder / f"{channel}-folder{ending}").mkdir()
        (folder / f"{channel}-loop{ending}").symlink_to(f"{channel}-loop{ending}")
    assert places(exchange(host, *posted(host, "Ana")).standings) == [(1, "Ana")]


@pytest.mark.skipif(os.name == "nt", reason="Windows deletes no file that is open")
@pytest.mark.parametrize("what", ["room.json", FROM_TEACHER, TO_TEACHER, "sealed", "."])
@pytest.mark.parametrize("how", ["deleted", "scribbled on"])
def test_whatever_is_harmed_in_a_lesson_is_put_back_and_the_lesson_goes_on(host, what, how):
    host.set_work(prepare_work("Ours", find_levels()[:1]))
    (ana,) = posted(host, "Ana")
    exchange(host, ana)
    path = (host.folder / what).resolve()
    if how == "scribbled on":
        for file in files_in(path) or [path]:
            file.write_bytes(b"oops\n" * 9000)
    else:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    wait(host, 6, ana)
    bo = joined(host, "Bo")
    assert (len(bo.news.work_levels), bo.news.round_id) == (1, host.view.round.id)
    ana.give_name("Cy")
    exchange(host, ana)
    bo.race(9)
    view = exchange(host, bo)
    assert (host.room.trouble, bool(view.notes)) == ("", what != TO_TEACHER)
    host.close()
    shutil.rmtree(host.home)
    assert points(hosting(host.folder)) == {"Ana": 25, "Bo": 22, "Cy": 0}


def test_an_altered_or_old_bulletin_is_not_believed(host):
    pupil, path = joined(host, "Ana"), host.folder / FROM_TEACHER / BULLETIN_FILE
    old, round = path.read_bytes(), open_round(host)
    exchange(host, pupil)
    host.call_eyes_up(True)
    host.sync()
    for data in (path.read_bytes().replace(b'"number":1', b'"number":7'), old):
        with path.open("r+b") as file:
            file.write(data)
        pupil.turn()
        assert (pupil.news.bulletin.round, pupil.news.bulletin.eyes_up) == (round, False)
    wait(host, 3, pupil)
    assert pupil.news.bulletin.eyes_up


def test_one_handout_cannot_be_passed_off_as_another(host):
    host.set_work(prepare_work("Ours", find_levels()[:1]))
    round, folder = open_round(host), host.folder / FROM_TEACHER
    shutil.copy(folder / f"{host.view.school_class.work}.json", folder / f"{round.id}.json")
    (pupil := Desk(host)).turn()
    assert (pupil.news.round_level, "altered" in pupil.news.missing) == (None, True)


def test_a_maze_that_comes_after_its_round_is_on_its_way_and_then_there(host, tmp_path):
    path = host.folder / FROM_TEACHER / f"{open_round(host).id}.json"
    late = path.rename(tmp_path / "late")
    (pupil := Desk(host)).turn()
    assert pupil.news.missing == "the maze is still on its way"
    late.rename(path)
    pupil.turn()
    assert (pupil.news.missing, pupil.news.round_id) == ("", host.view.round.id)


def test_an_old_live_file_that_is_put_back_brings_nobody_in(host):
    joined(host, "Ana")
    (data,) = (path.read_bytes() for path in (host.folder / TO_TEACHER).glob("*.live"))
    next_lesson(host, "5a")
    (host.folder / TO_TEACHER / f"{host._admission.channel}-copy.live").write_bytes(data)
    assert exchange(host).pupils == []


@needs_moving
def test_a_lesson_goes_on_in_the_book_while_the_share_is_away(host, tmp_path):
    (ana,) = posted(host, "Ana")
    exchange(host, ana)
    begun = ana.begin()
    (tmp_path / "share").rename(tmp_path / "away")
    host.end_round()
    better = ana.finish(begun, late=0, id="again")
    view = wait(host, 3, ana)
    assert (view.open_round, "cannot be found" in host.room.trouble) == (None, True)
    assert (ana.waiting, (tmp_path / "share").exists()) == (1, False)
    (tmp_path / "away").rename(tmp_path / "share")
    view = wait(host, 5, ana)
    assert (host.room.trouble, ana.waiting, len(view.results)) == ("", 0, 2)
    assert (ana.news.bulletin.round.open, view.ranks[0].ticks) == (False, better.ticks)


def test_a_letter_waits_through_a_restart_and_finds_its_room_under_another_path(host, tmp_path):
    ana = joined(host, "Ana")
    open_round(host)
    exchange(host, ana)
    ana.race()
    ana.link.close()
    host.close()
    other = hosting(tmp_path / "other")
    assert exchange(other, Desk(other, ana.home)).results == ()
    host = hosting(host.folder.rename(tmp_path / "moved"))
    assert places(exchange(host, Desk(host, ana.home)).standings) == [(1, "Ana")]


def test_a_pupil_with_no_writable_home_still_hands_in(host, tmp_path):
    (tmp_path / "file").write_text("a file where the folder should be")
    (pupil := joined(host, "Ana", tmp_path / "file")).finish()
    assert (len(exchange(host, pupil).results), pupil.waiting) == (1, 0)


@pytest.mark.parametrize("name", ["../../evil", "CON", "a/b\\c:d", "山田", "x" * 300])
def test_nobodys_text_becomes_a_path(host, name):
    next_lesson(host, name)
    (pupil := joined(host, name)).finish(id="../up")
    pupil.turn()
    stems = {path.stem for path in (*files_in(host.folder), *files_in(pupil.home))}
    assert exchange(host, pupil).shown_players == [name[:40]]
    stems |= {path.stem for path in files_in(host.book.folder)}
    assert not [stem for stem in stems if name in stem or "up" in stem]


def test_the_rooms_levels_are_held_to_its_limits(host):
    write_file(host.folder / "levels" / "cat.toml", b"width = 600\nheight = 600")
    wait(host, 3)
    with pytest.raises(MazerunError, match="250,000"):
        host.room.levels[0].open()


# Two hosts


def test_a_second_host_never_takes_over_by_itself_however_quiet_the_first_is(host, tmp_path, clock):
    round = open_round(host, seconds=600)
    wait(host, 13)
    second = Teacher(host.folder, clock, tmp_path / "other pc")
    for _ in range(3):
        clock.now += 60
        second.sync()
    assert (second.room.role, host.sync().open_round, host.room.role) == (
        Role.SECOND,
        round,
        Role.HOSTING,
    )
    exchange(host, *posted(host, "Ana"))
    second.room.take_over()
    view = exchange(second)
    host.sync()
    assert (second.room.role, host.room.role) == (Role.HOSTING, Role.REPLACED)
    assert (view.phase, places(view.standings)) == (LessonPhase.ON, [(1, "Ana")])
    second.end_round()
    exchange(host)
    assert joined(second, "Bo").news.bulletin.round.open is False


def test_a_host_on_another_computer_takes_the_rounds_clock_over_too(host, tmp_path, clock):
    round = open_round(host, seconds=60)
    wait(host, 23)
    host.kill()
    second = Teacher(host.folder, clock, tmp_path / "other pc")
    second.room.take_over()
    assert (exchange(second).open_round, second.clock.left(round)) == (round, 40)


def test_a_second_window_on_the_teachers_own_computer_is_asked_too(host):
    exchange(second := host.again())
    assert (second.room.role, exchange(host).trouble, host.room.role) == (
        Role.SECOND,
        "",
        Role.HOSTING,
    )


def test_files_that_are_put_back_are_told_of_again_only_after_a_while(host):
    times = []
    for pause in (0, 10, 600):
        host.time.now += pause
        exchange(host)
        (host.folder / "room.json").unlink()
        times += wait(host, 8).said.values()
    host.time.now += 600
    assert [*times, *wait(host, 8).said.values()] == [1, 1, 2, 2]


def test_an_old_room_file_that_is_put_back_stops_no_host(host):
    old = (host.folder / "room.json").read_bytes()
    host = restarted(host)
    (host.folder / "room.json").write_bytes(old)
    exchange(host)
    assert (host.room.role, (host.folder / "room.json").read_bytes() != old) == (Role.HOSTING, True)
