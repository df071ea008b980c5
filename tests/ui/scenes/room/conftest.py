import pytest

from game.room import connection
from tests.rooms import hosting


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "SYNC_SECONDS", 0.02)
    monkeypatch.setattr(connection, "PULSE_SECONDS", 0.02)
    host = hosting(tmp_path / "room")
    yield host
    host.close()
