import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from game.formats.drawing.writer import maze_text, text_warnings
from game.formats.export.livesplit import write_lss
from game.formats.export.maze_json import maze_json
from game.formats.export.paper import level_walls, upright_walls
from game.formats.export.svg import maze_svg
from game.maze.generate.build import build
from game.rules.splits import SPLIT_NAMES
from tests.formats.samples import LINES, level_of
from tests.formats.strategies import mazes
from tests.mazes import coded, drawn

BEND = "+---+---+\n| S     |\n+---+   +\n| E     |\n+---+---+\n"
AWKWARD_NAMES = ["<b>&amp;\"'</b>", "]]><!--", "a\0\x0b\ufffe\ud800b", "\u200b", "{x}"]


@settings(max_examples=150)
@given(mazes())
def test_a_text_export_loads_back_as_the_same_maze(maze):
    for solution in (False, True):
        again = build(level_of(maze_text(maze, solution), "a.txt"))
        assert again.fingerprint == maze.fingerprint
        assert again.level.time_limit == maze.level.time_limit


def test_a_solution_is_drawn_as_floor():
    assert maze_text(drawn(BEND)) == BEND
    assert maze_text(drawn(BEND), solution=True) == BEND.replace("     |", "   . |")
    assert maze_text(drawn("#####\n#S E#\n#####"), solution=True) == "#####\n#S+E#\n#####\n"


def test_ten_teleport_pairs_fit_and_more_get_a_warning():
    ten = coded("20x20t10:a")
    assert build(level_of(maze_text(ten), "a.txt")).fingerprint == ten.fingerprint
    assert not text_warnings(ten)
    assert "leaves out 2" in text_warnings(coded("20x20t12:a"))[0]


def test_json_gives_a_hex_digit_for_each_cell():
    maze = drawn(LINES)
    assert json.loads(maze_json(maze, solution=True)) == {
        "name": "Drawn",
        "width": 3,
        "height": 3,
        "cells": ["2c4", "6b9", "3a8"],
        "start": [0, 0],
        "exits": [[2, 2]],
        "teleports": [[[2, 0], [0, 1]]],
        "keys": [],
        "cheese": [],
        "gates": [],
        "minotaur": None,
        "turns": False,
        "route_steps": 7,
        "perfect_ticks": 91,
        "seed": None,
        "fingerprint": maze.fingerprint,
        "solution": [[0, 0], [1, 0], [1, 1], [2, 1], [2, 0], [0, 1], [0, 2], [1, 2], [2, 2]],
    }


def test_printed_walls_are_joined_into_long_lines():
    maze = drawn(BEND)
    assert list(level_walls(maze)) == [(0, 0, 2), (1, 0, 1), (2, 0, 2)]
    assert list(upright_walls(maze)) == [(0, 0, 2), (2, 0, 2)]


@pytest.mark.parametrize("name", AWKWARD_NAMES, ids=ascii)
def test_svg_and_splits_are_well_formed_whatever_the_name(name):
    maze = drawn(LINES)
    svg = maze_svg(replace(maze, level=replace(maze.level, name=name)), solution=True)
    title = ElementTree.fromstring(svg.encode()).findtext("{*}title")
    category = ElementTree.fromstring(write_lss(name, 1, [name], [1], [(name, [1], 1)])).findtext(
        "CategoryName"
    )
    assert title == category == "".join(filter(str.isprintable, name.replace("\x0b", " ")))


def test_splits_hold_the_values_that_livesplit_reads():
    """livesplit-core 0.10.2 read this file as 4.12, 61.05, 3599.99 and 3723.4 seconds."""
    best = [412, 6105, 359999, 372340]
    tries = [
        ("2026-12-25T10:20:30+01:00", best, 372340),
        ("", [400], None),
        ("", [999, 6006, 359006, 359015], None),
    ]
    run = ElementTree.fromstring(write_lss("20x15:apple", 37, SPLIT_NAMES, best, tries))
    attempts = [
        (one.get("id"), one.get("started"), one.findtext("RealTime"))
        for one in run.find("AttemptHistory")
    ]
    assert attempts == [
        ("1", "12/25/2026 09:20:30", "01:02:03.4000000"),
        ("2", None, None),
        ("3", None, None),
    ]
    assert [[time.get("id") for time in one] for one in run.iter("SegmentHistory")] == [
        list("123"),
        *[list("13")] * 3,
    ]
    header = [run.findtext(tag) for tag in ("GameName", "CategoryName", "AttemptCount", "Offset")]
    assert (run.get("version"), header) == ("1.7.0", ["Mazerun", "20x15:apple", "37", "00:00:00"])
    for clock in ("RealTime", "GameTime"):
        paths = f"SplitTimes/SplitTime[@name='Personal Best']/{clock}", f"BestSegmentTime/{clock}"
        assert [tuple(map(one.findtext, ("Name", *paths))) for one in run.find("Segments")] == [
            ("Quarter", "00:00:04.1200000", "00:00:04.0000000"),
            ("Half", "00:01:01.0500000", "00:00:50.0700000"),
            ("Three quarters", "00:59:59.9900000", "00:58:50.0000000"),
            ("Exit", "01:02:03.4000000", "00:00:00.0900000"),
        ]
