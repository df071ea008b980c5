import json

import pytest
from hypothesis import given, settings

from game.errors import MazerunError
from game.formats.replay_file import read_replay, write_replay
from game.formats.versioned_json import NewerVersionError
from game.maze.generate.build import build
from game.maze.level import Level
from game.rules.inputs import MAX_TICKS, Category, Style
from game.rules.origin import ANYWHERE
from game.rules.replay import Replay
from tests.formats.samples import REPLAY
from tests.formats.strategies import mazes


def changed(**fields):
    return json.dumps(REPLAY | fields).encode()


def test_the_required_fields_are_enough_and_unknown_ones_are_ignored():
    inputs = ((0, "+right"), (16, "-right"), (16, "+down"), (90, "pause"))
    expected = Replay(Level(width=20, height=15, seed="apple"), inputs, 757, "Ana")
    assert read_replay(changed()) == expected
    assert read_replay(b"\xef\xbb\xbf" + changed(mood={"good": [1]})) == expected


@settings(max_examples=100)
@given(mazes())
def test_a_replay_and_its_level_survive_the_file(maze):
    extras = Category.FIRST_SIGHT, Style.GLIDE, True, "id", "2026-12-25", maze.fingerprint, "r1"
    replay = Replay(maze.level, ((3, "+up"),), 9, "Zoë 迷", *extras)
    again = read_replay(write_replay(replay))
    assert again == replay
    assert build(again.level).fingerprint == maze.fingerprint


def test_a_number_is_the_same_seed_as_its_text():
    assert read_replay(changed(level={"seed": 42})).level.seed == "42"


@pytest.mark.parametrize("field", ["format", "rules"])
def test_a_newer_file_is_told_apart_whatever_else_it_holds(field):
    with pytest.raises(NewerVersionError, match=f"{field} 4"):
        read_replay(changed(**{field: 4}, inputs="packed"))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"ticks": 7.5}, "ticks"),
        ({"ticks": -1}, "24 hours"),
        ({"rules": 0}, "no rules 0"),
        ({"style": "fly"}, "style"),
        ({"inputs": [[5, "+up"], [4, "-up"]]}, "out of order"),
        ({"inputs": [[0, "jump"]]}, "not an input"),
        ({"inputs": [[MAX_TICKS + 1, "+up"]]}, "24 hours"),
        ({"level": {}}, "no seed"),
        ({"level": {"seed": "a", "width": 2001}}, "2 to 2000"),
        ({"level": {"seed": "a", "add_walls": "5%"}}, "add_walls"),
        ({"level": {"seed": "a", "exit": [1, [2, 3]]}}, "neither"),
        ({"level": {"drawing": "Title\n#S E#\n#####"}}, "no meaning"),
        ({"level": {"drawing": "#S E#\n#####", "shape": "##\n##"}}, "both"),
    ],
)
def test_a_wrong_field_is_named(fields, words):
    with pytest.raises(MazerunError, match=words):
        read_replay(changed(**fields))


@pytest.mark.parametrize("data", [b"", b"\xff", changed()[:-9], b'{"x":' + b"[" * 50_000], ids=len)
def test_what_is_not_whole_json_is_refused(data):
    with pytest.raises(MazerunError, match="cut short"):
        read_replay(data)


def test_too_many_inputs_are_refused_before_they_are_decoded():
    with pytest.raises(MazerunError, match="2,000,000 inputs"):
        read_replay(b'{"inputs":[' + b'[0,"+up"],' * 2_500_000)


def test_a_replay_keeps_its_rules_when_a_later_release_saves_it_again(monkeypatch):
    monkeypatch.setattr("game.formats.replay_file.RULES", 7)
    assert json.loads(write_replay(read_replay(json.dumps(REPLAY).encode())))["rules"] == 1


@pytest.mark.parametrize("origin", ["my bot", 5, {"kind": "of a later release"}])
def test_an_origin_that_is_not_known_spoils_no_replay(origin):
    assert read_replay(json.dumps(REPLAY | {"origin": origin}).encode()).origin == ANYWHERE
