"""The tour's walk through a lesson, as its teacher and then as a pupil."""

import time

from game.room.model.messages import BeganLetter, LessonPhase, LevelLetter, Line
from game.room.model.round_clock import RoundClock
from game.rules.inputs import Category
from game.ui.scenes.room.teacher.host import Show
from tests.mazes import finished
from tests.rooms import PASSWORD, hosting, post, put, seat

NAMES = [
    *("Maximiliana Wolfeschlegelsteinhausen", "山田 さくら", "Ελένη", "Дмитрий", "Nguyễn Thị Ánh"),
    *("محمد علي", "=1+1", "Zoë", "김민준", "अनन्या"),
    *(f"Pupil {number}" for number in range(11, 31)),
]


def room_tour(game, folder):
    room = folder / "Class 4b"
    room.mkdir()
    game.app.preferences.change(last_hosted_room=str(folder))
    game.click("Classroom")
    game.click("Host a room")
    game.click("Through a shared")
    yield "folder-picker"
    game.click("Make a room here")
    game.type(PASSWORD)
    yield "password"
    game.tap("enter")
    game.type(PASSWORD)
    game.tap("enter")
    game.until(lambda: game.screen == "Classes")
    projector = game.app.scenes[-2]
    yield "classes-new"
    game.tap("enter")
    game.type("Class 4b")
    game.tap("enter")
    game.until(lambda: projector.show is Show.LOBBY and projector.view.school_class.name)
    yield "host-empty"
    yield from _class_list(game, projector)
    for name in NAMES:
        seat(projector.host, name)
    game.until(lambda: len(projector.view.present) == len(NAMES))
    yield "host-lobby"
    yield from _set_work(game, projector)
    yield from _round(game, projector, "lanes")
    yield from _round(game, projector, "maze")
    yield from _round_by_turns(game, projector)
    yield from _end_of_lesson(game, projector)
    yield from _pupil(game, hosting(projector.room.folder).beating())


def _class_list(game, projector):
    rows = (f"{name};bluefish;4b;A{number}" for number, name in enumerate(NAMES))
    text = "\n".join(["Autumn term", "Scholar;Password;Reading group;Ref", *rows])
    (projector.room.folder / "roster.csv").write_text(text, "utf-8")
    game.until(lambda: game.screen == "Dialog")
    yield "class-list-found"
    game.click("Check the names")
    game.click("Scholar")
    yield "class-list-columns"
    game.click("Show the names")
    yield "class-list"
    game.tap("enter")


def _set_work(game, projector):
    game.click("Set work")
    game.until(lambda: len(game.scene.cards) >= 8)
    yield "set-work"
    mazes = [card.maze for card in game.scene.cards.values()]
    game.click("Set this pack")
    game.until(lambda: projector.view.school_class.work)
    for number, name in enumerate(NAMES):
        post(projector.host, name, BeganLetter, fingerprint=mazes[number % 7].fingerprint)
        for at, maze in enumerate(mazes[: number % 7]):
            put(projector.host, name, 60 * at * number, maze, assisted=(at + number) % 9 == 0)
    game.click("More")
    game.click("Progress")
    game.until(lambda: game.scene.book and game.scene.book.pupils[-1].levels_done)
    game.wait(5)
    yield "progress"
    game.tap("esc", "esc")


def live_lines(maze, round, names, ticks):
    """Each a little behind the last. Some have not started, one is stuck, and the last are gone."""
    for number, name in enumerate(names[:-2]):
        run = finished(maze, 10 + 24 * number if number != 7 else 10_000)
        inputs = tuple(one for one in run.inputs if one[0] < ticks)
        yield Line(name[:40], round.id, "a" if number % 9 != 8 else "", tick=ticks, inputs=inputs)


def _round(game, projector, name):
    game.click("New round")
    if name == "maze":
        game.click("Best time")
        game.click("Time limit")
        yield "round-setup"
    game.click("A new medium")
    game.until(lambda: projector.show is Show.COUNTDOWN and projector.hosting.race)
    yield f"{name}-countdown"
    round, maze = projector.view.open_round, projector.hosting.race.maze
    projector.host.clock = RoundClock(time.monotonic, 9)
    _hand_in(projector.host, round, maze, NAMES[:4])
    game.until(lambda: len(projector.view.ranks) == 4)
    for ticks in range(100, 1001, 100):
        projector.host.heard += live_lines(maze, round, NAMES, ticks)
        game.wait(1)
    yield name
    if name == "lanes":
        game.click("Progress")
        game.until(lambda: game.scene.book)
        yield "progress-in-a-round"
        game.tap("esc")
    game.click("End round")
    yield f"{name}-ending"
    _hand_in(projector.host, round, maze, NAMES[:24])
    (projector.room.folder / "to-teacher" / "homework.json").write_text("{")
    game.until(lambda: len(projector.view.ranks) == 24 and projector.hosting.skipped)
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


def _round_by_turns(game, projector):
    game.click("New round")
    game.click("A new Minotaur")
    game.until(lambda: projector.view.round.turns and projector.hosting.race)
    round, maze = projector.view.open_round, projector.hosting.race.maze
    projector.host.clock = RoundClock(time.monotonic, 9)
    for name in NAMES[:5]:
        put(projector.host, name, 0, maze, round=round.id)
    game.until(lambda: len(projector.view.ranks) == 5 and projector.show is Show.RACE)
    yield "turns-round"
    game.click("End round")
    game.until(lambda: game.screen == "Podium")
    game.wait(5)
    yield "turns-podium"
    game.click("Show the winning way")
    game.until(lambda: game.screen == "Viewer")
    game.wait(2)
    yield "turns-winner"
    game.tap("esc", "esc")


def _hand_in(host, round, maze, names):
    for number, name in enumerate(names):
        category = Category.SET_SEED if number == 5 else Category.FIRST_SIGHT
        put(host, name, 10 + 24 * number, maze, round=round.id, category=category)


def _class_pages(game, projector):
    projector.host.set_class_list(projector.view.school_class.id, [*NAMES[:-1], "Pupil 31"])
    seat(projector.host, "Pupil 32")
    game.click("The class")
    game.until(lambda: projector.view.unapproved)
    yield "class"
    game.click("Pupil 32")
    yield "waiting-name"
    game.click("Is on the list")
    yield "pick-pupil"
    game.click("Pupil 31")
    game.until(lambda: projector.view.last_change)
    game.click("Дмитрий")
    yield "pupil"
    game.tap("esc")
    game.click("Settings")
    yield "class-settings"
    game.tap("esc", "esc")


def _together(game, projector):
    for name in ("teams", "goal", "solo"):
        game.click("New round")
        game.click("Play as")
        if name == "teams":
            yield "round-setup-teams"
            game.click("See the teams")
            yield "teams"
            game.tap("esc")
        before = projector.hosting.race
        game.click("A new small")
        game.until(lambda before=before: projector.hosting.race not in (None, before))
        projector.host.clock = RoundClock(time.monotonic, 9)
        _hand_in(projector.host, projector.view.round, projector.hosting.race.maze, NAMES[:24])
        game.until(lambda: len(projector.view.home) == 24 and projector.show is Show.RACE)
        if name != "solo":
            yield f"{name}-race"
        projector.host.end_round()
        game.until(lambda: projector.show is Show.TIMES)
        if name != "solo":
            yield f"{name}-result"
        game.app.pop_to(projector)


def _end_of_lesson(game, projector):
    game.click("Eyes up")
    game.until(lambda: projector.view.eyes_up)
    yield "host-eyes-up"
    game.click("Carry on")
    game.until(lambda: not projector.view.eyes_up)
    game.click("More")
    yield "teacher-menu"
    game.click("Worksheets")
    yield "worksheets-for-pupils"
    game.click("A class set")
    yield "worksheets-new"
    game.tap("esc")
    game.click("The room and its book")
    yield "room-menu"
    game.click("Let browsers join")
    game.until(lambda: projector.server.address)
    yield "how-to-join-both-ways"
    game.tap("esc")
    yield "times-with-address"
    game.click("More")
    game.click("The room and its book")
    game.click("Stop letting")
    game.click("Delete for good")
    yield "delete"
    game.click("Ελένη")
    yield "delete-pupil"
    game.tap("esc", "esc", "esc")
    text = 'name = "Zoë"\nwidth = 9\nheight = 6\nkeys = 1\nseed = "a"'
    post(projector.host, "Zoë", LevelLetter, slot="a", text=text)
    game.click("Levels from the class")
    game.until(lambda: game.scene.cards)
    yield "sent"
    game.tap("esc")
    game.click("All runs")
    yield "all-runs"
    game.tap("esc")
    yield from _class_pages(game, projector)
    game.tap("esc")
    yield from _together(game, projector)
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
