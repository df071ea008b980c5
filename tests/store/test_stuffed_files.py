"""A file of millions of tiny values must not take many times its size in memory."""

import json
import tracemalloc
from contextlib import contextmanager

import pytest

from game.formats.pack_run_file import MOST_RUNS, read_any_run, write_any_run
from game.formats.replay_file import write_replay
from game.rules.pack_replay import PackReplay
from game.store.progress.attempt_counts import AttemptCounts
from game.store.progress.replays import verify_file
from game.store.progress.runs import load_records
from game.store.settings import Settings, load_settings, save_settings
from tests.mazes import coded, finished

RUN = finished(coded("2x2:a"))
REPLAY = json.loads(write_replay(RUN))
PACK = {"format": 2, "pack": "", "player": "", "ticks": 0}
RECORD = ["", "", "", "", "", "set-seed", "manual", False, 1, [], 1, "", {}, ["ITEMS"]]


@contextmanager
def stuffed(path, fields, item, count):
    """Writes the file with so many items in the place of "ITEMS", and watches the memory."""
    path.parent.mkdir(parents=True, exist_ok=True)
    size = path.write_text(json.dumps(fields).replace('"ITEMS"', f"{item}," * (count - 1) + item))
    tracemalloc.start()
    try:
        yield path
        assert tracemalloc.get_traced_memory()[1] < 4 * size
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("fields", "item", "count", "words"),
    [
        (PACK | {"runs": ["ITEMS"]}, "{}", 500_000, "at most 1,000 levels"),
        (PACK | {"runs": ["ITEMS"]}, "0", 500_000, "at most 1,000 levels"),
        (
            PACK | {"runs": [REPLAY | {"inputs": ["ITEMS"]}] * 2},
            '[0,"+up"]',
            1_300_000,
            "2,000,000 inputs",
        ),
        (REPLAY | {"level": {"exit": ["ITEMS"]}}, "0", 5_100_000, "far more values"),
    ],
    ids=["objects", "numbers", "inputs", "exits"],
)
def test_a_run_is_refused(tmp_path, fields, item, count, words):
    with stuffed(tmp_path / "a.json", fields, item, count) as path:
        assert words in verify_file(path).error


@pytest.mark.parametrize("field", ["origin", "runner", "unknown"])
def test_a_field_that_may_hold_anything_is_skipped(tmp_path, field):
    with stuffed(tmp_path / "a.json", REPLAY | {field: ["ITEMS"]}, "{}", 500_000) as path:
        assert verify_file(path).valid


def test_the_longest_pack_run_is_read_and_one_more_level_is_not(tmp_path):
    def data(count):
        return write_any_run(PackReplay("P", "", count * RUN.ticks, (RUN,) * count))

    assert len(read_any_run(data(MOST_RUNS)).runs) == MOST_RUNS
    (path := tmp_path / "a.json").write_bytes(data(MOST_RUNS + 1))
    assert "at most 1,000 levels" in verify_file(path).error


def test_attempts_are_left_alone(home):
    players = ",".join(f'"{number}":{{}}' for number in range(710_000))
    with stuffed(
        home / "attempts" / "a.json", {"format": 2, "attempts": "ITEMS"}, f"{{{players}}}", 1
    ):
        assert "far more values" in AttemptCounts().load()[0]


def test_the_index_is_passed_over(home):
    index = {"format": 3, "runs": [[[0, 0], RECORD]]}
    with stuffed(home / "runs-index.json", index, '"ab"', 5_100_000):
        assert load_records() == ([], [])


def test_settings_are_kept_aside_unread(home):
    with stuffed(home / "settings.json", {"format": 1, "players": ["ITEMS"]}, '"ab"', 500_000):
        save_settings(Settings(volume=3))
    assert load_settings() == (Settings(volume=3), None)
    assert (home / "settings-damaged.json").exists()
