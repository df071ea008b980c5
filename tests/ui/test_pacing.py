"""When the garbage is taken out."""

import pytest

from game.ui import pacing


@pytest.fixture
def sweeps(game, monkeypatch):
    """One is owed. Each notes whether the screen was waiting to be drawn."""
    found = []
    monkeypatch.setattr(pacing.gc, "collect", lambda: found.append(game.scene.dirty))
    game.app._sweeper._started = True
    game.click("Settings")
    game.tap("esc")
    game.click("Settings")
    return found


def test_a_still_screen_is_swept_once(game, sweeps):
    game.wait(0.5)
    assert not sweeps
    game.wait(3)
    assert sweeps == [False]


def test_no_sweep_delays_the_result_of_a_slow_job(game, sweeps):
    game.app.jobs.start(lambda _: None, lambda _: game.scene.refresh())
    game.clock.sleep(5)
    game.settle()
    assert not sweeps
