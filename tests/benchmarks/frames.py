"""The cost of a frame of real play: pieces, darkness, yarn, effects, clock and 40 ghosts."""

from collections import deque
from functools import partial
from statistics import median, quantiles

import pygame

from game.formats.level.codes import read_code
from game.maze.grid import UP
from game.player.playing.ghosts import Ghost
from game.rules.events import Scraped
from game.rules.inputs import Style
from game.rules.looks import look_by_name
from game.rules.perfect import perfect_replay
from game.rules.run import Run
from game.ui.scenes.editor.opening import edit
from tests.benchmarks.measure import at_most, timed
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
    bots[2].run_steps(20_000)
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
    at_most("A 1080p frame of play, 50x50", fresh, "a full-screen blit and flip", bare, 3)
    at_most("Its 99th percentile", quantiles(samples[1], n=100)[98], "the same", bare, 6)
    at_most("The frame in 2000x2000", huge, "the frame in 50x50", fresh, 1.3)
    at_most("The frame after 20,000 steps", late, "the frame in 50x50", fresh, 1.3)


def stroke_times(window, code):
    """Times each mouse movement until the flip that shows its wall."""
    game, level, times = Driver(window=window), read_code(code), []
    edit(game.app, level)
    game.settle()
    to_screen = game.scene.board.viewpoint.to_screen

    def move(pos):
        game.app.handle(pygame.Event(pygame.MOUSEMOTION, pos=pos))
        game.app.frame(game.clock.now())

    for y in range(0, level.height - 2, 2):
        xs = (0, *range(2, level.width * 4 // 5, 4))
        first, *rest = (to_screen((x + 0.5, y + 0.5)) for x in xs)
        game.post(pygame.MOUSEBUTTONDOWN, pos=first, button=1)
        times += [timed(partial(move, pos)) for pos in rest]
        game.post(pygame.MOUSEBUTTONUP, pos=rest[-1], button=1)
    game.app.close()
    return times


def editor_strokes(window):
    mazes = {"50x50": "50x50:bench", "15x15 with the Minotaur": "15x15r55m1:bench"}
    for name, code in mazes.items():
        times = stroke_times(window, code)
        at_most(f"A stroke in the editor, {name}", median(times), "a 60 Hz frame", 1 / 60, 1)
