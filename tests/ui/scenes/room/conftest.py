import pytest

from game.room.pupil import connection
from game.ui.scenes.room.teacher.opening import host_room
from tests.rooms import PASSWORD, hosting


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "SYNC_SECONDS", 0.02)
    monkeypatch.setattr(connection, "PULSE_SECONDS", 0.02)
    host = hosting(tmp_path / "room").beating()
    yield host
    host.close()


@pytest.fixture
def open_projector(game, tmp_path, monkeypatch):
    monkeypatch.setattr("game.room.teacher.hosting.SYNC_SECONDS", 0.02)
    monkeypatch.setenv("MAZERUN_PASSWORD", PASSWORD)

    def open_it():
        host_room(game.app, tmp_path / "room")
        game.until(lambda: game.screen == "Classes")
        return game.app.scenes[-2]

    return open_it


@pytest.fixture
def projector(game, open_projector):
    scene = open_projector()
    game.tap("enter")
    game.type("4b")
    game.tap("enter")
    game.until(lambda: "4b" in game.words)
    return scene
