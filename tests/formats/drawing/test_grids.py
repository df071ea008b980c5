"""Mazes that other programs and people have saved."""

import json
from dataclasses import replace

import pytest

from game.errors import Kind, LevelError
from game.formats.drawing.writer import maze_text
from game.maze.generate.build import build
from tests.formats.samples import (
    assert_one_problem,
    file_of,
    indented,
    level_of,
    picture_of,
    problems_of,
    wrapped,
)

MAZE = "######\n#S#.E#\n#.#.##\n#....#\n######\n"


def cells(wall=1, floor=0):
    return [[{"#": wall, ".": floor}.get(char, char) for char in row] for row in MAZE.split()]


def grid(separator="", wall="1", floor="0", row="{}"):
    return "".join(row.format(separator.join(one)) + "\n" for one in cells(wall, floor))


@pytest.mark.parametrize("separator", ["", " ", "  ", ",", ", ", ";", "\t"])
@pytest.mark.parametrize("symbols", ["#.", "# ", "10", "01", "1 ", "X.", "W ", "*.", "% ", "█ "])
@pytest.mark.parametrize("frame", ["{}", "6 5\n{}", "5,6\n{}", "6\n{}", "Old mill\n\n{}\nThe end"])
def test_any_wall_and_separator_give_the_same_maze(separator, symbols, frame):
    assert picture_of(frame.format(grid(separator, *symbols))) == picture_of(MAZE)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(cells()),
        json.dumps(cells(), indent=2),
        json.dumps(cells("#", " "), separators=(",", ":")),
        json.dumps({"maze": cells()}, indent=1),
        json.dumps(MAZE.split()),
        json.dumps([[row] for row in MAZE.split()]),
        f"# Week 3\nmaze = {cells()}\nprint(maze)",
        f"import numpy as np\nwalls = np.array({cells()})",
        "const level = [\n" + grid(", ", row="  [{}], // a row") + "];",
        "int maze[5][6] = {\n" + grid(",", row="{{{}}},") + "};",
        "rows = (\n" + grid("", "X", " ", "    '{}',") + ")",
        grid(" ", row="[{}]"),
        grid("", "#", ".", '"{}"'),
        grid('","', row='"{}"'),
        grid(",", row="{},"),
        grid(",", "#", "", ",{},,") + ",,,,,,,,\n",
        grid(" ", "1.0", "0.0"),
        "S = start\nX = wall\n\n" + grid("", "X", "."),
        "6\n5\n" + MAZE,
        "sep=;\n" + grid(";"),
        grid(",", "1E+00", "0E+00"),
        indented(grid("\t"), "\t"),
        wrapped(grid(" ")),
        MAZE.replace("E", "F"),
    ],
    ids=lambda text: text[:20],
)
def test_rows_may_stand_in_a_list_or_a_table(text):
    assert picture_of(text) == picture_of(MAZE)


@pytest.mark.parametrize(("name", "text"), [("a.json", json.dumps(cells())), ("a.csv", grid(","))])
def test_json_and_csv_files_are_levels(name, text):
    assert level_of(text, name) == replace(picture_of(MAZE), name="A")
    assert_one_problem("", 1, "no maze here", name)


def test_a_size_line_is_no_teleport_pair():
    maze = build(picture_of("3 3\nS#E\n.#.\n..."))
    assert (maze.height, maze.pairs, maze.route_steps) == (3, (), 6)


@pytest.mark.parametrize("top", ["1 1", "3   3", "3...3"])
def test_pads_in_the_top_row_are_no_size_line(top):
    assert len(picture_of(f"{top}\nS###E\n.###.").portals) == 1


def test_two_openings_are_a_grids_start_and_exit_as_in_a_drawing():
    drawing = "#####\n..#..\n#...#\n#####"
    file = file_of(drawing.replace("#", "1").replace(".", "0"), "a.txt")
    assert (file.level.start, file.level.exits, len(file.notes)) == ((0, 1), ((4, 1),), 2)
    assert picture_of(drawing).exit_points() == ((4, 1),)


def test_a_wall_digit_that_might_be_floor_is_noted():
    notes = file_of("S00000\n011000\n000101\n010000\n00010E", "a.txt").notes
    assert [note.message[:7] for note in notes] == ["0 fills"]


def test_a_drawing_that_looks_spaced_is_written_so_that_it_loads_back():
    maze = build(picture_of("#.#.#.#\n#.S.E.#\n#.#.#.#"))
    assert build(picture_of(maze_text(maze))).fingerprint == maze.fingerprint


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("1 1 1 0\n0 0 1 0\n1 0 0 0", 1, "border does not show"),
        ("1 # 1", 1, "border does not show"),
        ("0 1 1 0\n1 0 0 1\n0 0 1 1", 1, "border does not show"),
        (grid(",").replace("S", "2"), 2, "'2' has no meaning in a grid of digits"),
        (grid(",").replace("S", "-1"), 2, "'-1' is not one symbol"),
        (grid(",").replace("S", ""), 2, "empty cell"),
        (grid(",").replace("S,", ""), 2, "5 cells and the others have 6"),
        (grid(" ", "#", ".").replace("S", "S ."), 2, "7 cells and the others have 6"),
        (grid(" ", "#", ".").replace("S ", "S"), 2, "'S#' is not one symbol"),
        ("#REF!" + grid(",")[1:], 1, "'#REF!' is not one symbol"),
        ("#" + grid()[1:], 1, "'#' has no meaning in a grid of digits"),
        (grid("", "X", " ").replace("XX\nX  ", "XX\n\nX  "), 4, "blank line splits"),
        ("6 5\n" + MAZE + "1 1", 7, "numbers are no row"),
        (grid(" ", "#", " ") + "3 3", 6, "numbers are no row"),
        (grid()[1:], 1, "5 cells and the others have 6"),
        (grid("", "X", ".").replace("S", "P"), 2, "'P' has no meaning"),
        (grid("", "W", "F"), 2, "F marks an exit"),
        (grid() + "\n" + grid(), 6, "blank line splits"),
        ("4 4\n" + MAZE, 1, "not the maze's size, 6 by 5"),
        ("4 4\n" + grid(), 1, "not the maze's size, 6 by 5"),
        ("6 5\n1 1\n4 4\n" + MAZE, 1, "mark the start and exit"),
        (json.dumps(cells())[:-9], 1, "cut short"),
        (json.dumps([cells(), cells()]), 1, "more than rows"),
        (json.dumps({"maze": cells(), "start": [1, 3]}), 1, "more than rows"),
        (json.dumps(cells(), indent=0).replace("S", "7"), 11, "'7' has no meaning"),
        ('{"width": 20}', 1, "seems to be JSON"),
        ("<map>\n" + grid(",") + "</map>", 1, "seems to be XML"),
        ("9a3\nc56", 1, "as a number. The game reads"),
        ("0 0 1 0 1 1\n0 1 1 1 0 0\n1 0 0 1 1 1\n1 1 1 1 1 0", 1, "four walls"),
        (" _ _ _\n|_  | |\n|_ _ _|", 1, "underscores"),
        ("┌─┬─┐\n│ │ │\n│ └ │\n└───┘", 3, "box characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_in_doubt_is_refused_with_its_cause(text, line, words):
    assert_one_problem(text, line, words, "a.txt")


def test_a_row_that_sticks_out_is_named_when_there_is_no_route():
    file = file_of("####\n#S##\n#  ##\n####", "a.txt")
    with pytest.raises(LevelError) as caught:
        build(file.level)
    (problem,) = file.locate(caught.value.problems)
    assert (problem.line, "line 3 is longer" in problem.message) == (3, True)


def test_a_row_that_is_passed_over_for_its_f_is_noted():
    assert "write E in place of F" in file_of("S.#\n..#\n..F", "a.txt").notes[-1].message


@pytest.mark.parametrize(
    "rows", [[[1] * 2001] * 3, [[1] * 3] * 2001, [[1] * 50_000] * 2], ids=["wide", "high", "huge"]
)
def test_a_grid_past_the_largest_size_is_refused(rows):
    for text in (json.dumps(rows), "\n".join(",".join(map(str, row)) for row in rows)):
        assert "2000" in problems_of(text, "a.txt")[0][1]


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n",
        b"\xff\xd8\xff\xe0",
        b"GIF89a\5\0\3\0",
        b"BM\x46\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0",
        b"RIFF\x1a\0\0\0WEBPVP8L",
    ],
)
def test_a_picture_is_sent_to_the_editor(data):
    with pytest.raises(LevelError, match="mazerun edit FILE") as caught:
        file_of(data, "a.txt")
    assert [problem.kind for problem in caught.value.problems] == [Kind.PICTURE]
