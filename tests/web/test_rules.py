"""The page's rules are the game's rules, tick for tick and event for event."""

import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from game.errors import MazerunError
from game.formats.export.web_maze import web_maze
from game.maze.generate.build import build
from game.maze.level import Level
from game.maze.piece_kinds import PIECE_KEYS, WAYS
from game.maze.routes import UNREACHED
from game.rules import events
from game.rules.inputs import ACTIONS, PAUSE, PRESS, TURN_TICKS, WAIT, Style
from game.rules.perfect import perfect_replay
from game.rules.run import Run

RULES = Path(__file__).parents[2] / "assets" / "web" / "rules"
MAZES, RUNS_EACH = 250, 12
FIELDS = ["tick", "cell", "carried", "pace", "held", "finished", "over", "step", "latest_step"]
FIELDS += ["next_cell", "next_carried"]

PLAY = """async (text) => {
    const [data, fields, runs] = JSON.parse(text), { Maze } = await import("/maze.js");
    const Run = data.turns ? (await import("/turns.js")).TurnRun : (await import("/run.js")).Run;
    const maze = new Maze(data);
    return JSON.stringify(runs.map(([style, inputs, stops]) => {
        let run = new Run(maze, style, inputs);
        return stops.map((stop) => {
            // A branch that looks ahead must leave the run alone, and one that goes on is the run.
            run.branch([[run.tick, "+down"]]).advance(stop);
            run = run.branch();
            return [run.advance(stop), ...fields.map((field) => run[field])];
        });
    }));
}"""
SEARCH = """async (text) => {
    const { Maze } = await import("/maze.js");
    const { route, stepsLeft, trapped } = await import("/route.js");
    const [data, states] = JSON.parse(text);
    const maze = new Maze(data);
    return JSON.stringify([route(maze, maze.start, 0), states.map((state) =>
        [stepsLeft(maze, ...state), trapped(maze, ...state), route(maze, ...state, 8)])]);
}"""

ESCAPE = """async (text) => {
    const [{ Maze }, { searchEscape }] = [await import("/maze.js"), await import("/turns.js")];
    const [data, states] = JSON.parse(text);
    return JSON.stringify(states.map((state) => {
        for (const search = searchEscape(new Maze(data), ...state); ; ) {
            const { done, value } = search.next();
            if (done) return value;
        }
    }));
}"""


@pytest.fixture
def ask(serve_files):
    page = serve_files({path.name: path.read_bytes() for path in RULES.iterdir()})
    return lambda script, *values: json.loads(page.evaluate(script, json.dumps(values)))


def random_level(chance):
    """Makes a plain level, one with random pieces, or one whose pieces stand anywhere."""
    level = Level(
        width=chance.randint(4, 7),
        height=chance.randint(4, 6),
        seed=str(chance.random()),
        remove_walls=chance.randint(0, 8),
        time_limit=chance.choice([None, None, 2, 5]),
    )
    kind = chance.choice(["plain", "random", "placed"])
    if kind != "placed":
        keys = [key for key in PIECE_KEYS if kind == "random" and key != "minotaur"]
        counts = {key: chance.randint(0, 3) for key in keys}
        return replace(level, teleports=chance.randint(0, 2), **counts)
    points = [level.point(cell) for cell in chance.sample(range(level.width * level.height), 14)]
    return replace(
        level,
        start=points[0],
        exits=tuple(points[1:3]),
        portals=(tuple(points[3:5]),),
        keys=(tuple(points[5:8]), tuple(points[8:10])),
        cheese=tuple(points[10:12]),
        gates=tuple((*point, chance.choice(WAYS)) for point in points[12:]),
    )


@pytest.fixture(scope="module")
def mazes():
    chance, built = random.Random(1), []
    while len(built) < MAZES:
        try:
            built.append(build(random_level(chance)))
        except MazerunError:
            continue
    return built


def random_run(chance, maze):
    """Follows the route for a while, and then presses anything. Half are seen on every tick."""
    perfect = perfect_replay(maze)
    tick = chance.choice([0, chance.randint(0, perfect.ticks), perfect.ticks])
    inputs = [one for one in perfect.inputs if one[0] < tick]
    longest_gap = chance.choice([2, 12, 30])
    for _ in range(30):
        tick += chance.randint(0, longest_gap)
        inputs.append((tick, chance.choice(sorted(ACTIONS))))
    ticks = range(tick + 40)
    stops = list(ticks) if chance.random() < 0.5 else sorted(chance.sample(ticks, 10))
    return chance.choice(list(Style)), inputs, stops


def camel(name):
    first, *rest = name.split("_")
    return first[0].lower() + first[1:] + "".join(map(str.title, rest))


def as_json(value):
    if isinstance(value, msgspec.Struct):
        return {"kind": camel(type(value).__name__), **json.loads(msgspec.json.encode(value))}
    return value


def test_runs_are_the_same(ask, mazes):
    chance, seen, fields = random.Random(2), Counter(), list(map(camel, FIELDS))
    for maze in mazes:
        runs = [random_run(chance, maze) for _ in range(RUNS_EACH)]
        played = ask(PLAY, web_maze(maze), fields, runs)
        for (style, inputs, stops), theirs in zip(runs, played, strict=True):
            run = Run(maze, style, inputs)
            for stop, state in zip(stops, theirs, strict=True):
                happened = run.advance(stop)
                seen.update((style, type(event)) for event in happened)
                ours = [as_json(getattr(run, field)) for field in FIELDS]
                assert state == [list(map(as_json, happened)), *ours], (maze, style, inputs, stop)
    kinds = {*events.Event.__args__, *events.PickedUp.__subclasses__()} - {events.PickedUp}
    kinds -= {events.Caught}
    rare = {(style, kind) for style in Style for kind in kinds if seen[style, kind] < 50}
    assert rare == {(Style.GLIDE, events.Scraped)}


def reachable(maze):
    states, frontier = set(), {(maze.start, 0)}
    while frontier:
        states |= frontier
        frontier = {move[1:] for state in frontier for move in maze.terrain.moves(*state)} - states
    return sorted(states)


def test_hints_and_traps_are_the_same(ask, mazes):
    traps = 0
    for maze in mazes:
        states = reachable(maze)
        whole, found = ask(SEARCH, web_maze(maze), states)
        assert whole == list(map(list, maze.route()))
        for state, theirs in zip(states, found, strict=True):
            left, hint = maze.steps_left(*state), list(map(list, maze.route(*state)))[:8]
            assert theirs == [left, left == UNREACHED, hint], (maze, state)
            traps += left == UNREACHED
    assert traps > 50


@pytest.fixture(scope="module")
def mazes_by_turns():
    chance, built = random.Random(3), []
    while len(built) < 80:
        level = replace(random_level(chance), time_limit=None, turns=True)
        lair = level.point(chance.randrange(level.width * level.height))
        try:
            built.append(build(replace(level, minotaur=(lair,)) if len(built) % 5 else level))
        except MazerunError:
            continue
    return built


def random_turns(chance, maze):
    """Follows the route for a while, and then wanders, with a few inputs that cannot be played."""
    inputs = list(perfect_replay(maze).inputs)[: chance.randint(0, maze.route_steps + 1)]
    run = Run(maze, Style.MANUAL, inputs)
    for turn in range(len(inputs), len(inputs) + 12):
        run.advance(turn * TURN_TICKS)
        ways = [PRESS[move[0]] for move in maze.terrain.moves(run.cell, run.carried)]
        actions = [WAIT, *ways] if chance.random() < 0.97 else [PAUSE, *PRESS.values()]
        inputs.append((turn * TURN_TICKS, chance.choice(actions)))
    return Style.MANUAL, inputs, range(0, (len(inputs) + 2) * TURN_TICKS, chance.choice([7, 16]))


def test_turns_are_the_same(ask, mazes_by_turns):
    chance, seen, fields = random.Random(4), Counter(), [*FIELDS, "minotaur", "caught"]
    for maze in mazes_by_turns:
        runs = [random_turns(chance, maze) for _ in range(RUNS_EACH)]
        runs = [(style, inputs, list(stops)) for style, inputs, stops in runs]
        played = ask(PLAY, web_maze(maze), list(map(camel, fields)), runs)
        for (style, inputs, stops), theirs in zip(runs, played, strict=True):
            run = Run(maze, style, inputs)
            for stop, state in zip(stops, theirs, strict=True):
                happened = run.advance(stop)
                seen.update(type(event).__name__ for event in happened)
                ours = [as_json(getattr(run, field)) for field in fields]
                assert state == [list(map(as_json, happened)), *ours], (maze, inputs, stop)
    kinds = ("Waited", "Caught", "Finished", "Teleported", "FoundKey", "FoundCheese", "PassedGate")
    assert min(seen[kind] for kind in kinds) > 20, seen


def test_hints_and_no_way_on_are_the_same_with_a_minotaur(ask, mazes_by_turns):
    chance, seen = random.Random(5), Counter()
    for maze in (maze for maze in mazes_by_turns if maze.minotaur is not None):
        cells = range(len(maze.cells))
        states = [(maze.start, 0, maze.minotaur)]
        states += [(*state, chance.choice(cells)) for state in reachable(maze)]
        for state, theirs in zip(states, ask(ESCAPE, web_maze(maze), states), strict=True):
            hint = [[cell, way or 0] for cell, way in maze.route(*state)]
            assert theirs == (None if maze.steps_left(*state) == UNREACHED else hint), (maze, state)
            seen.update(["trap"] if theirs is None else [way for _, way in hint])
    assert min(seen["trap"], seen[0]) > 20, seen
