"""The examples in docs/levels.md."""

import re
from pathlib import Path

import pytest

from game.errors import LevelError
from game.formats.level.keys import ALL_NAMES
from game.maze.generate.build import build
from tests.formats.samples import file_of

GUIDE = (Path(__file__).parents[3] / "docs" / "levels.md").read_text(encoding="utf-8")


def test_every_example_level_builds_with_nothing_to_remark():
    examples = re.findall(r"```(toml|text)\n(.*?)```", GUIDE, re.DOTALL)
    assert len(examples) == 8
    for kind, text in examples:
        file = file_of(text, "a.toml" if kind == "toml" else "a.txt")
        assert not file.notes
        assert not build(file.level).shortfalls


def test_the_table_has_every_key():
    first_cells = re.findall(r"^\| (`.*?) \|", GUIDE, re.MULTILINE)
    assert sorted(re.findall(r"\w+", " ".join(first_cells))) == sorted(ALL_NAMES)


def test_the_messages_are_the_real_ones():
    with pytest.raises(LevelError) as caught:
        file_of("name = 'Door'\nwidht = 20\nheight = 1", "door.toml")
    assert str(caught.value) in GUIDE
