"""The best possible run."""

from game.maze.maze import Maze
from game.rules.inputs import PRESS, RELEASE, TURN_TICKS, WAIT, Input
from game.rules.replay import Replay
from game.rules.run import FASTEST, SLOWEST, rules_for


def perfect_pace(step: int) -> int:
    """Returns the ticks that a flawless run spends on a step, counting steps from 0."""
    return max(FASTEST, SLOWEST - step)


def perfect_ticks(maze: Maze) -> int:
    return ticks_for(maze.route_steps, maze.by_turns)


def ticks_for(route_steps: int, by_turns: bool = False) -> int:
    """Returns the perfect time for a route of so many steps."""
    if by_turns:
        return route_steps * TURN_TICKS
    run_up = min(route_steps, SLOWEST - FASTEST)
    return sum(map(perfect_pace, range(run_up))) + FASTEST * (route_steps - run_up)


def perfect_replay(maze: Maze) -> Replay:
    """Makes the replay of a bot that changes keys on the very tick of each turn."""
    inputs: list[Input] = []
    tick, held = 0, None
    for step, (_, way) in enumerate(maze.route()):
        if maze.by_turns:
            inputs.append((tick, PRESS[way] if way else WAIT))
        elif way and way is not held:
            if held:
                inputs.append((tick, RELEASE[held]))
            inputs.append((tick, PRESS[way]))
            held = way
        tick += TURN_TICKS if maze.by_turns else perfect_pace(step)
    return Replay(
        maze.level,
        tuple(inputs),
        tick,
        "Perfect",
        fingerprint=maze.fingerprint,
        rules=rules_for(maze),
    )
