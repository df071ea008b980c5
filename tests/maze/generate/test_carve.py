from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given

from game.errors import MazerunError
from game.formats.level.reader import read_level
from game.maze.generate.build import build
from game.maze.generate.carve import carving_moves
from game.maze.grid import OPPOSITE
from game.maze.level import Level
from game.maze.routes import UNREACHED
from game.maze.seeds import clean_seed
from tests.maze.plain import Plain
from tests.mazes import coded
from tests.strategies import bare_levels

ISLANDS = b"seed = 1\nportals = [[[0, 1], [4, 0]]]\nshape = '''\nxxx.xx\nx.x.xx\nxxx.xx\n'''"


@given(bare_levels(30))
def test_a_bare_maze_is_a_spanning_tree(level):
    maze = build(level)
    assert sum(sides.bit_count() for sides in maze.cells) == 2 * (len(maze.cells) - 1)
    assert UNREACHED not in maze.distances


def replayed(level):
    maze, cells, depth = build(level), bytearray(level.width * level.height), 0
    for cell, way, backtrack in carving_moves(level):
        assert bool(cells[cell] & way) == backtrack
        cells[cell] |= way
        cells[maze.beside(cell, way)] |= OPPOSITE[way]
        depth += -1 if backtrack else 1
    assert depth == 0
    return cells


@given(bare_levels())
def test_the_carving_that_is_shown_is_the_one_that_was_made(level):
    assert replayed(level) == build(level).cells


def test_each_island_of_a_shape_is_carved_and_the_outside_is_not():
    level = read_level(ISLANDS, "a.toml").level
    assert bytes(map(bool, build(level).cells)) == level.floor()
    assert replayed(level) == build(level).cells


def exact_odds(stack=(0,), visited=frozenset([0]), edges=frozenset()):
    grid = Plain(3, 3, "")
    if not stack:
        grid.passages = edges
        return Counter({grid.cells(): Fraction(1)})
    choices = [cell for cell in grid.around(stack[-1]) if cell not in visited]
    if not choices:
        return exact_odds(stack[:-1], visited, edges)
    odds = Counter()
    for cell in choices:
        onward = exact_odds((*stack, cell), visited | {cell}, edges | {grid.edge(stack[-1], cell)})
        odds.update({maze: share / len(choices) for maze, share in onward.items()})
    return odds


def test_the_14_possible_3x3_mazes_come_at_their_exact_odds():
    odds, draws = exact_odds(), 12_000
    seen = Counter(build(Level(width=3, height=3, seed=str(n))).cells for n in range(draws))
    assert len(odds) == 14
    assert seen.keys() == odds.keys()
    chi_square = sum((seen[maze] - p * draws) ** 2 / (p * draws) for maze, p in odds.items())
    assert chi_square < 34.5  # 13 degrees of freedom, one chance in a thousand


def test_about_a_tenth_of_the_cells_are_dead_ends():
    cells = b"".join(coded(f"100x100:{seed}").cells for seed in range(5))
    assert sum(sides.bit_count() == 1 for sides in cells) / len(cells) == pytest.approx(
        0.1, abs=0.004
    )


def test_building_reports_progress_and_can_be_stopped():
    heard = []

    def report(done):
        heard.append(done)
        if done > 0.3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        build(Level(width=400, height=400, seed="a"), report)
    assert len(heard) > 2
    assert heard == sorted(heard)
    assert heard[-1] < 0.6


@pytest.mark.parametrize("text", ["Apple", " apple ", "ａｐｐｌｅ", "\u3000APPLE\n"])
def test_spellings_of_a_seed_are_one_seed(text):
    assert clean_seed(text) == "apple"


@pytest.mark.parametrize("text", ["", "  ", "a" * 65, "a\0b", "\ud800", "\U000e0080"])
def test_a_seed_that_could_not_be_shared_is_refused(text):
    with pytest.raises(MazerunError, match="the seed"):
        clean_seed(text)
