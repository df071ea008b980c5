"""Plays the real game through its event queue, with a clock that only moves when told."""

import time
from dataclasses import replace
from unittest import mock

import pygame

from game import language
from game.formats.level.codes import read_code
from game.player.playing.maze_source import level_source
from game.room.links.web.address import USUAL_PORT, open_port
from game.room.teacher import web_server
from game.rules.perfect import perfect_replay
from game.ui.app import App
from game.ui.devices.window import create_window
from game.ui.draw import fonts, sprites
from game.ui.pacing import Clock
from game.ui.scenes.race.play.launching import launch
from game.ui.scenes.race.play.scene import RunScene
from game.ui.scenes.title import TitleScene
from game.ui.start import HOOKS
from tests.speaking import Interpreter

_ALIASES = {"enter": "return", "esc": "escape", "plus": "equals"}


class StillClock(Clock):
    paint_seconds = float("inf")

    def __init__(self):
        self.time = 1000.0

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += seconds


def key_event(name, down=True, mod=0):
    name = _ALIASES.get(name, name)
    return pygame.Event(
        pygame.KEYDOWN if down else pygame.KEYUP,
        scancode=getattr(pygame, f"KSCAN_{name.upper()}"),
        key=getattr(pygame, f"K_{name}", None) or getattr(pygame, f"K_{name.upper()}"),
        mod=mod,
    )


def in_english(text):
    speaker = language.installed()
    return speaker.english(text) if isinstance(speaker, Interpreter) else [text]


def open_on_loopback(host, port, public_url):
    """No test opens a port to the network, or needs the usual one to be free."""
    found = open_port("127.0.0.1", 0 if port == USUAL_PORT else port, public_url)
    return found if host else replace(found, url=f"http://localhost:{found.port}")


class Driver:
    def __init__(self, size=(800, 600), fps=30, clock=None, window=None):
        web_server.open_port = open_on_loopback
        self.clock = clock or StillClock()
        self.app = App(window or create_window(size), HOOKS, self.clock, fps)
        self.app.push(TitleScene(self.app))
        self.app.progress.load()
        pygame.event.clear()
        self.settle()

    def close(self):
        self.app.close()
        self.app.jobs.settle(10)
        self.app.window.destroy()

    @property
    def scene(self):
        return self.app.top

    @property
    def screen(self):
        return type(self.scene).__name__.removesuffix("Scene")

    @property
    def play_scene(self):
        return next(one for one in self.app.scenes[::-1] if isinstance(one, RunScene))

    @property
    def series(self):
        return self.play_scene.series

    @property
    def notices(self):
        return " | ".join([*(text for text, _ in self.app.toasts.shown), *self.app.notices.waiting])

    @property
    def words(self):
        texts = (getattr(widget, "text", "") for widget in self.scene.widgets)
        return " | ".join(meaning for text in texts for meaning in in_english(text))

    def drawn_text(self):
        """All the text in a frame, also that which no widget holds."""
        sprites.name_tag.cache_clear()
        with mock.patch.object(fonts, "render", wraps=fonts.render) as render:
            self.picture()
        return {call.args[0] for call in render.call_args_list}

    def speak(self, code):
        """From now on the screens are in this language, while tests go on using English words."""
        self.app.choose_language(code)
        self.settle()
        language.install(Interpreter(language.installed()))
        self.app.touch()
        self.settle()

    def settle(self):
        self.app.jobs.settle(30)
        if self.app.scenes:
            self.app.frame(self.clock.now())

    def until(self, condition, seconds=20):
        """For work that repeats in the background, which goes by the real clock."""
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"still on {self.screen}: {self.words}"
            time.sleep(0.01)
            self.settle()

    def wait(self, seconds):
        self.run_to(self.clock.now() + seconds)

    def run_to(self, moment):
        while self.app.scenes and self.clock.now() < moment - 1e-9:
            self.app.turn()

    def post(self, kind, **fields):
        self.send(pygame.Event(kind, **fields))

    def send(self, *events):
        for event in events:
            pygame.event.post(event)
        self.app.turn()
        self.settle()

    def tap(self, *names):
        for name in names:
            self.send(key_event(name), key_event(name, down=False))

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def click(self, text):
        """Press, with the mouse, the first button whose words begin so."""
        found = (
            one
            for one in self.scene.buttons
            for meaning in in_english(one.text)
            if meaning.startswith(text)
        )
        button = next(found, None)
        assert button, f"no {text!r} on {self.screen}: {self.words}"
        self.click_at(self.scene.canvas.pixels(button.box.move(8, 0)).midleft)

    def click_at(self, pos):
        kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        self.send(*(pygame.Event(kind, pos=pos, button=1) for kind in kinds))

    def drag(self, *spots):
        """In the editor: press at the first spot, move through the others and let go."""
        first, *rest = map(self.scene.board.viewpoint.to_screen, spots)
        self.post(pygame.MOUSEBUTTONDOWN, pos=first, button=1)
        for pos in rest:
            self.post(pygame.MOUSEMOTION, pos=pos)
        self.post(pygame.MOUSEBUTTONUP, pos=[first, *rest][-1], button=1)

    def ctrl(self, name):
        self.send(key_event(name, mod=pygame.KMOD_LCTRL), key_event(name, down=False))

    def drop(self, *paths):
        self.send(*(pygame.Event(pygame.DROPFILE, file=str(path)) for path in paths))

    def play(self, code, first_sight=False):
        launch(self.app, level_source(read_code(code), first_sight))
        self.settle()

    def perform(self, inputs):
        """Press keys so that they get these stamps, counted from the next tick that can be hit."""
        attempt = self.series.attempt
        zero = self.clock.now() + (attempt.run.tick + 1 - attempt.time) / 100 * bool(attempt.time)
        for tick, action in inputs:
            self.run_to(zero + (tick - 0.6) / 100)
            pygame.event.post(key_event(action[1:], down=action[0] == "+"))
        self.app.turn()

    def take_turns(self, *names):
        """Press these keys, where "wait" is Space, and let the turns be shown to their end."""
        self.tap(*(name.replace("wait", "space") for name in names))
        while self.series.attempt.run.step:
            self.wait(0.1)

    def run_maze(self, replay=None):
        """Take the shortest route, or follow a replay, up to the finish screen."""
        replay = replay or perfect_replay(self.series.maze)
        if self.series.maze.by_turns:
            self.take_turns(*(action.lstrip("+") for _, action in replay.inputs))
            self.tap("enter")
            return
        self.perform(replay.inputs)
        run = self.series.attempt.run
        while not run.over and run.tick < replay.inputs[-1][0] + 2000:
            self.app.turn()
        self.send(key_event(replay.inputs[-1][1][1:], down=False))
        self.tap("enter")

    def picture(self):
        self.scene.refresh()
        self.settle()
        return self.app.window.get_surface().copy()
