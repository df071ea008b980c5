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

import pygame

from game.formats.replay_file import write_replay
from game.maze.grid import OPPOSITE
from game.store import paths
from game.store.packs import OWN_PACK
from game.store.runs import load_records
from game.ui.devices.window import create_window
from game.ui.maze_view.runner import position
from game.ui.pacing import Clock
from game.ui.scenes.menus.records import RecordsScene
from tests.benchmarks.frames import editor_strokes, measure_frames
from tests.benchmarks.hitches import longest_frames
from tests.benchmarks.measure import at_most, interleave, met, row, show
from tests.benchmarks.room import projector_frames
from tests.driver import Driver, key_event
from tests.mazes import coded, finished

KEPT = Path(__file__).parents[1] / "kept" / "format-1"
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
    """From a key press at a random moment to the flip that shows the runner moved."""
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


def idling(window):
    def idle(prepare):
        game = Driver(fps=60, clock=Clock(), window=window)
        prepare(game)
        game.wait(1.5)

        def second():
            game.app.now = game.clock.now()
            game.wait(1)

        ours, empty = interleave(5, second, empty_loop, measure=processor_seconds)
        game.app.close()
        return ours, "an empty 60 Hz loop", empty, 2

    at_most("CPU for a second, paused", *idle(lambda game: (game.play("50x50:a"), game.tap("esc"))))
    at_most(
        "CPU for a second, minimised",
        *idle(lambda game: (game.wait(0.5), game.post(pygame.WINDOWMINIMIZED))),
    )
    at_most("CPU for a second, on the settings", *idle(lambda game: game.click("Settings")))
    at_most("CPU for a second, on Levels with 5,000 files", *idle(open_many_levels))


def open_many_levels(game):
    """Half of them loose, and those are in view. The rest are in fifty packs."""
    for number in range(5000):
        folder = paths.user_levels() / (f"pack {number % 100}" if number % 2 else "")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.toml").write_text(f"width = 12\nheight = 8\nseed = {number}")
    game.click("Levels")
    game.until(lambda: len(game.scene.found) > 5000)
    game.scene._pack = OWN_PACK
    game.scene.refresh()
    game.wait(3)
    assert all(one in game.scene.cards for one in game.scene._in_view[0])


def fast_displays(window):
    """Xvfb has no refresh rate, so the game is told one."""
    for rate in (120, 144):
        game, frames = Driver(fps=rate, clock=Clock(), window=window), []
        game.play("50x50s6:bench")
        game.app.frame = lambda now, frame=game.app.frame, frames=frames: frames.append(frame(now))
        game.send(key_event(next(game.series.maze.route())[1].name.lower()))
        game.wait(1)
        frames.clear()
        game.wait(3)
        assert game.screen == "Play"
        drawn = len(frames) / 3
        cells = f"{drawn:.0f}", "", "", "", f"{rate}", met(abs(drawn - rate) <= 1)
        row(f"Frames in a second of play, at {rate} Hz", *cells)
        game.app.close()


def launch_in_japanese():
    """Each launch finds the files that the released version leaves, one for each of its own."""
    home = Path(os.environ["MAZERUN_HOME"], "japanese")
    (home / "attempts").mkdir(parents=True)
    (home / "settings.json").write_text('{"format": 1, "language": "ja"}')
    (earlier,) = (KEPT / "home" / "attempts").iterdir()
    for number in range(2000):
        shutil.copy(earlier, home / "attempts" / f"{number:016x}.json")
    speaks = "import game.language as l; os._exit(l.tr('Levels') == 'Levels')"
    menu = partial(launch, MENU.replace("os._exit(0)", f"exec({speaks!r})"), MAZERUN_HOME=str(home))
    ours, bare = interleave(21, menu, partial(launch, BARE))
    what = "Launch in Japanese, with 2,000 earlier launches"
    at_most(what, ours, "a bare pygame window", bare, 2.5)


def home_with(runs):
    """A third of the runs are on one maze, and each of the others on a maze of its own."""
    home = Path(os.environ["MAZERUN_HOME"], f"home{runs}")
    (home / "runs").mkdir(parents=True)
    for number in range(runs):
        replay = finished(coded(f"8x6:{number * bool(number % 3)}"), number % 97, player="")
        (home / "runs" / f"{number}.json").write_bytes(write_replay(replay))
    return str(home)


def open_records(game):
    game.app.push(RecordsScene(game.app))
    game.app.frame(game.clock.now())
    assert len(game.scene.buttons) > 7
    game.app.pop()


def many_runs(window):
    homes, games, scratch = [home_with(10), home_with(10_000)], [], os.environ["MAZERUN_HOME"]
    for home in homes:
        os.environ["MAZERUN_HOME"] = home
        load_records()
        games.append(Driver(window=window))
    (reading,) = interleave(5, lambda: Driver(window=window))
    os.environ["MAZERUN_HOME"] = scratch
    few, many = interleave(11, *(partial(launch, MENU, MAZERUN_HOME=home) for home in homes))
    at_most("Launch to the menu with 10,000 saved runs", many, "with 10", few, 2)
    few, many = interleave(21, *(partial(open_records, game) for game in games))
    at_most("Opening the records screen with 10,000", many, "with 10", few, 2)
    row("Reading the 10,000 in the background, once a launch", show(reading), *[""] * 5)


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
            launch_in_japanese()
            window = create_window((1920, 1080))
            for part in (
                measure_frames,
                editor_strokes,
                projector_frames,
                key_to_picture,
                fast_displays,
                idling,
                many_runs,
                longest_frames,
            ):
                part(window)
        finally:
            pygame.display.quit()
            server.terminate()
