"""A walk through every screen, with long and non-Latin names."""

import datetime
import time
from dataclasses import replace
from functools import partial
from random import Random

import pygame

from game.formats.level.codes import read_code
from game.maze.grid import DIRECTIONS, OPPOSITE
from game.player.maze_source import daily_source
from game.player.pack_progress import feat_of
from game.player.pack_run import course_of
from game.room.bulletin import LessonPhase
from game.room.facts import Presence, write_fact
from game.room.live_lines import Line
from game.room.round_clock import RoundClock
from game.room.seat import Seat
from game.room.sent_levels import send_level
from game.rules.inputs import PRESS, RELEASE, Category, Style
from game.rules.origin import Origin, OriginKind
from game.rules.presets import SMALL
from game.rules.run import Run
from game.store.attempt_counts import Unfinished
from game.store.level_cache import LevelCache
from game.store.levels import find_pack
from game.store.runs import summarise
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.menus.records import HistoryScene
from game.ui.scenes.race.launching import launch
from game.ui.scenes.race.pack_run import run_pack
from game.ui.scenes.race.trophy import TrophyScene
from game.ui.scenes.room.host import Show
from tests.mazes import finished
from tests.rooms import hosting, put, runs_of
from tests.tour_together import first_minutes, together_tour

NAMES = [
    *("Maximiliana Wolfeschlegelsteinhausen", "山田 さくら", "Ελένη", "Дмитрий", "Nguyễn Thị Ánh"),
    *("محمد علي", "=1+1", "Zoë", "김민준", "अनन्या"),
    *(f"Pupil {number}" for number in range(11, 31)),
]
TYPED = ["widht", "tall", "cat.toml", "Class 4b", "Mazerun room", "Join room", "Maze run", "WASD"]
"""Words on the screens that are names, or that the tour itself writes."""


def clumsy(maze):
    """A run with a wrong turn, a stop and a scrape."""
    ways, back = [], None
    for cell, way in maze.route():
        others = [d for d in DIRECTIONS if maze.cells[cell] & d and d not in (way, back)]
        if others and maze.beside(cell, others[0]) not in maze.pads and len(ways) % 2:
            ways += [others[0], OPPOSITE[others[0]]]
        ways.append(way)
        back = OPPOSITE[way]
    inputs = [
        entry
        for step, way in enumerate(ways)
        for entry in ((step * 18, PRESS[way]), (step * 18 + 5, RELEASE[way]))
    ]
    run = Run(maze, Style.MANUAL, inputs)
    run.advance(10**6)
    return replace(finished(maze), inputs=tuple(inputs), ticks=run.tick)


def whole_tour(game, folder):
    """Yields the name of each screen while it is showing."""
    yield from solo_tour(game, folder)
    yield from room_tour(game, folder)


def solo_tour(game, folder):
    game.wait(0.1)
    game.settle()
    game.wait(2)
    yield "title"
    yield from first_minutes(game)
    yield from together_tour(game)
    game.click("Language")
    yield "languages"
    game.tap("esc")
    for name in NAMES[9::-1]:
        game.app.choose_player(name)
    game.tap("p")
    yield "players"
    game.tap("esc")
    yield from _play(game)
    for button, name in (("Speedrun", "speedrun"), ("Classroom", "classroom")):
        game.click(button)
        yield name
        game.tap("esc")
    game.click("Levels")
    game.until(lambda: len(game.scene.cards) >= 8)
    yield "levels"
    game.tap("up", "left", "left")
    game.until(lambda: len(game.scene.cards) >= 16)
    yield "levels-large"
    game.click("Whole pack")
    yield "pack"
    game.tap("esc")
    game.tap("esc")
    yield from _editor(game)
    game.click("Custom maze")
    yield "custom"
    game.click("Watch carving")
    game.wait(1.5)
    yield "carving"
    game.tap("esc", "esc", "esc")
    game.click("Enter code")
    game.type("20x15q:さくら")
    game.tap("enter")
    yield "entry"
    game.tap("esc")
    game.click("Records")
    yield "records"
    game.tap("enter")
    yield "history"
    game.click("Watch recent")
    game.wait(1.5)
    yield "viewer"
    game.tap("esc", "esc", "esc")
    game.click("Settings")
    yield "settings"
    game.click("Change the keys")
    yield "keys"
    game.tap("esc", "esc")
    (folder / "cat.toml").write_text('widht = 20\nheight = "tall"\n')
    game.drop(folder / "cat.toml")
    yield "problem"
    (folder / "cat.toml").write_text("width = 200\nheight = 200\nteleports = 5\nseed = 1")
    game.until(lambda: game.screen == "Play")
    game.perform(finished(game.series.maze).inputs[:200])
    (folder / "cat.toml").write_text("widht = 200")
    game.until(lambda: game.scene.problem)
    game.tap("c")
    yield "play-broken"
    game.tap("esc")
    game.click("Menu")
    game.wait(9)


def draw_a_puzzle(game):
    game.drag((3.5, -0.5), (3.5, 5.5), (1.5, 5.5), (1.5, 1.5))
    game.drag((7.5, 7.5), (7.5, 1.5), (10.5, 1.5))
    game.drag((5.5, 1.5), (5.5, 7.5))
    for key, cell in (("5", (2, 4)), ("6", (11, 2)), ("7", (6, 7)), ("8", (3, 6))):
        game.tap(key)
        game.drag(cell)


def _editor(game):
    game.click("Make a maze")
    game.click("Draw your own")
    yield "editor-blank"
    draw_a_puzzle(game)
    yield "editor"
    game.tap("1")
    game.drag((7.5, -0.5), (7.5, 1.5))
    yield "editor-broken"
    game.click("Name, size")
    yield "details"
    game.app.pop(2)
    game.settle()
    yield "make"


def _play(game):
    game.play("90x60t3s6:a-long-seed-that-goes-on-and-on")
    game.perform(finished(game.series.maze).inputs[:60])
    yield "play-dark"
    game.tap("esc")
    yield "pause"
    game.click("Menu")
    game.play("16x9r14t1k3c4g3:tour")
    game.perform(finished(game.series.maze).inputs[:50])
    yield "play-pieces"
    game.tap("r")
    game.wait(0.3)
    game.run_maze(finished(game.series.maze))
    game.wait(0.6)
    yield "finish-pieces"
    game.click("Menu")
    game.play("12x8r3t1:tour", first_sight=True)
    yield "countdown"
    game.wait(3.1)
    game.tap("r", "r")
    game.run_maze(clumsy(game.series.maze))
    game.wait(0.6)
    yield "finish"
    game.tap("tab")
    yield "finish-analysis"
    game.click("Practise")
    yield "practise-where"
    game.click("From ½")
    yield "practice"
    game.tap("esc", "tab", "r")
    inputs = finished(game.series.maze).inputs
    game.perform(inputs[: len(inputs) * 3 // 4])
    yield "play"
    game.tap("esc")
    game.click("Menu")
    yield from _speedrun(game)
    wait_for(game.app, "Building the maze", _never_done, print)
    game.wait(0.3)
    game.app.frame(game.clock.now())
    yield "loading"
    game.app.pop()


def _speedrun(game):
    pack = find_pack("first-steps")
    game.post(pygame.WINDOWFOCUSLOST)
    run_pack(game.app, partial(course_of, "First steps", pack))
    game.settle()
    for number in range(8):
        if number == 5:
            yield "pack-run"
        game.run_maze(clumsy(game.series.maze) if number < 3 else None)
    game.wait(1)
    yield "pack-finish"
    cards = LevelCache().cards(pack, [])
    feat = feat_of(game.app.progress, pack[0].pack, cards)
    game.app.push(TrophyScene(game.app, "First steps", *feat, print))
    game.wait(1)
    yield "trophy"
    game.tap("esc", "esc")
    progress, chance, maze = game.app.progress, Random(1), SMALL.draw(map(str, range(99)))
    for number in range(500):
        date = f"2026-01-01T10:{number // 60:02}:{number % 60:02}+00:00"
        late = round(40 + chance.expovariate(1) * 30_000 / (number + 30) + 9000 / (number + 20))
        run = finished(
            maze,
            late,
            player=game.app.player,
            date=date,
            id=str(number),
            category=Category.FIRST_SIGHT,
            origin=Origin(OriginKind.PRESET, SMALL.id),
        )
        if number % 7 == 3:
            progress._counts.note(
                run.player, run.id, Unfinished(date, maze.fingerprint, run.category, SMALL.id)
            )
        else:
            progress._records.add(summarise(run, maze, f"{number}.json", (9, 19, 29, run.ticks)))
    game.app.push(HistoryScene(game.app, progress.records.on_board(SMALL.id, Category.FIRST_SIGHT)))
    yield "history-500"
    game.app.pop()
    launch(game.app, daily_source(datetime.date.today().isoformat()))
    game.settle()
    game.wait(3.2)
    game.run_maze(clumsy(game.series.maze))
    game.wait(5)
    yield "finish-daily"
    game.tap("esc")


def _never_done(report):
    while True:
        report(0.6)
        time.sleep(0.01)


def room_tour(game, folder):
    room = folder / "Class 4b"
    room.mkdir()
    game.app.preferences.change(hosted=str(folder))
    game.click("Classroom")
    game.click("Host a room")
    yield "folder-picker"
    game.click("Make a room here")
    game.until(lambda: game.screen == "Classes")
    projector = game.app.scenes[-2]
    yield "classes-new"
    game.tap("enter")
    game.type("Class 4b")
    game.tap("enter")
    game.until(lambda: projector.show is Show.LOBBY and projector.view.school_class.name)
    yield "host-empty"
    for number, name in enumerate(NAMES):
        write_fact(projector.host.folder / "players" / f"{number}.json", Presence(2, name))
    game.until(lambda: len(projector.view.players) == len(NAMES))
    yield "host-lobby"
    yield from _set_work(game, projector)
    yield from _round(game, projector, "lanes")
    yield from _round(game, projector, "maze")
    yield from _end_of_lesson(game, projector)
    yield from _pupil(game, hosting(projector.host.folder))


def _set_work(game, projector):
    game.click("Set work")
    game.until(lambda: len(game.scene.cards) >= 8)
    yield "set-work"
    mazes = [card.maze for card in game.scene.cards.values()]
    game.click("Set this pack")
    game.until(lambda: projector.view.school_class.work)
    for number, name in enumerate(NAMES):
        tried = Presence(2, name, tried=(mazes[number % 7].fingerprint,))
        write_fact(projector.host.folder / "players" / f"{number}.json", tried)
        for at, maze in enumerate(mazes[: number % 7]):
            put(projector.host, name, 60 * at * number, maze, assisted=(at + number) % 9 == 0)
    game.click("Progress")
    game.until(lambda: game.scene.book)
    game.wait(5)
    yield "progress"
    game.tap("esc")


def live_lines(maze, round, names, ticks):
    """Each a little behind the last. Some have not started, one is stuck, and the last are gone."""
    for number, name in enumerate(names[:-2]):
        run = finished(maze, 10 + 24 * number if number != 7 else 10_000)
        inputs = tuple(one for one in run.inputs if one[0] < ticks)
        yield Line(
            1, name[:40], round.id, "a" if number % 9 != 8 else "", tick=ticks, inputs=inputs
        )


def _round(game, projector, name):
    game.click("New round")
    if name == "maze":
        game.click("Best time")
        game.click("Time limit")
        yield "round-setup"
    game.click("A new medium")
    game.until(lambda: projector.show is Show.COUNTDOWN and projector.hosting.race)
    yield f"{name}-countdown"
    round, maze = projector.view.lesson.open_round, projector.hosting.race.maze
    projector.host.clock = RoundClock(time.monotonic, 9)
    _hand_in(projector.host, round, maze, NAMES[:4])
    game.until(lambda: len(projector.view.ranks) == 4)
    for ticks in range(100, 1001, 100):
        projector.host.relay.heard += live_lines(maze, round, NAMES, ticks)
        game.wait(1)
    yield name
    game.click("End round")
    yield f"{name}-ending"
    _hand_in(projector.host, round, maze, NAMES[:24])
    game.until(lambda: len(projector.view.ranks) == 24 and projector.view.skipped)
    game.click("End round")
    game.until(lambda: projector.show is Show.LAST_RUNS)
    game.click("To the podium")
    game.wait(4)
    yield f"{name}-finale"
    game.tap("esc")
    game.wait(2.8 if name == "lanes" else 5)
    yield f"{name}-podium"
    game.tap("esc")
    yield f"{name}-times"


def _hand_in(host, round, maze, names):
    for number, name in enumerate(names):
        category = Category.SET_SEED if number == 5 else Category.FIRST_SIGHT
        put(host, name, 10 + 24 * number, maze, round=round.id, category=category)
    (runs_of(host) / "homework.json").write_text("{")


def _end_of_lesson(game, projector):
    game.click("Eyes up")
    game.until(lambda: projector.view.eyes_up)
    yield "host-eyes-up"
    game.click("Carry on")
    game.until(lambda: not projector.view.eyes_up)
    game.click("More")
    yield "teacher-menu"
    seat = Seat("seat", "Zoë", lesson=projector.view.lesson.id)
    send_level(projector.host.folder, seat, replace(read_code("9x6k1:a"), name="Zoë"))
    game.click("Levels from the class")
    game.until(lambda: game.scene.cards)
    yield "sent"
    game.tap("esc")
    game.click("Hide names")
    game.tap("right")
    yield "moderation"
    game.tap("esc", "esc")
    game.click("End lesson")
    game.until(lambda: projector.view.phase is LessonPhase.OVER)
    game.wait(5)
    yield "champion"
    game.click("Next lesson")
    yield "classes"
    game.tap("esc", "esc")
    yield "points"
    game.app.pop()


def _pupil(game, host):
    game.drop(host.folder)
    game.until(lambda: host.sync() and "Pupil 11" in game.words)
    game.type("pupil 12")
    game.tap("enter")
    yield "same-pupil"
    game.click("Yes")
    game.until(lambda: host.sync() and "You are 12th" in game.words)
    yield "lobby"
    host.call_eyes_up(True)
    game.until(lambda: host.sync() and game.screen == "EyesUp")
    yield "eyes-up"
    host.close()
