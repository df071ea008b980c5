"""A walk through every screen, with long and non-Latin names."""

import time
from dataclasses import replace

from game.formats.replay_file import write_replay
from game.formats.versioned_json import write_stored
from game.maze.grid import DIRECTIONS, OPPOSITE
from game.player.maze_source import round_maze
from game.room.folder import Presence
from game.rules.inputs import PRESS, RELEASE, Category, Style
from game.rules.run import Run
from game.ui.scenes.common.loading import wait_for
from tests.mazes import finished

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


def solo_tour(game, folder):
    """Yields the name of each screen while it is showing."""
    game.wait(0.1)
    game.settle()
    game.wait(2)
    yield "title"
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
    game.until(lambda: len(game.scene._cards) >= 8)
    yield "levels"
    game.tap("up", "left", "left")
    game.until(lambda: len(game.scene._cards) >= 16)
    yield "levels-large"
    game.tap("esc")
    game.click("Custom maze")
    yield "custom"
    game.click("Watch carving")
    game.wait(1.5)
    yield "carving"
    game.tap("esc", "esc")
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


def _play(game):
    game.play("90x60t3s6:a-long-seed-that-goes-on-and-on")
    game.perform(finished(game.series.maze).inputs[:60])
    yield "play-dark"
    game.tap("esc")
    yield "pause"
    game.click("Menu")
    game.play("12x8r3t1:tour", first_sight=True)
    yield "countdown"
    game.wait(3.1)
    game.tap("r", "r")
    game.run_maze(clumsy(game.series.maze))
    game.wait(0.6)
    yield "finish"
    game.tap("r")
    inputs = finished(game.series.maze).inputs
    game.perform(inputs[: len(inputs) * 3 // 4])
    yield "play"
    game.tap("esc")
    game.click("Menu")
    wait_for(game.app, "Building the maze", _never_done, print)
    game.wait(0.3)
    game.app.frame(game.clock.now())
    yield "loading"
    game.app.pop()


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
    yield "browser"
    game.click("Make a room here")
    host, room = game.scene, folder / "Mazerun room"
    game.until(lambda: host.view.ready)
    yield "host-empty"
    for number, name in enumerate(NAMES):
        (room / "players" / f"{number}.json").write_bytes(write_stored(Presence(1, name)))
    game.until(lambda: len(host.view.players) == len(NAMES))
    yield "host-lobby"
    game.click("New round")
    yield "round-setup"
    game.click("A new medium")
    game.until(lambda: host.view.room.open_round)
    round = host.view.room.open_round
    _hand_in(room, round)
    game.until(lambda: len(host.view.rounds[0]) == 24 and host.view.skipped)
    yield "host-round"
    game.click("Names and runs")
    game.tap("right")
    yield "moderation"
    game.tap("esc")
    game.click("End round")
    game.wait(4)
    yield "finale"
    game.tap("esc")
    yield "podium"
    game.tap("esc")
    game.until(lambda: not host.view.room.open_round)
    game.click("Close")
    game.drop(room)
    if game.screen == "Players":
        game.app.choose_player(NAMES[0])
        game.tap("esc")
    game.until(lambda: len(game.app.classroom.standings) == 24)
    yield "room"


def _hand_in(room, round):
    maze = round_maze(round)
    for number, name in enumerate(NAMES[:24]):
        category = Category.SET_SEED if number == 5 else Category.FIRST_SIGHT
        run = finished(maze, 10 + 14 * number, player=name, round=round.id, category=category)
        (room / "runs" / f"{round.id}_{number}.json").write_bytes(write_replay(run))
    (room / "runs" / "homework.json").write_text("{")
