"""Whatever a parser is given, it and the builder after it raise only MazerunError."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from game.errors import MazerunError
from game.formats.class_list.names import read_class_lists
from game.formats.level.codes import read_code, with_seed
from game.formats.level.keys import ALL_NAMES
from game.formats.level.reader import read_level
from game.formats.replay_file import read_replay
from game.maze.generate.build import build
from tests.formats.samples import BLOCKS, EVERY_KEY, LINES, REPLAY, SHAPE, wrapped
from tests.formats.strategies import damaged

briefly = settings(max_examples=120)
_LEVELS = [EVERY_KEY, SHAPE, LINES, BLOCKS, wrapped(LINES), wrapped(BLOCKS) + "add_walls = 1"]
_NUMBERS = st.integers(-1, 7) | st.sampled_from([2001, 2**31, 2**64, -(2**63)])
_POINTS = st.lists(st.integers(-1, 5), min_size=2, max_size=2)
_VALUES = st.one_of(
    _NUMBERS,
    _POINTS,
    st.lists(_POINTS, max_size=3),
    st.lists(st.lists(_POINTS, min_size=2, max_size=2), max_size=2),
    st.sampled_from([None, True, 1.5, "", "50%", {}, [[0, "+up"]], "\ud800"]),
    damaged([LINES, BLOCKS, "##\n##"]),
)
_KEYS = st.dictionaries(st.sampled_from(ALL_NAMES), _VALUES, max_size=3)


def try_building(read):
    with suppress(MazerunError):
        level = read()
        if level.width * level.height <= 2500:
            build(with_seed(level))


@briefly
@given(
    damaged(["6x5r3a2t1s4:apple", "2x2"])
    | st.binary(max_size=20).map(lambda data: data.decode(errors="replace"))
)
def test_any_code_is_read_or_refused(text):
    try_building(lambda: read_code(text))


@briefly
@given(damaged(_LEVELS), st.sampled_from(["utf-8", "utf-16", "cp932"]))
def test_any_damaged_level_is_read_or_refused(text, encoding):
    try_building(lambda: read_level(text.encode(encoding, "replace"), "a.txt").level)


@briefly
@given(_KEYS)
def test_any_values_in_a_level_are_read_or_refused(keys):
    text = "\n".join(f"{key} = {json.dumps(value)}" for key, value in keys.items())
    try_building(lambda: read_level(text.encode(), "a.toml").level)


@briefly
@given(_KEYS, st.dictionaries(st.sampled_from([*REPLAY, "round"]), _VALUES, max_size=1))
def test_any_values_in_a_replay_are_read_or_refused(keys, fields):
    replay = REPLAY | {"level": {"width": 5, "height": 4, "seed": 1} | keys} | fields
    try_building(lambda: read_replay(json.dumps(replay).encode()).level)


@briefly
@given(st.binary(max_size=40) | damaged([json.dumps(REPLAY), "Name;Vorname\nA;B"]).map(str.encode))
def test_any_bytes_are_read_or_refused(data):
    try_building(lambda: read_level(data, "a.txt").level)
    try_building(lambda: read_replay(data).level)
    with suppress(MazerunError):
        read_class_lists(data)
