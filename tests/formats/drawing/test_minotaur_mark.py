"""The & of a drawing or a shape: the Minotaur, unless it is the wall or the paint."""

import pytest

from game.cli.main import main
from game.errors import LevelError
from game.formats.drawing.writer import maze_text
from game.formats.export.svg import maze_svg
from game.formats.level.reader import read_level
from game.maze.directions import directions
from game.maze.generate.build import build
from game.room.model.handouts import check_file_fits
from game.store.levels.finding import build_file
from game.ui.maze_view.pictures.png import maze_png
from tests.formats.picture.painting import read
from tests.mazes import coded

ROOM = "#######\n#S   E#\n# ### #\n#  &  #\n#######\n"


def level(text):
    return read_level(text, "a.txt").level


def quoted(key, rows):
    return f"{key} = '''\n{rows}'''\n"


@pytest.mark.parametrize(
    "text", [ROOM, ROOM.replace("#", "X"), quoted("shape", "#####\n" * 3 + "###&#\n")]
)
def test_a_lone_mark_is_the_minotaur(text):
    assert level(text).minotaur == ((3, 3),)


@pytest.mark.parametrize("between", ["", ","])
def test_it_is_still_a_wall(between):
    walls = "\n".join(map(between.join, ROOM.replace("&", " ").splitlines()))
    assert level(walls.replace("#", "&")) == level(walls)


@pytest.mark.parametrize(
    "rows", ["&&&\n&.&\n", "&.\n&.\n", ".#&\n&#.\n", "&#&#\n####\n#&##\n", "/&\\\n|*|\n"]
)
def test_it_is_still_paint(rows):
    assert level(quoted("shape", rows)) == level(quoted("shape", rows.replace("&", "%")))


def test_it_is_still_part_of_a_title():
    titled = level("A & B\n" + ROOM)
    assert (titled.height, titled.minotaur) == (5, ((3, 3),))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (ROOM.replace("S  ", "S &"), 4, "more than once"),
        (quoted("shape", "##&#\n####\n#&##\n"), 4, "more than once"),
        (quoted("drawing", ROOM) + "minotaur = true", 8, "& already places"),
        (quoted("drawing", ROOM) + "minotaur = [1, 3]", 8, "& already places"),
        (quoted("drawing", ROOM.replace("&", " ")) + "minotaur = [0, 0]", 8, "not on the floor"),
        (quoted("drawing", ROOM.replace("&", "c")) + "minotaur = [3, 3]", 8, "both at"),
        (quoted("drawing", ROOM + "minotaur = true\n"), 7, "inside the quotes"),
        ("#####\n#S&E#\n#####\n", 2, "no way past"),
        (ROOM.replace("S  ", "S #").replace("& ", "&#"), 2, "unreachable"),
        (quoted("shape", ("#" * 50 + "\n") * 49 + "#&" + "#" * 48), 51, "too large"),
        ("width = 40\nheight = 40\nminotaur = true", 3, "in a room, a 40x40 maze is too large"),
    ],
)
def test_a_bad_level_is_refused_with_its_line(text, line, words):
    with pytest.raises(LevelError, match=words) as refused:
        check_file_fits(file := read_level(text, "a.txt"))
        build_file(file)
    assert [problem.line for problem in refused.value.problems] == [line]


@pytest.mark.parametrize("solution", [False, True])
@pytest.mark.parametrize("text", ["minotaur = true", "turns = true\ncheese = 2"])
def test_exported_text_is_the_same_maze(text, solution):
    maze = build(level(f"width = 9\nheight = 9\nremove_walls = 20\nseed = 'apple'\n{text}"))
    assert build(level(maze_text(maze, solution))).fingerprint == maze.fingerprint


def test_the_printed_solution_gives_every_move_and_wait():
    mazes = (coded(f"9x9r20m1:{seed}") for seed in range(60))
    maze = next(one for one in mazes if any(way is None for _, way in one.route()))
    moves = directions(maze, "urdlw").split(", ")
    letters = "".join(way.name[0].lower() if way else "w" for _, way in maze.route())
    assert "".join(move[0] * int(move[1:]) for move in moves) == letters
    assert "wait\xa0" in maze_svg(maze, solution=True) and "wait\xa0" not in maze_svg(maze)
    assert build(read(maze_png(maze)).level).fingerprint == maze.fingerprint


def test_check_gives_steps_and_no_time(capsys):
    assert main(["check", "9x9r20m1:apple"]) == 0
    said = capsys.readouterr().out
    assert "fewest steps 25" in said and "time" not in said
