"""Commands whose output goes nowhere."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli.main import main

ROOT = Path(__file__).parents[2]
ROOM = ROOT / "tests" / "kept" / "format-1" / "room"
COMMANDS = [
    ["export", "4x4:a"],
    ["export", "300x300:a", "--format", "svg"],
    ["export", "4x4:a", "--format", "png"],
    ["records", "--format", "csv"],
    ["records", "--format", "json"],
    ["levels"],
    ["new", "mine"],
    ["check", str(ROOT / "levels" / "1-first-steps")],
    ["verify", *map(str, (ROOM / "runs").iterdir())],
    ["board", str(ROOM), "--format", "csv"],
    ["markbook", str(ROOM)],
]


@pytest.fixture(autouse=True)
def no_log(home):
    yield
    assert not (home / "mazerun-errors.log").exists()


def without_console(args):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        return main(args)


@pytest.mark.parametrize("args", COMMANDS, ids=lambda args: args[0])
def test_a_command_needs_no_console(args, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert without_console(args) == 0
    assert (tmp_path / "4x4-a.png").exists() == ("png" in args)


@pytest.mark.parametrize(("word", "status"), [("--version", "0"), ("--help", "0"), ("x", "2")])
def test_usage_needs_no_console(word, status):
    with pytest.raises(SystemExit, match=status):
        without_console([word])


@pytest.mark.parametrize("args", COMMANDS, ids=lambda args: args[0])
@pytest.mark.parametrize(
    ("number", "message"),
    [(errno.EINVAL, ""), (errno.ENOSPC, "cannot write the output (no space left on device)\n")],
)
def test_a_closed_pipe_on_windows_is_quiet_and_a_full_disk_is_not(
    args, number, message, tmp_path, capsys
):
    class Refusing(io.FileIO):
        def write(self, data):
            raise OSError(number, os.strerror(number))

    with Refusing(tmp_path / "out", "w") as file, pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", io.TextIOWrapper(file, write_through=True))
        assert main(args) == 1
    assert capsys.readouterr().err == message


@pytest.mark.parametrize("args", [["--help"], ["levels"], ["export", "4x4"]], ids=str)
@pytest.mark.parametrize("errors_too", [False, True])
def test_a_closed_pipe_ends_a_command_quietly(args, errors_too):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "game", *args],
        cwd=ROOT,
        stdout=writer,
        stderr=writer if errors_too else subprocess.PIPE,
    )
    os.close(writer)
    assert done.returncode == 1
    assert b"Error" not in (done.stderr or b"")
