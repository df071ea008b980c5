import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from game import __version__
from game.cli.main import main
from game.formats.replay_file import write_replay
from game.store.progress.runs import save_run
from tests.mazes import coded, finished

MAZE = coded("8x6:a")
GOOD = finished(MAZE, 7, player="Zoë", id="1")


def mazerun(*args, code="", **env):
    """In a process of its own, with no display."""
    names = os.environ.keys() - {"SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"}
    return subprocess.run(
        [sys.executable, *(["-c", code] if code else ["-m", "game"]), *args],
        env={name: os.environ[name] for name in names} | env,
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=60,
    )


def test_verify_gives_a_verdict_for_every_file(tmp_path, capsys):
    files = {
        "valid": write_replay(GOOD),
        "unreadable": b"{",
        "newer version": write_replay(GOOD).replace(b'"format":1', b'"format":4'),
        "different maze": write_replay(replace(GOOD, fingerprint="0" * 16)),
        "does not finish": write_replay(replace(GOOD, inputs=GOOD.inputs[:3])),
        "wrong time": write_replay(replace(GOOD, ticks=GOOD.ticks - 1)),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    paths = [str(tmp_path / name) for name in files]
    assert main(["verify", "--format", "json", *paths, "missing.json"]) == 1
    good, *bad = map(json.loads, capsys.readouterr().out.splitlines())
    assert (good["file"], good["valid"], good["ticks"]) == (paths[0], True, GOOD.ticks)
    assert [line["error"].partition(":")[0] for line in bad] == [*list(files)[1:], "unreadable"]
    assert not any(line["valid"] for line in bad)
    assert main(["verify", paths[0]]) == 0
    assert "by Zoë on 8x6:a" in capsys.readouterr().out


def test_records_lists_each_best_with_its_replay(capsys):
    save_run(GOOD)
    save_run(finished(MAZE, 50, player="Zoë", id="2"))
    assert main(["records", "--format", "json"]) == 0
    (row,) = json.loads(capsys.readouterr().out)
    assert (row["player"], row["ticks"]) == ("Zoë", GOOD.ticks)
    assert Path(row["replay"]).read_bytes() == write_replay(GOOD)
    assert main(["records", "--format", "csv"]) == 0
    assert capsys.readouterr().out.splitlines()[1].startswith("Zoë,8x6:a,set-seed,")


def test_board_needs_only_a_runs_folder_and_names_what_it_skips(tmp_path, capsys):
    (tmp_path / "runs").mkdir()
    (tmp_path / "runs" / "a.json").write_bytes(write_replay(GOOD))
    (tmp_path / "runs" / "junk.json").write_text("junk")
    assert main(["board", str(tmp_path), "--format", "json"]) == 0
    out, err = capsys.readouterr()
    (row,) = json.loads(out)
    assert [row[key] for key in ("maze", "category", "rank", "player")] == [
        "8x6:a",
        "set-seed",
        1,
        "Zoë",
    ]
    assert "junk.json" in err
    assert main(["board", str(tmp_path / "nowhere")]) == 1


def test_watch_refuses_runs_of_different_mazes(tmp_path, capsys):
    for name, replay in (("a", GOOD), ("b", finished(coded("8x6:b")))):
        (tmp_path / name).write_bytes(write_replay(replay))
    assert main(["watch", str(tmp_path / "a"), str(tmp_path / "b")]) == 1
    assert "different mazes" in capsys.readouterr().err


def test_a_bad_code_gets_a_message_that_shows_a_good_one(capsys):
    assert main(["play", "20x:apple"]) == 1
    assert "20x15:apple" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("args", [[], ["play", "5x5"], ["host", "room"]])
@pytest.mark.parametrize("env", [{}, {"DISPLAY": ":9876"}])
def test_with_no_display_a_command_says_so_in_a_line(args, env):
    done = mazerun(*args, **env)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "no display" in done.stderr


@pytest.mark.parametrize(
    "args", ["", "play 5x5", "edit", "host", "watch a.json", "export 5x5:a --format png"]
)
def test_the_wrong_pygame_is_named(args):
    code = "import sys; sys.modules['pygame'] = type(sys)('pygame'); import game.__main__"
    done = mazerun(*args.split(), code=code)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "pip install pygame-ce" in done.stderr


def test_version_and_bad_usage():
    assert mazerun("--version").stdout == f"mazerun {__version__}\n"
    assert mazerun("frobnicate").returncode == 2


def test_a_bug_gives_one_line_and_a_log_but_no_traceback(home, monkeypatch, capsys):
    monkeypatch.setattr("game.cli.records.run", lambda _: 1 / 0)
    assert main(["records"]) == 1
    assert "Traceback" not in capsys.readouterr().err
    assert "Traceback" in (home / "mazerun-errors.log").read_text()


def test_verify_loads_no_pygame_and_the_menu_no_numpy():
    check = "import sys, game.cli.{}; sys.exit({!r} in sys.modules)"
    assert mazerun(code=check.format("verify", "pygame")).returncode == 0
    assert mazerun(code=check.format("menu", "numpy")).returncode == 0


def test_no_screen_loads_the_networks_libraries_before_they_are_needed():
    check = (
        "import sys, game.cli.menu, game.ui.scenes; game.ui.scenes.load_all();"
        "sys.exit(bool({'websockets', 'segno'} & set(sys.modules)))"
    )
    assert mazerun(code=check).returncode == 0


@pytest.mark.parametrize("args", [["check"], ["board"], ["verify"], ["export", "2x2", "-o"]])
def test_an_impossible_path_is_an_error_and_not_a_crash(args, capsys):
    assert main([*args, "x" * 300]) == 1
    assert "had to stop" not in capsys.readouterr().err


def test_loading_every_screen_loads_no_numpy():
    code = "import sys, game.ui.scenes as s; s.load_all(); assert 'numpy' not in sys.modules"
    assert mazerun(code=code).returncode == 0
