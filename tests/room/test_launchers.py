"""A launcher, under a log-in that is not the host's."""

import os
import shutil
import subprocess
import sys

import pytest

from game.errors import MazerunError
from game.room.teacher.share.launchers import place_launchers, write_launchers

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it is a shell script")


def install(path, script='[ "$1" = -c ] || echo "$0" "$@"'):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@pytest.fixture
def join(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "teacher's" / "python"))
    (room := tmp_path / "a room").mkdir()
    (games := tmp_path / "games").mkdir()
    write_launchers(room, games)
    (launcher,) = (one for one in games.iterdir() if one.suffix != ".bat")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "dirname").symlink_to(shutil.which("dirname"))
    env = {"HOME": str(tmp_path / "a pupil"), "PATH": str(tmp_path / "bin")}
    return lambda: subprocess.run([launcher], env=env, input="", capture_output=True, text=True)


@pytest.mark.parametrize(
    ("place", "options"),
    [
        ("teacher's/python", "-m game "),
        ("a pupil/mazerun/bin/python", "-m game "),
        ("a pupil/mazerun/.venv/bin/python", "-m game "),
        ("bin/mazerun", ""),
    ],
)
def test_the_game_is_found(join, tmp_path, place, options):
    install(tmp_path / "teacher's" / "python", "exit 1")
    install(tmp_path / place)
    assert join().stdout == f"{tmp_path / place} {options}--room {tmp_path / 'a room'}\n"


def test_without_a_game_it_says_what_to_do(join):
    done = join()
    assert (done.returncode, done.stderr) == (1, "")
    assert "drop the room's folder on its window" in done.stdout


def test_no_launcher_goes_into_the_room(tmp_path):
    with pytest.raises(MazerunError, match="only read"):
        write_launchers(tmp_path, tmp_path / "levels")


def test_a_launcher_goes_beside_a_portable_game_and_beside_no_other(host, tmp_path, monkeypatch):
    monkeypatch.setattr("game.store.paths.shipped", lambda name: tmp_path / name)
    assert place_launchers(host.folder, host.book) is None
    (tmp_path / "Play.bat").touch()
    assert place_launchers(tmp_path / "room", host.book) == tmp_path / "Play"
    assert place_launchers(host.folder, host.book) == tmp_path / "Join klasse-4b-zoë"
    assert '"ROOM=%~dp0share\\Klasse 4b (Zoë)"' in (tmp_path / "Join klasse-4b-zoë.bat").read_text(
        "utf-8"
    )
