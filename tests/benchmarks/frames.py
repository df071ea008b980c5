"""The cost of a frame of real play: pieces, darkness, thread, effects, clock and 40 ghosts."""

import tracemalloc
from collections import deque
from functools import partial
from statistics import median, quantiles

import pygame

from game.formats.level.codes import read_code
from game.maze.grid import UP
from game.player.ghosts import Ghost
from game.rules.events import Scraped
from game.rules.inputs import Style
from game.rules.looks import look_by_name
from game.rules.perfect import perfect_replay
from game.rules.run import Run
from game.ui.scenes.editor.opening import edit
from tests.benchmarks.measure import amount, at_most, timed
from tests.driver import Driver, key_event

FRAMES, BURST = 1500, 30


class Bot:
    """Runs a maze perfectly through the window's keys, with the ghosts at its heels."""

    def __init__(self, window, code):
        self.game = game = Driver(window=window)
        game.play(code)
        inputs = perfect_replay(game.series.maze).inputs[:40_000]
        self._keys, self._zero, self._frames = deque(inputs), game.clock.now(), 0
        self._press_due_keys()
        shifted = ([(tick + late, key) for tick, key in inputs] for late in range(2, 82, 2))
        self._picture = game.picture()
        game.series.ghosts = [
            Ghost("", Run(game.series.maze, Style.MANUAL, one), look=look_by_name(str(number)))
            for number, one in enumerate(shifted)
        ]

    def _press_due_keys(self):
        app = self.game.app
        while (
            self._keys
            and (due := self._zero + (self._keys[0][0] - 0.5) / 100) <= self.game.clock.now()
        ):
            app.now, action = max(due, self._zero), self._keys.popleft()[1]
            app.handle(key_event(action[1:], action[0] == "+"))

    def frame(self, seconds=1 / 60):
        game = self.game
        game.clock.sleep(seconds)
        self._press_due_keys()
        self._frames += 1
        if self._frames % 20 == 0:
            game.scene.view.follow([Scraped(game.series.attempt.run.cell, UP)], game.clock.now())
        game.app.frame(game.clock.now())
        assert game.screen == "Play"

    def burst(self):
        """Times some frames. Each goes on from the last, and the bots share one window."""
        surface = self.game.app.window.get_surface()
        surface.blit(self._picture)
        times = [timed(self.frame) for _ in range(BURST)]
        self._picture.blit(surface)
        return times

    def run_steps(self, steps):
        for _ in range(steps // 20):
            self.frame(20 * 0.06)
        self._picture = self.game.picture()


def measure_frames(window):
    bots = [Bot(window, code) for code in ("50x50r40t2s6k2c5g3:bench", *["2000x2000s6:bench"] * 2)]
    tracemalloc.start()
    bots[2].run_steps(20_000)
    growth = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    picture = window.get_surface().copy()

    def blit_and_flip():
        window.get_surface().blit(picture, (0, 0))
        window.flip()

    samples = [[], [], [], []]
    # In bursts, because each game would otherwise find the processor's cache full of the others.
    for _ in range(FRAMES // BURST):
        samples[0] += [timed(blit_and_flip) for _ in range(BURST)]
        for bot, times in zip(bots, samples[1:], strict=True):
            times += bot.burst()
        pygame.event.clear()
    bare, fresh, huge, late = map(median, samples)
    at_most("A 1080p frame of play, 50x50", fresh, "a full-screen blit and flip", bare, 2)
    at_most("Its 99th percentile", quantiles(samples[1], n=100)[98], "the same", bare, 4)
    at_most("The frame in 2000x2000", huge, "the frame in 50x50", fresh, 1.3)
    at_most("The frame after 20,000 steps", late, "the frame in 50x50", fresh, 1.3)
    world = bots[2].game.scene.view._chunks
    chunks = {*world._pictures.values()} - {None}
    pixels = sum(chunk.width * chunk.height for chunk in chunks)
    amount("Cached maze pictures by then", pixels / (picture.width * picture.height), "screens", 4)
    amount("Other memory that those steps took", growth / 2**20, "MB", 32)


def editor_strokes(window):
    """From a mouse movement to the flip that shows its wall."""
    for code in ("50x50:bench", "50x50r40k2c5:bench"):
        game = Driver(window=window)
        edit(game.app, read_code(code))
        game.settle()
        board, times = game.scene.board, []

        def move(pos, game=game):
            game.app.handle(pygame.Event(pygame.MOUSEMOTION, pos=pos))
            game.app.frame(game.clock.now())

        for y in range(0, 48, 2):
            game.post(pygame.MOUSEBUTTONDOWN, pos=board.to_screen((0.5, y + 0.5)), button=1)
            for x in range(2, 40, 4):
                times.append(timed(partial(move, board.to_screen((x + 0.5, y + 0.5)))))
            game.post(pygame.MOUSEBUTTONUP, pos=board.to_screen((x + 0.5, y + 0.5)), button=1)
        at_most(
            f"A stroke in the editor, {code.partition(':')[0]}",
            median(times),
            "a 60 Hz frame",
            1 / 60,
            1,
        )
