"""Taking the window into a room, whose host the test runs by hand."""

from tests.mazes import coded
from tests.rooms import open_round

MAZE = coded("6x5:class")


def until(game, host, condition):
    game.until(lambda: host.sync() and condition())
    game.settle()


def join(game, host, name="Ana"):
    game.drop(host.folder)
    game.click("New name")
    game.type(name)
    game.tap("enter")
    until(game, host, lambda: game.app.classroom.note)


def start(game, host, kind):
    round = open_round(host, kind, MAZE)
    until(game, host, lambda: game.app.classroom.pupil.news.round_id == round.id)
