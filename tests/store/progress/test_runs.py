import errno
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from game import verify_replay
from game.errors import MazerunError
from game.rules.inputs import Category
from game.rules.origin import Origin, OriginKind
from game.rules.presets import SMALL
from game.rules.splits import best_segments
from game.store import files
from game.store.files import write_file, write_new
from game.store.progress import runs
from game.store.progress.attempt_counts import AttemptCounts, Unfinished
from game.store.progress.records import Records
from game.store.progress.replays import share_replay
from game.store.progress.runs import load_records, save_run
from game.store.settings import Settings, load_settings, save_settings
from tests.computer import Computer, run_perfectly
from tests.mazes import coded, finished

MAZE = coded("8x6:a")
ROOT = Path(__file__).parents[3]


def save(late, maze=MAZE, **fields):
    save_run(finished(maze, late, id=files.unique_id(), **{"player": "Ana"} | fields))


def bests():
    return sorted((best.player, best.ticks) for best in Records(load_records()[0]).bests())


def disk_full(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_records_come_from_the_replays_so_a_lost_or_damaged_index_loses_nothing(home):
    for late, player in ((30, "Ana"), (10, "ana "), (20, "Bo")):
        save(late, player=player)
    save(0, assisted=True)
    expected = [("Bo", finished(MAZE, 20).ticks), ("ana ", finished(MAZE, 10).ticks)]
    assert bests() == expected
    (home / "runs-index.json").write_text('{"format": 1, "runs": [[')
    assert bests() == expected
    (home / "runs-index.json").unlink()
    assert bests() == expected


def test_runs_in_the_index_are_not_read_again(monkeypatch):
    save(1)
    first = load_records()
    monkeypatch.setattr(runs, "verify_file", None)
    assert load_records() == first


def test_a_run_damaged_after_it_was_indexed_is_reported_and_left_alone(home):
    save(1)
    save(2)
    victim = min(load_records()[0], key=lambda record: record.ticks).path
    victim.write_bytes(damaged := victim.read_bytes()[:50])
    records, problems = load_records()
    assert len(records) == 1
    assert victim.name in problems[0]
    assert victim.read_bytes() == damaged


def test_first_sight_times_of_one_preset_compare_across_its_mazes():
    seeds = map(str, range(999))
    for late in (500, 0):
        save(
            late,
            SMALL.find_maze(seeds),
            category=Category.FIRST_SIGHT,
            origin=Origin(OriginKind.PRESET, "Small"),
        )
    history = Records(load_records()[0]).of("Ana").on_board("Small", Category.FIRST_SIGHT)
    assert len(history.runs) == 2
    assert history.best.ticks < 500


def test_a_released_run_counts_for_a_preset_only_if_the_game_drew_its_seed():
    for late, seeds in ((0, map(str, range(999))), (50, (f"wise-owl-{n}" for n in range(10, 999)))):
        save(late, SMALL.find_maze(seeds), category=Category.FIRST_SIGHT)
    records = Records(load_records()[0]).of("Ana")
    assert [
        "wise-owl" in run.title for run in records.on_board("Small", Category.FIRST_SIGHT).runs
    ] == [True]
    assert len(records.boards) == 2


def test_the_sum_of_best_takes_each_segment_from_whichever_attempt_was_quickest():
    assert best_segments([(10, 30, 60, 70), (15, 25, 50, 75), (9,), ()]) == (9, 10, 25, 10)


def test_old_tallies_are_gathered_and_none_counts_twice(home):
    def total():
        (counts := AttemptCounts()).load()
        return counts.attempts("Ana", "m"), len(counts.unfinished("Ana", "m"))

    for number in range(40):
        (game := AttemptCounts()).add("Ana", "m", 1)
        game.note("Ana", str(number), Unfinished("", "m"))
        game.save(game.snapshot())
    for path in (home / "attempts").iterdir():
        os.utime(path, (0, 0))
    assert (total(), total(), len(list((home / "attempts").iterdir()))) == ((40, 40), (40, 40), 1)
    # That game was only asleep.
    game.add("Ana", "m", 1)
    game.save(game.snapshot())
    assert total() == (41, 40)


def test_a_new_name_takes_over_the_attempts_that_earlier_launches_gave_up():
    def given_up(counts):
        return [len(counts.unfinished(who, on)) for who in ("", "Ana") for on in ("m", "small")]

    (earlier := AttemptCounts()).note("", "1", Unfinished("", "m", preset="small"))
    earlier.save(earlier.snapshot())
    (game := AttemptCounts()).load()
    game.note("", "2", Unfinished("", "m"))
    assert given_up(game) == [2, 1, 0, 0]
    game.hand_over("Ana")
    game.save(game.snapshot())
    (later := AttemptCounts()).load()
    assert given_up(game) == given_up(later) == [0, 0, 2, 1]


def test_a_run_that_a_full_disk_refused_is_saved_later(monkeypatch):
    computer = Computer()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", disk_full)
        run_perfectly(computer.series(MAZE))
        computer.jobs.settle(10)
    assert not load_records()[0]
    computer.progress.close()
    computer.jobs.flush()
    assert len(load_records()[0]) == 1


def test_a_full_disk_leaves_the_old_file_whole_and_no_litter(tmp_path, monkeypatch):
    write_file(tmp_path / "a", b"old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(MazerunError, match="no space left"):
        write_file(tmp_path / "a", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a", b"old")]


def test_a_file_that_a_scanner_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def reluctant(*args):
        if refusals:
            raise refusals.pop()
        replace(*args)

    monkeypatch.setattr(Path, "replace", reluctant)
    write_file(tmp_path / "a", b"new")
    assert (tmp_path / "a").read_bytes() == b"new"


def test_being_killed_in_the_middle_of_a_save_damages_nothing():
    save(1)
    script = (
        "import os; from tests.store.progress.test_runs import save;"
        "os.fsync = lambda fd: (os.ftruncate(fd, 40), os._exit(9)); save(0)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 9
    assert bests() == [("Ana", finished(MAZE, 1).ticks)]
    assert load_records()[1] == []


def test_two_games_at_once_lose_no_run_and_no_attempt():
    games = Computer(), Computer()
    for turn in range(6):
        game = games[turn % 2].progress
        game.begin_attempt(files.unique_id(), Unfinished("", MAZE.fingerprint))
        game.keep(finished(MAZE, turn, id=str(turn)), MAZE, (1, 2, 3, 4))
    for game in games:
        game.jobs.flush()
    counts = AttemptCounts()
    assert counts.load() == []
    assert counts.attempts("", MAZE.fingerprint) == len(load_records()[0]) == 6


def test_a_damaged_tally_costs_only_its_own_counts(home):
    game = Computer()
    game.progress.see(MAZE)
    game.jobs.flush()
    (home / "attempts" / "torn.json").write_text("{")
    counts = AttemptCounts()
    assert "torn.json was left alone" in counts.load()[0]
    assert (counts.has("", MAZE.wall_print), counts.has("Bo", MAZE.wall_print)) == (True, False)


def test_a_shared_replay_has_a_readable_name_and_overwrites_nothing(home):
    replay = finished(MAZE, player="../CON")
    first, second = share_replay(replay), share_replay(replay)
    assert first != second
    assert first.parent == second.parent == home / "exports"
    assert first.name.startswith("8x6-a_con")
    assert write_new(home, "a", ".txt", b"") != write_new(home, "a", ".txt", b"")


@pytest.mark.parametrize("letter", ["𠮷", "語"])
def test_a_replay_is_saved_under_the_longest_name_and_title(letter):
    maze = replace(MAZE, level=replace(MAZE.level, name=letter * 40))
    replay = finished(maze, player=letter * 40)
    for path in (share_replay(replay), share_replay(replay)):
        assert path.name.count(letter) >= 50
        assert len(path.name.encode()) <= 255
        assert verify_replay(path).proof[0].player == letter * 40


def test_settings_persist():
    settings = Settings(player="Zoë", volume=3, keys={"RESTART": 44})
    save_settings(settings)
    assert load_settings() == (settings, None)


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe", b"[]", b'{"format": 1, "volume": 99}'])
def test_damaged_settings_give_the_defaults_and_a_notice_and_are_kept(home, damage):
    write_file(home / "settings.json", damage)
    settings, notice = load_settings()
    assert settings == Settings()
    assert "settings.json" in notice
    save_settings(settings)
    assert (home / "settings-damaged.json").read_bytes() == damage


def test_a_newer_releases_settings_are_not_overwritten(home):
    write_file(home / "settings.json", b'{"format": 2}')
    with pytest.raises(MazerunError, match="update Mazerun"):
        save_settings(Settings())
    assert (home / "settings.json").read_bytes() == b'{"format": 2}'
