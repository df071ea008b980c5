"""A walk through every screen, with long and non-Latin names."""

import datetime
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame

from game.maze.grid import DIRECTIONS, OPPOSITE
from game.player.playing.maze_source import daily_source, maze_source
from game.player.playing.pack_run import course_of
from game.player.progress.pack_progress import feat_of
from game.rules.inputs import PRESS, RELEASE, Category, Style
from game.rules.origin import Origin, OriginKind
from game.rules.presets import SMALL
from game.rules.run import Run
from game.store.levels.cards import LevelCache
from game.store.levels.finding import find_pack
from game.store.progress.attempt_counts import Unfinished
from game.store.progress.runs import summarise
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.menus.records import HistoryScene
from game.ui.scenes.race.play.launching import launch
from game.ui.scenes.race.results.ending import EndingScene
from game.ui.scenes.race.results.pack_run import run_pack
from game.ui.scenes.race.results.trophy import TrophyScene
from tests.formats.picture.painting import smudged_maze
from tests.mazes import drawn, finished
from tests.tour_browsers import browsers_tour
from tests.tour_room import NAMES, room_tour
from tests.tour_together import first_minutes, together_tour
from tests.tour_turns import turns_tour
from tests.tour_workshop import workshop_tour

TYPED = [
    "roster.csv Autumn term Scholar Password Reading group Ref",
    "widht",
    "tall",
    "cat.toml",
    "Class 4b",
    "Mazerun room",
    "Join room",
    "Maze run",
    "WASD",
]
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
    yield from browsers_tour(game)


def solo_tour(game, folder):
    game.wait(0.1)
    game.settle()
    game.wait(2)
    yield "title"
    yield from first_minutes(game)
    yield from together_tour(game)
    yield from turns_tour(game)
    yield from workshop_tour(game)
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
    game.until(lambda: len(game.scene.cards) >= 48)
    yield "journey"
    game.click(game.scene.found[0].pack.title)
    yield "levels"
    game.tap("up", "left", "left")
    game.settle()
    yield "levels-large"
    game.click("Whole pack")
    yield "pack"
    game.click("Print")
    game.click("A class set")
    yield "worksheets"
    game.tap("esc")
    game.click("Save to send home")
    yield "ready-to-send"
    game.tap("esc", "esc", "esc", "esc")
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
    game.drop(folder / "cat.toml", folder / "cat-2.png")
    yield "dropped-files"
    game.tap("esc")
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
    with TemporaryDirectory() as folder:
        (picture := Path(folder, "smudged.png")).write_bytes(smudged_maze())
        game.drop(picture)
    yield "unclear-picture"
    game.click("Read as")
    yield "picture-as-shape"
    game.tap("esc")
    draw_a_puzzle(game)
    yield "editor"
    game.tap("1")
    game.drag((7.5, -0.5), (7.5, 1.5))
    yield "editor-broken"
    game.click("Name, size")
    yield "details"
    game.click("Save as")
    yield "save-as"
    game.tap("enter")
    yield "editor-saved"
    game.click("Clear everything")
    game.ctrl("s")
    yield "keep-both"
    game.tap("esc")
    saved = Path(game.scene.draft.original.path)
    saved.write_text("width = 7")
    game.until(lambda: game.screen == "Dialog")
    yield "file-changed"
    saved.unlink()
    game.app.pop(2)
    game.settle()
    yield "make"


def _play(game):
    game.play("90x60t3s6:a-long-seed-that-goes-on-and-on")
    game.perform(finished(game.series.maze).inputs[:60])
    yield "play-dark"
    game.tap("esc")
    yield "pause"
    game.click("More")
    yield "pause-more"
    game.tap("esc")
    game.click("Menu")
    launch(game.app, maze_source(drawn("#######\n#S   E#\n#v#####\n#######")))
    game.settle()
    game.tap("down")
    yield "trapped"
    game.tap("esc")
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
    game.app.push(TrophyScene(game.app, "First steps", feat[1], print))
    game.wait(1)
    yield "trophy"
    game.app.pop(then=EndingScene(game.app, feat[1]._replace(medals=feat[1].medals * 9), print))
    game.wait(2)
    yield "ending"
    game.tap("esc", "esc")
    progress, chance, maze = game.app.progress, Random(1), SMALL.find_maze(map(str, range(99)))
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
