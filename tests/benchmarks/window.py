"""The real window, on a virtual 1080p screen."""

import os
import random
import shutil
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from unittest import mock

import pygame

from game.formats.replay_file import write_replay
from game.maze.grid import OPPOSITE
from game.store.progress.runs import load_records
from game.ui.devices.window import create_window
from game.ui.maze_view.moving.runner import position
from game.ui.pacing import Clock
from tests.benchmarks.frames import editor_strokes, measure_frames
from tests.benchmarks.hitches import longest_frames
from tests.benchmarks.measure import at_most, interleave
from tests.benchmarks.room import projector_frames
from tests.driver import Driver, key_event
from tests.mazes import coded, finished

BARE = """
import os, pygame
pygame.display.init()
pygame.display.set_mode((1280, 800)).fill((9, 9, 9))
pygame.display.flip()
os._exit(0)
"""
MENU = """
import os, game.cli.main, game.ui.app
game.ui.app.App.warm_up = lambda _: os._exit(0)
game.cli.main.main([])
os._exit(1)
"""


def launch(script, **env):
    subprocess.run([sys.executable, "-c", script], env=os.environ | env, check=True)


def key_to_picture(window):
    """Times a key press at a random moment until the flip that shows the runner moved."""
    game = Driver(fps=60, clock=Clock(), window=window)
    game.play("50x50s6:bench")
    way, attempt, delays = next(game.series.maze.route())[1], game.series.attempt, []
    frame, shown = game.app.frame, []

    def noting_frame(now):
        frame(now)
        shown.append((time.perf_counter(), position(attempt.run, attempt.time)))

    def press(name):
        pressed.append(time.perf_counter())
        pygame.event.post(key_event(name))
        pygame.event.post(key_event(name, down=False))

    game.app.frame = noting_frame
    for _ in range(101):
        pressed, before = [], position(attempt.run, attempt.time)
        threading.Timer(random.uniform(0.01, 0.04), press, [way.name.lower()]).start()
        shown.clear()
        game.wait(0.3)
        delays.append(next(when for when, place in shown if place != before) - pressed[0])
        way = OPPOSITE[way]
    reference = "a 60 Hz frame and a tick", 1 / 60 + 0.01, 1
    at_most("Key press to moved runner", median(delays), *reference)
    at_most("Its 99th percentile", quantiles(delays, n=100)[98], *reference)


def processor_seconds(work):
    begin = time.process_time()
    work()
    return time.process_time() - begin


def empty_loop():
    clock, end = pygame.Clock(), time.perf_counter() + 1
    while time.perf_counter() < end:
        pygame.event.get()
        clock.tick(60)


def paused(window):
    game = Driver(fps=60, clock=Clock(), window=window)
    game.play("50x50:a")
    game.tap("esc")
    game.wait(1.5)

    def second():
        game.app.now = game.clock.now()
        game.wait(1)

    ours, empty = interleave(5, second, empty_loop, measure=processor_seconds)
    game.app.close()
    at_most("CPU for a second, paused", ours, "an empty 60 Hz loop", empty, 2)


def home_with(runs):
    """A third of the runs are on one maze, and each of the others on a maze of its own."""
    home = Path(os.environ["MAZERUN_HOME"], f"home{runs}")
    (home / "runs").mkdir(parents=True)
    for number in range(runs):
        replay = finished(coded(f"8x6:{number * bool(number % 3)}"), number % 97, player="")
        (home / "runs" / f"{number}.json").write_bytes(write_replay(replay))
    with mock.patch.dict(os.environ, MAZERUN_HOME=str(home)):
        load_records()
    return str(home)


def launch_with_many_runs():
    launches = [partial(launch, MENU, MAZERUN_HOME=home_with(runs)) for runs in (10, 10_000)]
    few, many = interleave(11, *launches)
    at_most("Launch with 10,000 saved runs", many, "with 10", few, 2)


def main():
    if not shutil.which("Xvfb"):
        sys.exit("The window's rows need Xvfb.")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
            os.environ |= {"SDL_VIDEODRIVER": "x11", "SDL_FRAMEBUFFER_ACCELERATION": "0"}
            launch(MENU)
            ours, bare = interleave(21, partial(launch, MENU), partial(launch, BARE))
            at_most("Launch to the first drawn menu", ours, "a bare pygame window", bare, 2.5)
            launch_with_many_runs()
            window = create_window((1920, 1080))
            for part in (
                measure_frames,
                editor_strokes,
                projector_frames,
                key_to_picture,
                paused,
                longest_frames,
            ):
                part(window)
        finally:
            pygame.display.quit()
            server.terminate()
