"""The daily maze gives each name one first try."""

from datetime import date

import pytest

from game.player.playing.attempt import Phase
from game.rules.inputs import Category
from game.ui.draw.canvas import Canvas
from tests.driver import Driver


def open_daily(game):
    game.click("Speedrun")
    game.click("Daily")


def run_daily(game):
    game.wait(3.1)
    game.run_maze()
    return game.series.finish.replay.ticks


def result(game):
    record = game.app.progress.records.daily_result(date.today().isoformat())
    return record and record.ticks


@pytest.fixture
def card(monkeypatch):
    """Gives the words on the daily maze's card, as a game that is started afresh draws them."""

    def words(player):
        game, drawn, text = Driver(), [], Canvas.text
        game.app.choose_player(player)
        game.click("Speedrun")
        with monkeypatch.context() as patch:
            patch.setattr(
                Canvas,
                "text",
                lambda *given, **more: drawn.append(given[1]) or text(*given, **more),
            )
            game.picture()
        game.close()
        return drawn[drawn.index("Daily") + 1 :][:2]

    return words


def test_a_daily_that_was_given_up_says_so_to_that_name_alone(game, card):
    game.app.choose_player("Ana")
    open_daily(game)
    game.wait(3.1)
    game.tap("esc")
    game.click("Menu")
    assert card("Ana") == ["Your first try", "No time"]
    assert card("Ben")[0] == "Only the first try counts"


def test_leaving_the_countdown_does_not_use_the_try(game, card):
    open_daily(game)
    game.tap("esc")
    game.click("Menu")
    assert card("")[0] == "Only the first try counts"


def test_two_names_on_one_log_in_each_have_a_result(game):
    times = {}
    for name in ("Ana", "Ben"):
        game.app.choose_player(name)
        open_daily(game)
        game.wait(len(times))
        times[name] = run_daily(game)
        game.tap("esc", "esc")
    for name, ticks in times.items():
        game.app.choose_player(name)
        assert result(game) == ticks
    open_daily(game)
    assert game.series.category is Category.SET_SEED


def test_whoever_takes_over_at_the_finish_gets_their_own_try_when_ready(game):
    for name in ("Ben", "Ana"):
        game.app.choose_player(name)
    open_daily(game)
    run_daily(game)
    game.tap("p")
    game.click("Ben")
    assert "Ready, Ben?" in game.words
    game.click("Ready")
    assert game.series.attempt.phase is Phase.COUNTDOWN
    assert run_daily(game) == result(game)
    game.tap("p")
    game.click("Ana")
    assert (game.screen, game.series.category) == ("Play", Category.SET_SEED)
