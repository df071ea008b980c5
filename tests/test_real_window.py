"""The whole game, in a real window, by real key presses."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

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
