"""Random events through the real scene stack."""

from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pygame
import pytest

from game.formats.level import codes
from game.formats.pack_run_file import write_any_run
from game.formats.replay_file import write_replay
from game.room.links.web.pupil_link import WebPupilLink
from game.room.pupil.connection import join_folder
from game.room.teacher.share.shared_room import SharedRoom
from game.rules.pack_replay import PackReplay
from game.store import folders
from game.ui import scenes
from game.ui.scenes.editor.draft_scene import DraftScene
from game.ui.scenes.race.play.practice import OffRecordScene
from game.ui.scenes.race.play.scene import RunScene
from game.ui.scenes.race.results.celebration import CelebratingScene
from game.ui.scenes.room.folder_picker import FolderPickerScene
from game.ui.scenes.room.pupil.join_round import JoiningDialog
from game.ui.scenes.room.teacher.host import HostScene
from game.ui.scenes.room.teacher.projector import Projector, TeacherPage
from game.ui.scenes.title import TitleScene
from game.ui.scenes.together.match_race import MatchRaceScene
from game.ui.toolkit.scene import Page, Scene
from tests.driver import Driver, key_event
from tests.mazes import coded, finished
from tests.rooms import PASSWORD, hosting, open_round, put
from tests.tour import whole_tour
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
    "How to join",
    "The room and",
    "Delete for",
    "Column",
    "Show the names",
)
WAYS_OUT = ("Back", "Close", "Quit", "Menu", "Leave", "Cancel")
TEXTS = ["2x2:a", "3x2t1s1", "7", "0", "", "山田", "\0", "\u200b", "x" * 300, "-1", "=1+1"]
STARTS = [
    (),
    ("Classroom", "Host a room", "Through a shared"),
    ("Play together",),
    (),
    ("Classroom", "Host a room", "Both"),
    ("Levels",),
]
SIZES = [(640, 480), (800, 600), (641, 900), (1000, 481)]


def all_scenes(kind=Scene):
    return {one for sub in kind.__subclasses__() for one in (sub, *all_scenes(sub))} - {
        Page,
        CelebratingScene,
        Projector,
        TeacherPage,
        OffRecordScene,
        RunScene,
        DraftScene,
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
    small = isinstance(game.scene, RunScene) and len(game.series.maze.cells) < 30
    if small and chance.random() < 0.8:
        steps = game.series.maze.route(game.series.attempt.run.next_cell)
        key = next((way.name.lower() if way else "space" for _, way in steps), "enter")
        return [key_event(key), key_event(key, down=False)]
    if isinstance(game.scene, MatchRaceScene) and roll < 0.2 and not game.scene.race.winners:
        game.wait(3.1)
        if isinstance(game.scene, MatchRaceScene) and not game.scene.race.counting_down:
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
        files = chance.sample(drops, chance.choice([1, 1, 1, 2]))
        return [pygame.Event(pygame.DROPFILE, file=str(file)) for file in files]
    others = [
        *[pygame.Event(pygame.TEXTINPUT, text=chance.choice(TEXTS))] * 3,
        pygame.Event(pygame.MOUSEWHEEL, y=chance.choice([-3, -1, 1])),
        pygame.Event(pygame.MOUSEMOTION, pos=spot),
        pygame.Event(chance.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED])),
        pygame.Event(chance.choice([pygame.WINDOWMINIMIZED, *[pygame.WINDOWRESTORED] * 9])),
    ]
    return [chance.choice(others)]


def do_something(chance, game, drops, pressed, seen):
    """Returns the number of events."""
    events = random_events(chance, game, drops, pressed)
    for event in events:
        game.app.handle(event)
        if not game.app.scenes:
            game.app.push(TitleScene(game.app))
        seen[type(game.scene)] += 1
    game.app.jobs.settle(30)
    game.clock.sleep(chance.choice([0, 0, 0.02, 0.1]))
    game.app.turn()
    return len(events)


def keep_inside(monkeypatch, folder):
    """The folder browser can go anywhere and make a room there, and folders can be opened.

    Any text can be typed as an address, so none is dialled.
    """
    monkeypatch.setattr(WebPupilLink, "_dial", Mock(side_effect=OSError))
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
    monkeypatch.setattr(SharedRoom.__init__, "__defaults__", (game.clock.now, False))
    monkeypatch.setattr(join_folder, "__defaults__", (game.clock.now,))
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
    game.app.preferences.change(last_hosted_room=str(folder))
    game.speak("en")
    for text in start:
        game.click(text)
    if game.screen == "FolderPicker":
        game.click("Host this room" if "Host this room" in game.words else "Make a room here")


def test_20000_random_events_reach_every_screen_and_crash_nothing(tmp_path, monkeypatch, request):
    scenes.load_all()
    monkeypatch.setenv("MAZERUN_PASSWORD", PASSWORD)
    teacher = hosting(tmp_path / "room")
    (tmp_path / "list.csv").write_text("Ana,a\nBen,b")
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
    background = step_by_step(steps := pytest.MonkeyPatch(), game)
    request.addfinalizer(steps.undo)
    while sent < EVENTS:
        if sent >= walks * WALK:
            begin_again(game, STARTS[walks % len(STARTS)], tmp_path / f"share {walks % 3}")
            walks += 1
            # The host answers so soon that chance does not press Race before it.
            if walks % len(STARTS) == 4 and JoiningDialog not in seen:
                open_round(teacher, maze=coded("3x2:a"))
                game.app.join(teacher.folder)
                game.app.choose_player(f"Walker {walks}")
                for _ in range(2):
                    teacher.room.link.tend()
                    background()
                game.app.hooks.join_round(game.app)
                seen[type(game.scene)] += 1
        sent += do_something(chance, game, drops, pressed, seen)
        if chance.random() < 0.3:
            pupil_finishes(game)
            teacher.call_eyes_up(chance.random() < 0.02)
            teacher.sync()
            background()
    game.close()
    steps.undo()
    # Chance misses some screens, so the tour leads the way to each of those.
    while missed := all_scenes() - seen.keys():
        (folder := tmp_path / f"tour {len(missed)}").mkdir()
        monkeypatch.setenv("MAZERUN_HOME", str(folder / "home"))
        monkeypatch.delenv("MAZERUN_PASSWORD", raising=False)
        game = Driver(fps=10)
        stops = (type(game.scene) for _ in whole_tour(game, folder))
        found = next((one for one in stops if one in missed), None)
        assert found, missed
        seen[found] += 1
        for _ in range(WALK // 3):
            do_something(chance, game, drops, pressed, seen)
        game.close()
