"""Random events through the real scene stack."""

from collections import Counter
from itertools import count
from pathlib import Path
from random import Random

import pygame

from game.formats.level import codes
from game.formats.pack_run_file import write_any_run
from game.formats.replay_file import write_replay
from game.room.hosting import Hosting
from game.room.pupil import Pupil
from game.rules.pack_replay import PackReplay
from game.store import folders
from game.ui import scenes
from game.ui.scenes.race.play import PlayScene
from game.ui.scenes.race.practice import OffRecordScene
from game.ui.scenes.race.trophy import TrophyScene
from game.ui.scenes.room.folder_picker import FolderPickerScene
from game.ui.scenes.room.host import HostScene
from game.ui.scenes.title import TitleScene
from game.ui.scenes.together.heat import HeatScene
from game.ui.toolkit.scene import Page, Scene
from tests.driver import Driver, key_event
from tests.mazes import coded, finished
from tests.rooms import hosting, put
from tests.tour_together import race

EVENTS, WALK = 20_000, 300
ARROWS = ["up", "down", "left", "right"]
KEYS = [
    *ARROWS * 5,
    *["enter"] * 5,
    *["esc"] * 3,
    *"wasdrhgvncpmt1234567890",
    "tab",
    "plus",
    "minus",
    "space",
]
DEEPER = (
    "Classroom",
    "Host",
    "Make a room",
    "New round",
    "A ",
    "End",
    "To the podium",
    "Records",
    "Your trophy",
    "More",
)
WAYS_OUT = ("Back", "Close", "Quit", "Menu", "Leave", "Cancel")
TEXTS = ["2x2:a", "3x2t1s1", "7", "0", "", "山田", "\0", "\u200b", "x" * 300, "-1", "=1+1"]
STARTS = [
    (),
    ("Classroom", "Host a room"),
    ("Play together",),
    (),
    ("Classroom", "Host a room"),
    ("Levels",),
]
SIZES = [(640, 480), (800, 600), (641, 900), (1000, 481)]


def all_scenes(kind=Scene):
    return {one for sub in kind.__subclasses__() for one in (sub, *all_scenes(sub))} - {
        Page,
        OffRecordScene,
    }


def pick_button(chance, game, pressed):
    """The less often it has been pressed the likelier, and likelier if it leads further in."""
    buttons = game.scene.buttons[:3] if game.screen == "TextEntry" else game.scene.buttons
    # A pupil's name is changed so often that a run would seldom be found under Records.
    if game.screen == "Records" and not game.app.progress.records.mazes:
        game.app.progress.keep(
            finished(maze := coded("3x2:a"), player=game.app.player), maze, (1, 2, 3, 4)
        )
    weights = [
        (8 if one.text.startswith(DEEPER) else 0.2 if one.text.startswith(WAYS_OUT) else 1)
        / (1 + pressed[game.screen, one.text])
        for one in buttons
    ]
    (button,) = chance.choices(buttons, weights)
    pressed[game.screen, button.text] += 1
    return button


def random_events(chance, game, drops, pressed):
    """One thing that a person might do, as the events that it causes."""
    roll, (width, height) = chance.random(), game.app.window.size
    spot = chance.randrange(width), chance.randrange(height)
    small = isinstance(game.scene, PlayScene) and len(game.series.maze.cells) < 30
    if small and chance.random() < 0.8:
        steps = game.series.maze.route(game.series.attempt.run.next_cell)
        key = next((way.name.lower() for _, way in steps), "enter")
        return [key_event(key), key_event(key, down=False)]
    if isinstance(game.scene, HeatScene) and roll < 0.2 and not game.scene.heat.winners:
        game.wait(3.1)
        if isinstance(game.scene, HeatScene) and not game.scene.heat.counting_down:
            race(game, 0, 0, 0, 0)
            game.wait(1.2)
    if roll < 0.45:
        key = chance.choice(KEYS)
        return [key_event(key), key_event(key, down=False)][: chance.choice([1, 2, 2, 2, 2, 2])]
    if roll < 0.85:
        if game.scene.buttons and roll < 0.78:
            spot = game.scene.canvas.pixels(pick_button(chance, game, pressed).box).center
        kinds = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        return [pygame.Event(kind, pos=spot, button=1) for kind in kinds[chance.randrange(2) :]]
    if roll < 0.86:
        game.app.window.size = chance.choice(SIZES)
        return [pygame.Event(pygame.WINDOWRESIZED)]
    if roll < 0.868:
        return [pygame.Event(pygame.DROPFILE, file=str(chance.choice(drops)))]
    others = [
        *[pygame.Event(pygame.TEXTINPUT, text=chance.choice(TEXTS))] * 3,
        pygame.Event(pygame.MOUSEWHEEL, y=chance.choice([-3, -1, 1])),
        pygame.Event(pygame.MOUSEMOTION, pos=spot),
        pygame.Event(chance.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED])),
        pygame.Event(chance.choice([pygame.WINDOWMINIMIZED, *[pygame.WINDOWRESTORED] * 9])),
    ]
    return [chance.choice(others)]


def keep_inside(monkeypatch, folder):
    """The folder browser can go anywhere and make a room there, and folders can be opened."""
    go = FolderPickerScene._go
    monkeypatch.setattr(
        FolderPickerScene,
        "_go",
        lambda self, to: go(self, to if to.is_relative_to(folder) else folder),
    )
    monkeypatch.setattr(folders, "_start", lambda _: None)
    monkeypatch.setattr(Path, "home", lambda: folder)


def step_by_step(monkeypatch, game):
    """Repeating jobs run between events and not on threads, so that the seed decides everything."""
    repeating = []

    def repeat(work, done, seconds):
        repeating.append((job := game.app.jobs.start(lambda _: None, lambda _: None), work, done))
        return job

    def turn():
        repeating[:] = [entry for entry in repeating if not entry[0].cancelled]
        for job, work, done in list(repeating):
            if not job.cancelled:
                done(work())

    numbers = count()
    monkeypatch.setattr(Hosting.__init__, "__defaults__", (game.clock.now,))
    monkeypatch.setattr(Pupil.__init__, "__defaults__", (game.clock.now,))
    monkeypatch.setattr(game.app.jobs, "repeat", repeat)
    monkeypatch.setattr(codes.random, "SystemRandom", lambda: Random(next(numbers)))
    return turn


def pupil_finishes(game):
    for scene in game.app.scenes:
        race = scene.hosting.race if isinstance(scene, HostScene) else None
        if race and not scene.view.home:
            for late, name in enumerate(("Ana", "Ben")):
                put(scene.host, name, late, race.maze, round=race.round_id)


def begin_again(game, start, folder):
    """Left alone, chance seldom gets deep into the menus or out of a maze."""
    folder.mkdir(exist_ok=True)
    game.app.leave_room()
    game.app.pop_to(game.app.scenes[0])
    game.app.preferences.change(hosted=str(folder))
    game.speak("en")
    for text in start:
        game.click(text)
    if game.screen == "FolderPicker":
        game.click("Host this room" if "Host this room" in game.words else "Make a room here")


def test_20000_random_events_reach_every_screen_and_crash_nothing(tmp_path, monkeypatch):
    scenes.load_all()
    teacher = hosting(tmp_path / "room")
    (tmp_path / "good.toml").write_text("width = 2\nheight = 2\ntime_limit = 2")
    (tmp_path / "bad.toml").write_text("widht = 2")
    (tmp_path / "run.json").write_bytes(write_replay(finished(coded("3x2:a"))))
    run = finished(coded("2x2:a"))
    (tmp_path / "pack.json").write_bytes(write_any_run(PackReplay("P", "", run.ticks, (run,))))
    (tmp_path / "pack").mkdir()
    for name in "ab":
        (tmp_path / "pack" / f"{name}.toml").write_text("width = 2\nheight = 2")
    drops = [
        tmp_path / name
        for name in ("room", "good.toml", "bad.toml", "run.json", "gone", "pack.json", "pack")
    ]
    keep_inside(monkeypatch, tmp_path)
    game, chance, seen, sent = (
        Driver(SIZES[0], fps=5),
        Random(1),
        Counter(),
        0,
    )
    pressed, walks = Counter(), 0
    background = step_by_step(monkeypatch, game)
    # Each new screen shifts the dice, so it goes on for as long as one is still to be found.
    while sent < EVENTS or (sent < 4 * EVENTS and all_scenes() - seen.keys()):
        if sent >= walks * WALK:
            begin_again(game, STARTS[walks % len(STARTS)], tmp_path / f"share {walks % 3}")
            walks += 1
            # Only a pack's first finish earns its trophy.
            if walks % len(STARTS) == 1 and TrophyScene not in seen:
                game.app.choose_player(f"Walker {walks}")
                game.drop(tmp_path / "pack")
        for event in random_events(chance, game, drops, pressed):
            game.app.handle(event)
            sent += 1
            if not game.app.scenes:
                game.app.push(TitleScene(game.app))
            seen[type(game.scene)] += 1
        game.app.jobs.settle(30)
        game.clock.sleep(chance.choice([0, 0, 0.02, 0.1]))
        game.app.turn()
        if chance.random() < 0.3:
            pupil_finishes(game)
            teacher.call_eyes_up(chance.random() < 0.02)
            teacher.sync()
            background()
    game.close()
    assert all_scenes() - seen.keys() == set()
