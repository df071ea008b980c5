from hypothesis import assume, given
from hypothesis import strategies as st

from game.maze.generate.build import build
from game.maze.grid import Direction
from game.player.playing.attempt import Attempt, Phase, checkpoint
from tests.mazes import finished
from tests.strategies import random_puzzles
from tests.tour import clumsy


@given(random_puzzles(), st.floats(0, 1), st.booleans())
def test_practice_from_a_tick_continues_exactly_as_the_replay_would_have(level, share, taps):
    maze = build(level)
    replay = clumsy(maze) if taps and not maze.pieces else finished(maze)
    tick = max(1, int(share * (replay.ticks - 1)))
    point, before = checkpoint(replay, maze, tick)
    attempt = Attempt(maze, replay.style, False, 0)
    attempt.go_to(point)
    # The player begins with the keys that the replay has down on that tick.
    (probe := point.run.branch()).advance(tick + 1)
    attempt.held = [way for way in Direction if probe.held & way]
    assume(attempt.held)
    attempt.press(attempt.held[0], tick / 100)
    for stamp, action in replay.inputs:
        if stamp > tick:
            key = attempt.press if action[0] == "+" else attempt.release
            key(Direction[action[1:].upper()], (stamp - 0.5) / 100)
    attempt.update(1000)
    assert (attempt.phase, attempt.ticks) == (Phase.OVER, replay.ticks)
    assert before + attempt.events == replay.start(maze).advance(replay.ticks)
    assert point.run.tick == tick
