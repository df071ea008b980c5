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
def random_puzzles(draw):
    """A code with pieces, and with enough loops for gates to stand on."""
    level = draw(bare_levels(7))
    for key, most in (("remove_walls", 9), ("teleports", 2)):
        level = replace(level, **{key: min(draw(st.integers(0, most)), most_extras(level)[key])})
    counts = st.integers(0, 3)
    return replace(level, keys=draw(counts), cheese=draw(counts), gates=draw(st.integers(0, 4)))


@st.composite
def placed_puzzles(draw):
    """Pieces put anywhere by hand, so that there may be traps, or no route."""
    level = replace(draw(random_puzzles()), teleports=0)
    cells = st.integers(1, level.width * level.height - 2)
    points = [level.point(cell) for cell in draw(st.lists(cells, max_size=9, unique=True))]
    ways = st.sampled_from(["up", "right", "down", "left"])
    return replace(
        level,
        gates=tuple((*point, draw(ways)) for point in points[:2]) or 0,
        cheese=tuple(points[2:4]) or 0,
        keys=tuple(tuple(points[at : at + 3]) for at in range(4, len(points), 3)) or 0,
    )


@st.composite
def inputs(draw, most=120):
    entries = st.tuples(st.integers(0, 20), st.sampled_from(sorted(ACTIONS)))
    tick, stamped = 0, []
    for gap, action in draw(st.lists(entries, min_size=8, max_size=most)):
        tick += gap
        stamped.append((tick, action))
    return tuple(stamped)
