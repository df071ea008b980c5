"""The longest frame after each action, with the background work that it sets off."""

import sys
import time
from dataclasses import replace
from functools import partial

import pygame

from game.formats.drawing.writer import maze_text
from game.formats.level.codes import read_code
from game.jobs import hold_new_work
from game.maze.editing import walls
from game.maze.editing.fitting import fitted
from game.maze.generate.build import build
from game.maze.level import Level
from game.player.playing.maze_source import level_source
from game.rules.perfect import perfect_replay
from game.ui.pacing import Clock
from game.ui.scenes.editor.opening import edit
from game.ui.scenes.race.play.launching import launch
from tests.benchmarks.measure import amount
from tests.driver import Driver, key_event

MAZES = "50x50r40k2c5 200x200 300x300s6 400x400s100 500x500 900x900 2000x2000 2000x2000t9s8"
CODES = [f"{maze}:bench" for maze in MAZES.split()]
FRAME = 1 / 60
ORDINARY_CELLS = 250_000
IN_A_RUN = "A hint", "Zooming in a run"
IS_FLOOR = bytes(char not in b"+-|" for char in range(256))


def huge_blocks():
    """A maze of 999x999, with a block for each wall and post."""
    rows = maze_text(build(read_code("999x999:bench"))).splitlines()
    floor = "".join(row[::2] for row in rows).encode().translate(IS_FLOOR)
    return fitted(Level(width=1999, height=1999, layout=walls.block_layout(floor, 1999)))


def huge_shape():
    margins = (abs(1000 - y) // 2 for y in range(2000))
    floor = b"".join((b"\1" * (2000 - 2 * margin)).center(2000, b"\0") for margin in margins)
    return Level(width=2000, height=2000, seed="bench", layout=walls.shape_layout(floor))


def levels():
    yield from ((f"`{code}`", read_code(code)) for code in CODES)
    yield "1999x1999 in blocks", huge_blocks()
    yield "a shape of 2000x2000", huge_shape()


class Stopwatch:
    def __init__(self, window):
        self.game = Driver(window=window, fps=60)
        self.app = self.game.app
        self.game.clock.paint_seconds = Clock.paint_seconds
        self.app.warm_up()
        self.game.settle()
        self.longest = {}

    def after(self, name, *actions, until=lambda: True):
        """One action a frame. A frame counts from when it was due, so a late start counts too."""
        todo, frames, due = list(actions), 0, time.perf_counter()
        while todo or frames < 6 or self.app.jobs.working or self.app.top.dirty or not until():
            if todo:
                # A key press does this too, but some actions here are called directly.
                hold_new_work()
                todo.pop(0)()
            self.game.clock.sleep(FRAME)
            self.app.frame(self.game.clock.now())
            done, frames = time.perf_counter(), frames + 1
            self.longest[name] = max(self.longest.get(name, 0), done - due)
            due = max(due + FRAME, done)
            time.sleep(due - done)

    def keys(self, *names):
        return [partial(self.handle, key_event(one), key_event(one, down=False)) for one in names]

    def ctrl(self, name):
        return partial(self.handle, key_event(name, mod=pygame.KMOD_LCTRL), key_event(name, False))

    def mouse(self, *places):
        """Press at the first, move through the others and let go."""
        kinds = [pygame.MOUSEBUTTONDOWN, *[pygame.MOUSEMOTION] * (len(places) - 1)]
        steps = [*zip(kinds, places, strict=True), (pygame.MOUSEBUTTONUP, places[-1])]
        return [partial(self.handle, pygame.Event(kind, pos=at, button=1)) for kind, at in steps]

    def button(self, text):
        return next(one for one in self.game.scene.buttons if one.text.startswith(text)).click

    def handle(self, *events):
        for event in events:
            self.app.handle(event)


def run_nearly_home(game):
    """Hours of play are not timed here. They go by a minute to a frame."""
    attempt, perfect = game.series.attempt, perfect_replay(game.series.maze)
    game.tap(perfect.inputs[0][1][1:])
    attempt.inputs[1:] = perfect.inputs[1:]
    while (left := perfect.ticks - 100 - attempt.run.tick) > 1:
        game.clock.sleep(min(left, 6000) / 100)
        game.app.frame(game.clock.now())


def in_play(watch, level):
    game, after, keys = watch.game, watch.after, watch.keys
    after("Opening a maze", partial(launch, watch.app, level_source(level, False)))
    after("Zooming", *keys(*["minus"] * 8, *["plus"] * 14, *["minus"] * 4))
    after("Looking around", *keys("tab", "right", "down", "tab"))
    after("Pausing", *keys("esc", "esc"))
    run_nearly_home(game)
    after("A hint", *keys("h"))
    after("Zooming in a run", *keys("minus", "plus"))
    after("Finishing", until=lambda: game.screen == "Finish")
    after("Finishing", *keys("tab"))


def in_the_viewer(watch):
    game, after, keys = watch.game, watch.after, watch.keys
    after("Opening the viewer", watch.button("Watch"))
    viewer, (width, _) = game.scene, watch.app.window.size
    top = viewer.canvas.pixels(viewer._timeline()).centery
    there = partial(after, until=lambda: viewer.time == viewer._target)
    drag = [(round(width * share), top) for share in (0.1, 0.5, 0.95)]
    there("Dragging the timeline", *keys("enter"), *watch.mouse(*drag))
    there("Stepping back a tick", *keys(*["left"] * 5))
    there("Dragging the timeline", *watch.mouse(drag[2], (round(width * 0.85), top)))
    after("Practising from there", *keys("p"))
    after("Restarting", *keys("r"))
    after("Leaving", *keys("esc"))
    there("Seeking", *keys("enter", "left", "right", "r"))
    after("Leaving", *keys("esc", "tab"))
    after("Restarting", *keys("r"))
    after("Leaving", *keys("esc"), lambda: watch.button("Menu")())


def narrow(draft):
    draft.resize(draft.level.width - 1, draft.level.height)


def in_the_editor(watch, level):
    game, after, keys = watch.game, watch.after, watch.keys
    after("Opening the editor", partial(edit, watch.app, level))
    editor = game.scene
    x, y = editor.board.viewpoint.view.center

    def stroke(tool, shift):
        places = ((x + step * 9, y + shift) for step in range(12))
        after("A stroke in the editor", *keys(tool), *watch.mouse(*places))

    def scribble(tool):
        """A quick hand and a mouse that reports 500 times a second."""
        moves = [pygame.Event(pygame.MOUSEMOTION, pos=(x - 9 * n, y - 4 * n)) for n in range(32)]
        frames = [partial(watch.handle, *moves[at : at + 8]) for at in range(0, len(moves), 8)]
        press, *_, release = watch.mouse(moves[0].pos, moves[-1].pos)
        after("A stroke in the editor", *keys(tool), press, *frames, release)
        after("Undoing", watch.ctrl("z"))

    scribble("1")
    scribble("0")
    stroke("1", 0)
    after("Zooming", *keys(*["plus"] * 14, *["minus"] * 6))
    for number, tool in enumerate("127300"):
        stroke(tool, 40 * number + 40)
        if number == 1:
            after("Resizing", partial(editor.go, partial(narrow, editor.draft)))
    after("Saving", watch.ctrl("s"))
    for _ in range(6):
        after("Undoing", watch.ctrl("z"))
    after("Saving", watch.ctrl("s"))
    if game.screen == "Dialog":
        after("Saving", *keys("enter"))
    assert editor.draft.level.drawn and not editor.draft.unsaved
    after("Leaving", watch.app.pop)


def longest_frames(window):
    sys.setswitchinterval(0.001)
    in_a_run, ordinary, huge = [], [], []
    for maze, level in levels():
        watch = Stopwatch(window)
        in_play(watch, level)
        in_the_viewer(watch)
        in_the_editor(watch, replace(level, name="Bench"))
        watch.app.close()
        for action, seconds in watch.longest.items():
            frame = seconds, f"{action.lower()}, {maze}"
            (ordinary if level.width * level.height <= ORDINARY_CELLS else huge).append(frame)
            if action in IN_A_RUN:
                in_a_run.append(frame)
    for what, frames, target in (
        ("up to 250,000 cells", ordinary, 50),
        ("beyond that", huge, 250),
        ("during a run, at any size", in_a_run, 50),
    ):
        seconds, where = max(frames)
        amount(f"The longest frame {what} ({where})", seconds * 1000, "ms", target)
