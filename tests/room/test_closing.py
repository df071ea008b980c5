"""A host is closed from one thread, while another may be anywhere in a `sync`."""

import pytest

from game.room.bulletin import BULLETIN_FILE, LessonPhase
from game.room.claim import Claim
from game.room.host import Host
from game.room.host_view import Role
from game.room.live_lines import FEED_FILE
from game.room.register import Register
from game.room.sitting import Sitting
from tests.rooms import hosting, open_round


def before(monkeypatch, owner, name, interruption):
    """Once, just before that method runs."""
    step = getattr(owner, name)

    def interrupted(*arguments):
        monkeypatch.setattr(owner, name, step)
        interruption()
        return step(*arguments)

    monkeypatch.setattr(owner, name, interrupted)


STEPS = [(Claim, "check"), (Sitting, "save"), (Sitting, "rank"), (Sitting, "read")]


@pytest.mark.parametrize(("owner", "name"), STEPS)
def test_a_host_closed_in_the_middle_of_a_turn_stays_closed(host, monkeypatch, owner, name):
    open_round(host)
    before(monkeypatch, owner, name, host.close)
    host.sync()
    host.beat()
    view = Host(host.folder).sync()
    assert (view.role, view.phase) == (Role.HOSTING, LessonPhase.CHOOSING)


@pytest.mark.parametrize(("owner", "name"), [*STEPS, (Register, "classes")])
def test_the_end_of_that_turn_leaves_the_next_host_alone(host, monkeypatch, owner, name):
    if owner is Register:
        host.close()
        host = Host(host.folder)
    live = [host.folder / BULLETIN_FILE, host.folder / FEED_FILE]
    hosts, written = [], []

    def close_and_host_again():
        host.close()
        hosts.append(hosting(host.folder))
        live[1].write_text("a line of the new round\n")
        written.extend(path.read_bytes() for path in live)

    before(monkeypatch, owner, name, close_and_host_again)
    host.sync()
    assert [path.read_bytes() for path in live] == written
    assert hosts[0].sync().role is Role.HOSTING
    hosts[0].close()
