"""A host is closed from one thread, while the others may be anywhere in their work."""

import threading

import pytest

from game.room.book.copies import SealedCopies
from game.room.links.folder_host import FolderHostLink
from game.room.model.messages import LessonPhase
from game.room.teacher.host import Host
from game.room.teacher.share.host_lock import HostLock, Role
from tests.rooms import exchange, open_round

STEPS = [
    (HostLock, "_check"),
    (Host, "_announce"),
    (SealedCopies, "write"),
    (FolderHostLink, "_head"),
]


@pytest.mark.parametrize(("owner", "name"), STEPS)
def test_a_host_closed_in_the_middle_of_a_turn_stays_closed(host, monkeypatch, owner, name):
    open_round(host)
    step, closing = getattr(owner, name), threading.Thread(target=host.close)

    def interrupted(*arguments):
        monkeypatch.setattr(owner, name, step)
        closing.start()
        closing.join(0.2)
        return step(*arguments)

    monkeypatch.setattr(owner, name, interrupted)
    host.sync()
    closing.join()
    written = {path: path.read_bytes() for path in host.folder.rglob("*") if path.is_file()}
    exchange(host)
    assert {path: path.read_bytes() for path in written} == written
    view = exchange(again := host.again())
    assert (again.room.role, view.phase) == (Role.HOSTING, LessonPhase.CHOOSING)
