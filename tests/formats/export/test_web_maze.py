import json
from dataclasses import replace

from game.formats.export.web_maze import web_maze
from game.maze.generate.build import build
from game.maze.grid import SOLID
from game.maze.level import Layout, LayoutKind, Level
from tests.mazes import drawn

CORRIDOR = "#########\n#SlkLK E#\n#########\n"


def test_a_named_maze_is_sent_without_its_seed():
    level = Level(name="Cave", width=5, height=4, seed="secret", sight=3, time_limit=9)
    text = json.dumps(web_maze(build(level)))
    assert "secret" not in text
    assert json.loads(text).items() >= {"name": "Cave", "sight": 3, "time_limit": 9}.items()


def test_keys_keep_the_numbers_that_give_them_their_colours():
    assert web_maze(drawn(CORRIDOR))["keys"] == [((3, 1), (5, 1)), ((2, 1), (4, 1))]


def test_medals_come_best_first():
    medals = web_maze(drawn(CORRIDOR))["medals"]
    assert list(medals.items()) == [
        ("perfect", 81),
        ("master", 89),
        ("gold", 121),
        ("silver", 243),
        ("bronze", 648),
    ]


def test_only_a_shape_has_solid_cells():
    level = Level(width=3, height=2, seed="1")
    shaped = replace(level, layout=Layout(LayoutKind.SHAPE, bytes([0, 0, SOLID, 0, 0, 0])))
    assert web_maze(build(level))["solid"] is None
    assert web_maze(build(shaped))["solid"] == ["001", "000"]
