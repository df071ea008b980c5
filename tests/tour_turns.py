"""The screens of a maze that goes by turns."""

from game.rules.perfect import perfect_replay
from tests.mazes import coded

CODE = "9x9r20m1:apple"
ROUTE = [action.lstrip("+") for _, action in perfect_replay(coded(CODE)).inputs]
INTO_HIS_ARMS = [*ROUTE[:9], "left", "down"]


def turns_tour(game):
    analysis = game.app.settings.analysis
    game.app.preferences.change(analysis=False)
    game.play(CODE)
    yield "by turns"
    game.take_turns(*INTO_HIS_ARMS)
    game.wait(1)
    yield "caught"
    game.tap("r")
    game.take_turns("right", "left", *ROUTE)
    game.tap("enter")
    yield "finish by turns"
    game.tap("tab")
    yield "analysis by turns"
    game.click("Watch")
    game.wait(9)
    yield "viewer by turns"
    game.tap("escape", "escape")
    game.app.preferences.change(analysis=analysis)
