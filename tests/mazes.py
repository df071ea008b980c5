"""Small mazes and runs for the tests."""

from dataclasses import replace

from game.formats.level.codes import read_code
from game.formats.level.reader import read_level
from game.maze.generate.build import build
from game.rules.perfect import perfect_replay


def coded(code):
    return build(read_code(code))


def drawn(picture, **keys):
    return build(replace(read_level(picture.encode(), "drawn.txt").level, **keys))


def finished(maze, late=0, **fields):
    """A valid replay that is `late` ticks slower than perfect."""
    perfect = perfect_replay(maze)
    inputs = tuple((tick + late, action) for tick, action in perfect.inputs)
    return replace(perfect, inputs=inputs, ticks=perfect.ticks + late, **fields)
