"""The tour's walk through a lesson, as its teacher and then as a pupil."""

import time
from dataclasses import replace

from game.formats.level.codes import read_code
from game.room.bulletin import LessonPhase
from game.room.facts import Presence, write_fact
from game.room.live_lines import Line
from game.room.round_clock import RoundClock
from game.room.seat import Seat
from game.room.sent_levels import send_level
from game.rules.inputs import Category
from game.ui.scenes.room.host import Show
from tests.mazes import finished
from tests.rooms import hosting, put, runs_of

NAMES = [
    *("Maximiliana Wolfeschlegelsteinhausen", "山田 さくら", "Ελένη", "Дмитрий", "Nguyễn Thị Ánh"),
    *("محمد علي", "=1+1", "Zoë", "김민준", "अनन्या"),
    *(f"Pupil {number}" for number in range(11, 31)),
]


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
