"""The key bar and the pause menu show a few choices, and the rest are one step away."""

import pytest

from game.rules.inputs import Style


def choices(game):
    return [button.text for button in game.scene.buttons if button.text]


def test_the_bar_and_the_pause_menu_show_four_choices_each(game):
    game.play("200x150:apple")
    assert choices(game) == ["Pause", "Restart", "Hint", "Zoom"]
    game.tap("esc")
    assert choices(game) == ["Resume", "Restart", "More", "Menu"]
    game.click("More")
    assert {"Restart in glide", "New maze", "Copy code", "Settings"} <= set(choices(game))
    game.click("Look around")
    assert game.screen == "Play" and game.scene.view.gaze


@pytest.mark.parametrize("before", [[], ["esc"]])
def test_keys_that_are_not_shown_work(game, before):
    game.play("8x6:apple")
    maze = game.series.maze
    game.tap(*before, "g")
    assert (game.screen, game.series.style) == ("Play", Style.GLIDE)
    game.tap(*before, "c")
    assert "8x6:apple" in game.notices
    game.tap("n")
    assert game.series.maze.fingerprint != maze.fingerprint
