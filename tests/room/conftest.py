import pytest

from game.room.host import Host


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path / "Klasse 4b (Zoë)")
    host.sync()
    return host
