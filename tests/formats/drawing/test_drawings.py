import pytest

from game.errors import Kind, LevelError
from game.maze.generate.build import build
from tests.formats.samples import (
    BLOCKS,
    LINES,
    SHAPE,
    assert_one_problem,
    file_of,
    indented,
    level_of,
    picture_of,
    problems_of,
    wrapped,
)

both_styles = pytest.mark.parametrize("drawing", [LINES, BLOCKS], ids=["lines", "blocks"])


def test_a_line_drawing_has_a_cell_between_each_four_posts():
    level = picture_of(LINES)
    assert level.layout.cells.hex()[1::2] == "2c46b93a8"
    assert (level.start, level.exits, level.portals) == ((0, 0), ((2, 2),), (((2, 0), (0, 1)),))


def test_a_block_drawing_has_a_cell_for_each_character():
    level = picture_of(BLOCKS)
    assert (level.width, level.height, level.start, level.exits) == (7, 5, (1, 1), ((6, 3),))
    assert level.floor()[7:14] == bytes([0, 1, 1, 1, 0, 1, 1])
    assert build(level).route_steps == 4


@both_styles
@pytest.mark.parametrize(
    "frame",
    [
        "\n\n{}\n\n",
        "My maze\n{}by Class 4b",
        "迷路\n{}",
        "# My maze\n{}",
        "## My maze ##\n{}",
        "Maze #3\n=======\n{}",
        "#3\n{}",
        "Maze\n####\n{}",
        "Maze\n....\n{}",
        "#\n# Maze\n#\n{}",
        "# 5x5\n\n{}",
        "2026\n{}",
        "=== Maze ===\n{}",
        "Maze\n----\n{}\nS: start, E: exit",
        "###########\n#         #\n# My maze #\n#         #\n###########\n\n{}",
        "+---------+\n| My maze |\n+---------+\n\n{}",
        "{}\n########\nThe end",
        "```\n{}```",
    ],
)
def test_titles_and_notes_round_a_drawing_are_dropped(drawing, frame):
    assert picture_of(frame.format(drawing)) == picture_of(drawing)


@both_styles
@pytest.mark.parametrize(
    "change",
    [
        indented,
        wrapped,
        str.lower,
        lambda text: indented(text, "\t"),
        lambda text: "Title\n" + indented(text),
        lambda text: indented(text).lstrip(),
        lambda text: indented(wrapped(text)),
        lambda text: wrapped(text).replace("'''\n", "’’’\n"),
        lambda text: wrapped(text).replace("'", '"'),
        lambda text: wrapped(text).replace("= ", "=\n"),
        lambda text: text.replace("\n", "  \r\n"),
        lambda text: text.replace(" ", "."),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace(" ", ".").replace("...", "…"),
        lambda text: text.replace("S", "A").replace("E", "G"),
        lambda text: text.replace("#", "█").replace("+", "o"),
        lambda text: text.replace("#", "█").encode("cp437"),
        lambda text: text.replace("#", "■").replace(" ", "\u3000").encode("cp932"),
        lambda text: text.replace("-", "─").replace("|", "│").replace("+", "┼"),
    ],
)
def test_a_drawing_as_people_save_it_is_the_same_maze(drawing, change):
    assert picture_of(change(drawing)) == picture_of(drawing)


@pytest.mark.parametrize(
    "drawing",
    [
        "+-+-+\n|S  |\n+-+ +\n|E  |\n+-+-+",
        "o---o---o\n| S     |\no---o   o\n| G     |\no---o---o",
        "+ - + - +\n| S     |\n+ - +   +\n| E     |\n+ - + - +",
        "+--+--+\n S\n+--+  +\n|     |\n+E +--+",
    ],
)
def test_any_cell_width_will_do_and_a_gap_in_the_outer_wall_leads_nowhere(drawing):
    maze = build(picture_of(drawing))
    assert (maze.cells.hex()[1::2], maze.route_steps) == ("2c29", 3)


@pytest.mark.parametrize("row", ["S...E", "S   E", "SEE..", "SEEEE", "S"])
def test_a_row_of_floor_at_the_edge_belongs_to_the_drawing(row):
    assert picture_of(f"{row}\n.###.\n.....").start == (0, 0)


def test_missing_marks_are_chosen_and_noted():
    notes = file_of("####\n#  #\n####", "a.txt").notes
    assert [note.message[-6:] for note in notes] == ["[1, 1]", "[2, 1]"]


def test_the_start_and_exit_keys_override_marks():
    level = level_of(wrapped(LINES) + "start = [1, 1]\nexit = [[0, 0], [0, 2]]")
    assert (level.start, level.exits) == ((1, 1), ((0, 0), (0, 2)))


def test_an_unreachable_exit_is_an_error():
    with pytest.raises(LevelError, match="unreachable"):
        build(picture_of("#####\n#S#E#\n#####"))


@pytest.mark.parametrize(
    ("drawing", "line", "row", "words"),
    [
        (BLOCKS, 1, "##xx###", "'x' has no meaning"),
        (BLOCKS, 2, "#Sxx# #", "'x' has no meaning"),
        (BLOCKS, 5, "#######  the end", "'t' has no meaning"),
        (BLOCKS, 3, "#\t# #", "a tab"),
        (BLOCKS, 3, "# #S# #", "second start"),
        (BLOCKS, 3, "# #2# #", "pad 2 appears once"),
        (LINES, 3, "+--+ +   +", "posts do not line up"),
        (LINES, 3, "+- +  +  +", "half drawn"),
        (LINES, 3, "+--+  +", "shorter than the others"),
        (LINES, 3, "+--+  +  +--+", "longer than the others"),
        (LINES, 3, "+--+E +  +", "between two cells"),
        (LINES, 3, "|        |", "a row of posts belongs here"),
        (LINES, 6, "|   |  E |", "not under a post"),
        (LINES, 6, "| +    E |", "a + stands in a row of cells"),
        (LINES, 8, " E", "outside the walls"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_slip_in_a_row_is_reported_on_that_row(drawing, line, row, words):
    rows = drawing.split("\n")
    rows[line - 1] = row
    assert_one_problem("\n".join(rows), line, words, "a.txt")
    assert_one_problem("sight = 2\n" + wrapped("\n".join(rows)), line + 2, words)


@both_styles
def test_a_double_spaced_drawing_is_refused(drawing):
    assert_one_problem(drawing.replace("\n", "\n\n"), 2, "blank line after every row", "a.txt")


def test_a_setting_inside_the_quotes_is_not_taken_for_a_title_or_for_cells():
    assert_one_problem(wrapped(BLOCKS + "sight = 3\n"), 7, "inside the quotes")
    assert_one_problem("shape = '''\n##\nseed = 3\n'''", 3, "inside the quotes")


def test_a_title_that_looks_like_a_setting_is_noted():
    assert "not set by a title" in file_of("Sight: 3\n" + LINES, "a.txt").notes[0].message


def test_a_size_that_contradicts_the_picture_is_an_error():
    assert level_of("width = 3\n" + wrapped(LINES)).width == 3
    assert_one_problem("width = 4\n" + wrapped(LINES), 1, "sets the width, to 3")


@pytest.mark.parametrize("cell", ["#", "x", "❤️", "e\u0301"])
def test_any_character_is_one_cell_of_a_shape(cell):
    level = level_of(indented(SHAPE.replace("#", cell)))
    assert level == level_of(SHAPE)
    assert (level.width, level.start_point(), level.exit_points()) == (7, (1, 0), ((4, 3),))


@pytest.mark.parametrize(
    "text", ["#" * 2001 + "\n##", "##\n" * 2001, "#" * 10**6, "#\n" * 10**6], ids=len
)
def test_a_picture_past_the_largest_size_is_refused(text):
    assert "2000" in problems_of(text, "a.txt")[0][1]
    assert "2000" in problems_of(f"shape = '''{text}'''")[0][1]


def test_prose_is_no_drawing():
    assert_one_problem("Dear class,\nsee you on Monday.", 1, "no maze here", "a.txt")


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ("######/#S   #/# # #/#   E#/######", [3]),
        ("######/#S   #/# #/#    E#/######", [3, 4]),
        ("#####/#S   #/# #  #/#   E#/######", [1]),
        ("XXXXXX/XS   X/X X X/X   EX/XXXXXX", [3]),
        ("######/#S   #/# # #/#    #/######", [3]),
        ("+-+-+-+/|S    |/+ +-+ +/|    E|/+-+-+", [5]),
        # These are openings, with and without their blanks.
        ("######/#S   #/# #   /#   E#/######", []),
        ("######/#S   #/# #/#    #/######", []),
    ],
)
def test_a_row_of_another_length_gets_a_warning_with_its_line(rows, lines):
    text = rows.replace("/", "\n") + "\n"
    for file, above in ((file_of(text, "a.txt"), 0), (file_of(wrapped(indented(text))), 1)):
        assert [note.line - above for note in file.notes if note.kind is Kind.BAD_ROW] == lines


def test_a_short_row_is_named_when_there_is_no_route():
    file = file_of("#######\n#S    #\n####.##\n##.###\n###E###", "a.txt")
    with pytest.raises(LevelError) as caught:
        build(file.level)
    (problem,) = file.locate(caught.value.problems)
    assert (problem.line, "line 4 is shorter" in problem.message) == (4, True)
