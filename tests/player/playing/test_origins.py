"""A level's name earns nothing."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from game.player.playing.maze_source import daily_source
from game.rules.origin import OriginKind
from game.rules.presets import daily_maze
from game.store.levels.cards import LevelCache
from game.store.levels.finding import find_levels
from game.store.levels.packs import OWN_PACK
from tests.computer import Computer

KEPT = Path(__file__).parents[2] / "kept" / "format-1" / "progress"


@pytest.mark.parametrize("name", ["Quick play 1", f"Daily {date.today()}"])
def test_a_level_that_borrows_a_name_takes_no_progress(game, tmp_path, name):
    (tmp_path / "a.toml").write_text(f"name = '{name}'\nwidth = 6\nheight = 4")
    game.drop(tmp_path / "a.toml")
    game.run_maze()
    for progress in (game.app.progress, Computer().progress):
        assert progress.quick_stage() == 1
        assert [origin.kind for origin in progress.records.origins] == [OriginKind.LEVEL]


def test_a_released_home_keeps_its_progress_but_not_its_impostors(home):
    """It holds stages 1 and 2, the daily, a level with no seed, and 2x2 namesakes."""
    shutil.copytree(KEPT, home)
    progress = Computer().progress
    assert progress.quick_stage() == 3
    daily = progress.records.from_origin(daily_source("2026-12-25").origin)
    assert [run.fingerprint for run in daily.runs] == [daily_maze("2026-12-25").fingerprint]
    own = [listing for listing in find_levels() if listing.pack == OWN_PACK]
    cards = LevelCache().cards(own, own)
    done = {cards[one].name: progress.has_finished(one, cards[one]) for one in own}
    assert done == {"Played": True, "Unplayed": False}


def test_a_level_without_a_seed_is_finished_by_its_file_and_not_by_its_name(game, home):
    (home / "levels").mkdir(parents=True)
    for stem in "ab":
        (home / "levels" / f"{stem}.toml").write_text("name = 'Twin'\nwidth = 4\nheight = 3")
    game.drop(home / "levels" / "b.toml")
    game.run_maze()
    own = [listing for listing in find_levels() if listing.pack == OWN_PACK]
    cards = LevelCache().cards(own, own)
    assert [Computer().progress.has_finished(one, cards[one]) for one in own] == [False, True]
