"""Where a drawing starts and ends when its marks are missing, or outside its walls."""

import random

import pytest

from game.formats.drawing.writer import maze_text
from game.formats.level.strict import StrictLevel, from_strict
from game.maze.generate.build import build
from game.maze.level import Level
from tests.formats.samples import (
    assert_one_problem,
    file_of,
    indented,
    level_of,
    picture_of,
    wrapped,
)

FORMS = {
    "bare": lambda text: text,
    "quoted": wrapped,
    "indented": indented,
    "titled": lambda text: f"Old mill\n\n{text}\n\nby Ana",
    "lower case": str.lower,
    "solid": lambda text: text.replace("#", "█").replace("-", "─").replace("|", "│"),
    "letters": lambda text: text.replace("#", "X"),
}
every_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


def ends(text):
    level = build(picture_of(text.replace("/", "\n"))).level
    return level.start_point(), *level.exit_points()


@every_form
@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        ("+--+  +--+/|        |/+  +--+  +/         |/+--+--+--+", [(1, 0), (0, 1)]),
        ("+-+-+-+/|/+ +-+ +/|   | |/+-+ +-+", [(2, 0), (1, 1)]),
        ("o---o- -o/|       |/o   o---o/|       |/o   o---o", [(1, 0), (0, 1)]),
        ("#######/#     #/# ###/#     #/## ####", [(6, 2), (2, 4)]),
        # A wide opening is one, unless a wall divides it.
        ("########/#      #/       #/       #/#      #/###  ###", [(0, 2), (4, 5)]),
        ("+--+--+--+/|        |/+  +  +  +/|  |     |/+  +  +--+", [(0, 1), (1, 1)]),
        # The first of many is the start.
        ("#### ####/#       #/        #/#       #/#### ####", [(4, 0), (0, 2), (4, 4)]),
        # A single one is the end whose corner is nearer.
        ("#######/#     #/      #/#     #/#######", [(0, 2), (5, 3)]),
        ("#######/#     #/#/#     #/#######", [(1, 1), (6, 2)]),
        # With one end marked, they are the other.
        ("+--+  +--+/|        |/+  +--+  +/|S/+--+--+--+", [(0, 1), (1, 0), (2, 1)]),
        ("#######/#E    #/# ### #/#     #/### ###", [(3, 4), (1, 1)]),
        ("### ###/#     #/# ### #/#     #/###S###", [(3, 4), (3, 0)]),
        ("### ###/#     #/# ### #/#  S  #/### ###", [(3, 3), (3, 0)]),
        ("### ###/#S    #/# ### #/#    E#/### ###", [(1, 1), (5, 3)]),
    ],
)
def test_openings_in_the_outer_wall_are_the_ends(drawing, expected, form):
    assert list(ends(form(drawing.replace("/", "\n") + "\n"))) == expected


def test_the_start_key_makes_the_openings_exits():
    level = level_of("start = [1, 1]\n" + wrapped("### #\n#   #\n#   #\n#####\n"))
    assert (level.start, level.exits) == ((1, 1), ((3, 0),))


def test_any_two_gaps_in_a_carved_maze_are_its_ends():
    rng = random.Random(1)
    for seed in range(40):
        text = maze_text(build(Level(width=6, height=5, seed=str(seed))))
        rows = [list(row) for row in text.replace("S", " ").replace("E", " ").splitlines()]
        x, y = rng.randrange(5), rng.randrange(1, 5)
        rows[0][4 * x + 1 : 4 * x + 4] = "   "
        rows[2 * y + 1][rng.choice([0, -1])] = " "
        far = 0 if rows[2 * y + 1][0] == " " else 5
        assert ends("/".join(map("".join, rows))) == ((x, 0), (far, y))


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        ("..#../.#.../...#./#....", [(0, 0), (4, 3)]),
        ("#######/#S    #/# ## #/#     #/#######", [(1, 1), (5, 3)]),
    ],
)
def test_an_open_field_and_a_short_row_have_no_openings(drawing, expected):
    assert list(ends(drawing)) == expected


def test_a_long_row_does_not_move_the_outer_wall():
    level = picture_of("#######\n#S    #\n# ###  #\n#     #\n### ###")
    assert level.exits == ((3, 4),)


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        ("#####/#E  #/#   #/#####", [(3, 2), (1, 1)]),
        ("#####/#   #/#  S#/#####", [(3, 2), (1, 1)]),
        ("#####/#E  #/#  c#/#####", [(2, 2), (1, 1)]),
        ("#####/#c  #/#  E#/#####", [(2, 1), (3, 2)]),
        ("+-+-+/|E  |/+ + +/|   |/+-+-+", [(1, 1), (0, 0)]),
    ],
)
def test_an_unmarked_end_gets_a_cell_of_its_own(drawing, expected):
    assert list(ends(drawing)) == expected


@every_form
@pytest.mark.parametrize(
    ("outside", "inside"),
    [
        (
            " E/+  +--+/|     |/+  +  +/|  |  |/+--+  +/     S",
            "+E +--+/|     |/+  +  +/|  |  |/+--+ S+",
        ),
        (
            " +--+--+/ |      S/ +  +--+/E      |/ +--+--+",
            "+--+--+/|     S/+  +--+/E     |/+--+--+",
        ),
        (
            "   S/### ###/#     #/# ###   E/#     #/#######",
            "###S###/#     #/# ### E/#     #/#######",
        ),
        (
            " #######/ #      E/ # ### #/S      #/ #######",
            "#######/#     E/# ### #/S     #/#######",
        ),
        ("### ###/#     #/# ### #/#     #/### ###/   S", "### ###/#     #/# ### #/#     #/###S###"),
    ],
)
def test_a_mark_just_outside_an_opening_stands_in_it(outside, inside, form):
    drawing = form(outside.replace("/", "\n") + "\n")
    assert picture_of(drawing) == picture_of(inside.replace("/", "\n"))


@pytest.mark.parametrize(
    "text",
    [
        ",,,E,/1,1,1,0,1/1,0,0,0,1/1,0,1,1,1/,S,,,",
        ",,,E,/#,#,#,,#/#,,,,#/#,,#,#,#/,S,,,",
        "      E/1 1 1 0 1/1 0 0 0 1/1 0 1 1 1/  S",
        "      E/# # # . #/# . . . #/# . # # #/  S",
        "   E/11101/10001/10111/ S",
        " Finish/### #/#   #/# ###/Start",
        "  OUT/### #/#   #/# ###/IN",
        "  End/XXX X/X   X/X XXX/Start",
        "  (E)/### #/#   #/# ###/Start here",
        "   E/   ^/### #/#   #/# ###/ ^/ |/ S",
        "   E//### #/#   #/# ###// S",
        "\t   E/\t### #/\t#   #/\t# ###/\t S",
    ],
)
def test_a_grid_may_have_its_marks_outside_and_a_drawing_words(text):
    assert picture_of(text.replace("/", "\n")) == picture_of("###E#\n#   #\n#S###")
    assert level_of(text.replace("/", "\n"), "a.txt").name == "A"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("     #####/E <-     #/     # # #/     #     <- S/     #####", ((4, 3), (0, 1))),
        ("  #####/S>    #/  # # #/  #    >E/  #####", ((0, 1), (4, 3))),
        ("    +--+--+/E ←       |/    +  +--+/    |       ← S/    +--+--+", ((1, 1), (0, 0))),
    ],
)
def test_an_arrow_may_stand_between_a_mark_and_its_opening(text, expected):
    assert ends(text) == expected


def test_a_title_that_stands_apart_is_no_mark():
    assert ends("Exit//# ###/#   #/### #") == ((1, 0), (3, 2))


def test_words_may_stand_beside_the_openings():
    text = "      +--+--+/ Exit       |/      +--+  +/      |       Start/      +--+--+"
    assert ends(text) == ((1, 1), (0, 0))


@pytest.mark.parametrize("title", ["A", "Exit", "Start"])
def test_a_title_that_faces_no_opening_is_no_mark(title):
    assert ends(f"{title}/+--+--+--+/|        |/+  +--+  +/|        |/+--+--+  +/       S")[0] == (
        2,
        1,
    )


@pytest.mark.parametrize("marks", ["    S", "    s", " S  E"])
def test_a_mark_outside_a_closed_wall_is_refused(marks):
    text = f"{marks}\n+  +--+\n|     |\n+  +  +\n|     |\n+--+--+"
    assert_one_problem(text, 1, "outside the walls", "a.txt")


def test_a_row_of_dots_round_a_maze_stays_floor():
    assert picture_of(".S...\n#.###\n#...#\n###E#").height == 4


def test_the_chosen_ends_are_noted_on_their_lines():
    file = file_of("Mill\n### #\n#   #\n#   #\n# ###", "a.txt")
    notes = [(note.line, note.message[-6:]) for note in file.locate(file.notes)]
    assert notes == [(2, "[3, 0]"), (5, "[1, 3]")]


def test_a_replay_from_before_openings_were_ends_keeps_its_ends():
    level = from_strict(StrictLevel(drawing="#####\n#....\n....#\n#####\n"))
    assert (level.start_point(), level.exit_points()) == ((1, 1), ((3, 2),))
