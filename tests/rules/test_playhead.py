from hypothesis import given
from hypothesis import strategies as st

from game.maze.generate.build import build
from game.rules.inputs import Style
from game.rules.playhead import Playhead
from game.rules.run import Run
from tests.strategies import inputs, random_puzzles


def state(run):
    return run.tick, run.cell, run.carried, run.pace, run.step, run.held, run.over


@given(
    random_puzzles(), inputs(), st.sampled_from(Style), st.lists(st.integers(0, 1600), max_size=6)
)
def test_seeking_either_way_gives_the_state_of_playing_there(level, keys, style, ticks):
    maze = build(level)
    head = Playhead(Run(maze, style, keys))
    for tick in ticks:
        head.go_to(tick)
        (plain := Run(maze, style, keys)).advance(tick)
        assert state(head.run) == state(plain)
