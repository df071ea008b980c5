"""The Minotaur, held against a plain search that is written from the rules alone."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from game.errors import LevelError, MazerunError
from game.formats.export.maze_json import maze_json
from game.formats.level.codes import read_code, write_code
from game.formats.level.writer import write_level
from game.formats.replay_file import read_replay, write_replay
from game.maze.generate.build import build
from game.maze.routes import UNREACHED
from game.rules.inputs import Style
from game.rules.perfect import perfect_replay
from game.rules.run import Run
from game.rules.verify import judge
from tests.formats.samples import level_of

WAYS = {"up": (0, -1, 1), "right": (1, 0, 2), "down": (0, 1, 4), "left": (-1, 0, 8)}
BACK = {"up": "down", "down": "up", "left": "right", "right": "left"}
CAUGHT, HOME = "caught", "home"


class Rules:
    """It knows a maze only by its exported JSON."""

    def __init__(self, maze):
        data = json.loads(maze_json(maze))
        self.cells, self.start = data["cells"], tuple(data["start"])
        self.exits, self.cheese = (set(map(tuple, data[key])) for key in ("exits", "cheese"))
        self.doors = {tuple(door): tuple(key) for key, *doors in data["keys"] for door in doors}
        self.loose = self.cheese | {tuple(lock[0]) for lock in data["keys"]}
        self.gates = {(x, y): way for x, y, way in data["gates"]}
        pairs = [(tuple(a), tuple(b)) for a, b in data["teleports"]]
        self.pads = dict(pairs) | {b: a for a, b in pairs}

    def beyond(self, spot, way, held):
        dx, dy, side = WAYS[way]
        ahead = spot[0] + dx, spot[1] + dy
        is_open = int(self.cells[spot[1]][spot[0]], 16) & side
        is_against = self.gates.get(spot, way) != way or self.gates.get(ahead) == BACK[way]
        is_locked = ahead in self.doors and self.doors[ahead] not in held
        return ahead if is_open and not is_against and not is_locked else None

    def turn(self, state, way):
        runner, minotaur, held = state
        if way != "wait":
            if not (entered := self.beyond(runner, way, held)):
                return None
            runner = self.pads.get(entered, entered)
            if minotaur in (entered, runner):
                return CAUGHT
        held |= {runner} & self.loose
        if runner in self.exits and self.cheese <= held:
            return HOME
        for _ in range(2):
            (x, y), (to_x, to_y) = minotaur, runner
            nearer = {"left": to_x < x, "right": to_x > x, "up": to_y < y, "down": to_y > y}
            steps = (self.beyond(minotaur, way, held) for way in nearer if nearer[way])
            minotaur = next(filter(None, steps), minotaur)
        return CAUGHT if minotaur == runner else (runner, minotaur, held)

    def fewest(self, state):
        frontier, seen, turns = {state}, set(), 0
        while frontier:
            seen, turns = seen | frontier, turns + 1
            frontier = {self.turn(one, way) for one in frontier for way in (*WAYS, "wait")}
            if HOME in frontier:
                return turns
            frontier -= seen | {None, CAUGHT}
        return UNREACHED


def random_code(chance):
    width, height = chance.randint(2, 6), chance.randint(2, 5)
    loops = chance.randint(0, (width - 1) * (height - 1))
    extras = "".join(f"{one}{chance.choice([0, 0, 1, 2]) * (width * height > 8)}" for one in "tkcg")
    return f"{width}x{height}r{loops}{extras}m1:{chance.random()}"


def test_his_best_cell_and_every_count_are_those_of_a_plain_search():
    chance, seen = Random(1), Counter()
    for _ in range(150):
        level = read_code(random_code(chance))
        bare = build(replace(level, minotaur=0))
        rules, taken = Rules(bare), {bare.start, *bare.exits, *bare.pads, *bare.pieces.cells()}
        free = [bare.point(cell) for cell in range(len(bare.cells)) if cell not in taken]
        counts = {spot: rules.fewest((rules.start, spot, frozenset())) for spot in free}
        if max(counts.values()) == UNREACHED:
            with pytest.raises(LevelError, match="add loops"):
                build(level)
            seen["hopeless"] += 1
            continue
        maze = build(level)
        assert (maze.cells, replace(maze.pieces, minotaur=())) == (bare.cells, bare.pieces)
        assert maze.point(maze.minotaur) == max(counts, key=counts.get)
        assert counts == {spot: maze.steps_left(maze.start, 0, level.cell(spot)) for spot in free}
        assert judge(read_replay(write_replay(perfect_replay(maze))), maze).valid
        seen["waits"] += any(way is None for _, way in maze.route())
        seen["longer"] += maze.route_steps > bare.route_steps
    assert min(seen[one] for one in ("hopeless", "waits", "longer")) >= 3


def test_a_run_takes_every_turn_as_the_rules_say():
    chance, ends = Random(2), Counter()
    while ends.total() < 600:
        try:
            maze = build(read_code(random_code(chance)))
        except LevelError:
            continue
        for _ in range(6):
            rules, run = Rules(maze), Run(maze, Style.MANUAL, inputs := [])
            state = rules.start, maze.point(maze.minotaur), frozenset()
            while state not in (CAUGHT, HOME) and len(inputs) < 40:
                assert state[:2] == (maze.point(run.cell), maze.point(run.minotaur))
                assert (run.over, run.steps_left) == (False, rules.fewest(state))
                way = chance.choice([way for way in (*WAYS, "wait") if rules.turn(state, way)])
                inputs.append((run.tick, way if way == "wait" else f"+{way}"))
                run.advance(run.tick + 16)
                state = rules.turn(state, way)
            assert (run.caught, run.finished) == (state == CAUGHT, state == HOME)
            ends[state if run.over else "neither"] += 1
    assert min(ends[CAUGHT], ends[HOME]) > 50


def test_only_a_replay_with_one_playable_input_a_turn_proves_its_count():
    good = perfect_replay(maze := build(read_code("9x9r20m1:apple")))
    data = json.loads(write_replay(good))
    assert (data["format"], data["rules"], data["level"]["minotaur"]) == (3, 3, True)
    assert good.ticks == 16 * len(good.inputs) == 16 * maze.route_steps
    late = tuple((tick + 16, action) for tick, action in good.inputs)
    for changes, why in (
        ({"inputs": late, "ticks": good.ticks + 16}, "stamped 0, 16, 32"),
        ({"style": Style.GLIDE}, "the style is manual"),
        ({"inputs": ((0, "+up"), *late), "ticks": good.ticks + 16}, "step 1 cannot be taken"),
        ({"inputs": ((0, "pause"), *late), "ticks": good.ticks + 16}, "step 1 cannot be taken"),
        ({"inputs": (*good.inputs, (good.ticks, "wait"))}, "go on after the exit"),
        ({"inputs": good.inputs[:-1]}, "do not reach an exit"),
        ({"ticks": good.ticks - 16}, "it claims"),
    ):
        assert why in judge(replace(good, **changes), maze).error
    plain = perfect_replay(bare := build(read_code("9x9r20:apple")))
    assert not judge(replace(plain, inputs=((0, "wait"), *plain.inputs)), bare).valid


def test_walking_into_him_is_named_in_the_verdict():
    maze = build(level_of("width = 3\nheight = 3\nseed = 1\nremove_walls = 4\nturns = true"))
    maze = replace(maze, pieces=replace(maze.pieces, minotaur=(1,)))
    replay = replace(perfect_replay(build(maze.level)), inputs=((0, "+right"),), fingerprint="")
    assert "catches it on step 1" in judge(replay, maze).error


def test_files_and_codes_keep_him_and_the_turns():
    base = 'width = 9\nheight = 9\nseed = "apple"\nremove_walls = 20\n'
    best = build(level_of(base + "minotaur = true"))
    by_hand = build(level_of(base + f"minotaur = {list(best.point(best.minotaur))}"))
    plain, by_turns = (build(level_of(base + line)) for line in ("minotaur = no", "turns = true"))
    assert best.fingerprint == by_hand.fingerprint != by_turns.fingerprint != plain.fingerprint
    codes = [write_code(one.level) for one in (best, by_hand, by_turns, plain)]
    assert codes == ["9x9r20m1:apple", None, None, "9x9r20:apple"]
    for maze in (best, by_hand, by_turns):
        assert level_of(write_level(maze.level)) == maze.level
        assert read_replay(write_replay(perfect_replay(maze))).level == maze.level
    data = json.loads(maze_json(best, solution=True))
    assert (data["turns"], data["minotaur"]) == (True, list(best.point(best.minotaur)))
    assert data["perfect_ticks"] == 16 * data["route_steps"] == 16 * (len(data["solution"]) - 1)


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("minotaur = [0, 0]", "the Minotaur and the start are both at"),
        ("minotaur = [2, 2]\ncheese = [[2, 2]]", "the Minotaur and cheese are both at"),
        ("minotaur = [9, 2]", "outside the maze"),
        ("minotaur = [[1, 2], [2, 2]]", "more than once"),
        ("minotaur = maybe", "write true, or one cell"),
        ("minotaur = [1, 0]", "no way past the Minotaur"),
        ("minotaur = true", "add loops"),
        ("turns = true\ntime_limit = 9", "no clock"),
    ],
)
def test_a_bad_level_names_its_fault(lines, why):
    with pytest.raises(LevelError, match=why):
        build(level_of(f"width = 5\nheight = 5\nseed = 1\nremove_walls = 16\n{lines}"))


def test_the_limit_counts_every_pair_of_cells():
    assert read_code("50x40m1").states == 4_000_000
    for code, why in (("50x41m1", "at most 2,000 cells"), ("40x40c1m1", "at most 0 in all")):
        with pytest.raises(MazerunError, match=why):
            read_code(code)
