"""`mazerun host --listen`, and `--room` with an address."""

import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.cli.main import main
from game.room.teacher.share.own_room import own_room


@pytest.fixture
def no_window(monkeypatch):
    monkeypatch.setattr("game.ui.start.create_window", lambda: pytest.fail("a window opened"))


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["--listen", "web"], "port from 0 to 65535"),
        (["--listen", "127.0.0.1:65536"], "port from 0 to 65535"),
        (["--listen", "::1:80"], "[::1]:8000"),
        (["--listen", "a..b:80"], "[::1]:8000"),
        (["--public-url", "https://school.example"], "needs --listen"),
        *(
            (["--listen", "127.0.0.1:0", "--public-url", url], "is not like https://")
            for url in (
                "school",
                "ftp://a",
                "http://",
                "http://a:b",
                "http://a/?code=1",
                "http://" + "a" * 999,
            )
        ),
    ],
)
def test_bad_values_are_bad_usage(args, said, capsys, no_window):
    with pytest.raises(SystemExit) as stop:
        main(["host", *args])
    assert (stop.value.code, said in capsys.readouterr().err) == (2, True)


def test_a_taken_port_or_a_bad_address_opens_no_window(capsys, no_window):
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert main(["host", "--listen", f"127.0.0.1:{other.getsockname()[1]}"]) == 1
    assert "is taken" in capsys.readouterr().err
    assert main(["--room", "http://"]) == 1
    assert "not a web address" in capsys.readouterr().err


def start(*args):
    command = [sys.executable, "-m", "game", *args]
    return subprocess.Popen(
        command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True
    )


def test_the_one_printed_line_lets_a_game_join_with_no_key_pressed(capsys):
    games = [start("host", "--listen", "127.0.0.1:0")]
    try:
        line = games[0].stdout.readline()
        address = re.fullmatch(r".* (http://127\.0\.0\.1:\d+/\?code=\w+)\n", line)[1]
        games.append(start("--room", address, "--player", "Ana"))
        deadline = time.monotonic() + 30
        while main(["markbook", str(own_room())]) or "Ana" not in capsys.readouterr().out:
            assert time.monotonic() < deadline
            time.sleep(0.3)
    finally:
        for game in games:
            game.terminate()
        rest = [game.communicate(timeout=20)[0] for game in games]
    assert rest == ["", ""]
