import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# Tests find buttons by their English words, whatever this computer speaks.
os.environ["SDL_PREFERRED_LOCALES"] = "en"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's files."""
    monkeypatch.setenv("MAZERUN_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("MAZERUN_ROOM", raising=False)
    monkeypatch.delenv("MAZERUN_PASSWORD", raising=False)
    return tmp_path / "home"


@pytest.fixture
def game():
    """The real window loop and scenes, on a clock that the test moves."""
    from tests.driver import Driver

    driver = Driver()
    yield driver
    driver.close()
