"""The whole game, in a real window, by real key presses."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import urllib.parse
import urllib.request
from pathlib import Path

import pytest

from game import build_maze, load_level, verify_replay
from game.maze.grid import RIGHT
from tests.mazes import coded

ROOT = Path(__file__).parents[1]
CODE = "7x5r4t1k1c1g1:e"
MAZERUN = (
    [os.environ["MAZERUN_COMMAND"]]
    if "MAZERUN_COMMAND" in os.environ
    else [sys.executable, "-m", "game"]
)
"""The variable lets this test play an installed copy."""


@pytest.fixture
def env():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("this needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        names = os.environ.keys() - {"SDL_VIDEODRIVER", "WAYLAND_DISPLAY"}
        display = {"DISPLAY": ":" + server.stdout.readline().strip()}
        yield {name: os.environ[name] for name in names} | display
        server.terminate()


def test_a_maze_with_teleports_and_pieces_is_finished_by_real_key_presses(env, home, tmp_path):
    def run(*command):
        done = subprocess.run(
            command, env=env, cwd=ROOT, capture_output=True, timeout=60, check=True
        )
        return done.stdout.decode()

    maze, room = coded(CODE), tmp_path / "room"
    assert len(maze.legs(maze.route())) > 1
    assert all((maze.pieces.keys, maze.pieces.cheese, maze.pieces.gates))
    room.mkdir()
    game = subprocess.Popen(
        [*MAZERUN, "play", CODE, "--player", "Zoë", "--room", room], env=env, cwd=ROOT
    )
    try:
        window = run("xdotool", "search", "--sync", "--onlyvisible", "--class", "mazerun").split()[
            0
        ]
        run("xdotool", "windowfocus", "--sync", window)
        # A busy machine can stall the game, which then pauses; R starts afresh from there.
        for _ in range(4):
            time.sleep(1)
            run("xdotool", "key", "r", "sleep", "0.1", "key", "r")
            for _, way in maze.route():
                run("xdotool", "key", way.name.capitalize(), "sleep", "0.2")
            time.sleep(1.5)
            if list(room.glob("runs/**/*.json")):
                break
        assert game.poll() is None
    finally:
        game.terminate()
        status = game.wait(30)
    (record,) = json.loads(run(*MAZERUN, "records", "--format", "json"))
    verdict = json.loads(run(*MAZERUN, "verify", record["replay"], "--format", "json"))
    (place,) = json.loads(run(*MAZERUN, "board", room, "--format", "json"))
    assert (status, verdict["valid"], place["player"]) == (0, True, "Zoë")
    assert record["ticks"] == verdict["ticks"] == place["ticks"]
    assert len(json.loads(run(*MAZERUN, "levels", "--format", "json"))) >= 24


def test_a_puzzle_is_drawn_with_a_real_mouse(env, home):
    def xdotool(*words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=env, capture_output=True, timeout=60, check=True
        ).stdout.split()

    game = subprocess.Popen([*MAZERUN, "edit"], env=env, cwd=ROOT)
    try:
        window = xdotool("search", "--sync", "--onlyvisible", "--class", "mazerun")[0].decode()
        xdotool(
            "windowmove",
            window,
            0,
            0,
            "windowsize",
            window,
            960,
            600,
            "windowfocus",
            "--sync",
            window,
        )
        # A busy machine may not have the editor open yet. Drawing the same again changes nothing.
        for _ in range(6):
            xdotool("sleep", 1, "key", 1, "mousemove", 404, 84, "mousedown", 1)
            xdotool("mousemove", 408, 250, "sleep", 0.1, "mousemove", 400, 462, "mouseup", 1)
            xdotool("key", 7, "mousemove", 700, 110, "click", 1, "key", "ctrl+s", "sleep", 1)
            if (home / "levels").exists():
                break
    finally:
        game.terminate()
        game.wait(30)
    maze = build_maze(load_level("my-maze"))
    walled = [y for y in range(8) if not maze.cells[12 * y + 3] & RIGHT]
    assert (walled, maze.level.cheese) == (list(range(7)), ((9, 0),))


def test_two_players_finish_one_maze_by_real_overlapping_key_presses(env, home):
    def xdotool(*words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=env, capture_output=True, timeout=90, check=True).stdout

    # Only the seed is fixed, since nothing on the screen tells a test the way.
    fixed = "import random; random.SystemRandom = lambda: random.Random(1); "
    script = fixed + "from game.formats.level.codes import fresh_seed; print(fresh_seed())"
    seed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip()
    ways = [way.name for _, way in coded(f"11x6:{seed}").route()]
    letters = {"UP": "w", "LEFT": "a", "DOWN": "s", "RIGHT": "d"}
    script = fixed + "from game.cli.main import main; main()"
    game = subprocess.Popen([sys.executable, "-c", script], env=env, cwd=ROOT)
    try:
        window = xdotool("search", "--sync", "--onlyvisible", "--class", "mazerun").split()[0]
        xdotool("windowfocus", "--sync", window.decode(), "sleep", 1.5)
        for key in ("Down", "Right", "Return", "w", "Up", "Return"):
            xdotool("key", key, "sleep", 0.5)
        # A busy machine can stall the game, which then pauses; N starts the same maze afresh.
        for _ in range(4):
            xdotool("sleep", 3.5)
            # The second player is a step behind, so their keys often differ while both are down.
            for ahead, behind in zip([*ways, None], [None, *ways], strict=True):
                keys = [
                    *([ahead.capitalize()] if ahead else []),
                    *([letters[behind]] if behind else []),
                ]
                xdotool("keydown", *keys, "sleep", 0.03, "keyup", *keys, "sleep", 0.2)
            xdotool("sleep", 1)
            if len(runs := sorted(home.glob("runs/*.json"))[-2:]) == 2:
                break
            xdotool("key", "n")
    finally:
        game.terminate()
        game.wait(30)
    first, second = (verify_replay(path).proof[0] for path in runs)
    assert first.fingerprint == second.fingerprint and first.look != second.look
    held = [
        {
            tick
            for (down, _), (up, _) in zip(run.inputs[::2], run.inputs[1::2], strict=False)
            for tick in range(down, up)
        }
        for run in (first, second)
    ]
    assert len(held[0] & held[1]) > len(ways)


def test_the_host_serves_the_page_with_every_file_that_it_names(env):
    command = [*MAZERUN, "host", "--listen", "127.0.0.1:0"]
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with subprocess.Popen(command, env=env, cwd=ROOT, stdout=subprocess.PIPE, text=True) as host:
        try:
            base = re.search(r"http://[^?]+", host.stdout.readline())[0]
            wanted, served = {base, f"{base}words/ja.json", f"{base}pictures.json"}, set()
            while url := next(iter(wanted - served), None):
                with fetch(url, timeout=30) as reply:
                    text = reply.read().decode(errors="replace")
                served.add(url)
                named = re.findall(r"""["(]([\w./]+\.(?:js|css|ttf))[")]""", text)
                wanted |= {urllib.parse.urljoin(url, name) for name in named}
        finally:
            host.kill()
    assert {f"{base}rules/run.js", f"{base}fonts/bold.ttf"} <= served
