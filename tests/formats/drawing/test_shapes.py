"""The marks, backgrounds and encodings of shapes."""

import pytest

from game.formats.level.strict import StrictLevel, from_strict, to_strict
from game.formats.level.writer import write_level
from game.maze.generate.build import build
from tests.formats.samples import assert_one_problem, file_of, level_of

DIAMOND = "..#../.###./#####/.###./..#.."


def shape(rows, keys=""):
    return "seed = 1\nshape = '''\n" + rows.replace("/", "\n") + f"\n'''\n{keys}"


@pytest.mark.parametrize("paint", "#x█")
@pytest.mark.parametrize(
    ("rows", "keys"),
    [
        ("###S/####/E###", "start = [3, 0]\nexit = [0, 2]"),
        ("###a/####/g##F", "start = [3, 0]\nexit = [[0, 2], [3, 2]]"),
        ("#1.1#/##.##/##.##", "portals = [[[1, 0], [3, 0]]]"),
        ("#0##/####/##0#", "portals = [[[1, 0], [2, 2]]]"),
        (
            "#k##/c#>#/#K##",
            "keys = [[[1, 0], [1, 2]]]\ncheese = [[0, 1]]\ngates = [[2, 1, 'right']]",
        ),
        ("E###/####/####", "start = [3, 2]\nexit = [0, 0]"),
        ("####/####/###S", "start = [3, 2]\nexit = [0, 0]"),
    ],
)
def test_marks_work_as_in_a_drawing(rows, keys, paint):
    plain = "".join(char if char in "./" else "#" for char in rows)
    file = file_of(shape(rows.replace("#", paint)))
    assert (file.level, file.notes) == (level_of(shape(plain, keys)), ())
    assert level_of(shape(rows, keys)) == level_of(write_level(file.level)) == file.level


def test_a_tiny_shape_may_be_mostly_marks():
    level = level_of(shape("Sk/#K/#E"))
    assert (level.start, level.exits, level.keys) == ((0, 0), ((1, 2),), (((1, 0), (1, 1)),))


@pytest.mark.parametrize(
    ("rows", "words"),
    [("S###/##S#", "second start"), ("####/#7##", "appears once"), ("####/#K##", "has no key")],
)
def test_a_wrong_mark_is_refused_on_its_row(rows, words):
    assert_one_problem(shape(rows), 4, words)


@pytest.mark.parametrize(
    "rows",
    [
        *("SSS/S.S", "111/111", "000/0.0", "---/-.-", "···/· ·", "ccc/ccc", "KK.LL.MM/KK.LL.MM"),
        *("TTT.EEE/.T..EE./.T..EEE", "TOM.AND/JO.TOO.", r"(\_^_^)/(>o<__)"),
    ],
)
def test_paint_is_neither_marks_nor_background(rows):
    file = file_of(shape(rows))
    plain = "".join(char if char in " ./" else "#" for char in rows)
    assert (file.level, file.notes) == (level_of(shape(plain)), ())


@pytest.mark.parametrize("background", "-·0_~□⬜░・–")
@pytest.mark.parametrize("paint", "#1X█")
def test_a_background_is_outside(background, paint):
    for rows in (DIAMOND, DIAMOND.replace("#####", "S###E"), "####/#..#/#.##/####"):
        file = file_of(shape(rows.replace(".", background).replace("#", paint)))
        assert (file.level, file.notes) == (level_of(shape(rows)), ())


@pytest.mark.parametrize("separator", [" ", ",", ", ", ";", "\t"])
def test_a_table_of_0_and_1_is_a_shape(separator):
    digits = DIAMOND.replace(".", "0").replace("#", "1").split("/")
    assert level_of(shape("/".join(map(separator.join, digits)))) == level_of(shape(DIAMOND))


def test_two_zeros_among_ones_are_no_pads():
    assert level_of(shape("0110/1111")) == level_of(shape(".##./####"))


@pytest.mark.parametrize(
    ("rows", "symbol", "line"),
    [
        ("##..##/##--##", "-", 4),
        ("ooxoo/xxxxx", "o", 3),
        ("Hut/.#./###", "H", 3),
        ("xxoo/xSoo/xx.o", "S", 4),
    ],
)
def test_a_symbol_that_may_have_been_meant_otherwise_is_noted(rows, symbol, line):
    (note,) = file_of(shape(rows)).notes
    assert (note.line, note.message[:10]) == (line, f"'{symbol}' counts")


@pytest.mark.parametrize("own", ["UTF-8", "cp1252", "cp1251", "cp932", "cp936"])
@pytest.mark.parametrize(("paint", "encoding"), [("■", "cp932"), ("█", "cp437"), ("é", "cp1252")])
def test_a_shape_may_not_depend_on_a_guessed_encoding(paint, encoding, own, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: own)
    data = shape(DIAMOND.replace("#", paint)).encode(encoding)
    assert_one_problem(data, 2, "save it as UTF-8")


def test_a_plain_shape_may_have_a_name_in_an_old_encoding():
    data = shape(DIAMOND, "name = 'Café'").encode("cp1252")
    assert level_of(data).layout == level_of(shape(DIAMOND)).layout


def test_a_replay_keeps_the_maze_of_a_marked_shape():
    maze = build(level_of(shape("-#1-1S/###-##/E##-##")))
    assert build(from_strict(to_strict(maze.level))).fingerprint == maze.fingerprint


def test_every_symbol_of_a_replays_shape_is_a_cell():
    level = from_strict(StrictLevel(seed="a", shape="-#S\nE#0\n"))
    assert (level.floor(), level.start, level.exits) == (b"\1" * 6, None, ())
