"""Small level files, and ways to read them."""

import textwrap
from dataclasses import replace

import pytest

from game.errors import LevelError
from game.formats.level.reader import read_level

EVERY_KEY = """\
format = 1
name = "Café door"  # shown in the menu
author = "Class 4b"
description = "The long way round is not the only way."
width = 20
height = 15
seed = "apple"
remove_walls = "5%"
add_walls = 4
teleports = 2
portals = [[[3, 4], [17, 2]]]
start = [0, 0]
exit = [19, 14]
sight = 5
time_limit = 90
theme = "hedge"
"""
LINES = """\
+--+--+--+
|S    |1 |
+--+  +  +
|1       |
+  +--+--+
|      E |
+--+--+--+
"""
BLOCKS = """\
#######
#S  #
# # # #
#1# 1 E
#######
"""
SHAPE = "seed = 42\nshape = '''\n.##.##.\n#######\n #####\n  ###\n'''\n"
REPLAY = {
    "format": 1,
    "rules": 1,
    "level": {"width": 20, "height": 15, "seed": "apple"},
    "player": "Ana",
    "category": "set-seed",
    "style": "manual",
    "assisted": False,
    "ticks": 757,
    "inputs": [[0, "+right"], [16, "-right"], [16, "+down"], [90, "pause"]],
}


def wrapped(drawing):
    return f"drawing = '''\n{drawing}'''\n"


def indented(text, margin="    "):
    return textwrap.indent(text, margin)


def file_of(text, name="a.toml"):
    return read_level(text if isinstance(text, bytes) else text.encode(), name)


def level_of(text, name="a.toml"):
    return file_of(text, name).level


def picture_of(text):
    return replace(level_of(text, "a.txt"), name="")


def problems_of(text, name="a.toml"):
    with pytest.raises(LevelError) as caught:
        file_of(text, name)
    return [(max(problem.line, 1), problem.message) for problem in caught.value.problems]


def assert_one_problem(text, line, words, name="a.toml"):
    problems = problems_of(text, name)
    assert [(number, words in message) for number, message in problems] == [(line, True)], problems
