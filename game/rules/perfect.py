"""The best possible run."""

from game.maze.maze import Maze
from game.rules.inputs import PRESS, RELEASE, Input
from game.rules.replay import Replay
from game.rules.run import FASTEST, SLOWEST, rules_for


def perfect_pace(step: int) -> int:
    """The ticks that a flawless run spends on a step, counting steps from 0."""
    return max(FASTEST, SLOWEST - step)


def perfect_ticks(route_steps: int) -> int:
    run_up = min(route_steps, SLOWEST - FASTEST)
    return sum(map(perfect_pace, range(run_up))) + FASTEST * (route_steps - run_up)


def perfect_replay(maze: Maze) -> Replay:
    """A bot that changes keys on the very tick of each turn."""
    inputs: list[Input] = []
    tick, held = 0, None
    for step, (_, way) in enumerate(maze.route()):
        if way is not held:
            if held:
                inputs.append((tick, RELEASE[held]))
            inputs.append((tick, PRESS[way]))
            held = way
        tick += perfect_pace(step)
    return Replay(
        maze.level,
        tuple(inputs),
        tick,
        "Perfect",
        fingerprint=maze.fingerprint,
        rules=rules_for(maze),
    )
