"""Join room.sh, under a log-in that is not the host's."""

import os
import shutil
import subprocess
import sys

import pytest

from game.room.launchers import UNIX_LAUNCHER, write_launchers

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it is a shell script")


def install(path, script='[ "$1" = -c ] || echo "$0" "$@"'):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@pytest.fixture
def join(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "teacher's" / "python"))
    (room := tmp_path / "a room").mkdir()
    write_launchers(room)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "dirname").symlink_to(shutil.which("dirname"))
    env = {"HOME": str(tmp_path / "a pupil"), "PATH": str(tmp_path / "bin")}
    return lambda: subprocess.run(
        [room / UNIX_LAUNCHER], env=env, input="", capture_output=True, text=True
    )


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
    assert "drop this folder on its window" in done.stdout
