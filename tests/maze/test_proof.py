"""The solver and the checker, on pieces placed by hand."""

import pytest
from hypothesis import given, settings

from game.errors import Kind, LevelError
from game.maze import solver
from game.maze.generate.build import build
from game.maze.proof import NoRouteError, count_decisions
from game.store.levels.finding import build_file
from game.store.levels.warnings import warnings_of
from tests.formats.samples import file_of
from tests.maze.plain_pieces import Board
from tests.mazes import drawn
from tests.strategies import placed_puzzles


@settings(max_examples=300)
@given(placed_puzzles())
def test_routes_and_traps_agree_with_a_plain_search(level):
    try:
        maze = build(level)
    except NoRouteError as error:
        plain = Board(error.maze)
        assert plain.route() is None
        assert {cell for cell, flag in enumerate(error.reached) if flag} == plain.reached()
        return
    assert [cell for cell, _ in maze.route()] == Board(maze).route()
    traps = {cell for cell, _ in Board(maze).traps()}
    assert solver.find_trap(maze.terrain, maze.start, maze.distances) in (traps or {None})


def findings(*rows):
    try:
        file = file_of("\n".join(rows), "a.txt")
        problems = file.locate(warnings_of(build_file(file), []))
    except LevelError as error:
        problems = error.problems
    return [(problem.kind, problem.line, problem.cell) for problem in problems]


@pytest.mark.parametrize(
    ("upper", "lower", "expected"),
    [
        ("#S K E#", "#k#####", []),
        ("#S K E#", "#####k#", [(Kind.NO_ROUTE, 3, (5, 2))]),
        ("#S K E#", "# #####", [(Kind.DOOR_WITHOUT_KEY, 2, (3, 1))]),
        ("#S < E#", "# #####", [(Kind.NO_ROUTE, 2, (3, 1))]),
        ("#S E# #", "#####c#", [(Kind.NO_ROUTE, 3, (5, 2))]),
        ("#S   E#", "#v#####", [(Kind.TRAP, 3, (1, 2))]),
        ("#S c E#", "# #####", [(Kind.IDLE_PIECE, 2, (3, 1))]),
        ("#S > E#", "# #####", [(Kind.IDLE_PIECE, 2, (3, 1))]),
        ("#SkK E#", "# #####", [(Kind.IDLE_PIECE, 2, (2, 1))]),
    ],
)
def test_each_finding_has_its_line_and_cell(upper, lower, expected):
    assert findings("#######", upper, lower, "#######") == expected


@pytest.mark.parametrize(("row", "said"), [("#Sk  E#", "has no door"), ("#SkK E#", "its doors")])
def test_a_key_is_said_to_have_doors_only_if_it_has(row, said):
    maze = build_file(file_of(f"#######\n{row}\n#######", "a.txt"))
    (problem,) = warnings_of(maze, [])
    assert said in problem.message


def test_only_a_fork_that_leads_on_is_a_real_decision():
    rows = ["###########", "#S       E#", "# #########", "#  {}#", "###########"]
    short, long = ("\n".join(rows).format(rest) for rest in ("#######", "       "))
    assert (count_decisions(drawn(short)), count_decisions(drawn(long))) == (0, 1)
