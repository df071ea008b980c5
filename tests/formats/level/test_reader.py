import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.formats.level.reader import name_from_file
from game.formats.level.scanner import Scanner
from game.maze.level import Level, Share
from tests.formats.samples import (
    BLOCKS,
    EVERY_KEY,
    LINES,
    assert_one_problem,
    file_of,
    indented,
    level_of,
    problems_of,
    wrapped,
)

CLEAN = Level(
    name="Café door",
    author="Class 4b",
    description="The long way round is not the only way.",
    width=20,
    height=15,
    seed="apple",
    remove_walls=Share(5),
    add_walls=4,
    teleports=2,
    portals=(((3, 4), (17, 2)),),
    start=(0, 0),
    exits=((19, 14),),
    sight=5,
    time_limit=90,
    theme="hedge",
)


def test_every_key_is_read():
    assert level_of(EVERY_KEY) == CLEAN


def test_a_toml_file_without_keys_is_a_fresh_maze_of_the_usual_size():
    assert level_of("") == Level(name="A")


@pytest.mark.parametrize("name", ["a.txt", "a.map", "a"])
@pytest.mark.parametrize("text", ["", " \r\n\t\n", "\ufeff", "\n".encode("utf-16")])
def test_any_other_empty_file_is_refused(text, name):
    assert_one_problem(text, 1, "the file is empty", name)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_the_encoding_and_line_ends_make_no_difference(encoding, newline):
    assert level_of(EVERY_KEY.replace("\n", newline).encode(encoding), "a.txt") == CLEAN


@pytest.mark.parametrize(
    ("name", "encoding", "own"),
    [
        ("はじめの迷路", "cp932", "UTF-8"),
        ("Лабиринт", "cp1251", "cp1251"),
        ("“Zoë”", "cp1252", "UTF-8"),
    ],
)
def test_an_old_encoding_is_guessed_and_noted(name, encoding, own, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: own)
    file = file_of(f"name = '{name}'".encode(encoding))
    assert file.level.name == name
    assert encoding in file.notes[0].message


def test_a_seed_may_not_depend_on_a_guessed_encoding():
    assert_one_problem('\nseed = "café"'.encode("cp1252"), 2, "save it as UTF-8")


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"apple"', "“apple”"),
        ('"apple"', "„apple“"),
        ('"apple"', "‘apple’"),
        ('"apple"', "「ａｐｐｌｅ」"),
        ('"apple"', "`apple`"),
        ('"apple"', "Apple  # fruit"),
        ('"apple"', "apple,"),
        ('"apple"', '"apple";'),
        (" ", "\xa0"),
        (" = ", "\u3000＝\u3000"),
        (" = ", ": "),
        (" = ", "\t=\t"),
        ("width", "Width"),
        ("width", '"width"'),
        ("width", '"\\u0077idth"'),
        ("add_walls", "add-walls"),
        ("time_limit", "Time limit"),
        ("= 20", '= "20"'),
        ("= 20", "= ２０"),
        ("= 20", "= 020"),
        ("= 20", "= 20.0"),
        ("= 20", "= 0x14"),
        ("= 20", "= +2_0"),
        ("= 90", "= 90 seconds"),
        ('"5%"', "5 %"),
        ('"hedge"', "Hedge"),
        ("[19, 14]", "(19, 14)"),
        ("[19, 14]", "19, 14"),
        ("[19, 14]", '["19", "14"]'),
        ("[19, 14]", "[+1_9, 0xe]"),
        ("[19, 14]", "[\n  [19, 14],  # the corner ]\n\n]"),
        ("[[[3, 4], [17, 2]]]", "[[3, 4], [17, 2]]"),
        ("format = 1", "＃ note: full width\n```toml"),
    ],
)
def test_a_form_with_one_meaning_is_read_as_that(clean, typed):
    assert clean in EVERY_KEY
    assert level_of(EVERY_KEY.replace(clean, typed)) == CLEAN


@pytest.mark.parametrize(
    ("typed", "seed"),
    [
        ("42", "42"),
        ("+1_000", "1000"),
        ("0x10", "16"),
        ("007", "007"),
        ("3.14", "3.14"),
        ("True", "true"),
        ("nan", "nan"),
        ("2026-12-25", "2026-12-25"),
        ("red fox", "red fox"),
        ('"a#b"', "a#b"),
        (r'"C:\mazes"', r"c:\mazes"),
    ],
)
def test_any_single_value_is_a_seed(typed, seed):
    assert level_of(f"seed = {typed}").seed == seed


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("widht = 20", "did you mean width?"),
        ("goal = [1, 1]", "did you mean exit?"),
        ("zzz = 1", "the keys are"),
        ("level.width = 5", "dotted key"),
        ("[level]", "no sections"),
        ("hello there", "is not a setting"),
        ("author = Us", "already set on line 1"),
        ("width =", "has no value"),
        ("width = twenty", "write a whole number"),
        ("width = 20.5", "write a whole number"),
        ("width = nan", "write a whole number"),
        ("width = " + "9" * 5000, "write a whole number"),
        ("width = 2001", "2 to 2000"),
        ("teleports = true", "write a whole number"),
        ("remove_walls = 1.000", "write a count"),
        ("remove_walls = 101%", '"0%" to "100%"'),
        ("time_limit = 1:30", "whole seconds"),
        ("start = [1, 2, 3]", "write [x, y]"),
        ("start = [50, 0]", "outside the maze"),
        ("start = " + "[" * 5000, "write [x, y]"),
        ("portals = [[1, 1]]", "pairs of cells"),
        ("seed = ''", "the seed is empty"),
        ("seed = [1]", "cannot be a list"),
        ("seed = 1.50", "could mean 1.50 or 1.5"),
        ('seed = "apple', "closing quote"),
        ('seed = apple"', "no opening one"),
        ("seed == apple", "is unclear"),
        ("seed = apple // fruit", "is unclear"),
        ("name = Room #3", "quote the value"),
        ('name = "a" seed = "b"', "a line of its own"),
        ("seed = apple, width = 5", "a line of its own"),
        ("drawing = '''", "never closes"),
        ("shape = [\n'##',\n'##']", "needs shape = '''"),
        ("format = 2", "update Mazerun"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_or_unclear_line_gets_its_number_and_a_fix(line, words):
    assert_one_problem(f"author = Me\n{line}\n", 2, words)


def test_every_problem_is_reported_at_once():
    text = "widht = 5\nstart = [0,\nsight = 0\nname = 'open\n" + wrapped("####\n#Sx#\n#1E#\n")
    assert [line for line, _ in problems_of(text)] == [1, 2, 3, 4, 7, 8]


@pytest.mark.parametrize(
    "text",
    ["start = here\nexit = [0, 0]", "width = wide\nexit = [70, 0]", "width = x\n" + wrapped(LINES)],
)
def test_one_slip_is_not_reported_twice(text):
    assert len(problems_of(text)) == 1


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"{\\rtf1 width = 5}", "rich text"),
        (b"PK\3\4\0[Content_Types].xml", "Word"),
        (b"PK\3\4\0first.toml", "a name that ends in .zip"),
        (b"PK\5\6" + bytes(18), "this is a zip"),
        (b"\x01\0\x02\x03\x04", "not a text file"),
        (bytes(100), "only zeros"),
        ("width = 5".encode("utf-16")[:-1], "cut short"),
    ],
)
def test_a_file_that_is_not_text_is_named_for_what_it_is(data, words):
    assert_one_problem(data, 1, words)


@pytest.mark.parametrize("keys", ["name = 'A'", "width = 7", "height = 5"])
@pytest.mark.parametrize(
    "rows",
    [
        BLOCKS,
        indented(BLOCKS),
        BLOCKS.lower(),
        BLOCKS.replace(" ", "*"),
        BLOCKS.replace("\n", "\n\n"),
        BLOCKS.replace("\n", "\t\n"),
        "# # # # #\n# S . E #\n# # # # #",
        "#,#,#,#\n#,S,E,#\n#,#,#,#",
        "#####\n#...#\n#####",
        "#S.E#\n#####",
    ],
)
def test_a_block_drawing_pasted_bare_into_toml_is_refused(rows, keys):
    assert_one_problem(f"{keys}\n{rows}", 2, "put drawing = ''' above it")


def test_a_shape_pasted_bare_into_toml_is_refused():
    assert_one_problem("seed = 1\n  ##\n ####\n######", 2, "put shape = ''' above it")


@pytest.mark.parametrize(
    "comments",
    [
        "#####\n#   #\n#####\n",
        "#######\n#\n# 4 b\n#\n#######\n",
        "# # # # #\n#       #\n# # # # #\n",
        indented(wrapped(BLOCKS), "# "),
        "#########\n\n" + indented(BLOCKS, "# "),
    ],
)
def test_a_box_or_a_drawing_that_is_switched_off_is_only_comments(comments):
    assert level_of(comments + "sight = 2") == Level(name="A", sight=2)


_TEXTS = st.text("ab \"'“”’«`\\#=\n\t█é😀", max_size=12)


@settings(max_examples=300)
@given(_TEXTS, st.sampled_from(['"', "'", '"""', "'''", "json"]), st.sampled_from(["", " # it's"]))
def test_valid_toml_strings_mean_what_tomllib_says(body, quote, comment):
    value = json.dumps(body) if quote == "json" else quote + body + quote
    text = f"name = {value}{comment}\nauthor = '''x'''\n"
    try:
        expected = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return
    assert {entry.key: entry.text for entry in Scanner(text).entries} == expected


def test_a_drawing_may_be_written_with_escapes():
    text = f"drawing = {json.dumps(BLOCKS.replace('#', '█'))}"
    assert level_of(text) == level_of(wrapped(BLOCKS))
    assert_one_problem(text.replace("E", "x"), 1, "no meaning")


@pytest.mark.parametrize("filler", ["a", "\n", "[", "'", "# note\n", "a.b = 1\n", "shape = ''\n"])
@pytest.mark.parametrize("opening", ["", "name = '", 'name = """x', "exit = [\n"])
def test_over_64_kb_outside_the_picture_is_refused_with_one_message(opening, filler):
    (problem,) = problems_of(opening + filler * (66_000 // len(filler)))
    assert "64 KB" in problem[1]


def test_a_picture_does_not_count_towards_64_kb():
    assert level_of("shape = '''\n" + ("#" * 300 + "\n") * 300 + "'''").height == 300


def test_a_flood_of_problems_is_cut_short():
    assert len(problems_of("x = 1\n" * 5000)) == 100


@pytest.mark.parametrize(
    ("path", "name"),
    [("pack/01-back_door.toml", "Back door"), ("C:\\x\\maze.TOML.txt", "Maze"), ("7.txt", "7")],
)
def test_the_default_name_comes_from_the_file(path, name):
    assert name_from_file(path) == name
