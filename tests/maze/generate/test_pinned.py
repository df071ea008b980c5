"""A code keeps its maze in every release. Add to these; never change one."""

import pytest

from game.rules.presets import daily_maze
from tests.mazes import coded

PINNED = {
    "2x2:a": ("b17a19a15cfb3e19", 2),
    "20x15:apple": ("8521891646215fc7", 143),
    "20x15r10a4t2:apple": ("ffc4967e45478ef6", 45),
    "20x15r10a4t2s5:apple": ("a7e5fec261314209", 45),
    "50x50:42": ("883664cafccf4601", 976),
    "30x30r20a200t5:straße": ("0400c662f551483b", 20),
    "9x40a30:迷路": ("2679b8f8f109f2c9", 153),
    "2000x2t9:long": ("d1a4bf5769d2dad4", 398),
    "300x300r9000a8000t40:big": ("f025ee80b76a6dca", 564),
    "20x15k2:apple": ("821fe7d7b11096de", 163),
    "20x15r10c5:apple": ("000cc9b8e530d6d3", 181),
    "20x15r10g3:apple": ("a0001bcbe8e52454", 45),
    "20x15r10t2s5k2c5g3:apple": ("93cfa338be20e862", 157),
    "50x50r40k4c3g20:42": ("911a00d8f1c5b613", 1272),
    "9x9r20m1:apple": ("eb30119fa55a15e3", 25),
    "7x7r10m1:42": ("b71a5039901f02a5", 19),
    "15x15r55m1:bench": ("94ace93f4ae6a034", 49),
    "9x9r20t1k1c2g2m1:apple": ("8afd8b07779525a2", 49),
}


@pytest.mark.parametrize("code", PINNED)
def test_a_code_keeps_its_maze(code):
    maze = coded(code)
    assert (maze.fingerprint, maze.route_steps) == PINNED[code]


def test_a_date_keeps_its_daily_maze():
    maze = daily_maze("2026-12-25")
    assert (maze.level.seed, maze.fingerprint) == ("daily-2026-12-25-1", "702c1be6eb66f235")
