import pytest

from tests.rooms import Time, hosting


@pytest.fixture
def clock():
    return Time()


@pytest.fixture
def host(tmp_path, clock):
    host = hosting(tmp_path / "Klasse 4b (Zoë)", clock)
    yield host
    host.close()
