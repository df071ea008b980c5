import os
import subprocess
from dataclasses import replace

import pytest

from game.errors import MazerunError
from game.formats.replay_file import write_replay
from game.maze.generate.build import build
from game.maze.level import Level
from game.room import verified_runs as runs_module
from game.room.bulletin import LessonPhase
from game.room.facts import RoundKind
from game.room.host import Host
from game.room.markbook import read_markbook
from game.room.pupil import Pupil
from game.room.standings import by_maze, had_seen
from game.room.verified_runs import VerifiedRuns
from game.rules.inputs import Category
from tests.mazes import coded, finished
from tests.rooms import (
    MAZE,
    exchange,
    hand_in,
    hosting,
    joined,
    needs_moving,
    next_lesson,
    open_round,
    places,
    put,
    settled,
)


def test_a_board_shows_each_players_best_with_shared_ranks_and_no_assisted_runs(host):
    for player, late in (("Ana", 9), ("ANA", 30), ("Bo", 9), ("Cy", 20), ("Di", 2)):
        put(host, player, late)
    put(host, "Ed", 0, assisted=True)
    put(host, "Ana", 50, category=Category.FIRST_SIGHT)
    first_sight, set_seed = by_maze(host.sync().results)
    assert places(set_seed) == [(1, "Di"), (2, "Ana"), (2, "Bo"), (4, "Cy")]
    assert places(first_sight) == [(1, "Ana")]


def test_bad_files_are_named_and_a_copy_counts_once(host):
    runs, good = host.folder / "runs", put(host, "Ana", 0).read_bytes()
    huge = finished(MAZE, level=Level(width=501, height=500, seed="a"))
    (runs / "copy.json").write_bytes(good)
    (runs / "folder.json").mkdir()
    bad = {
        "junk.json": (b"\xff\x00", "unreadable"),
        "half.json": (good[:99], "cut short"),
        "large.json": (b" " * (8 * 2**20 + 1), "8 MB"),
        "huge.json": (write_replay(huge), "250,000 cells"),
        "newer.json": (good.replace(b'"rules":1', b'"rules":99'), "newer version"),
        "liar.json": (write_replay(replace(finished(MAZE), ticks=5)), "wrong time"),
    }
    for name, (data, _) in bad.items():
        (runs / name).write_bytes(data)
    board = VerifiedRuns(runs)
    board.refresh()
    assert len(board.results) == 1
    assert board.skipped.keys() == {*bad, "folder.json"}
    assert all(why in board.skipped[name] for name, (_, why) in bad.items())
    (runs / "half.json").write_bytes(write_replay(finished(MAZE, player="Bo")))
    board.refresh()
    assert len(board.results) == 2


def test_a_run_counts_whatever_the_case_of_its_ending_unless_it_is_hidden(host):
    runs = host.folder / "runs"
    for player, name in (("Ana", "A.JSON"), ("Bo", ".b.json"), ("Cy", "c.toml")):
        put(host, player, 0).rename(runs / name)
    board = VerifiedRuns(runs)
    board.refresh()
    assert [result.player for result in board.results] == ["Ana"]
    assert board.other_files == {"c.toml", "outside"}


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_a_pipe_among_the_runs_does_not_stop_the_board(host):
    os.mkfifo(host.folder / "runs" / "pipe.json")
    assert "not a file" in host.sync().skipped["pipe.json"]


def test_a_file_that_is_slow_to_check_waits_for_the_others(host):
    put(host, "Slow", 8_000_000)
    put(host, "Ana", 0)
    assert [result.player for result in host.sync().results] == ["Ana"]
    assert len(host.sync().results) == 2


def test_a_refresh_with_nothing_new_reads_no_replay(host, monkeypatch):
    put(host, "Ana", 0)
    (host.folder / "runs" / "junk.json").write_text("junk")
    before = host.sync()
    monkeypatch.setattr(runs_module, "read_file", None)
    assert host.sync() == before


def test_a_run_counts_for_its_own_round_however_late_it_arrives(host):
    first, second = open_round(host), open_round(host)
    put(host, "Late", 0, round=first.id)
    put(host, "Prompt", 5, round=second.id)
    put(host, "Elsewhere", 0, coded("2x2:a"), round=second.id)
    put(host, "Practising", 0)
    view = host.sync()
    assert [places(one) for one in read_markbook(host.folder).standings[0]] == [
        [(1, "Late")],
        [(1, "Prompt")],
    ]
    assert [round.open for round in view.lesson.rounds] == [False, True]


def test_a_second_try_never_helps_in_a_first_sight_round(host):
    round = open_round(host, RoundKind.FIRST_SIGHT)
    put(host, "Ana", 90, round=round.id, category=Category.FIRST_SIGHT)
    put(host, "Ana", 0, round=round.id)
    put(host, "Bo", 40, round=round.id)
    standings = host.sync().standings
    assert places(standings) == [(1, "Bo"), (2, "Ana")]
    assert [had_seen(one, round) for one in standings] == [True, False]


def test_a_run_that_dropped_the_rounds_time_limit_does_not_count(host):
    round = open_round(host, maze=build(replace(MAZE.level, time_limit=10)))
    put(host, "Ana", 2000, round=round.id)
    assert host.sync().standings == []


def test_the_teacher_hides_a_name_or_a_run_and_shows_it_again(host):
    round = open_round(host)
    for player, late in (("Rude", 0), ("Ana", 1), ("Ana", 9), ("Bo", 5)):
        put(host, player, late, round=round.id)
    doubtful = host.sync().standings[1].result.key
    host.hide_name("RUDE", True)
    host.hide_run(doubtful, True)
    assert places(host.sync().standings) == [(1, "Bo"), (2, "Ana")]
    assert host.sync().shown_players == ["Ana", "Bo"]
    host.hide_name("rude", False)
    assert places(host.sync().standings)[0] == (1, "Rude")


def test_points_add_up(host):
    for order in (("Zoë", "=1+1"), ("=1+1", "Bo", "Zoë")):
        round = open_round(host)
        for late, player in enumerate(order):
            put(host, player, late, round=round.id)
    view = host.sync()
    assert list(view.totals) == [(1, "=1+1", 45), (2, "Zoë", 42), (3, "Bo", 20)]


def test_a_restarted_host_carries_on_in_mid_round(host):
    put(host, "Ana", 0, round=open_round(host).id)
    before = host.sync()
    again = Host(host.folder)
    again.take_over()
    after = settled(again)
    assert (after.phase, after.lesson, after.ranks) == (LessonPhase.ON, before.lesson, before.ranks)


@needs_moving
def test_the_teachers_changes_wait_while_the_folder_is_away(host, tmp_path):
    put(host, "Ana", 0, round=open_round(host).id)
    before = host.sync()
    host.folder.rename(tmp_path / "away")
    host.end_round()
    view = host.sync()
    assert view.trouble
    assert (view.standings, host.folder.exists()) == (before.standings, False)
    (tmp_path / "away").rename(host.folder)
    assert host.sync().lesson.open_round is None


def test_a_round_refuses_a_maze_that_is_too_large(host):
    with pytest.raises(MazerunError, match="250,000"):
        host.start_round(coded("501x500:a"), RoundKind.BEST_TIME)


def test_a_result_waits_on_the_pupils_disk_and_arrives_after_a_restart(host, tmp_path):
    next_lesson(host, "4b")
    next_lesson(host, "5a")
    round, pupil = open_round(host), joined(host, "Ana")
    host.close()
    pupil.close()
    host.folder.rename(tmp_path / "moved")
    hand_in(pupil, round=round.id)
    pupil.sync()
    assert (pupil.waiting, host.folder.exists()) == (1, False)
    host = hosting(tmp_path / "moved")
    later = joined(host, "Bo")
    assert (later.waiting, [rank.player for rank in later.news.bulletin.ranks]) == (0, ["Ana"])


def test_a_result_for_another_room_stays_in_the_outbox(host, tmp_path):
    other = hosting(tmp_path / "other")
    round, pupil = open_round(other), joined(other, "Ana")
    hand_in(pupil, round=round.id)
    assert exchange(host, joined(host, "Ana")).results == ()
    assert len(exchange(other, pupil).standings) == 1


def test_a_pupil_with_no_writable_home_still_hands_in(host, home):
    home.write_text("a file where the folder should be")
    hand_in(pupil := joined(host, "Ana"))
    assert (len(exchange(host, pupil).results), pupil.waiting) == (1, 0)


@pytest.mark.parametrize("name", ["../../evil", "CON", "a/b\\c:d", "山田", "x" * 300])
def test_a_pupils_text_never_becomes_a_path(host, name):
    hand_in(pupil := joined(host, name), round="../up", id="1")
    exchange(host, pupil)
    (presence,) = (host.folder / "players").iterdir()
    assert presence.stem.isalnum()
    assert [path.name for path in (host.folder / "runs").rglob("*.json")] == ["up_1.json"]
    assert host.sync().players == (name[:40],)


def test_pupils_get_the_rooms_roster_and_levels(host, clock):
    (host.folder / "Roster.csv").write_bytes("Name;Klasse\r\nZoë;4b\r\n".encode("cp1252"))
    (host.folder / "levels" / "cat.toml").write_text("width = 600\nheight = 600")
    clock.now += 5
    pupil = joined(host, "")
    assert pupil.news.bulletin.roster == ("Zoë",)
    assert "UTF-8" in host.sync().roster.note
    with pytest.raises(MazerunError, match="250,000"):
        pupil.levels[0].open()


@pytest.mark.skipif(os.name == "nt", reason="the shell launcher is for other systems")
def test_the_launcher_starts_the_game_in_its_room(tmp_path, monkeypatch):
    fake = tmp_path / "it's python"
    fake.write_text('#!/bin/sh\nprintf "%s|" "$@"')
    fake.chmod(0o755)
    monkeypatch.setattr("sys.executable", str(fake))
    Host(tmp_path / "my room").sync()
    (launcher,) = (one for one in (tmp_path / "my room").glob("Join*") if one.suffix != ".bat")
    said = subprocess.check_output([launcher], text=True)
    assert said == f"-m|game|--room|{tmp_path / 'my room'}|"


def test_junk_on_large_mazes_waits_for_real_runs(host):
    for number in range(5):
        junk = finished(coded("2x2:a"), level=Level(width=500, height=500, seed=str(number)))
        (host.folder / "runs" / f"{number}.json").write_bytes(write_replay(junk))
    (host.folder / "runs" / "large.json").write_bytes(b" " * 2**20)
    put(host, "Ana", 0)
    view = host.sync()
    assert ([result.player for result in view.results], view.skipped) == (["Ana"], {})


@pytest.mark.skipif(os.name == "nt", reason="making a link needs rights there")
def test_an_entry_that_cannot_be_examined_is_named_and_stops_nothing(host):
    (host.folder / "runs" / "loop.json").symlink_to("loop.json")
    put(host, "Ana", 0)
    view = host.sync()
    assert (len(view.results), list(view.skipped)) == (1, ["loop.json"])


@needs_moving
def test_nothing_is_delivered_to_the_empty_folder_that_an_unmounted_share_leaves(host, tmp_path):
    round, pupil = open_round(host), joined(host, "Ana")
    host.folder.rename(tmp_path / "share")
    host.folder.mkdir()
    hand_in(pupil, round=round.id)
    host.end_round()
    assert exchange(host, pupil, later := Pupil(host.folder)).trouble
    assert pupil.waiting == later.waiting == 1
    host.folder.rmdir()
    (tmp_path / "share").rename(host.folder)
    view = exchange(host, pupil)
    assert (pupil.waiting, places(view.standings), view.lesson.open_round) == (
        0,
        [(1, "Ana")],
        None,
    )


def test_a_hinted_try_is_not_made_good_by_a_second(host):
    round = open_round(host, RoundKind.FIRST_SIGHT)
    put(host, "Ana", 90, round=round.id, assisted=True)
    put(host, "Ana", 0, round=round.id)
    assert host.sync().standings == []
