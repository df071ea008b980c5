import pytest

from tests.rooms import MemoryTeacher, Time, carried_on, hosting, next_lesson
from tests.web_rooms import WebTeacher


@pytest.fixture
def clock():
    return Time()


@pytest.fixture
def host(tmp_path, clock):
    """A host in a shared folder."""
    host = hosting(tmp_path / "share" / "Klasse 4b (Zoë)", clock)
    yield host
    host.close()


@pytest.fixture(params=["folder", "memory", "web"])
def any_host(request, tmp_path, clock):
    """A host over each kind of link."""
    if request.param == "folder":
        yield request.getfixturevalue("host")
    else:
        kind = MemoryTeacher if request.param == "memory" else WebTeacher
        yield (host := carried_on(kind(tmp_path / "book", clock)))
        host.close()
        WebTeacher.close_all()


@pytest.fixture
def teacher(any_host):
    next_lesson(any_host, "4b")
    return any_host
