import tomllib
from dataclasses import fields, replace

import pytest
from hypothesis import given, settings

from game.formats.level.keys import KEYS
from game.formats.level.writer import write_level
from game.maze.level import Level
from game.store import paths
from game.store.levels.finding import level_paths, open_level
from tests.formats.samples import EVERY_KEY, LINES, level_of, wrapped
from tests.formats.strategies import mazes


def assert_survives(level):
    text = write_level(level)
    assert level_of(text) == level
    assert tomllib.loads(text)["name"] == level.name


def test_the_table_of_keys_covers_a_level():
    assert {key.field for key in KEYS.values()} | {"layout"} == {one.name for one in fields(Level)}


@pytest.mark.parametrize("path", list(level_paths(paths.shipped("levels"))), ids=lambda p: p.stem)
def test_a_shipped_level_survives_being_written(path):
    assert_survives(open_level(path).level)


@settings(max_examples=200)
@given(mazes())
def test_any_level_survives_being_written(maze):
    assert_survives(maze.level)


@pytest.mark.parametrize("share", ["5%", "0%", "100%", "0.000001%", "12.50%"])
def test_a_share_stays_a_share(share):
    assert_survives(level_of(EVERY_KEY.replace("5%", share)))


@pytest.mark.parametrize("name", ['a "b" \\ c', "'''", "# = x", "\x7f\x01", "山田 😀", "{x}"])
def test_words_stay_as_they_are(name):
    assert_survives(replace(level_of(""), name=name, author=name, description=name))


def test_a_drawing_keeps_its_marks_in_the_picture():
    keys = tomllib.loads(write_level(level_of(wrapped(LINES))))
    assert keys.keys() == {"format", "name", "drawing"}
