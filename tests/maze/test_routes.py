import pytest

from game.maze.routes import UNREACHED, unreached


@pytest.mark.parametrize("count", [0, 5, 2**16, 2**16 + 1, 5 * 2**18])
def test_every_state_begins_unreached(count):
    distances = unreached(count)
    assert len(distances) == distances.count(UNREACHED) == count
