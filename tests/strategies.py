"""Random levels and inputs for the property tests."""

from dataclasses import replace

from hypothesis import assume
from hypothesis import strategies as st

from game.maze.checks import find_problems, most_extras
from game.maze.level import Level
from game.rules.inputs import ACTIONS

seeds = st.integers(0, 10**6).map(str)


@st.composite
def bare_levels(draw, most=9):
    sides = st.integers(2, most)
    return Level(width=draw(sides), height=draw(sides), seed=draw(seeds))


@st.composite
def coded_levels(draw, most=9):
    level = draw(bare_levels(most))
    for key in ("remove_walls", "add_walls", "teleports"):
        level = replace(level, **{key: draw(st.integers(0, most_extras(level)[key]))})
    return level


@st.composite
def levels(draw):
    """With the start, the exits and some pads placed by hand."""
    level = draw(coded_levels())
    points = st.tuples(st.integers(0, level.width - 1), st.integers(0, level.height - 1))
    start, exit, *rest = draw(st.lists(points, min_size=2, max_size=7, unique=True))
    portals = tuple(zip(rest[::2], rest[1::2], strict=False))
    level = replace(level, start=start, exits=(exit, *rest[2 * len(portals) :]), portals=portals)
    assume(not find_problems(level))
    return level


@st.composite
def inputs(draw, most=120):
    entries = st.tuples(st.integers(0, 20), st.sampled_from(sorted(ACTIONS)))
    tick, stamped = 0, []
    for gap, action in draw(st.lists(entries, min_size=8, max_size=most)):
        tick += gap
        stamped.append((tick, action))
    return tuple(stamped)
