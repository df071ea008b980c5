"""The levels that go by turns are the puzzles that they claim to be."""

from dataclasses import replace
from functools import cache
from itertools import groupby

import pytest

from game.formats.level.codes import read_code
from game.maze.generate.build import build
from game.maze.minotaur import chase, is_caught
from game.maze.routes import flood
from game.store.levels.finding import build_file, find_pack

MINOTAUR = dict(enumerate(find_pack("7-the-minotaur"), 1))
CHEESE = dict(enumerate(find_pack("8-food-for-thought"), 1))


@cache
def lair(number):
    return build_file(MINOTAUR[number].open())


def without(maze, **pieces):
    return replace(maze, pieces=replace(maze.pieces, **pieces))


def fewest(maze, allowed=lambda way, landing: True, his_maze=None):
    """Counts the turns to win with only the allowed moves, while he walks in `his_maze`."""
    terrain = (his_maze or maze).terrain
    frontier, seen, turns = {(maze.start, 0, maze.minotaur)}, set(), 0
    while frontier:
        if any(maze.terrain.is_finish(cell, carried) for cell, carried, _ in frontier):
            return turns
        seen |= frontier
        ahead = set()
        for cell, carried, minotaur in frontier:
            for way, landing, then in (*maze.terrain.moves(cell, carried), (None, cell, carried)):
                target = maze.beside(cell, way)
                his = chase(terrain, minotaur, target, landing, then)
                if allowed(way, landing) and not is_caught(target, landing, his):
                    ahead.add((landing, then, his[-1]))
        frontier, turns = ahead - seen, turns + 1
    return None


def best_play(maze):
    """Yields where the runner and the Minotaur stand after each turn of the solver's route."""
    cell, carried, minotaur = maze.start, 0, maze.minotaur
    for _, way in maze.route():
        turns = maze.safe_turns(cell, carried, minotaur)
        _, cell, carried, minotaur = next(turn for turn in turns if turn[0] is way)
        yield cell, minotaur


def traps(maze):
    """Gives the cells on which he is stuck for two turns or more."""
    stays = groupby(minotaur for _, minotaur in list(best_play(maze))[:-1])
    return {cell for cell, turns in stays if len(list(turns)) > 2}


def jumps(maze):
    return len(maze.legs(maze.route())) - 1


def never_farther(maze, by):
    """Allows no move that ends more than some steps farther from the exit than the start is."""
    away = flood(maze.cells, maze.width, maze.exits, {})
    return lambda _, landing: away[landing] <= away[maze.start] + by


def no_wait(way, _):
    return way is not None


@pytest.mark.parametrize("number", MINOTAUR)
def test_the_solver_agrees_with_a_plain_search(number):
    assert fewest(lair(number)) == lair(number).route_steps


@pytest.mark.parametrize("number", MINOTAUR)
def test_every_plain_shortest_route_is_caught(number):
    # If one of them got through, he would add no turn.
    assert lair(number).route_steps > without(lair(number), minotaur=()).route_steps


def test_the_first_shows_how_he_moves_before_there_is_any_choice():
    maze, behind = lair(1), None
    cell, minotaur, his_steps = maze.start, maze.minotaur, []
    for _ in range(3):
        (ahead,) = {landing for _, landing, _ in maze.terrain.moves(cell, 0)} - {behind}
        before, between, minotaur = chase(maze.terrain, minotaur, ahead, ahead, 0)
        his_steps.append((between - before, minotaur - between))
        behind, cell = cell, ahead
    assert his_steps == [(1, 1), (1, 1), (-1, maze.width)]
    assert not maze.level.description
    # Whichever way the runner goes on, a wall now holds him up.
    onward = {landing for _, landing, _ in maze.terrain.moves(cell, 0)} - {behind}
    assert len(onward) == 2
    for ahead in onward:
        _, between, after = chase(maze.terrain, minotaur, ahead, ahead, 0)
        assert between == after != ahead


def test_the_first_is_won_by_following_the_outer_wall_while_he_gets_stuck():
    maze = lair(1)
    path = [maze.point(cell) for cell, _ in best_play(maze)]
    assert all(x in (0, maze.width - 1) or y in (0, maze.height - 1) for x, y in path)
    assert traps(maze)


def test_the_second_needs_its_one_wall_to_trap_him():
    maze = lair(2)
    assert len(traps(maze)) == 1
    field = build(read_code(f"{maze.width}x{maze.height}r9:open"))
    assert sum(a != b for a, b in zip(maze.cells, field.cells, strict=True)) == 2
    assert fewest(maze, his_maze=replace(maze, cells=field.cells)) is None


@pytest.mark.parametrize("number", [1, 2])
def test_waiting_is_no_use_before_it_is_taught(number):
    assert fewest(lair(number), no_wait) == lair(number).route_steps


@pytest.mark.parametrize("number", [3, 5])
def test_there_is_no_way_out_without_waiting(number):
    assert fewest(lair(number), no_wait) is None


@pytest.mark.parametrize("number", [1, 2, 3])
def test_walking_away_is_no_use_before_it_is_taught(number):
    assert fewest(lair(number), never_farther(lair(number), 0)) == lair(number).route_steps


@pytest.mark.parametrize("number", [4, 5])
def test_there_is_no_way_out_without_walking_well_away(number):
    assert fewest(lair(number), never_farther(lair(number), 2)) is None


def test_the_fifth_moves_him_from_trap_to_trap():
    assert len(traps(lair(5))) >= 3


@pytest.mark.parametrize("number", [6, 7, 13, 14, 16])
def test_a_gate_has_to_stop_him(number):
    assert fewest(lair(number), his_maze=without(lair(number), gates=())) is None


@pytest.mark.parametrize("number", [8, 9, 13, 16])
def test_only_the_pads_shake_him_off(number):
    on_foot = replace(lair(number), pairs=())
    assert without(on_foot, minotaur=()).route_steps > 0
    assert fewest(on_foot) is None


def test_ping_pong_jumps_to_and_fro():
    assert jumps(lair(9)) >= 3


@pytest.mark.parametrize("number", [10, 14, 16])
def test_the_door_has_to_hold_him_until_the_key_is_taken(number):
    assert fewest(lair(number), his_maze=without(lair(number), keys=())) is None


def test_he_has_to_be_let_through_the_door():
    maze = lair(11)
    ((key, door),) = maze.pieces.keys
    # To him, the door now wants a second key, which the runner never holds.
    assert fewest(maze, his_maze=without(maze, keys=((key,), (key, door)))) is None


def test_pieces_come_in_one_kind_at_a_time():
    def first(has):
        return next(number for number in MINOTAUR if has(lair(number)))

    assert first(lambda maze: maze.pieces.gates) == 6
    assert first(lambda maze: maze.pairs) == 8
    assert first(lambda maze: maze.pieces.keys) == 10
    assert first(lambda maze: maze.pieces.cheese) == 12


@pytest.mark.parametrize("number", [14, 15, 16])
def test_the_last_ones_take_over_forty_turns(number):
    assert lair(number).route_steps > 40


def nearest_first(terrain, cell, carried, wanted):
    """Counts the steps of going for the nearest wanted thing, with the luckiest choice at ties."""

    def is_goal(cell, then):
        is_fed = carried & terrain.all_cheese == terrain.all_cheese
        return terrain.is_finish(cell, then) if is_fed else (then ^ carried) & wanted

    if terrain.is_finish(cell, carried):
        return 0
    frontier, seen, steps = {(cell, carried)}, set(), 0
    while not (goals := [state for state in frontier if is_goal(*state)]):
        assert frontier, "going for the nearest thing ends in a trap"
        seen |= frontier
        frontier = {move[1:] for state in frontier for move in terrain.moves(*state)} - seen
        steps += 1
    return steps + min(nearest_first(terrain, *goal, wanted) for goal in goals)


@pytest.mark.parametrize("number", CHEESE)
@pytest.mark.parametrize("wanted", ["everything", "all_cheese"])
def test_going_for_the_nearest_thing_is_a_fifth_longer(number, wanted):
    maze = build_file(CHEESE[number].open())
    assert maze.level.turns
    steps = nearest_first(maze.terrain, maze.start, 0, getattr(maze.terrain, wanted))
    assert 5 * steps >= 6 * maze.route_steps
